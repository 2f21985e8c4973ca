/* The search proper. It goes in rounds: plans are picked, varied on all threads at once, and filed
 * in the order of their picking, so the number of threads changes nothing. */
#ifndef BOARDTOOLS_LEM_SOLVER_SEARCH_H
#define BOARDTOOLS_LEM_SOLVER_SEARCH_H

#include "base/pool.h"
#include "base/random.h"
#include "lem/solver/archive.h"
#include "lem/solver/scout.h"

enum { ROUND_LIMIT = 64 };

struct search {
    /* The caller fills in these, and the quest but for its yardstick, record, lore and `tried`. */
    struct quest quest;
    struct pool *pool; /* may be NULL */
    struct random random;
    uint64_t node_limit;
    void (*after_round)(void *context);
    void *context;

    uint64_t nodes;   /* plans tried so far */
    struct plan best; /* of the last attempt: it saves the most, `quest.record` */

    unsigned attempts;
    struct compass compass;
    struct lore lore;
    struct archive archive;
    struct search_worker *workers;
    struct errand errands[ROUND_LIMIT];
};

/* Sets up a search that is zeroed but for what the caller fills in. The caller must clear it, also
 * on failure. */
bool lem_search_init(struct search *search, struct error *error);
void lem_search_clear(struct search *search);

bool lem_search_may_go_on(const struct search *search);
/* Searches afresh, but for the lore, from the empty plan and from `hint`. Ends when the target is
 * met, the search may not go on, the archive is full, or `patience` nodes have brought no gain. */
bool lem_search_attempt(struct search *search, int target, const struct plan *hint,
                        uint64_t patience, struct error *error);

#endif
