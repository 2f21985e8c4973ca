#include "life/solver/solve.h"

#include <stdlib.h>

#include "base/memory.h"

/* `board` may be NULL, if only the verdict is wanted. */
static bool solve_formula(const struct life_solving *solving, const struct spacetime *spacetime,
                          enum sat_verdict *verdict, struct board *board, struct error *error)
{
    bool *values = NULL;
    bool done = life_formula_check(&spacetime->formula, error) &&
                (values = bt_allocate((size_t)spacetime->formula.variable_count + 1, sizeof *values,
                                      error)) &&
                life_sat_solve(solving->solver, &spacetime->formula, &solving->budget, verdict,
                               values, error);
    if (done && board && *verdict == SAT_SATISFIABLE) {
        board_clear(board);
        done = life_spacetime_read(spacetime, values, board, error);
    }
    free(values);
    return done;
}

/* Leaves the spacetime as it was. */
static bool solve_at_most(const struct life_solving *solving, struct spacetime *spacetime,
                          uint64_t most, struct life_answer *answer, struct error *error)
{
    struct life_formula_mark mark = life_formula_mark(&spacetime->formula);
    life_spacetime_limit_population(spacetime, most);
    bool done = solve_formula(solving, spacetime, &answer->verdict, &answer->board, error);
    life_formula_rewind(&spacetime->formula, mark);
    return done &&
           (answer->verdict != SAT_SATISFIABLE || cells_population(answer->board.cells) <= most ||
            FAIL(error, "the answer has too many cells, which is a bug"));
}

/* Comes down in short steps, since a yes is far cheaper than a no, and is worth having if the
 * budget runs out. */
static bool find_answer(const struct life_solving *solving, struct spacetime *spacetime,
                        struct life_answer *answer, struct error *error)
{
    enum { STEPS = 8 };
    if (!solve_at_most(solving, spacetime, solving->most_cells, answer, error))
        return false;
    for (uint64_t least = 0; solving->fewest && answer->verdict == SAT_SATISFIABLE;) {
        uint64_t best = (uint64_t)cells_population(answer->board.cells);
        if (best <= least)
            break;
        uint64_t most = best - 1 - (best - least) / STEPS;
        bt_monitor_report(solving->budget.monitor, -1, "%s cells so far", decimal(best).text);
        if (!solve_at_most(solving, spacetime, most, answer, error))
            return false;
        if (answer->verdict == SAT_UNSATISFIABLE) {
            least = most + 1;
            answer->verdict = SAT_SATISFIABLE;
        }
    }
    return true;
}

static bool solve_orphan(const struct life_solving *solving,
                         const struct ancestor_question *question, uint64_t border,
                         enum sat_verdict *verdict, struct error *error)
{
    *verdict = SAT_UNKNOWN;
    if (!life_orphan_applies(question, border))
        return true;
    struct spacetime spacetime;
    bool done = life_orphan_encode(question, border, &spacetime, error) &&
                solve_formula(solving, &spacetime, verdict, NULL, error);
    life_spacetime_clear(&spacetime);
    return done;
}

/* `orphan` is the verdict on the bounding box alone, if that has been asked for already. */
static bool prove_more(const struct life_solving *solving, const struct ancestor_question *question,
                       enum sat_verdict orphan, struct life_answer *answer, struct error *error)
{
    enum sat_verdict with_margin = SAT_UNKNOWN;
    if ((orphan == SAT_UNKNOWN && !solve_orphan(solving, question, 0, &orphan, error)) ||
        (orphan == SAT_SATISFIABLE &&
         !solve_orphan(solving, question, question->margin, &with_margin, error)))
        return false;
    answer->proof = orphan == SAT_UNSATISFIABLE        ? PROVED_ORPHAN
                    : with_margin == SAT_UNSATISFIABLE ? PROVED_WITH_MARGIN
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
static bool decide_ancestor(const struct life_solving *solving,
                            const struct ancestor_question *question, struct spacetime *spacetime,
                            struct life_answer *answer, struct error *error)
{
    enum sat_verdict orphan = SAT_UNKNOWN;
    if (may_well_be_orphan(question->target->cells) &&
        !solve_orphan(solving, question, 0, &orphan, error))
        return false;
    if (orphan == SAT_UNSATISFIABLE)
        answer->verdict = SAT_UNSATISFIABLE;
    else if (!find_answer(solving, spacetime, answer, error))
        return false;
    if (answer->board.cells)
        return life_ancestor_check(question, &answer->board, error);
    if (answer->verdict != SAT_UNSATISFIABLE ||
        (solving->most_cells != UINT64_MAX && orphan != SAT_UNSATISFIABLE))
        return true;
    if (!box_encloses(spacetime->box, grid_box(&spacetime->rule.grid)))
        return prove_more(solving, question, orphan, answer, error);
    answer->proof = PROVED_ON_GRID;
    return true;
}

bool life_solve_ancestor(const struct life_solving *solving,
                         const struct ancestor_question *question, struct life_answer *answer,
                         struct error *error)
{
    *answer = (struct life_answer){0};
    if (!life_rule_require(&question->target->rule, 1u << LIFE_TWO_STATE, "the SAT search", error))
        return false;
    struct spacetime spacetime;
    bool done = life_ancestor_encode(question, &spacetime, error) &&
                decide_ancestor(solving, question, &spacetime, answer, error);
    life_spacetime_clear(&spacetime);
    return done;
}

bool life_solve_periodic(const struct life_solving *solving,
                         const struct periodic_question *question, struct life_answer *answer,
                         struct error *error)
{
    *answer = (struct life_answer){0};
    if (!life_rule_require(&question->rule, 1u << LIFE_TWO_STATE, "the SAT search", error))
        return false;
    struct spacetime spacetime;
    bool done = life_periodic_encode(question, &spacetime, error) &&
                find_answer(solving, &spacetime, answer, error);
    life_spacetime_clear(&spacetime);
    return done && (!answer->board.cells || life_periodic_check(question, &answer->board, error));
}
