#include "ttt/search/solver.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "ttt/search/negamax.h"

enum {
    DEFAULT_MEMORY = 1 << 30,
    FIRST_BUDGET = 4096, /* nodes */
};

struct ttt_solver {
    struct ttt_game game;
    const struct ttt_book *book;
    double seconds;
    struct ttt_negamax negamax;
    uint64_t task_start, last_aged; /* counts of nodes */
};

struct ttt_solver *ttt_solver_new(const struct ttt_game *game,
                                  const struct ttt_search_settings *settings, struct error *error)
{
    struct ttt_solver *solver = bt_allocate(1, sizeof *solver, error);
    if (!solver)
        return NULL;
    struct ttt_negamax *negamax = &solver->negamax;
    uint64_t limit = bt_memory_limit();
    uint64_t memory =
        settings->memory ? MIN(settings->memory, limit / 4 * 3) : MIN(DEFAULT_MEMORY, limit / 4);
    solver->game = *game;
    solver->book = settings->book;
    solver->seconds = settings->seconds;
    negamax->monitor = settings->monitor;
    if (ttt_negamax_init(negamax, game, settings->threads, memory, error))
        return solver;
    ttt_solver_free(solver);
    return NULL;
}

void ttt_solver_free(struct ttt_solver *solver)
{
    if (!solver)
        return;
    ttt_negamax_clear(&solver->negamax);
    free(solver);
}

/* Once the table has been filled anew, its old entries should not keep out the next task's. */
static void age_table(struct ttt_solver *solver)
{
    struct ttt_negamax *negamax = &solver->negamax;
    if (negamax->nodes - solver->last_aged < ttt_transpositions_capacity(&negamax->table))
        return;
    ttt_transpositions_age(&negamax->table);
    solver->last_aged = negamax->nodes;
}

void ttt_solver_begin(struct ttt_solver *solver)
{
    age_table(solver);
    solver->negamax.deadline = solver->seconds > 0 ? bt_clock_seconds() + solver->seconds : 0;
    solver->task_start = solver->negamax.nodes;
}

const struct ttt_game *ttt_solver_game(const struct ttt_solver *solver)
{
    return &solver->game;
}

uint64_t ttt_solver_nodes(const struct ttt_solver *solver)
{
    return solver->negamax.nodes;
}

/* Grows the table if the task has outgrown it. Returns the nodes until that should be asked again.
 */
static uint64_t fit_table(struct ttt_solver *solver)
{
    struct ttt_transpositions *table = &solver->negamax.table;
    uint64_t used = solver->negamax.nodes - solver->task_start;
    for (; table->bits < table->most_bits; ttt_transpositions_grow(table)) {
        uint64_t room =
            ttt_transpositions_capacity(table) * solver->negamax.movegen->nodes_per_entry;
        if (used < room)
            return room - used;
    }
    return UINT64_MAX;
}

/* As ttt_negamax_test, until the count of nodes reaches `last_node`. */
static bool test(struct ttt_solver *solver, const struct ttt_node *root, int beta,
                 uint64_t last_node, struct ttt_bounds *bounds)
{
    struct ttt_negamax *negamax = &solver->negamax;
    do {
        uint64_t room = fit_table(solver);
        if (negamax->nodes >= last_node)
            return false;
        if (ttt_negamax_test(negamax, root, beta, MIN(room, last_node - negamax->nodes), bounds))
            return true;
    } while (!ttt_negamax_is_late(negamax));
    return false;
}

/* Returns what is known of a board without a search. If that leaves a doubt, `*root` is set. */
static struct ttt_bounds prepare(const struct ttt_solver *solver, struct ttt_board board,
                                 struct ttt_node *root)
{
    const struct ttt_negamax *negamax = &solver->negamax;
    struct ttt_bounds bounds = solver->book ? ttt_book_bounds(solver->book, board)
                                            : ttt_bounds_by_rule(&solver->game, board);
    if (bounds.lower >= bounds.upper)
        return bounds;
    *root = negamax->movegen->root(negamax->movegen, board);
    return ttt_intersection(bounds, ttt_transpositions_get(&negamax->table, root->key));
}

/* Iterative deepening: asks for the soonest end that is still possible. */
static int shallowest_question(struct ttt_bounds bounds)
{
    return bounds.upper > -bounds.lower ? bounds.upper : bounds.lower + 1;
}

/* MTD(f) from a draw: first who wins, and then whether that can be done any sooner. */
static int deepest_question(struct ttt_bounds bounds)
{
    return bounds.lower >= 0 ? bounds.lower + 1 : MIN(bounds.upper, 1);
}

static void narrow(struct ttt_solver *solver, const struct ttt_node *root,
                   int (*question)(struct ttt_bounds), uint64_t budget, struct ttt_bounds *bounds)
{
    uint64_t last_node = solver->negamax.nodes + budget;
    while (bounds->lower < bounds->upper &&
           test(solver, root, question(*bounds), last_node, bounds))
        continue;
}

/* Deepening finds a quick win at once but is slow to prove a draw, and MTD(f) is the other way
 * round. So they take turns, with growing budgets. */
struct ttt_bounds ttt_solve(struct ttt_solver *solver, struct ttt_board board)
{
    struct ttt_node root = {0};
    struct ttt_bounds bounds = prepare(solver, board, &root);
    unsigned divisor = solver->negamax.movegen->shallow_divisor;
    for (uint64_t budget = FIRST_BUDGET; bounds.lower < bounds.upper; budget *= 4) {
        narrow(solver, &root, shallowest_question, budget / divisor, &bounds);
        narrow(solver, &root, deepest_question, budget, &bounds);
        if (ttt_negamax_is_late(&solver->negamax))
            break;
    }
    return bounds;
}

struct ttt_bounds ttt_solve_against(struct ttt_solver *solver, struct ttt_board board, int beta)
{
    struct ttt_node root = {0};
    struct ttt_bounds bounds = prepare(solver, board, &root);
    if (bounds.lower < beta && bounds.upper >= beta)
        test(solver, &root, beta, UINT64_MAX, &bounds);
    return bounds;
}

struct ttt_bounds ttt_solve_child(struct ttt_solver *solver, struct ttt_board board,
                                  int parent_score)
{
    struct ttt_node root = {0};
    struct ttt_bounds bounds = prepare(solver, board, &root);
    bool in_doubt = bounds.lower < bounds.upper;
    bounds.lower = MAX(bounds.lower, -parent_score);
    if (bounds.lower == -parent_score && bounds.lower < bounds.upper)
        test(solver, &root, 1 - parent_score, UINT64_MAX, &bounds);
    if (in_doubt && bounds.lower == bounds.upper) /* The player will ask about this board next. */
        ttt_transpositions_put(&solver->negamax.table, root.key, bounds, UINT16_MAX);
    return bounds;
}

struct ttt_bounds ttt_solve_briefly(struct ttt_solver *solver, struct ttt_board board)
{
    struct ttt_node root = {0};
    struct ttt_bounds bounds = prepare(solver, board, &root);
    double deadline = solver->negamax.deadline;
    solver->negamax.deadline = 0;
    narrow(solver, &root, shallowest_question, FIRST_BUDGET / 4, &bounds);
    narrow(solver, &root, deepest_question, FIRST_BUDGET / 4, &bounds);
    solver->negamax.deadline = deadline;
    return bounds;
}

bool ttt_solve_within(struct ttt_solver *solver, struct ttt_board board, enum ttt_value end,
                      unsigned plies)
{
    const struct ttt_game *game = &solver->game;
    bool moves_last = (end == TTT_WIN) != game->misere;
    enum ttt_result result = ttt_result(game, board);
    if (result != TTT_UNFINISHED)
        return ttt_final_value(result, board.turn) == end;
    if (plies < 2u - moves_last)
        return false;
    unsigned stones = ttt_count(ttt_occupied(board)) + plies - (plies % 2 != moves_last);
    int score = MAX(1, ttt_win_score(game->cells, stones));
    double deadline = solver->negamax.deadline;
    solver->negamax.deadline = 0;
    bool ends = end == TTT_WIN ? ttt_solve_against(solver, board, score).lower >= score
                               : ttt_solve_against(solver, board, 1 - score).upper <= -score;
    solver->negamax.deadline = deadline;
    return ends;
}
