/* Tries variations of one plan. The plan is played once, with snapshots on the way, and each
 * variation goes on from the last snapshot before it differs. The latest go first, as a snapshot
 * can only take the terrain back in time. */
#ifndef BOARDTOOLS_LEM_SOLVER_SCOUT_H
#define BOARDTOOLS_LEM_SOLVER_SCOUT_H

#include "lem/solver/quest.h"

enum { BROOD = 24 };

enum errand_kind {
    ERRAND_APPRAISE, /* Only try the first child, as it is. */
    ERRAND_VARY,
    ERRAND_TIDY, /* Vary, but look first for assignments that the parent can do without. */
};

struct errand {
    enum errand_kind kind;
    struct candidate
        parent; /* Its plan is borrowed from the archive, until the children are filed. */
    uint64_t seed;
    int count; /* how many children are wanted, then how many there are */
    struct candidate children[BROOD];
    uint32_t hashes[BROOD]; /* for `tried` */
};

struct scout;

struct scout *lem_scout_new(const struct quest *quest, struct error *error); /* NULL on failure */
bool lem_scout_run(struct scout *scout, struct errand *errand, struct error *error);
void lem_scout_free(struct scout *scout); /* Accepts NULL. */

#endif
