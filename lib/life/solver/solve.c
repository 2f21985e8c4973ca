#include "life/solver/solve.h"

#include <stdlib.h>

#include "base/memory.h"

/* `board` may be NULL, if only the verdict is wanted. */
static bool ask(const struct life_solving *solving, const struct history *history,
                enum verdict *verdict, struct board *board, struct error *error)
{
    bool *values = NULL;
    bool done = life_formula_check(&history->formula, error) &&
                (values = bt_allocate((size_t)history->formula.variable_count + 1, sizeof *values,
                                      error)) &&
                life_sat_solve(solving->solver, &history->formula, &solving->budget, verdict,
                               values, error);
    if (done && board && *verdict == VERDICT_YES) {
        board_clear(board);
        done = life_history_read(history, values, board, error);
    }
    free(values);
    return done;
}

/* Leaves the history as it was. */
static bool ask_at_most(const struct life_solving *solving, struct history *history, uint64_t most,
                        struct life_answer *answer, struct error *error)
{
    struct life_formula_mark mark = life_formula_mark(&history->formula);
    life_history_limit_population(history, most);
    bool done = ask(solving, history, &answer->verdict, &answer->board, error);
    life_formula_rewind(&history->formula, mark);
    return done &&
           (answer->verdict != VERDICT_YES || cells_population(answer->board.cells) <= most ||
            FAIL(error, "the answer has too many cells, which is a bug"));
}

/* Comes down in short steps, since a yes is far cheaper than a no, and is worth having if the
 * budget runs out. */
static bool find_answer(const struct life_solving *solving, struct history *history,
                        struct life_answer *answer, struct error *error)
{
    enum { STEPS = 8 };
    if (!ask_at_most(solving, history, solving->most_cells, answer, error))
        return false;
    for (uint64_t least = 0; solving->fewest && answer->verdict == VERDICT_YES;) {
        uint64_t best = (uint64_t)cells_population(answer->board.cells);
        if (best <= least)
            break;
        uint64_t most = best - 1 - (best - least) / STEPS;
        bt_monitor_report(solving->budget.monitor, -1, "%s cells so far", decimal(best).text);
        if (!ask_at_most(solving, history, most, answer, error))
            return false;
        if (answer->verdict == VERDICT_NO) {
            least = most + 1;
            answer->verdict = VERDICT_YES;
        }
    }
    return true;
}

static bool ask_orphan(const struct life_solving *solving, const struct ancestor_question *question,
                       uint64_t border, enum verdict *verdict, struct error *error)
{
    *verdict = VERDICT_UNDECIDED;
    if (!life_orphan_can_pose(question, border))
        return true;
    struct history history;
    bool done = life_orphan_pose(question, border, &history, error) &&
                ask(solving, &history, verdict, NULL, error);
    life_history_clear(&history);
    return done;
}

/* `orphan` is the verdict on the bounding box alone, if that has been asked for already. */
static bool prove_more(const struct life_solving *solving, const struct ancestor_question *question,
                       enum verdict orphan, struct life_answer *answer, struct error *error)
{
    enum verdict in_void = VERDICT_UNDECIDED;
    if ((orphan == VERDICT_UNDECIDED && !ask_orphan(solving, question, 0, &orphan, error)) ||
        (orphan == VERDICT_YES &&
         !ask_orphan(solving, question, question->margin, &in_void, error)))
        return false;
    answer->proof = orphan == VERDICT_NO    ? PROVED_ORPHAN
                    : in_void == VERDICT_NO ? PROVED_IN_VOID
                                            : PROVED_NO_MORE;
    return true;
}

/* Gardens of Eden tend to be dense, and on a small pattern a wrong guess costs little. */
static bool may_well_be_orphan(const struct cells *cells)
{
    enum { SMALL_AREA = 256 };
    struct box box = cells_bounds(cells);
    int64_t area = box.width * box.height;
    return area <= SMALL_AREA && 2 * (int64_t)cells_population(cells) > area;
}

/* For a Garden of Eden, the proof is the only search needed, so it may come first. */
static bool settle_ancestor(const struct life_solving *solving,
                            const struct ancestor_question *question, struct history *history,
                            struct life_answer *answer, struct error *error)
{
    enum verdict orphan = VERDICT_UNDECIDED;
    if (may_well_be_orphan(question->target->cells) &&
        !ask_orphan(solving, question, 0, &orphan, error))
        return false;
    if (orphan == VERDICT_NO)
        answer->verdict = VERDICT_NO;
    else if (!find_answer(solving, history, answer, error))
        return false;
    if (answer->board.cells)
        return life_ancestor_check(question, &answer->board, error);
    if (answer->verdict != VERDICT_NO ||
        (solving->most_cells != UINT64_MAX && orphan != VERDICT_NO))
        return true;
    if (!box_encloses(history->box, grid_box(&history->rule.grid)))
        return prove_more(solving, question, orphan, answer, error);
    answer->proof = PROVED_ON_GRID;
    return true;
}

bool life_solve_ancestor(const struct life_solving *solving,
                         const struct ancestor_question *question, struct life_answer *answer,
                         struct error *error)
{
    *answer = (struct life_answer){0};
    struct history history;
    bool done = life_ancestor_pose(question, &history, error) &&
                settle_ancestor(solving, question, &history, answer, error);
    life_history_clear(&history);
    return done;
}

bool life_solve_periodic(const struct life_solving *solving,
                         const struct periodic_question *question, struct life_answer *answer,
                         struct error *error)
{
    *answer = (struct life_answer){0};
    struct history history;
    bool done = life_periodic_pose(question, &history, error) &&
                find_answer(solving, &history, answer, error);
    life_history_clear(&history);
    return done && (!answer->board.cells || life_periodic_check(question, &answer->board, error));
}
