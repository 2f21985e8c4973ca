/* A player answers from a table, or wholly by search. A table has no distances, so those always
 * take a search: for a small game one that the table guides, and for a large one the solver's. */
#include "ttt/play/player_internal.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "ttt/play/distance.h"
#include "ttt/search/choice.h"

enum { TABLE_SOLVER_MEMORY = 64 << 20 };

static const struct playing_level {
    const char *name;
    unsigned horizon; /* the plies that it sees ahead */
} levels[] = {
    [TTT_PERFECT] = {.name = "perfect"},
    [TTT_HARD] = {.name = "hard", .horizon = 4},
    [TTT_MEDIUM] = {.name = "medium", .horizon = 2},
    [TTT_EASY] = {.name = "easy", .horizon = 1},
    [TTT_RANDOM] = {.name = "random", .horizon = 0},
};

struct ttt_player {
    struct ttt_game game;
    struct ttt_player_settings settings;
    struct random random;
    struct ttt_solver *solver; /* With a table, NULL until it is needed. */
    bool timed_out;
    struct ttt_distance distance; /* with a table */
    unsigned horizon;             /* how far that looks for the end of a game */
};

const char *ttt_level_name(size_t level)
{
    return level < COUNT_OF(levels) ? levels[level].name : NULL;
}

static struct ttt_player *new_player(const struct ttt_game *game,
                                     const struct ttt_player_settings *settings,
                                     struct error *error)
{
    struct ttt_player *player = bt_allocate(1, sizeof *player, error);
    if (player) {
        player->game = *game;
        player->settings = *settings;
        player->random.state = settings->seed;
    }
    return player;
}

struct ttt_player *ttt_player_new(struct ttt_table *table,
                                  const struct ttt_player_settings *settings, struct error *error)
{
    struct ttt_player *player = new_player(ttt_table_game(table), settings, error);
    if (!player) {
        ttt_table_close(table);
        return NULL;
    }
    unsigned cells = player->game.cells;
    bool exact = settings->exact_plies || cells <= TTT_EXACT_CELLS || !player->game.misere;
    player->horizon = exact ? cells : TTT_SHORT_PLIES;
    ttt_distance_start(&player->distance, table);
    return player;
}

struct ttt_player *ttt_searching_player(const struct ttt_game *game,
                                        const struct ttt_player_settings *settings,
                                        const struct ttt_search_settings *search,
                                        struct error *error)
{
    struct ttt_player *player = new_player(game, settings, error);
    if (player && (player->solver = ttt_solver_new(game, search, error)))
        return player;
    free(player);
    return NULL;
}

void ttt_player_free(struct ttt_player *player)
{
    if (!player)
        return;
    ttt_solver_free(player->solver);
    ttt_distance_end(&player->distance);
    ttt_table_close(player->distance.table);
    free(player);
}

const struct ttt_game *ttt_player_game(const struct ttt_player *player)
{
    return &player->game;
}

void ttt_player_start_clock(struct ttt_player *player)
{
    player->timed_out = false;
    if (player->solver)
        ttt_solver_begin(player->solver);
}

bool ttt_player_timed_out(const struct ttt_player *player)
{
    return player->timed_out;
}

/* False, with the cause, if a look-up has failed since the last call. */
static bool table_held(struct ttt_player *player, struct error *error)
{
    if (!player->distance.failed)
        return true;
    *error = player->distance.error;
    return player->distance.failed = false;
}

/* Those of `moves` by which the side to move comes to `end` within `plies`, which is at least 1. */
static uint64_t moves_ending(struct ttt_player *player, struct ttt_board board, uint64_t moves,
                             enum ttt_value end, unsigned plies)
{
    for (uint64_t rest = moves; rest; rest &= rest - 1) {
        struct ttt_board child = ttt_play(board, ttt_first(rest));
        bool ends = !player->distance.table
                        ? ttt_solve_within(player->solver, child, ttt_opposite(end), plies - 1)
                        : ttt_ends_within(&player->distance, child, ttt_opposite(end), plies - 1);
        if (!ends)
            moves &= ~ttt_bit(ttt_first(rest));
    }
    return moves;
}

static struct ttt_judgement judge_by_table(struct ttt_player *player, struct ttt_board board)
{
    struct ttt_judgement judgement = {.value = ttt_distance_value(&player->distance, board)};
    if (judgement.value == TTT_DRAW) {
        judgement.plies = (int)(player->game.cells - ttt_count(ttt_occupied(board)));
        return judgement;
    }
    for (; judgement.plies <= (int)player->horizon; judgement.plies++)
        if (ttt_ends_within(&player->distance, board, judgement.value, (unsigned)judgement.plies))
            return judgement;
    judgement.plies = TTT_UNKNOWN_PLIES;
    return judgement;
}

static uint64_t best_by_table(struct ttt_player *player, struct ttt_board board, uint64_t moves,
                              const struct ttt_judgement *judgement)
{
    bool near = judgement->plies != TTT_UNKNOWN_PLIES;
    if (judgement->value == TTT_LOSS) {
        unsigned sooner = near ? (unsigned)judgement->plies - 1 : player->horizon;
        return sooner ? moves & ~moves_ending(player, board, moves, TTT_LOSS, sooner) : moves;
    }
    if (judgement->value == TTT_WIN && near)
        return moves_ending(player, board, moves, TTT_WIN, (unsigned)judgement->plies);
    for (uint64_t rest = moves; rest; rest &= rest - 1)
        if (ttt_distance_value(&player->distance, ttt_play(board, ttt_first(rest))) !=
            ttt_opposite(judgement->value))
            moves &= ~ttt_bit(ttt_first(rest));
    return moves;
}

enum best_wanted { NO_MOVE, LOWEST_BEST, ALL_BEST };

static struct ttt_judgement judge_by_search(struct ttt_player *player, struct ttt_board board,
                                            enum best_wanted wanted)
{
    struct ttt_bounds bounds = ttt_solve(player->solver, board);
    struct ttt_judgement judgement = {.value = ttt_score_value(bounds.lower)};
    bool complete = bounds.lower >= bounds.upper;
    judgement.unknown = !complete && judgement.value != ttt_score_value(bounds.upper);
    judgement.plies =
        complete ? ttt_score_plies(&player->game, ttt_count(ttt_occupied(board)), bounds.lower)
                 : TTT_UNKNOWN_PLIES;
    if (complete && wanted != NO_MOVE)
        complete = ttt_find_best_moves(player->solver, board, bounds.lower, wanted == ALL_BEST,
                                       &judgement.best);
    if (!complete && wanted != NO_MOVE && !judgement.best)
        judgement.best = ttt_bit(ttt_guess_move(player->solver, board));
    player->timed_out |= !complete;
    return judgement;
}

/* Misere games are too slow for the solver, and a draw needs no distance. */
static bool is_for_solver(struct ttt_player *player, struct ttt_board board)
{
    return player->game.cells > TTT_EXACT_CELLS && !player->game.misere &&
           ttt_distance_value(&player->distance, board) != TTT_DRAW;
}

static bool judge(struct ttt_player *player, struct ttt_board board, enum best_wanted wanted,
                  struct ttt_judgement *judgement, struct error *error)
{
    uint64_t moves = wanted == NO_MOVE ? 0 : ttt_moves(&player->game, board);
    if (!player->distance.table || is_for_solver(player, board)) {
        struct ttt_search_settings search = {.threads = 1, .memory = TABLE_SOLVER_MEMORY};
        if (!player->solver && !(player->solver = ttt_solver_new(&player->game, &search, error)))
            return false;
        *judgement = judge_by_search(player, board, wanted);
    } else {
        *judgement = judge_by_table(player, board);
        judgement->best = best_by_table(player, board, moves, judgement);
    }
    return table_held(player, error) &&
           (judgement->best || !moves ||
            FAIL(error, "the %s contradicts itself: no move keeps this board's value",
                 player->distance.table ? "table" : "book"));
}

bool ttt_player_judge(struct ttt_player *player, struct ttt_board board,
                      struct ttt_judgement *judgement, struct error *error)
{
    return judge(player, board, NO_MOVE, judgement, error);
}

bool ttt_player_analyse(struct ttt_player *player, struct ttt_board board,
                        struct ttt_judgement *judgement, struct error *error)
{
    return judge(player, board, ALL_BEST, judgement, error);
}

/* A weaker player takes the soonest win that it sees, and puts off any loss that it sees. */
static uint64_t plausible_moves(struct ttt_player *player, struct ttt_board board, unsigned horizon)
{
    uint64_t moves = ttt_moves(&player->game, board);
    for (unsigned plies = 1; plies <= horizon; plies++) {
        uint64_t winning = moves_ending(player, board, moves, TTT_WIN, plies);
        uint64_t losing = winning ? 0 : moves_ending(player, board, moves, TTT_LOSS, plies);
        if (winning || losing == moves)
            return winning | losing;
        moves &= ~losing;
    }
    return moves;
}

bool ttt_player_choose(struct ttt_player *player, struct ttt_board board, unsigned *cell,
                       struct error *error)
{
    enum ttt_level level = player->settings.level;
    bool draws = level != TTT_PERFECT || player->settings.seeded;
    struct ttt_judgement judgement;
    if (level != TTT_PERFECT)
        judgement.best = plausible_moves(player, board, levels[level].horizon);
    else if (!judge(player, board, draws ? ALL_BEST : LOWEST_BEST, &judgement, error))
        return false;
    uint64_t moves = judgement.best;
    for (uint64_t skip = draws ? random_below(&player->random, ttt_count(moves)) : 0; skip; skip--)
        moves &= moves - 1;
    *cell = ttt_first(moves);
    return table_held(player, error);
}
