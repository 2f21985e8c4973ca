#include "cli/lemplay/display.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/terminal.h"
#include "show/paint/labels.h"

enum { TIME_LINE_ROW, SKILL_ROW, NEWS_ROW, PANEL_ROWS }; /* below the level */

bool display_init(struct play_display *display, const struct show_settings *settings,
                  struct error *error)
{
    show_palette_init(&display->palette, settings->theme);
    show_ansi_init(&display->ansi, output_to_memory(error), settings, &display->palette);
    display->viewport = (struct viewport){.settings = settings, .ansi = &display->ansi};
    return display->ansi.output != NULL;
}

void display_clear(struct play_display *display)
{
    output_discard(display->ansi.output);
    screen_clear(&display->screen);
    show_grid_clear(&display->grid);
    show_scene_clear(&display->scene);
}

static int panel_row(const struct play_display *display, int row)
{
    return display->viewport.window.height + row;
}

static uint8_t skill_ink(enum skill skill)
{
    return show_event_ink(&(struct lem_event){.kind = LEM_EVENT_ASSIGN, .skill = skill});
}

static void put(struct play_display *display, int column, int row, uint16_t character, char ascii,
                uint8_t ink, uint8_t paper)
{
    show_grid_put(
        &display->screen.next, column, row,
        (struct show_glyph){display->ansi.unicode ? character : (uint8_t)ascii, ink, paper});
}

/* The level */

/* Of the point so many pixels above a lemming's waist. */
static struct show_point place_of(const struct play_display *display,
                                  const struct lem_lemming *lemming, int rise)
{
    struct show_point place = show_body_place(
        &display->camera, viewport_glyph_size(&display->viewport), lemming->x, lemming->y - rise);
    return (struct show_point){display->corner.x + place.x, display->corner.y + place.y};
}

static void point_out(struct play_display *display, const struct lem_lemming *lemming)
{
    enum { HEAD_ROWS = 6 };
    struct show_point place =
        place_of(display, lemming, display->camera.zoom.shrink == 1 ? HEAD_ROWS : 0);
    char id[16];
    snprintf(id, sizeof id, "%d", lemming->id);
    if (place.y > display->viewport.window.height || place.y < -HEAD_ROWS)
        return;
    place.y = MAX(place.y, 1);
    put(display, place.x, place.y - 1, u'▼', 'v', INK_AIR, INK_TEXT);
    show_grid_write(&display->screen.next, place.x + 1, place.y - 1, id, INK_AIR, INK_TEXT);
}

static bool draw_level(struct play_display *display, const struct play_session *session,
                       const struct play_state *state, struct error *error)
{
    const struct lem_lemming *chosen = lem_sim_find(&session->now.sim, state->lemming);
    struct show_size window = display->viewport.window;
    display->scene.ids = state->ids;
    if (!display->screen.known && !display->viewport.manual)
        viewport_fit_run(&display->viewport, &display->scene);
    if (!viewport_camera(&display->viewport, &display->camera, error) ||
        !viewport_draw(&display->viewport, &display->scene, &display->grid, error))
        return false;
    display->corner = (struct show_point){(window.width - display->grid.columns) / 2,
                                          (window.height - display->grid.rows) / 2};
    show_grid_paste(&display->screen.next, display->corner.x, display->corner.y, &display->grid);
    if (chosen)
        point_out(display, chosen);
    return true;
}

/* The panel */

/* Where the plan ends, or not far past all that happens if the lemmings walk on for ever. */
static int last_frame(const struct play_session *session)
{
    enum { AFTERMATH = 4000 };
    int busy_until = session_frame(session);
    for (size_t i = 0; i < session->plan.count; i++)
        if (session_is_taken(session, i))
            busy_until = MAX(busy_until, session_effect_frame(session, i));
    return MAX(MIN(session->whole.sim.world.frame, busy_until + AFTERMATH), 1);
}

static int column_of_frame(const struct play_display *display, int frame)
{
    int64_t last_column = display->screen.next.columns - 1;
    return (int)MIN((frame * last_column + display->last_frame / 2) / display->last_frame,
                    last_column);
}

static void draw_time_line(struct play_display *display, const struct play_session *session)
{
    int row = panel_row(display, TIME_LINE_ROW);
    display->last_frame = last_frame(session);
    int now = column_of_frame(display, session_frame(session));
    for (int column = 0; column < display->screen.next.columns; column++)
        put(display, column, row, column <= now ? u'━' : u'┄', column <= now ? '=' : '-',
            column <= now ? INK_TEXT : INK_LABEL, INK_PANEL);
    for (size_t i = 0; i < session->plan.count; i++) {
        bool taken = session_is_taken(session, i);
        put(display, column_of_frame(display, session_effect_frame(session, i)), row,
            taken ? u'◆' : '!', taken ? ASSIGNMENT_LETTER : '!',
            taken ? skill_ink(session->plan.items[i].skill) : INK_BOMBER, INK_PANEL);
    }
}

/* Returns the columns that they take, with names of at most so many letters. */
static int write_skills(struct play_display *display, const int *left, enum skill chosen,
                        int letters)
{
    static const char *const verbs[SKILL_COUNT] = {"climb", "float", "bomb", "block",
                                                   "build", "bash",  "mine", "dig"};
    struct show_glyph_grid *screen = &display->screen.next;
    int row = panel_row(display, SKILL_ROW), column = 0;
    for (int i = 0; i < screen->columns; i++)
        put(display, i, row, ' ', ' ', INK_TEXT, INK_PANEL);
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) {
        char text[32];
        uint8_t ink = left[skill] ? skill_ink(skill) : INK_LABEL;
        snprintf(text, sizeof text, skill == chosen ? "[%d:%.*s %d]" : "%d:%.*s %d", (int)skill + 1,
                 letters, letters > (int)strlen("climb") ? lem_skill_name(skill) : verbs[skill],
                 left[skill]);
        column = 1 + show_grid_write(screen, column, row, text, skill == chosen ? INK_PANEL : ink,
                                     skill == chosen ? ink : INK_PANEL);
        display->skill_ends[skill] = column;
    }
    return column - 1;
}

static void draw_skills(struct play_display *display, const int *left, enum skill chosen)
{
    for (int letters = (int)strlen("climber"); letters >= 0; letters -= letters > 5 ? 2 : 1)
        if (write_skills(display, left, chosen, letters) <= display->screen.next.columns)
            return;
}

static const char *mode_word(const struct play_session *session, const struct play_state *state)
{
    if (state->solving)
        return "SOLVING";
    if (sim_over(&session->now.sim))
        return run_succeeded(&session->now) ? "WON" : "LOST";
    return state->paused ? "PAUSED" : state->fast ? "FAST" : "PLAYING";
}

static void draw_news(struct play_display *display, const struct play_session *session,
                      const struct play_state *state)
{
    static const char hint[] = " ? keys";
    struct show_glyph_grid *screen = &display->screen.next;
    const struct lem_lemming *chosen = lem_sim_find(&session->now.sim, state->lemming);
    char about[80] = "", text[sizeof about + sizeof state->message];
    if (chosen)
        snprintf(about, sizeof about, "#%d %s %s at %d,%d%s%s; ", chosen->id,
                 lem_state_name(chosen->state), lem_facing_name(chosen->facing), chosen->x,
                 chosen->y, chosen->climber ? " climber" : "", chosen->floater ? " floater" : "");
    if (*state->message)
        snprintf(text, sizeof text, "%s  %s", mode_word(session, state), state->message);
    else
        snprintf(text, sizeof text, "%s  %sthe plan saves %d", mode_word(session, state), about,
                 session->whole.sim.tally.saved);
    int row = panel_row(display, NEWS_ROW), corner = screen->columns - (int)sizeof hint;
    if (show_grid_write(screen, 0, row, text, INK_NONE, INK_NONE) <= corner)
        show_grid_write(screen, corner, row, hint, INK_NONE, INK_NONE);
}

static void write_counters(struct show_caption *caption, const struct play_session *session)
{
    const struct lem_sim *sim = &session->now.sim;
    caption->counter_count = 0;
    show_caption_add(caption, "frame", "%d", session_frame(session));
    show_caption_add(caption, "time left", "%d",
                     session->level->time_limit - session_frame(session));
    show_caption_add(caption, "out", "%d", sim->count);
    show_caption_add(caption, "saved", "%d", sim->tally.saved);
    show_caption_add(caption, "dead", "%d", sim->tally.dead);
    show_caption_add(caption, "target", "%d/%d", session->level->target, session->level->lemmings);
}

/* The keys */

static bool draw_help(struct play_display *display, struct error *error)
{
    static const char *const keys[][2] = {
        {"1 to 8", "choose a skill"},
        {"Tab n p", "choose a lemming"},
        {"Enter click", "give it the skill"},
        {"Space", "play or pause"},
        {"f", "fast-forward"},
        {". ,", "step, step back"},
        {"> <", "20 frames on, rewind 20"},
        {"Home r End", "to the start, the end"},
        {"] [", "next, last assignment"},
        {"x Delete", "remove that assignment"},
        {"X", "remove all from here on"},
        {"u", "undo a change of plan"},
        {"s", "solve from here"},
        {"arrows", "scroll"},
        {"+ - wheel 0", "zoom, fit"},
        {"c", "scroll to the lemming"},
        {"i", "show ids"},
        {"q", "quit, and write the level"},
        {"Q", "quit, with its old plan"},
        {"?", "this list; any key ends it"},
    };
    enum { KEY_WIDTH = 13, COLUMN_WIDTH = 40 };
    struct show_glyph_grid *screen = &display->screen.next;
    struct show_legend legend = {0};
    int rows = (int)COUNT_OF(keys) / (screen->columns >= 2 * COLUMN_WIDTH ? 2 : 1);
    for (int i = 0; i < (int)COUNT_OF(keys); i++) {
        int column = i / rows * COLUMN_WIDTH, row = 1 + i % rows;
        show_grid_write(screen, column, row, keys[i][0], INK_NONE, INK_NONE);
        show_grid_write(screen, column + KEY_WIDTH, row, keys[i][1], INK_NONE, INK_NONE);
    }
    show_legend_add(&legend, &display->scene, display->viewport.settings, true);
    if (!show_grid_legend(&display->grid, &legend, screen->columns, show_ansi_style(&display->ansi),
                          error))
        return false;
    show_grid_paste(screen, 0, rows + 2, &display->grid);
    return true;
}

bool display_draw(struct play_display *display, struct play_session *session,
                  const struct play_state *state, struct error *error)
{
    struct terminal_size terminal = terminal_size();
    struct show_size size = {terminal.columns, MAX(terminal.rows - 1, 1)};
    display->viewport.window = (struct show_size){size.width, MAX(size.height - PANEL_ROWS, 1)};
    show_scene_clear(&display->scene);
    if (!session_scene(session, &display->scene, error) ||
        !screen_begin(&display->screen, size, error) || !draw_level(display, session, state, error))
        return false;
    write_counters(&display->scene.caption, session);
    if (state->help)
        return screen_begin(&display->screen, size, error) && draw_help(display, error);
    draw_time_line(display, session);
    draw_skills(display, session->now.sim.tally.skills, state->skill);
    draw_news(display, session, state);
    return true;
}

bool display_send(struct play_display *display, struct error *error)
{
    struct output *output = display->ansi.output;
    screen_show(&display->screen, &display->ansi, &display->scene.caption);
    if (!bt_output_check(output, error))
        return false;
    terminal_send(output_contents(output, NULL));
    bt_output_clear(output);
    return true;
}

/* Pointing */

static int nearest_lemming(const struct play_display *display, const struct lem_sim *sim,
                           enum skill skill, struct show_point mouse)
{
    enum { BODY_REACH = 5, UNABLE = 1000 };
    struct show_zoom zoom = display->camera.zoom;
    int reach = 2 + (int)(BODY_REACH * zoom.scale / zoom.shrink), least = INT_MAX, id = NO_LEMMING;
    for (int i = 0; i < sim->count; i++) {
        const struct lem_lemming *lemming = &sim->lemmings[i];
        struct show_point place = place_of(display, lemming, 1);
        int across = abs(place.x - mouse.x), down = 2 * abs(place.y - mouse.y); /* Rows are tall. */
        if (across > reach || down > reach)
            continue;
        bool able = lem_lemming_consider(lemming, &sim->world, skill) == VERDICT_TAKEN;
        int cost = across + down + (able ? 0 : UNABLE);
        if (cost < least)
            least = cost, id = lemming->id;
    }
    return id;
}

struct play_target display_target(const struct play_display *display,
                                  const struct play_session *session, enum skill skill)
{
    struct show_point mouse = {terminal_mouse().column, terminal_mouse().row - 1};
    int64_t last_column = MAX(display->screen.next.columns - 1, 1);
    if (mouse.y == panel_row(display, TIME_LINE_ROW))
        return (struct play_target){
            TARGET_FRAME, (int)(MIN(mouse.x, last_column) * display->last_frame / last_column)};
    for (enum skill each = 0; mouse.y == panel_row(display, SKILL_ROW) && each < SKILL_COUNT;
         each++)
        if (mouse.x < display->skill_ends[each])
            return (struct play_target){TARGET_SKILL, (int)each};
    int id = mouse.y < panel_row(display, 0)
                 ? nearest_lemming(display, &session->now.sim, skill, mouse)
                 : NO_LEMMING;
    return (struct play_target){id == NO_LEMMING ? TARGET_NONE : TARGET_LEMMING, id};
}
