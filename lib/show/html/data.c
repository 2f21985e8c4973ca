#include "show/html/data.h"

#include <inttypes.h>

#include "base/json.h"
#include "show/paint/paint.h"
#include "show/paint/plot.h"

static void write_base64(struct output *output, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t done = 0; done < size; done += 3) {
        size_t count = MIN(size - done, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)bytes[done + i] << (16 - 8 * i);
        char *text = bt_output_reserve(output, 4);
        for (size_t i = 0; i < 4; i++)
            text[i] = digits[group >> (18 - 6 * i) & 63];
        bt_output_advance(output, count + 1);
    }
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static const char *comma(size_t index)
{
    return index ? "," : "";
}

/* What holds for all frames */

static void write_palette(const struct show_renderer *renderer, const struct show_scene *scene)
{
    const struct show_states *states = scene->states;
    output_text(renderer->output, "\"palette\":[");
    for (int ink = 0; ink < 1 << show_ink_bits(renderer); ink++) {
        struct show_colour colour = renderer->palette.colours[ink];
        bt_output_printf(renderer->output, "%s\"#%02x%02x%02x\"", comma((size_t)ink), colour.red,
                         colour.green, colour.blue);
    }
    bt_output_printf(renderer->output,
                     "],\n\"inks\":{\"none\":%d,\"page\":%d,\"panel\":%d,\"text\":%d,\"label\":%d,"
                     "\"grid\":%d,\"dead\":%d,\"live\":%d,\"outline\":%d,\"trail\":%d},\n",
                     INK_NONE, INK_GUTTER, INK_PANEL, INK_TEXT, INK_LABEL,
                     states ? states->grid_ink : INK_GRID, show_scene_background(scene),
                     states ? states->inks[1] : INK_LIVE, states ? INK_LABEL : INK_TEXT,
                     scene->world == WORLD_LEMMINGS ? INK_TRAIL : INK_LABEL);
}

/* An ink that stands for two states names neither. */
static void write_ink_names(const struct show_renderer *renderer, const struct show_scene *scene)
{
    const struct show_states *states = renderer->summary.one_run ? scene->states : NULL;
    int users[PALETTE_SIZE] = {0};
    output_text(renderer->output, "\"inkNames\":{");
    if (scene->world == WORLD_LIFE)
        bt_output_printf(renderer->output, "\"%d\":\"dead\",\"%d\":\"alive\"", INK_DEAD, INK_LIVE);
    for (int state = 0; states && state < states->count; state++)
        users[states->inks[state]]++;
    for (int state = 0; states && state < states->count; state++)
        if (users[states->inks[state]] == 1)
            bt_output_printf(renderer->output, ",\"%d\":\"state %d%s%s\"", states->inks[state],
                             state, states->names ? ", " : "",
                             states->names ? states->names[state] : "");
    output_text(renderer->output, "},\n\"states\":[");
    for (enum state state = 0; scene->world == WORLD_LEMMINGS && state < STATE_COUNT; state++)
        bt_output_printf(renderer->output, "%s[\"%s\",%d]", comma(state), lem_state_name(state),
                         show_lemming_ink(&(struct frame_lemming){.state = state}));
    output_text(renderer->output, "],\n");
}

/* The page can turn trails on, so it has their keys whatever the options say. */
static struct show_legend page_legend(const struct show_renderer *renderer,
                                      const struct show_scene *first)
{
    struct show_legend legend = renderer->summary.legend;
    struct show_settings settings = *renderer->settings;
    settings.trails = true;
    show_legend_add(&legend, first, &settings, false);
    return legend;
}

static void write_legend(struct output *output, const struct show_legend *legend)
{
    output_text(output, "\"legend\":[");
    for (int i = 0; i < legend->count; i++) {
        uint8_t inks[ICON_WIDTH * ICON_HEIGHT];
        bt_output_printf(output, "%s{\"label\":", comma((size_t)i));
        bt_json_write_text(output, legend->keys[i].label);
        if (legend->keys[i].icon != ICON_NONE) {
            show_paint_icon(&(struct show_picture){ICON_WIDTH, ICON_HEIGHT, inks, 0},
                            &legend->keys[i]);
            output_text(output, ",\"icon\":\"");
            write_base64(output, inks, sizeof inks);
            bt_output_char(output, '"');
        }
        output_text(output, "}\n");
    }
    output_text(output, "],\n");
}

static void write_coordinate(struct output *output, int128 value, const char *after)
{
    bt_output_printf(output, "\"%s%s\"%s", value < 0 ? "-" : "",
                     decimal((uint128)(value < 0 ? -value : value)).text, after);
}

void show_page_begin_data(const struct show_renderer *renderer, const struct show_page_frame *first)
{
    static const char *const worlds[WORLD_COUNT] = {[WORLD_LIFE] = "life",
                                                    [WORLD_LEMMINGS] = "lemmings",
                                                    [WORLD_GAME] = "game",
                                                    [WORLD_PLOT] = "plot"};
    const struct show_settings *settings = renderer->settings;
    struct output *output = renderer->output;
    enum show_world world = first->scene->world;
    bt_output_printf(output, "{\"world\":\"%s\",\"width\":%d,\"height\":%d,\"origin\":[",
                     worlds[world], first->picture->width, first->picture->height);
    write_coordinate(output, first->camera->x, ",");
    write_coordinate(output, first->camera->y, "],\"shrink\":");
    write_coordinate(output, first->camera->zoom.shrink, ",\n");
    bt_output_printf(output,
                     "\"scale\":%d,\"fps\":%g,\"grid\":%s,\"captions\":%s,\"ids\":%s,\"trails\":%s,"
                     "\"guessAfter\":%d,\n",
                     show_world_has_cells(world) ? settings->zoom.scale : !!settings->zoom.scale,
                     show_fps(renderer, world, renderer->summary.one_run),
                     truth(world == WORLD_LIFE && !settings->no_grid), truth(!settings->no_caption),
                     truth(settings->ids), truth(settings->trails), TRAIL_GUESS_FRAMES);
    write_palette(renderer, first->scene);
    write_ink_names(renderer, first->scene);
    struct show_legend legend = page_legend(renderer, first->scene);
    write_legend(output, &legend);
    output_text(output, "\"frames\":[\n");
}

void show_page_end_data(const struct show_renderer *renderer)
{
    output_text(renderer->output, "]}");
}

/* What can be pointed at in a frame. Each of these writes members, and a comma after them. */

static void write_life(struct output *output, const struct show_page_frame *frame)
{
    const struct show_scene *scene = frame->scene;
    if (!scene->offset.x && !scene->offset.y)
        return;
    bt_output_printf(output, "\"moved\":[\"%" PRId64 "\",\"%" PRId64 "\"],", scene->offset.x,
                     scene->offset.y);
    if (scene->torus)
        bt_output_printf(output, "\"torus\":[\"%" PRId64 "\",\"%" PRId64 "\"],", scene->area.width,
                         scene->area.height);
}

static void write_level(struct output *output, const struct show_page_frame *page_frame)
{
    static const char *const kinds[] = {
        [LEM_EVENT_ASSIGN] = "assign", [LEM_EVENT_SAVED] = "saved", [LEM_EVENT_DEATH] = "death"};
    const struct frame *frame = &page_frame->scene->frame;
    bt_output_printf(output, "\"time\":%" PRIu64 ",%s\"lemmings\":[",
                     page_frame->scene->position.time,
                     page_frame->restart ? "\"restart\":true," : "");
    for (size_t i = 0; i < frame->lemming_count; i++) {
        const struct frame_lemming *lemming = &frame->lemmings[i];
        bt_output_printf(output, "%s%d,%d,%d,%d,%d,%d", comma(i), lemming->id, lemming->x,
                         lemming->y, (int)lemming->state, lemming->facing,
                         lemming->climber + 2 * lemming->floater);
    }
    for (size_t i = 0; i < frame->event_count; i++) {
        const struct lem_event *event = &frame->events[i];
        bt_output_printf(
            output,
            "%s{\"kind\":\"%s\",\"time\":%d,\"id\":%d,\"x\":%d,\"y\":%d,\"word\":\"%s\",\"ink\":%d}",
            i ? "," : "],\"events\":[", kinds[event->kind], event->frame, event->id, event->x,
            event->y, show_event_word(event), show_event_ink(event));
    }
    output_text(output, "],");
}

static void write_game(struct output *output, const struct show_page_frame *frame)
{
    const struct ttt_game *game = &frame->scene->game->record.game;
    struct show_board_layout layout =
        show_lay_out_board(frame->picture, game, frame->camera->zoom.scale);
    bt_output_printf(output, "\"board\":[%d,%d,%d,%u,%u],", layout.left, layout.top, layout.cell,
                     game->width, game->height);
}

static void write_plot(struct output *output, const struct show_page_frame *frame)
{
    const struct show_plot *plot = &frame->scene->plot;
    struct show_plot_layout layout;
    show_lay_out_plot(&layout, frame->picture, plot, frame->camera->zoom.scale);
    output_text(output, "\"samples\":[");
    for (size_t i = 0; i < plot->count; i++) {
        struct show_plot_point sample = plot->samples[i];
        struct show_point place = show_plot_place(&layout, sample);
        bt_output_printf(output, "%s[%d,%d,\"", comma(i), place.x, place.y);
        if (plot->curve_count > 1)
            bt_output_printf(output, "curve %d, ", sample.curve + 1);
        bt_output_printf(output, "generation %" PRIu64 ": population %s\"]", sample.generation,
                         decimal(sample.population).text);
    }
    output_text(output, "],");
}

static void write_text(struct output *output, const char *key, const char *text)
{
    if (!text)
        return;
    bt_output_printf(output, "\"%s\":", key);
    bt_json_write_text(output, text);
    bt_output_char(output, ',');
}

void show_page_write_frame(const struct show_renderer *renderer,
                           const struct show_page_frame *frame)
{
    static void (*const write_subjects[WORLD_COUNT])(
        struct output *, const struct show_page_frame *) = {[WORLD_LIFE] = write_life,
                                                            [WORLD_LEMMINGS] = write_level,
                                                            [WORLD_GAME] = write_game,
                                                            [WORLD_PLOT] = write_plot};
    struct output *output = renderer->output;
    struct show_caption caption = show_scene_caption(frame->scene, frame->camera->zoom);
    struct box box = frame->delta->box;
    bt_output_printf(output, "%s{%s", renderer->drawn ? ",\n" : "",
                     frame->key ? "\"key\":true," : "");
    write_text(output, "title", frame->new_title);
    write_text(output, "notes", frame->new_notes);
    write_subjects[frame->scene->world](output, frame);
    output_text(output, "\"counters\":{");
    for (int i = 0; i < caption.counter_count; i++) {
        bt_output_printf(output, "%s\"%s\":", comma((size_t)i), caption.counters[i].label);
        bt_json_write_text(output, caption.counters[i].value);
    }
    bt_output_printf(output, "},\"box\":[%d,%d,%d,%d],\"lzw\":\"", (int)box.x, (int)box.y,
                     (int)box.width, (int)box.height);
    write_base64(output, frame->delta->lzw.bytes, frame->delta->lzw.size);
    output_text(output, "\"}");
}
