#include "show/scene/scene.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/text.h"

enum { PLOT_WIDTH = 480, PLOT_HEIGHT = 270 };

void show_caption_add(struct show_caption *caption, const char *label, const char *format, ...)
{
    assert(caption->counter_count < COUNTER_LIMIT);
    struct show_counter *counter = &caption->counters[caption->counter_count++];
    va_list values;
    va_start(values, format);
    *counter = (struct show_counter){.label = label};
    if (vsnprintf(counter->value, COUNTER_ROOM, format, values) >= COUNTER_ROOM)
        memcpy(counter->value + COUNTER_ROOM - sizeof "...", "...", sizeof "...");
    va_end(values);
}

static void add_note(char *notes, const char *text)
{
    size_t length = strlen(notes);
    if (length + 2 >= NOTES_ROOM)
        return;
    if (length)
        notes[length++] = '\n';
    bt_text_make_plain(notes + length, NOTES_ROOM - length, text, false);
}

static bool take_notes(struct show_scene *scene, const struct board *board, struct error *error)
{
    if (!(scene->notes = bt_allocate(NOTES_ROOM, 1, error)))
        return false;
    if (board->author)
        add_note(scene->notes, board->author);
    for (size_t i = 0; i < board->comment_count; i++)
        if (!lem_comment_is_mark(board->comments[i]))
            add_note(scene->notes, board->comments[i]);
    return true;
}

static bool take_colours(struct show_scene *scene, const struct rule *rule, struct error *error)
{
    static const char *const history_names[] = {"off",        "on",       "history", "marked on",
                                                "marked off", "start on", "boundary"};
    unsigned count = life_rule_states(rule);
    if (count == 2 && rule->family != LIFE_TABLE)
        return true;
    if (!(scene->states = bt_allocate(1, sizeof *scene->states, error)))
        return false;
    scene->states->count = (int)count;
    scene->states->only_odd_live = rule->family == LIFE_HISTORY || rule->family == LIFE_SUPER;
    scene->states->names = rule->family == LIFE_HISTORY ? history_names : NULL;
    for (unsigned state = 0; state < count; state++)
        scene->states->colours[state] = life_state_colour(rule, state);
    return true;
}

static void describe_life(struct show_scene *scene, const struct board *board)
{
    scene->world = WORLD_LIFE;
    scene->area = grid_box(&board->rule.grid);
    scene->torus = grid_is_plain_torus(&board->rule.grid);
    show_caption_add(&scene->caption, "generation", "%" PRIu64, board->generation);
    show_caption_add(&scene->caption, "population", "%s",
                     decimal(cells_population(scene->cells)).text);
    if (!life_rule_is_conway(&board->rule) || grid_is_bounded(&board->rule.grid))
        show_caption_add(&scene->caption, "rule", "%s", rule_text(&board->rule).text);
}

static void describe_frame(struct show_scene *scene)
{
    const struct frame *frame = &scene->frame;
    scene->world = WORLD_LEMMINGS;
    scene->area = (struct box){0, 0, frame->width, frame->height};
    show_caption_add(&scene->caption, "frame", "%" PRIu64, scene->position.time);
    show_caption_add(&scene->caption, "saved", "%d", frame->saved);
    show_caption_add(&scene->caption, "dead", "%d", frame->dead);
    show_caption_add(&scene->caption, "out", "%zu", frame->lemming_count);
    show_caption_add(&scene->caption, "target", "%d/%d", frame->target, frame->total);
}

/* Never 0. */
static uint64_t run_checksum(const struct show_scene *scene)
{
    const char *title = scene->caption.title;
    uLong sum = crc32(scene->world, (const Bytef *)&scene->area, sizeof scene->area);
    sum = crc32(sum, (const Bytef *)title, (uInt)strlen(title));
    if (scene->states)
        sum = crc32(sum, (const Bytef *)scene->states->colours, sizeof scene->states->colours);
    return (uint64_t)sum + 1;
}

bool show_scene_from_board(struct show_scene *scene, struct board *board, struct error *error)
{
    *scene = (struct show_scene){.position.time = board->generation};
    bool is_frame = lem_board_is_frame(board);
    if (!take_notes(scene, board, error) || !(is_frame ? lem_frame_read(&scene->frame, board, error)
                                                       : take_colours(scene, &board->rule, error)))
        return false;
    scene->cells = board->cells;
    board->cells = NULL;
    if (board->name)
        bt_text_make_plain(scene->caption.title, TITLE_ROOM, board->name, false);
    if (is_frame)
        describe_frame(scene);
    else
        describe_life(scene, board);
    scene->position.run = run_checksum(scene);
    return true;
}

bool show_scene_from_level(struct show_scene *scene, struct board *board, struct error *error)
{
    const struct frame *frame = &scene->frame;
    if (!show_scene_from_board(scene, board, error))
        return false;
    scene->unplayed = true;
    scene->caption.counter_count = 0;
    show_caption_add(&scene->caption, "target", "%d/%d", frame->target, frame->total);
    show_caption_add(&scene->caption, "frames", "%d", frame->time_limit);
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        if (frame->skills[skill])
            show_caption_add(&scene->caption, lem_skill_name(skill), "%d", frame->skills[skill]);
    return true;
}

static const char *game_standing(const struct ttt_record *record)
{
    static const char *const results[] = {
        [TTT_X_WON] = "X wins", [TTT_O_WON] = "O wins", [TTT_DRAWN] = "Draw"};
    struct error ignored;
    if (!ttt_board_check(&record->game, record->board, &ignored))
        return "Not a legal position";
    enum ttt_result result = ttt_result(&record->game, record->board);
    if (result != TTT_UNFINISHED)
        return results[result];
    return record->board.turn == TTT_X ? "X to move" : "O to move";
}

bool show_scene_from_game(struct show_scene *scene, const struct show_game *game,
                          struct error *error)
{
    const struct ttt_record *record = &game->record;
    struct show_outcome outcome = game->analysis.outcome;
    *scene = (struct show_scene){
        .world = WORLD_GAME,
        .area = {0, 0, record->game.width, record->game.height},
        .game = bt_allocate(1, sizeof *game, error),
    };
    if (!scene->game)
        return false;
    *scene->game = *game;
    snprintf(scene->caption.title, TITLE_ROOM, "%s", game_standing(record));
    if (outcome.value && ttt_result(&record->game, record->board) == TTT_UNFINISHED)
        show_caption_add(&scene->caption, "value", outcome.plies ? "%s in %d" : "%s",
                         show_value_name(outcome.value), outcome.plies);
    show_caption_add(&scene->caption, "board", "%s", ttt_hex_text(record->board).text);
    show_caption_add(&scene->caption, "game", "%s", ttt_game_name(&record->game).text);
    return true;
}

bool show_scene_from_series(struct show_scene *scene, const struct show_series *series,
                            bool logarithmic, struct error *error)
{
    struct show_plot *plot = &scene->plot;
    *scene = (struct show_scene){
        .world = WORLD_PLOT,
        .position.time = series->count,
        .area = {0, 0, PLOT_WIDTH, PLOT_HEIGHT},
        .plot.logarithmic = logarithmic,
    };
    scene->position.run = run_checksum(scene);
    if (!show_series_plot(series, plot, error))
        return false;
    const struct show_plot_point *peak = plot->samples, *last = &plot->samples[plot->count - 1];
    for (size_t i = 0; i < plot->count; i++)
        if (plot->samples[i].population > peak->population)
            peak = &plot->samples[i];
    show_caption_add(&scene->caption, "peak", "%s", decimal(peak->population).text);
    show_caption_add(&scene->caption, "at", "%" PRIu64, peak->generation);
    if (plot->curve_count == 1)
        show_caption_add(&scene->caption, "last", "%s", decimal(last->population).text);
    else
        show_caption_add(&scene->caption, "curves", "%d", plot->curve_count);
    return true;
}

void show_scene_clear(struct show_scene *scene)
{
    free(scene->notes);
    free(scene->states);
    free(scene->game);
    free(scene->plot.samples);
    cells_free(scene->cells);
    lem_frame_clear(&scene->frame);
    *scene = (struct show_scene){0};
}

void show_scene_move(struct show_scene *to, struct show_scene *from)
{
    show_scene_clear(to);
    *to = *from;
    *from = (struct show_scene){0};
}

struct show_caption show_scene_caption(const struct show_scene *scene, struct show_zoom zoom)
{
    struct show_caption caption = scene->caption;
    if (zoom.shrink > 1)
        show_caption_add(&caption, "scale", "%s", show_zoom_text(zoom).text);
    return caption;
}

const char *show_world_name(enum show_world world)
{
    static const char *const names[WORLD_COUNT] = {
        [WORLD_LIFE] = "Life boards",
        [WORLD_LEMMINGS] = "lemming frames",
        [WORLD_GAME] = "tic-tac-toe boards",
        [WORLD_PLOT] = "plots",
    };
    return names[world];
}

struct box show_scene_bounds(const struct show_scene *scene)
{
    struct box bounds = scene->area;
    bool open_x = bounds.width == INT64_MAX, open_y = bounds.height == INT64_MAX;
    if (!open_x && !open_y)
        return bounds;
    struct box live = cells_bounds(scene->cells);
    if (!live.width)
        return live;
    if (open_x)
        bounds.x = live.x, bounds.width = live.width;
    if (open_y)
        bounds.y = live.y, bounds.height = live.height;
    return bounds;
}

uint8_t show_scene_background(const struct show_scene *scene)
{
    if (scene->states)
        return scene->states->inks[0];
    return scene->world == WORLD_LEMMINGS ? INK_AIR : INK_DEAD;
}

bool show_scene_follows(const struct show_scene *scene, struct show_run_position earlier)
{
    return earlier.run && scene->position.run == earlier.run && scene->position.time > earlier.time;
}
