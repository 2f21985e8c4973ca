#include "cli/view/player.h"

#include <unistd.h>

#include "base/clock.h"
#include "cli/terminal.h"
#include "cli/view/screen.h"
#include "cli/view/viewport.h"

enum { PLOT_COLUMNS = 160, PLOT_ROWS = 40 }; /* at most */

static const double hold_seconds = 0.05; /* A scene is held back so long, in case a run follows. */

struct view_player {
    enum { IDLE, HOLDING, LISTED, PLAYING } phase; /* what has become of the scene */
    struct show_scene scene;
    int listed_rows;
    int steps; /* asked for, and not yet taken */
    bool paused;
    double due; /* when the next scene may be shown */
    struct show_ansi ansi;
    struct viewport viewport;
    struct show_glyph_grid grid, legend;
    struct view_screen screen;
};

/* Less the caption. */
static struct show_size screen_size(const struct show_renderer *renderer)
{
    struct terminal_size size = terminal_size();
    return (struct show_size){size.columns, MAX(size.rows - !renderer->settings->no_caption, 1)};
}

/* Draws the legend, and leaves the scene the rest of the screen but a last row, for the keys or the
 * prompt. A window that is too low for a legend goes without. */
static bool lay_out(struct show_renderer *renderer, bool playing, struct error *error)
{
    enum { LEGEND_SHARE = 5 };
    struct view_player *player = renderer->state;
    struct show_size size = screen_size(renderer);
    struct show_legend legend = {0};
    show_legend_add(&legend, &player->scene, renderer->settings, playing);
    if (!show_grid_legend(&player->legend, &legend, size.width, show_ansi_style(&player->ansi),
                          error))
        return false;
    if (player->legend.rows * LEGEND_SHARE > size.height)
        player->legend.rows = 0;
    player->viewport.window =
        (struct show_size){size.width, MAX(size.height - 1 - player->legend.rows, 1)};
    return true;
}

static bool draw_scene(struct view_player *player, struct error *error)
{
    const struct show_scene *scene = &player->scene;
    struct show_size window = player->viewport.window;
    enum show_text_style style = show_ansi_style(&player->ansi);
    if (scene->game)
        return show_grid_game(&player->grid, scene->game, style, error);
    if (scene->world == WORLD_PLOT)
        return show_grid_plot(
            &player->grid, &scene->plot,
            (struct show_size){MIN(window.width, PLOT_COLUMNS), MIN(window.height, PLOT_ROWS)},
            style, error);
    return viewport_draw(&player->viewport, scene, &player->grid, error);
}

static struct show_caption caption_of(const struct view_player *player)
{
    bool zoomed = show_world_has_cells(player->scene.world);
    return show_scene_caption(&player->scene, zoomed ? player->viewport.zoom : ACTUAL_SIZE);
}

static bool print_scene(struct show_renderer *renderer, struct error *error)
{
    struct view_player *player = renderer->state;
    const struct show_glyph_grid *grid = &player->grid;
    bool captioned = !renderer->settings->no_caption;
    player->phase = IDLE;
    if (!lay_out(renderer, false, error))
        return false;
    if (show_world_has_cells(player->scene.world))
        viewport_fit_still(&player->viewport, &player->scene);
    if (!draw_scene(player, error))
        return false;
    struct show_size window = player->viewport.window, whole = {grid->columns, grid->rows};
    struct show_caption caption = caption_of(player);
    if (captioned) {
        show_ansi_caption(&player->ansi, &caption, window.width);
        bt_output_char(renderer->output, '\n');
    }
    player->listed_rows =
        captioned + show_ansi_lines(&player->ansi, grid, player->scene.game ? whole : window);
    player->listed_rows += show_ansi_lines(&player->ansi, &player->legend, screen_size(renderer));
    player->phase = LISTED;
    return true;
}

static void compose(struct view_player *player)
{
    struct show_glyph_grid *screen = &player->screen.next;
    struct show_size window = player->viewport.window;
    const char *keys =
        player->paused ? "PAUSED  space play  . step  q quit" : "space pause  . step  q quit";
    show_grid_paste(screen, (window.width - player->grid.columns) / 2,
                    (window.height - player->grid.rows) / 2, &player->grid);
    show_grid_paste(screen, 0, window.height, &player->legend);
    int end = show_grid_write(screen, 0, screen->rows - 1, keys, INK_NONE, INK_NONE);
    if (show_world_has_cells(player->scene.world))
        show_grid_write(screen, end, screen->rows - 1, "  arrows pan  + - zoom  0 fit", INK_NONE,
                        INK_NONE);
}

static bool refresh(struct show_renderer *renderer, struct error *error)
{
    struct view_player *player = renderer->state;
    bool has_cells = show_world_has_cells(player->scene.world);
    if (!screen_begin(&player->screen, screen_size(renderer), error))
        return false;
    if ((!player->screen.known || !has_cells) && !lay_out(renderer, true, error))
        return false;
    if (has_cells && !player->screen.known && !player->viewport.manual)
        viewport_fit_run(&player->viewport, &player->scene);
    if (has_cells)
        viewport_follow(&player->viewport, &player->scene);
    if (!draw_scene(player, error))
        return false;
    struct show_caption caption = caption_of(player);
    compose(player);
    screen_show(&player->screen, &player->ansi, renderer->settings->no_caption ? NULL : &caption);
    return output_flush(renderer->output, error);
}

static bool handle_event(struct show_renderer *renderer, int event, struct error *error)
{
    struct view_player *player = renderer->state;
    switch (event) {
    case TERMINAL_GONE:
    case 'Q':
    case 'q': renderer->quit = true; return FAIL(error, "quit");
    case ' ': player->paused = !player->paused, player->steps = 0; break;
    case '.': player->paused = true, player->steps++; break;
    case '\f':
    case TERMINAL_CHANGED: player->screen.known = false; break;
    default:
        if (!show_world_has_cells(player->scene.world) ||
            !viewport_take_key(&player->viewport, &player->scene, event))
            return true;
    }
    return refresh(renderer, error);
}

/* Answers keys until the scene on show has had its time. */
static bool hold(struct show_renderer *renderer, struct error *error)
{
    struct view_player *player = renderer->state;
    while (!player->steps) {
        int event =
            terminal_wait(-1, player->paused ? -1 : MAX(player->due - bt_clock_seconds(), 0));
        if (!handle_event(renderer, event, error))
            return false;
        if (event == TERMINAL_TIMEOUT && !player->paused && bt_clock_seconds() >= player->due)
            return true;
    }
    player->steps--;
    return true;
}

/* A little lateness is made up for, so that the rate is true; a stall is not. */
static bool show_in_turn(struct show_renderer *renderer, struct error *error)
{
    struct view_player *player = renderer->state;
    double interval = 1 / show_fps(renderer, player->scene.world, true), now = bt_clock_seconds();
    bool on_time = now >= player->due && now < player->due + interval;
    player->due = (on_time ? player->due : now) + interval;
    return refresh(renderer, error);
}

static bool start_playing(struct show_renderer *renderer, struct error *error)
{
    struct view_player *player = renderer->state;
    /* Row by row, because some terminals add a screen that is erased at once to their history. */
    for (int i = 0; player->phase == LISTED && i < player->listed_rows; i++)
        output_text(renderer->output, "\033[A\033[2K");
    if (!output_flush(renderer->output, error))
        return false;
    terminal_enter_fullscreen(false);
    player->phase = PLAYING;
    player->steps = 0;
    player->screen.known = player->paused = player->viewport.manual = false;
    return show_in_turn(renderer, error);
}

/* Ends the playing, though not while it is paused, and lists the scene if that is still to do. */
static bool end_animation(struct show_renderer *renderer, struct error *error)
{
    struct view_player *player = renderer->state;
    bool ok = true, unlisted = player->phase == HOLDING || player->phase == PLAYING;
    if (player->phase == PLAYING) {
        ok = (!player->paused || renderer->quit || hold(renderer, error)) &&
             output_flush(renderer->output, error);
        terminal_restore();
    }
    ok = (!unlisted || print_scene(renderer, error)) && ok;
    player->phase = IDLE;
    return ok;
}

static bool take(struct show_renderer *renderer, struct show_scene *scene, struct error *error)
{
    struct view_player *player = renderer->state;
    show_scene_move(&player->scene, scene);
    return show_prepare(renderer, &player->scene, error);
}

static bool draw(struct show_renderer *renderer, struct show_scene *scene, struct error *error)
{
    struct view_player *player = renderer->state;
    if (!renderer->drawn) {
        show_ansi_init(&player->ansi, renderer->output, renderer->settings, &renderer->palette);
        player->viewport = (struct viewport){.settings = renderer->settings, .ansi = &player->ansi};
    }
    if (player->phase == IDLE || !show_scene_follows(scene, player->scene.position)) {
        if (!end_animation(renderer, error) || !take(renderer, scene, error))
            return false;
        player->phase = HOLDING;
        return true;
    }
    return (player->phase == PLAYING || start_playing(renderer, error)) && hold(renderer, error) &&
           take(renderer, scene, error) && show_in_turn(renderer, error);
}

static bool wait_for_input(struct show_renderer *renderer, int descriptor, struct error *error)
{
    struct view_player *player = renderer->state;
    if (isatty(descriptor)) /* Someone is typing the boards, and needs the keyboard. */
        return end_animation(renderer, error);
    if (player->phase == HOLDING && terminal_wait(descriptor, hold_seconds) != TERMINAL_READABLE)
        return print_scene(renderer, error);
    while (player->phase == PLAYING) {
        int event = terminal_wait(descriptor, -1);
        if (event == TERMINAL_READABLE)
            break;
        if (!handle_event(renderer, event, error))
            return false;
    }
    return true;
}

static void release(void *state)
{
    struct view_player *player = state;
    terminal_restore();
    show_scene_clear(&player->scene);
    show_grid_clear(&player->grid);
    show_grid_clear(&player->legend);
    screen_clear(&player->screen);
}

const struct show_back_end show_terminal_back_end = {
    .name = "text",
    .state_size = sizeof(struct view_player),
    .draw = draw,
    .wait_for_input = wait_for_input,
    .end_animation = end_animation,
    .release = release,
};
