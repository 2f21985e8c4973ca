#include "life/analysis/workspace.h"

#include "base/monitor_internal.h"

/* In generations: what a load or a store costs, and what each step costs beyond its own. */
enum { COPY_COST = 16, STEP_OVERHEAD = 3 };
/* So many live cells cost a unit more, in a board and in a shape that is stepped one by one. */
enum { BOARD_CELLS_A_UNIT = 512, SHAPE_CELLS_A_UNIT = 8 };

bool life_board_as_analysed(const struct board *board, struct board *copy, struct error *error)
{
    *copy = (struct board){life_cells_copy(board->cells, error), board->rule,
                           .generation = board->generation % 2};
    return copy->cells && (life_board_has_walls(copy) || life_board_drop_marks(copy, error));
}

bool life_workspace_init(struct life_workspace *work, const struct monitor *monitor,
                         struct error *error)
{
    *work = (struct life_workspace){.monitor = monitor, .budget = UINT64_MAX};
    struct universe_settings settings = {.engine = ENGINE_TILE};
    return (work->universe = universe_new(&settings, error)) &&
           (work->cache = life_cache_new(error));
}

void life_workspace_clear(struct life_workspace *work)
{
    universe_free(work->universe);
    life_cache_free(work->cache);
    *work = (struct life_workspace){0};
}

bool life_work_is_over(const struct life_workspace *work)
{
    return work->spent >= work->budget || monitor_stopped(work->monitor);
}

static bool count_leaves(void *count, int64_t y, const struct placed_leaf *leaves, size_t more,
                         struct error *error)
{
    (void)y, (void)leaves, (void)error;
    *(uint64_t *)count += more;
    return true;
}

/* How much more a generation takes than in a two-state rule. */
static unsigned family_cost(const struct rule *rule)
{
    switch (rule->family) {
    case LIFE_TWO_STATE: return 1;
    case LIFE_GENERATIONS:
    case LIFE_HISTORY: return 5;
    case LIFE_LARGER_THAN_LIFE: return 16 + 2 * (unsigned)life_rule_range(rule);
    default: return 64;
    }
}

static bool charge_copy(struct life_workspace *work, const struct board *board, struct error *error)
{
    work->step_cost = 1 + (uint64_t)(cells_population(board->cells) / BOARD_CELLS_A_UNIT);
    if (!life_cells_each_band(board->cells, BOX_EVERYWHERE, count_leaves, &work->step_cost, error))
        return false;
    work->spent += COPY_COST * work->step_cost;
    work->step_cost *= family_cost(&board->rule);
    return true;
}

bool life_work_load(struct life_workspace *work, const struct board *board, struct error *error)
{
    return universe_load(work->universe, board, error) && charge_copy(work, board, error);
}

bool life_work_step(struct life_workspace *work, uint64_t generations, struct error *error)
{
    work->spent += (generations + STEP_OVERHEAD) * work->step_cost;
    return universe_step(work->universe, generations, error);
}

bool life_work_store(struct life_workspace *work, struct board *board, struct error *error)
{
    return universe_store(work->universe, board, error) && charge_copy(work, board, error);
}

bool life_work_advance(struct life_workspace *work, const struct board *from, uint64_t generations,
                       struct board *to, struct error *error)
{
    to->rule = from->rule;
    return life_work_load(work, from, error) && life_work_step(work, generations, error) &&
           life_work_store(work, to, error);
}

bool life_work_match(struct life_workspace *work, const struct board *start,
                     const struct cells *now, uint64_t period, struct motion *motion,
                     struct error *error)
{
    if (start->rule.grid.kind == GRID_TORUS) /* There, each cell suggests a shift to try. */
        work->spent += 2 * (uint64_t)cells_population(now);
    return life_motion_match(start, now, period, motion, error);
}

/* The charge is the same whether the cache knew the answer or not. */
bool life_work_identify(struct life_workspace *work, const struct life_cache_query *query,
                        struct life_piece *piece, struct error *error)
{
    if (!life_cache_identify(work->cache, query, piece, error))
        return false;
    uint64_t run = piece->orbit ? piece->orbit->motion.period
                   : piece->object->died_or_exploded
                       ? MIN(piece->object->tried, query->longest_period)
                       : query->longest_period;
    work->spent += run * (1 + STEP_OVERHEAD + query->cells.count / SHAPE_CELLS_A_UNIT);
    return true;
}
