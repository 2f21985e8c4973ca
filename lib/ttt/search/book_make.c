/* All walks are depth first and share one transposition table, so that each search finds much of
 * its work done by those of the positions before it. */
#include "ttt/search/book_make.h"

#include "base/monitor_internal.h"

enum {
    FOLLOWED_PLIES = 2,   /* The player's games are all followed this far beyond the plan's, */
    FOLLOWED_EFFORT = 21, /* and further while a move takes nodes of this many binary digits. */
};

struct book_maker {
    struct ttt_book *book;
    const struct ttt_game *game;
    const struct ttt_book_plan *plan;
    const struct monitor *monitor;
    struct ttt_solver *solver;
    struct map seen; /* in this walk */
    struct error *error;
    bool failed;
};

static bool halted(const struct book_maker *maker)
{
    return maker->failed || monitor_stopped(maker->monitor);
}

static bool first_visit(struct book_maker *maker, struct map_key key)
{
    uint64_t unused;
    if (halted(maker) || bt_map_get(&maker->seen, key, &unused))
        return false;
    maker->failed = !bt_map_put(&maker->seen, key, 0, maker->error);
    bt_monitor_report(maker->monitor, -1, "%zu positions in the book", maker->book->count);
    return !maker->failed;
}

/* Notes the bounds from a search that began at `first_node`. Returns the entry's effort. */
static unsigned record(struct book_maker *maker, struct ttt_board board, struct ttt_bounds bounds,
                       uint64_t first_node)
{
    uint64_t nodes = ttt_solver_nodes(maker->solver) - first_node;
    if (!halted(maker) && ttt_moves(maker->game, board))
        maker->failed = !ttt_book_add(maker->book, board, bounds, nodes, maker->error);
    const struct ttt_book_entry *entry = ttt_book_find(maker->book, board);
    return entry ? entry->effort : 0;
}

/* Solves a board and, as far as the plan goes, all that follow it. Early boards get their scores
 * from their children, with no search. */
static void solve_all(struct book_maker *maker, struct ttt_board board)
{
    uint64_t key = ttt_book_key(maker->game, board), moves = ttt_moves(maker->game, board);
    if (!key || !moves || !first_visit(maker, (struct map_key){key, 0}))
        return;
    bool early = ttt_count(ttt_occupied(board)) < maker->plan->plies;
    if (!early) {
        uint64_t start = ttt_solver_nodes(maker->solver);
        unsigned effort = record(maker, board, ttt_solve(maker->solver, board), start);
        if (!maker->plan->nodes || (effort < 64 && maker->plan->nodes >> effort))
            return;
    }
    int best = -TTT_MAX_CELLS;
    for (; moves && !halted(maker); moves &= moves - 1) {
        struct ttt_board child = ttt_play(board, ttt_first(moves));
        solve_all(maker, child);
        int score = -ttt_solve(maker->solver, child).upper;
        best = MAX(best, score);
    }
    record(maker, board, (struct ttt_bounds){best, best}, ttt_solver_nodes(maker->solver));
}

static void follow_replies(struct book_maker *maker, struct ttt_board board);

/* Asks what the player would ask to find its best moves here, and goes on with the one that it
 * would make. Mirror images are both visited, since it makes the lowest. */
static void follow_move(struct book_maker *maker, struct ttt_board board)
{
    uint64_t moves = ttt_moves(maker->game, board), best = 0;
    if (!moves || !first_visit(maker, (struct map_key){board.stones[TTT_X], board.stones[TTT_O]}))
        return;
    uint64_t start = ttt_solver_nodes(maker->solver);
    struct ttt_bounds bounds = ttt_solve(maker->solver, board);
    unsigned effort = record(maker, board, bounds, start);
    for (; moves && !halted(maker); moves &= moves - 1) {
        struct ttt_board child = ttt_play(board, ttt_first(moves));
        start = ttt_solver_nodes(maker->solver);
        struct ttt_bounds after = ttt_solve_child(maker->solver, child, bounds.lower);
        unsigned child_effort = record(maker, child, after, start);
        effort = MAX(effort, child_effort);
        best |= after.upper == -bounds.lower ? moves & -moves : 0;
    }
    unsigned stones = ttt_count(ttt_occupied(board));
    if (best && (stones + 2 <= maker->plan->plies + FOLLOWED_PLIES || effort >= FOLLOWED_EFFORT))
        follow_replies(maker, ttt_play(board, ttt_first(best)));
}

static void follow_replies(struct book_maker *maker, struct ttt_board board)
{
    for (uint64_t moves = ttt_moves(maker->game, board); moves; moves &= moves - 1)
        follow_move(maker, ttt_play(board, ttt_first(moves)));
}

bool ttt_book_fill(struct ttt_book *book, const struct ttt_book_plan *plan,
                   const struct ttt_search_settings *settings, struct error *error)
{
    struct monitor silent = {.stop = settings->monitor ? settings->monitor->stop : NULL};
    struct ttt_search_settings own = {1, settings->memory, &silent, .book = book};
    struct book_maker maker = {book, &book->game, plan, settings->monitor, .error = error};
    struct ttt_board empty = {.turn = TTT_X};
    if (!book->game.gravity)
        return FAIL(error, "only a game with gravity can have a book, and %s has none",
                    ttt_game_name(&book->game).text);
    if (!(maker.solver = ttt_solver_new(&book->game, &own, error)))
        return false;
    solve_all(&maker, empty);
    bt_map_clear(&maker.seen);
    follow_move(&maker, empty);
    follow_replies(&maker, empty);
    bt_map_clear(&maker.seen);
    ttt_solver_free(maker.solver);
    return !maker.failed;
}
