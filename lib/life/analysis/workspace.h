/* The universe and the object cache of one thread, with a meter of the work that they do.
 *
 * Work is counted and not timed, so a budget runs out at the same point on every machine. Its unit
 * is one generation of a 64x64 square that holds cells, or about 50 ns. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_WORKSPACE_H
#define BOARDTOOLS_LIFE_ANALYSIS_WORKSPACE_H

#include "life/analysis/cache.h"

struct life_workspace {
    struct universe *universe;
    struct life_cache *cache;
    const struct monitor *monitor; /* When it stops, so does the budget. It gets no reports. */
    uint64_t spent, budget;
    uint64_t step_cost; /* of a generation, as of the last load or store */
};

/* Copies the cells, rule and parity that an analysis needs: a low generation cannot overflow. Marks
 * are dropped unless they change how it runs. The caller clears `copy`, also after a failure. */
bool life_board_as_analysed(const struct board *board, struct board *copy, struct error *error);

/* The workspace must be cleared, also after a failure. */
bool life_workspace_init(struct life_workspace *work, const struct monitor *monitor,
                         struct error *error);
void life_workspace_clear(struct life_workspace *work);

bool life_work_is_over(const struct life_workspace *work);

/* The functions of universe.h, cache.h and motion.h, metered. None of them looks at the budget. A
 * board to store into must have its rule. */
bool life_work_load(struct life_workspace *work, const struct board *board, struct error *error);
bool life_work_step(struct life_workspace *work, uint64_t generations, struct error *error);
bool life_work_store(struct life_workspace *work, struct board *board, struct error *error);
bool life_work_identify(struct life_workspace *work, const struct life_cache_query *query,
                        struct life_piece *piece, struct error *error);
bool life_work_match(struct life_workspace *work, const struct board *start,
                     const struct cells *now, uint64_t period, struct motion *motion,
                     struct error *error);
/* Makes `to` what `from` is some generations later. The two may be one board. */
bool life_work_advance(struct life_workspace *work, const struct board *from, uint64_t generations,
                       struct board *to, struct error *error);

#endif
