/* The row search: breadth-first search with iterated deepening, after Eppstein.
 *
 * In each round, every node of the frontier searches depth-first for one extension to a target
 * length, and is dropped if it has none. It keeps the extension, and goes on from there in the next
 * round, so nothing is searched twice. Between rounds the frontier moves forward breadth-first.
 * Every choice depends on counted work alone, so the result is the same for any number of threads.
 */
#ifndef BOARDTOOLS_LIFE_SOLVER_ROWS_SEARCH_H
#define BOARDTOOLS_LIFE_SOLVER_ROWS_SEARCH_H

#include "base/monitor_internal.h"
#include "life/solver/rows/frontier.h"

enum { LIFE_SHARD_LIMIT = 4096 };

struct life_row_problem {
    struct life_strip strip;
    int period, shift;      /* as for life_row_order_init */
    unsigned shard, shards; /* The first is counted from 0, and the whole search is 0 of 1. */
};

/* All that a search needs to go on. */
struct life_row_progress {
    struct life_row_nodes frontier;
    struct life_row_nodes longest; /* none or one: the longest partial ship, or the ship */
    bool has_ship;
    bool is_shared_out; /* The other shards' nodes have been dropped. */
    int target;         /* the length that the nodes are extended to */
    uint64_t work;      /* so far */
};

void life_row_progress_clear(struct life_row_progress *progress);

struct life_row_search;

/* `memory` is in bytes. NULL on failure. */
struct life_row_search *life_row_search_new(const struct life_row_problem *problem,
                                            unsigned threads, uint64_t memory, struct error *error);
void life_row_search_free(struct life_row_search *search); /* Accepts NULL. */

/* The search owns it. Between runs it may be read, or cleared and filled with a saved one. */
struct life_row_progress *life_row_search_progress(struct life_row_search *search);

struct life_row_limits { /* The times are by the clock of base/clock.h, or INFINITY. */
    double pause;        /* Return at the first point after this that leaves no trace. */
    double deadline;     /* Return at once. */
    const struct monitor *monitor;
};

enum life_row_outcome {
    LIFE_ROWS_PAUSED,
    LIFE_ROWS_STOPPED, /* by the deadline or the monitor */
    LIFE_ROWS_OUT_OF_MEMORY,
    LIFE_ROWS_EXHAUSTED,
    LIFE_ROWS_SHIP,
};

/* The progress is whole after any outcome, and also after a failure. */
bool life_row_search_run(struct life_row_search *search, const struct life_row_limits *limits,
                         enum life_row_outcome *outcome, struct error *error);

#endif
