#include "cli/lemplay/game.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/clock.h"
#include "cli/cli.h"
#include "cli/lemplay/display.h"
#include "cli/lemplay/solver_job.h"
#include "cli/terminal.h"

enum { LONG_STEP = 20, FAST_STEP = 8 }; /* frames */
enum { HEAD_HEIGHT = 6 };

struct play_game {
    const struct play_settings *settings;
    struct play_session session;
    struct play_display display;
    struct play_state state;
    struct solver_job solver;
    double due; /* when the next frame is */
    bool over, discard;
};

PRINTF_LIKE(2) static bool say(struct play_game *game, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(game->state.message, sizeof game->state.message, format, values);
    va_end(values);
    return true;
}

/* Lemmings */

static bool reveal_lemming(struct play_game *game)
{
    const struct lem_lemming *lemming = lem_sim_find(&game->session.now.sim, game->state.lemming);
    if (lemming)
        viewport_reveal(&game->display.viewport, lemming->x, lemming->y - HEAD_HEIGHT);
    return true;
}

static bool choose_next_lemming(struct play_game *game, int direction)
{
    const struct lem_sim *sim = &game->session.now.sim;
    int next = 0; /* the index of the first that comes later, or when going back, not earlier */
    if (!sim->count)
        return say(game, "no lemming is out");
    while (next < sim->count && sim->lemmings[next].id < game->state.lemming + (direction > 0))
        next++;
    game->state.lemming =
        sim->lemmings[(next + (direction > 0 ? 0 : sim->count - 1)) % sim->count].id;
    return reveal_lemming(game);
}

static bool assign(struct play_game *game, struct error *error)
{
    static const char *const reasons[] = {
        [VERDICT_BUSY] = "it is busy",
        [VERDICT_ABSENT] = "it is not out yet",
        [VERDICT_GONE] = "it is gone",
        [VERDICT_BUDGET] = "none is left",
        [VERDICT_STEEL] = "steel is in the way",
        [VERDICT_OVERLAP] = "another blocker is too near",
        [VERDICT_CEILING] = "it is too near the top",
        [VERDICT_ALREADY] = "it is one already",
    };
    int id = game->state.lemming, frame = session_frame(&game->session);
    const char *skill = lem_skill_name(game->state.skill);
    enum verdict verdict;
    if (sim_over(&game->session.now.sim))
        return say(game, "the level is over; < rewinds");
    if (!lem_sim_find(&game->session.now.sim, id))
        return say(game, "choose a lemming first, with Tab or the mouse");
    if (!session_assign(&game->session, id, game->state.skill, &verdict, error))
        return false;
    if (verdict != VERDICT_TAKEN)
        return say(game, "#%d cannot be a %s: %s", id, skill, reasons[verdict]);
    return say(game, "#%d is a %s from frame %d", id, skill, frame);
}

/* Time, and the plan */

static bool pause_at(struct play_game *game, int64_t frame, struct error *error)
{
    game->state.paused = true;
    return session_seek(&game->session, frame, error);
}

/* The assignment nearest to `frame` in a direction, that frame included; SIZE_MAX if there is none.
 * Of several in one frame, the chosen lemming's. */
static size_t nearest_assignment(const struct play_game *game, int frame, int direction)
{
    const struct play_session *session = &game->session;
    size_t nearest = SIZE_MAX;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < session->plan.count; i++) {
        int64_t distance = ((int64_t)session_effect_frame(session, i) - frame) * direction;
        int64_t cost = 2 * distance + (session->plan.items[i].lemming != game->state.lemming);
        if (distance >= 0 && cost < least)
            least = cost, nearest = i;
    }
    return nearest;
}

static bool go_to_assignment(struct play_game *game, int direction, struct error *error)
{
    struct play_session *session = &game->session;
    size_t index = nearest_assignment(game, session_frame(session) + direction, direction);
    if (index == SIZE_MAX)
        return say(game, "there is no %s assignment", direction > 0 ? "later" : "earlier");
    struct assignment item = session->plan.items[index];
    game->state.lemming = item.lemming;
    say(game, "#%d %s%s: Enter changes it, x removes it", item.lemming, lem_skill_name(item.skill),
        session_is_taken(session, index) ? "" : ", not taken");
    return pause_at(game, session_effect_frame(session, index), error) && reveal_lemming(game);
}

/* Once the level is over, those that it never came to count as the latest. */
static bool remove_assignment(struct play_game *game, struct error *error)
{
    struct play_session *session = &game->session;
    size_t index = nearest_assignment(
        game, sim_over(&session->now.sim) ? FRAME_LIMIT : session_frame(session), -1);
    if (index == SIZE_MAX)
        return say(game, "there is no assignment up to here");
    struct assignment item = session->plan.items[index];
    say(game, "removed #%d %s of frame %d; u undoes that", item.lemming, lem_skill_name(item.skill),
        item.frame);
    return session_remove(session, index, error);
}

static bool remove_future(struct play_game *game, struct error *error)
{
    struct plan past = {0};
    bool ok = session_past(&game->session, &past, error) &&
              say(game, "removed %zu of the assignments; u undoes that",
                  game->session.plan.count - past.count) &&
              session_replace(&game->session, &past, error);
    plan_clear(&past);
    return ok;
}

static bool undo(struct play_game *game, struct error *error)
{
    if (!game->session.undo_count)
        return say(game, "there is nothing to undo");
    return say(game, "undone") && session_undo(&game->session, error);
}

static bool start_solver(struct play_game *game, struct error *error)
{
    game->state.paused = true;
    if (run_succeeded(&game->session.whole))
        return say(game, "the plan wins already; Space plays it");
    say(game, "for up to %g seconds; any key stops it", game->settings->solver_seconds);
    game->state.solving =
        solver_job_start(&game->solver, &game->session, game->settings->solver_seconds, error);
    return game->state.solving;
}

/* Only a plan that wins takes the place of the player's. */
static bool end_solver(struct play_game *game, struct error *error)
{
    struct lem_solution *solution = &game->solver.solution;
    bool ok = solver_job_join(&game->solver, error);
    game->state.solving = false;
    if (ok && solution->solved)
        ok = say(game, "solved: the plan saves %d; Space plays it, u undoes it", solution->saved) &&
             session_replace(&game->session, &solution->plan, error);
    else if (ok && solution->proof.obstacle)
        say(game, "impossible: %s", solution->proof.why);
    else
        say(game, "found no win from here; rewind, and try again");
    plan_clear(&solution->plan);
    return ok;
}

/* Events */

static bool point(struct play_game *game, bool click, struct error *error)
{
    struct play_target target = display_target(&game->display, &game->session, game->state.skill);
    if (target.kind == TARGET_LEMMING)
        game->state.lemming = target.value;
    if (click && target.kind == TARGET_SKILL)
        game->state.skill = (enum skill)target.value;
    if (click && target.kind == TARGET_FRAME)
        return pause_at(game, target.value, error);
    return !click || target.kind != TARGET_LEMMING || assign(game, error);
}

static bool move_view(struct play_game *game, int event)
{
    int key = event == TERMINAL_WHEEL_UP ? '+' : event == TERMINAL_WHEEL_DOWN ? '-' : event;
    bool moved = viewport_take_key(&game->display.viewport, &game->display.scene, key);
    return !moved || (key != '+' && key != '=') || reveal_lemming(game);
}

static bool press(struct play_game *game, int key, struct error *error)
{
    struct play_state *state = &game->state;
    int now = session_frame(&game->session);
    *state->message = '\0';
    if (key >= '1' && key < '1' + SKILL_COUNT)
        state->skill = (enum skill)(key - '1');
    switch (key) {
    case 'Q': game->over = game->discard = true; return true;
    case 'q': game->over = true; return true;
    case '?': state->help = state->paused = true; return true;
    case ' ': state->paused = !state->paused, state->fast = false; return true;
    case 'f': state->fast = state->paused || !state->fast, state->paused = false; return true;
    case 'i': state->ids = !state->ids; return true;
    case '\t':
    case 'n': return choose_next_lemming(game, 1);
    case TERMINAL_BACKTAB:
    case 'p': return choose_next_lemming(game, -1);
    case 'c': return reveal_lemming(game);
    case '\r':
    case '\n': return assign(game, error);
    case TERMINAL_CLICK: return point(game, true, error);
    case '.': return pause_at(game, now + 1, error);
    case ',': return pause_at(game, now - 1, error);
    case '>': return pause_at(game, now + LONG_STEP, error);
    case '<': return pause_at(game, now - LONG_STEP, error);
    case 'r':
    case TERMINAL_HOME: return pause_at(game, 0, error);
    case TERMINAL_END: return pause_at(game, game->display.last_frame, error);
    case ']': return go_to_assignment(game, 1, error);
    case '[': return go_to_assignment(game, -1, error);
    case 'x':
    case TERMINAL_DELETE: return remove_assignment(game, error);
    case 'X': return remove_future(game, error);
    case 'u': return undo(game, error);
    case 's': return start_solver(game, error);
    default: return move_view(game, key);
    }
}

static bool is_playing(const struct play_game *game)
{
    return !game->state.paused && !sim_over(&game->session.now.sim);
}

/* A little lateness is made up for, so that the rate is true; a stall is not. */
static bool keep_time(struct play_game *game, struct error *error)
{
    double now = bt_clock_seconds(), interval = 1 / game->settings->show.fps;
    if (game->solver.running && game->solver.done)
        return end_solver(game, error);
    if (!is_playing(game) || now < game->due)
        return true;
    game->due = (now < game->due + interval ? game->due : now) + interval;
    return session_seek(&game->session,
                        session_frame(&game->session) + (game->state.fast ? FAST_STEP : 1), error);
}

static bool handle_event(struct play_game *game, int event, struct error *error)
{
    if (event ==
        TERMINAL_GONE) /* The signal may be late, and the ending must not depend on that. */
        raise(SIGHUP);
    if (event == TERMINAL_GONE || cli_interrupted())
        game->over = true;
    else if (event == TERMINAL_CHANGED || event == '\f')
        game->display.screen.known = false;
    else if (event == TERMINAL_MOTION)
        return game->state.help || point(game, false, error);
    else if (event == TERMINAL_TIMEOUT || event == TERMINAL_OTHER)
        return true;
    else if (game->solver.running)
        game->solver.stop = true;
    else if (game->state.help && event != 'q')
        game->state.help = false;
    else
        return press(game, event, error);
    return true;
}

static double seconds_to_wait(const struct play_game *game)
{
    static const double solver_poll_seconds = 0.05;
    if (game->solver.running)
        return solver_poll_seconds;
    return is_playing(game) ? MAX(game->due - bt_clock_seconds(), 0) : -1;
}

static bool draw(struct play_game *game, struct error *error)
{
    return display_draw(&game->display, &game->session, &game->state, error);
}

static bool play_on_terminal(struct play_game *game, struct error *error)
{
    if (terminal_is_dumb() || !terminal_open_controlling())
        return FAIL(error, "there is no terminal to play on; a program can use lemsim --step");
    bool ok = true;
    terminal_enter_fullscreen(true);
    while (ok && !game->over)
        ok = draw(game, error) && display_send(&game->display, error) &&
             handle_event(game, terminal_wait(-1, seconds_to_wait(game)), error) &&
             keep_time(game, error);
    terminal_restore();
    return ok;
}

/* No time passes between these, and the solver is waited for. */
static bool press_given_keys(struct play_game *game, struct error *error)
{
    bool ok = draw(game, error);
    for (const char *key = game->settings->keys; ok && key && *key && !game->over; key++)
        ok = handle_event(game, (unsigned char)*key, error) &&
             (!game->solver.running || end_solver(game, error));
    return ok;
}

static enum skill first_skill(const struct level *level)
{
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        if (level->skills[skill])
            return skill;
    return SKILL_CLIMBER;
}

bool play_level(struct level *level, const struct play_settings *settings, struct error *error)
{
    struct play_game game = {.settings = settings, .state = {first_skill(level), .paused = true}};
    say(&game, "Space plays; 1 to 8 choose a skill; a click or Enter gives it");
    bool begun = session_init(&game.session, level, error);
    bool ok = begun && display_init(&game.display, &settings->show, error) &&
              press_given_keys(&game, error) && (game.over || play_on_terminal(&game, error));
    if (game.solver.running) {
        struct error ignored;
        game.solver.stop = true;
        end_solver(&game, &ignored);
    }
    if (begun && !game.discard) {
        plan_clear(&level->plan);
        level->plan = game.session.plan;
        game.session.plan = (struct plan){0};
    }
    display_clear(&game.display);
    session_clear(&game.session);
    return ok;
}
