#include "show/paint/legend.h"

#include <stdio.h>
#include <string.h>

#include "show/paint/font.h"
#include "show/paint/paint.h"

/* Choosing the keys */

enum { /* The ranks of a level's keys. */
       RANK_EARTH,
       RANK_HATCH,
       RANK_ZONE,
       RANK_LEMMING = RANK_ZONE + ZONE_KIND_COUNT,
       RANK_TRAIL = RANK_LEMMING + STATE_COUNT,
       RANK_ASSIGNMENT,
       RANK_DEATH,
};

enum { STATE_KEY_LIMIT = 32 };

static void add_key(struct show_legend *legend, const char *label, struct show_legend_entry key)
{
    int at = 0;
    while (at < legend->count && legend->keys[at].rank < key.rank)
        at++;
    if (at < legend->count && legend->keys[at].rank == key.rank) {
        legend->conflicting |= legend->keys[at].ink != key.ink;
        return;
    }
    if (legend->count == KEY_LIMIT)
        return;
    snprintf(key.label, sizeof key.label, "%s", label);
    memmove(&legend->keys[at + 1], &legend->keys[at], (size_t)(legend->count++ - at) * sizeof key);
    legend->keys[at] = key;
}

static void add_scenery(struct show_legend *legend, const char *label, enum show_icon icon,
                        int variant, uint8_t ink, int rank)
{
    add_key(legend, label,
            (struct show_legend_entry){"", icon, variant, ink, show_ink_letter(ink), rank});
}

static void add_zones(struct show_legend *legend, const struct frame *frame, bool include_future)
{
    unsigned kinds = 0;
    for (size_t i = 0; i < frame->zone_count; i++)
        kinds |= 1U << frame->zones[i].kind;
    if (include_future && kinds & (1U << ZONE_TRAP | 1U << ZONE_BUSY_TRAP))
        kinds |= 1U << ZONE_TRAP | 1U << ZONE_BUSY_TRAP;
    if (kinds >> ZONE_REACHED) /* That a kind of floor is absent is worth seeing too. */
        kinds |= 1U << ZONE_REACHED | 1U << ZONE_OPENED | 1U << ZONE_UNREACHED;
    for (enum zone_kind kind = 0; kind < ZONE_KIND_COUNT; kind++)
        if (kinds >> kind & 1)
            add_scenery(legend, show_zone_label(kind), ICON_ZONE, (int)kind, show_zone_ink(kind),
                        RANK_ZONE + (int)kind);
}

static void add_lemmings(struct show_legend *legend, const struct frame *frame, bool include_future)
{
    unsigned states = 0;
    for (size_t i = 0; i < frame->lemming_count; i++)
        states |= 1U << show_state_group(frame->lemmings[i].state);
    if (include_future)
        states |= 1U << STATE_WALK | 1U << STATE_FALL | 1U << STATE_SPLAT | 1U << STATE_EXIT;
    for (enum skill skill = 0; include_future && skill < SKILL_COUNT; skill++)
        states |= (unsigned)(frame->skills[skill] > 0) << show_skill_state(skill);
    for (enum state state = 0; state < STATE_COUNT; state++) {
        struct frame_lemming lemming = {.state = state};
        char letter = show_lemming_letter(&lemming);
        if (states >> state & 1)
            add_key(legend, show_state_label(state),
                    (struct show_legend_entry){
                        "", ICON_LEMMING, (int)state, show_lemming_ink(&lemming),
                        (char)(letter ? letter : '>'), RANK_LEMMING + (int)state});
    }
}

static void add_level(struct show_legend *legend, const struct show_scene *scene,
                      const struct show_settings *settings, bool include_future)
{
    const struct frame *frame = &scene->frame;
    add_scenery(legend, "earth", ICON_EARTH, 0, INK_EARTH, RANK_EARTH);
    if (frame->entrance_count)
        add_scenery(legend, "entrance", ICON_HATCH, 0, INK_ENTRANCE, RANK_HATCH);
    add_zones(legend, frame, include_future);
    add_lemmings(legend, frame, include_future);
    if (!settings->trails || scene->unplayed)
        return;
    add_scenery(legend, "trail", ICON_TRAIL, 0, INK_TRAIL, RANK_TRAIL);
    add_key(legend, "assignment",
            (struct show_legend_entry){"", ICON_ASSIGNMENT, 0, INK_TEXT, ASSIGNMENT_LETTER,
                                       RANK_ASSIGNMENT});
    add_key(legend, "death",
            (struct show_legend_entry){"", ICON_DEATH, 0, INK_BOMBER, DEATH_LETTER, RANK_DEATH});
}

/* A rule with too many states gets keys at even steps. */
static void add_states(struct show_legend *legend, const struct show_states *states)
{
    int step = states->count <= STATE_KEY_LIMIT ? 1 : (states->count + 15) / 16;
    for (int state = 1; state < states->count; state += step) {
        char label[CURVE_NAME_ROOM];
        snprintf(label, sizeof label, states->names ? "%d %s" : "%d", state,
                 states->names ? states->names[state] : "");
        add_key(legend, label,
                (struct show_legend_entry){"", ICON_SWATCH, 0, states->inks[state],
                                           show_state_letter(state), state});
    }
}

static void add_game(struct show_legend *legend, const struct show_game *game)
{
    const struct show_analysis *analysis = &game->analysis;
    if (game->record.game.gravity) {
        add_key(legend, "X",
                (struct show_legend_entry){"", ICON_DISC, TTT_X, INK_GAME + GAME_X_DISC, 'X', 0});
        add_key(legend, "O",
                (struct show_legend_entry){"", ICON_DISC, TTT_O, INK_GAME + GAME_O_DISC, 'O', 1});
    }
    if (analysis->best)
        add_key(legend, analysis->outcome.value == VALUE_UNKNOWN ? "best move found" : "best move",
                (struct show_legend_entry){"", ICON_BEST, game->record.game.gravity,
                                           INK_GAME + GAME_WIN, '*', 2});
    if (game->record.last_move && (game->record.game.gravity || analysis->best))
        add_key(legend, "last move",
                (struct show_legend_entry){"", ICON_LAST, game->record.game.gravity, INK_LABEL, '(',
                                           3});
    if (analysis->valued)
        add_key(legend, "numbers: plies to the end", (struct show_legend_entry){.rank = 4});
}

static void add_curves(struct show_legend *legend, const struct show_plot *plot)
{
    if (plot->curve_count == 1 || plot->curve_count > NAMED_CURVES)
        return;
    for (int i = 0; i < plot->curve_count; i++) {
        char label[sizeof legend->keys->label];
        snprintf(label, sizeof label, "%c %s", '1' + i, plot->names[i]);
        add_key(legend, label,
                (struct show_legend_entry){"", ICON_CURVE, 0, show_curve_ink(i),
                                           show_curve_letter(i), i});
    }
}

void show_legend_add(struct show_legend *legend, const struct show_scene *scene,
                     const struct show_settings *settings, bool include_future)
{
    if (!show_wants_legend(settings) || legend->conflicting)
        return;
    if (scene->world == WORLD_LEMMINGS)
        add_level(legend, scene, settings, include_future && !scene->unplayed);
    else if (scene->world == WORLD_PLOT)
        add_curves(legend, &scene->plot);
    else if (scene->game)
        add_game(legend, scene->game);
    else if (scene->states)
        add_states(legend, scene->states);
    if (legend->conflicting)
        legend->count = 0;
}

/* Painting them */

void show_paint_icon(struct show_picture *icon, const struct show_legend_entry *key)
{
    struct show_point middle = {ICON_WIDTH / 2, ICON_HEIGHT / 2};
    bool level = key->icon >= ICON_EARTH && key->icon <= ICON_DEATH;
    show_picture_fill(icon, show_picture_box(icon), level ? INK_AIR : INK_PANEL);
    switch (key->icon) {
    case ICON_NONE: break;
    case ICON_SWATCH:
        show_picture_fill(icon, (struct box){1, 1, ICON_WIDTH - 2, ICON_HEIGHT - 2}, INK_LABEL);
        show_picture_fill(icon, (struct box){2, 2, ICON_WIDTH - 4, ICON_HEIGHT - 4}, key->ink);
        break;
    case ICON_EARTH: show_paint_earth_icon(icon); break;
    case ICON_ZONE: show_paint_zone_icon(icon, (enum zone_kind)key->variant); break;
    case ICON_HATCH: show_paint_hatch_icon(icon); break;
    case ICON_LEMMING: show_paint_lemming_icon(icon, (enum state)key->variant); break;
    case ICON_TRAIL:
        show_picture_fill(icon, (struct box){0, middle.y, ICON_WIDTH, 1}, key->ink);
        break;
    case ICON_CURVE:
        show_picture_fill(icon, (struct box){0, middle.y, ICON_WIDTH, 2}, key->ink);
        break;
    case ICON_ASSIGNMENT:
    case ICON_DEATH: show_paint_mark(icon, middle, key->icon == ICON_DEATH, key->ink, 1); break;
    case ICON_DISC: show_paint_disc_icon(icon, (enum ttt_side)key->variant); break;
    case ICON_LAST: show_paint_last_icon(icon, key->variant); break;
    case ICON_BEST: show_paint_best_icon(icon, key->variant); break;
    }
}

enum { PADDING = 3, ICON_GAP = 3, KEY_GAP = 7, LINE_PITCH = ICON_HEIGHT + 2 }; /* in dots */

static int icon_room(const struct show_legend_entry *key)
{
    return key->icon == ICON_NONE ? 0 : ICON_WIDTH + ICON_GAP;
}

/* Where each key starts, in dots. Returns the number of lines. */
static int lay_out(const struct show_legend *legend, int width, struct show_point *places)
{
    int lines = 0;
    for (int i = 0, x = 0; i < legend->count; i++) {
        const struct show_legend_entry *key = &legend->keys[i];
        int length = icon_room(key) + show_font_width(key->label, 1);
        if (!lines || x + length > width - PADDING)
            x = PADDING + 1, lines++;
        places[i] = (struct show_point){x, PADDING + (lines - 1) * LINE_PITCH};
        x += length + KEY_GAP;
    }
    return lines;
}

int show_legend_font_scale(const struct show_legend *legend, int width, int font_scale)
{
    enum { MOST_LINES = 2 };
    struct show_point places[KEY_LIMIT];
    return font_scale > 1 && lay_out(legend, width / font_scale, places) > MOST_LINES
               ? font_scale - 1
               : font_scale;
}

int show_legend_height(const struct show_legend *legend, int width, int font_scale)
{
    struct show_point places[KEY_LIMIT];
    int lines = lay_out(legend, width / font_scale, places);
    int height = lines ? (2 * PADDING + (lines - 1) * LINE_PITCH + ICON_HEIGHT) * font_scale : 0;
    return height + height % 2;
}

static void paint_key(struct show_picture *band, const struct show_legend_entry *key,
                      struct show_point place, int font_scale)
{
    uint8_t inks[ICON_HEIGHT][ICON_WIDTH];
    struct show_picture icon = {ICON_WIDTH, ICON_HEIGHT, (uint8_t *)inks, 0};
    show_paint_icon(&icon, key);
    for (int y = 0; y < ICON_HEIGHT; y++)
        for (int x = 0; x < ICON_WIDTH; x++)
            show_picture_fill(band,
                              (struct box){(place.x + x) * font_scale, (place.y + y) * font_scale,
                                           font_scale, font_scale},
                              inks[y][x]);
    struct show_pen pen = {(place.x + icon_room(key)) * font_scale,
                           (place.y + (ICON_HEIGHT - FONT_CAPITAL_HEIGHT) / 2) * font_scale,
                           font_scale, INK_LABEL};
    show_font_write(band, &pen, key->label, band->width);
}

void show_paint_legend(struct show_picture *band, const struct show_legend *legend, int font_scale)
{
    struct show_point places[KEY_LIMIT];
    lay_out(legend, band->width / font_scale, places);
    show_picture_fill(band, show_picture_box(band), INK_PANEL);
    for (int i = 0; i < legend->count; i++)
        paint_key(band, &legend->keys[i], places[i], font_scale);
}
