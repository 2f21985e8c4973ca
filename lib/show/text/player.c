/* Text for a person at a terminal. Scenes are listed one below the other, until one carries on from
 * the last: that starts a film on the alternate screen, whose final scene is listed in its turn. */
#include <unistd.h>

#include "base/clock.h"
#include "cli/terminal.h"
#include "show/back_end.h"
#include "show/text/screen.h"
#include "show/text/viewer.h"

#define BEGIN_UPDATE "\033[?2026h" /* A terminal that knows these shows the change all at once. */
#define END_UPDATE "\033[?2026l"

static const double patience = 0.05; /* seconds that a scene is held back, in case a film follows */

struct player {
    enum { IDLE, HOLDING, LISTED, PLAYING } phase; /* what has become of the scene */
    struct scene scene;
    int listed_rows;
    int steps; /* asked for, and not yet taken */
    bool paused, stale;
    double due; /* when the next scene may be shown */
    struct style style;
    struct viewer viewer;
    struct sheet sheet;
    struct screen screen;
};

/* Less the caption, and a last row for the keys or the prompt. */
static struct extent window(const struct stage *stage)
{
    struct terminal_size size = terminal_size();
    return (struct extent){size.columns, MAX(size.rows - 1 - !stage->settings->no_caption, 1)};
}

static bool list(struct stage *stage, struct error *error)
{
    struct player *player = stage->state;
    const struct scene *scene = &player->scene;
    const struct sheet *sheet = &player->sheet;
    struct viewer *viewer = &player->viewer;
    bool game = scene->world == WORLD_GAME, captioned = !stage->settings->no_caption;
    player->phase = IDLE;
    viewer->window = window(stage);
    if (!game) {
        show_viewer_frame_still(viewer, scene);
        if (!show_viewer_draw(viewer, scene, &player->sheet, error))
            return false;
    }
    if (captioned) {
        show_style_write_caption(&player->style, scene, game ? LIFE_SIZE : viewer->zoom,
                                 viewer->window.width);
        bt_output_char(stage->output, '\n');
    }
    if (game) {
        show_style_write_game(&player->style, &scene->game);
        return true;
    }
    int rows = MIN(sheet->rows, viewer->window.height);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < MIN(sheet->columns, viewer->window.width); column++)
            show_style_write_glyph(&player->style, sheet_row(sheet, row)[column]);
        show_style_reset(&player->style);
        bt_output_char(stage->output, '\n');
    }
    player->phase = LISTED;
    player->listed_rows = captioned + rows;
    return true;
}

static bool fit_window(struct stage *stage, struct error *error)
{
    struct player *player = stage->state;
    player->viewer.window = window(stage);
    if (!player->viewer.steered)
        show_viewer_frame_film(&player->viewer, &player->scene);
    player->stale = false;
    return show_screen_reset(&player->screen, &player->style, !stage->settings->no_caption,
                             player->viewer.window, error);
}

/* The last column stays empty, because erasing from there would take its character too. */
static void write_margins(struct stage *stage)
{
    struct player *player = stage->state;
    const struct screen *screen = &player->screen;
    if (screen->top) {
        output_text(stage->output, "\033[H");
        show_style_write_caption(&player->style, &player->scene, player->viewer.zoom,
                                 screen->size.width - 1);
        output_text(stage->output, "\033[K");
    }
    bt_output_printf(stage->output, "\033[%dH", screen->top + screen->size.height + 1);
    show_style_write_faint(&player->style,
                           player->paused
                               ? "PAUSED  space play  . step  arrows pan  + - zoom  0 fit  q quit"
                               : "space pause  . step  arrows pan  + - zoom  0 fit  q quit",
                           screen->size.width - 1);
    output_text(stage->output, "\033[K");
}

static bool refresh(struct stage *stage, struct error *error)
{
    struct player *player = stage->state;
    output_text(stage->output, BEGIN_UPDATE);
    if (player->stale && !fit_window(stage, error))
        return false;
    show_viewer_follow(&player->viewer, &player->scene);
    if (!show_viewer_draw(&player->viewer, &player->scene, &player->sheet, error))
        return false;
    show_screen_update(&player->screen, &player->style, &player->sheet);
    write_margins(stage);
    output_text(stage->output, END_UPDATE);
    return output_flush(stage->output, error);
}

static bool react(struct stage *stage, int event, struct error *error)
{
    struct player *player = stage->state;
    struct viewer *viewer = &player->viewer;
    switch (event) {
    case TERMINAL_GONE:
    case 'Q':
    case 'q': stage->quit = true; return FAIL(error, "quit");
    case ' ': player->paused = !player->paused, player->steps = 0; break;
    case '.': player->paused = true, player->steps++; break;
    case '=':
    case '+': show_viewer_steer(viewer, &player->scene, 0, 0, 1); break;
    case '-': show_viewer_steer(viewer, &player->scene, 0, 0, -1); break;
    case '0': show_viewer_frame_film(viewer, &player->scene); break;
    case TERMINAL_LEFT: show_viewer_steer(viewer, &player->scene, -1, 0, 0); break;
    case TERMINAL_RIGHT: show_viewer_steer(viewer, &player->scene, 1, 0, 0); break;
    case TERMINAL_UP: show_viewer_steer(viewer, &player->scene, 0, -1, 0); break;
    case TERMINAL_DOWN: show_viewer_steer(viewer, &player->scene, 0, 1, 0); break;
    case '\f':
    case TERMINAL_CHANGED: player->stale = true; break;
    default: return true;
    }
    return refresh(stage, error);
}

/* Answers keys until the scene on show has had its time. */
static bool hold(struct stage *stage, struct error *error)
{
    struct player *player = stage->state;
    while (!player->steps) {
        int event =
            terminal_wait(-1, player->paused ? -1 : MAX(player->due - bt_clock_seconds(), 0));
        if (!react(stage, event, error))
            return false;
        if (event == TERMINAL_TIMEOUT && !player->paused && bt_clock_seconds() >= player->due)
            return true;
    }
    player->steps--;
    return true;
}

/* A little lateness is made up for, so that the rate is true; a stall is not. */
static bool show_in_turn(struct stage *stage, struct error *error)
{
    struct player *player = stage->state;
    double interval = 1 / show_stage_fps(stage, player->scene.world, true),
           now = bt_clock_seconds();
    bool on_time = now >= player->due && now < player->due + interval;
    player->due = (on_time ? player->due : now) + interval;
    return refresh(stage, error);
}

static bool start_film(struct stage *stage, struct error *error)
{
    struct player *player = stage->state;
    /* Row by row, because some terminals add a screen that is erased at once to their history. */
    for (int i = 0; player->phase == LISTED && i < player->listed_rows; i++)
        output_text(stage->output, "\033[A\033[2K");
    if (!output_flush(stage->output, error))
        return false;
    terminal_take();
    player->phase = PLAYING;
    player->stale = true;
    player->steps = 0;
    player->paused = player->viewer.steered = false;
    return show_in_turn(stage, error);
}

/* Ends a film, though not while it is paused, and lists the scene if that is still to do. */
static bool rest(struct stage *stage, struct error *error)
{
    struct player *player = stage->state;
    bool ok = true, unlisted = player->phase == HOLDING || player->phase == PLAYING;
    if (player->phase == PLAYING) {
        ok = (!player->paused || stage->quit || hold(stage, error)) &&
             output_flush(stage->output, error);
        terminal_give_back();
    }
    ok = (!unlisted || list(stage, error)) && ok;
    player->phase = IDLE;
    return ok;
}

static bool draw(struct stage *stage, struct scene *scene, struct error *error)
{
    struct player *player = stage->state;
    if (!stage->drawn) {
        show_style_start(&player->style, stage->output, stage->settings, &stage->palette);
        player->viewer = (struct viewer){.settings = stage->settings, .style = &player->style};
    }
    if (player->phase == IDLE || !show_scene_follows(scene, show_scene_moment(&player->scene))) {
        if (!rest(stage, error))
            return false;
        show_scene_move(&player->scene, scene);
        player->phase = HOLDING;
        return true;
    }
    if ((player->phase != PLAYING && !start_film(stage, error)) || !hold(stage, error))
        return false;
    show_scene_move(&player->scene, scene);
    return show_in_turn(stage, error);
}

static bool await(struct stage *stage, int descriptor, struct error *error)
{
    struct player *player = stage->state;
    if (isatty(descriptor)) /* Someone is typing the boards, and needs the keyboard. */
        return rest(stage, error);
    if (player->phase == HOLDING && terminal_wait(descriptor, patience) != TERMINAL_READABLE)
        return list(stage, error);
    while (player->phase == PLAYING) {
        int event = terminal_wait(descriptor, -1);
        if (event == TERMINAL_READABLE)
            break;
        if (!react(stage, event, error))
            return false;
    }
    return true;
}

static void release(void *state)
{
    struct player *player = state;
    terminal_give_back();
    show_scene_clear(&player->scene);
    show_sheet_clear(&player->sheet);
    show_screen_clear(&player->screen);
}

const struct back_end show_terminal_back_end = {
    .name = "text",
    .state_size = sizeof(struct player),
    .draw = draw,
    .await = await,
    .rest = rest,
    .release = release,
};
