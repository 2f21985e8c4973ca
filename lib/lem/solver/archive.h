/* The plans found so far, and which of them to vary next.
 *
 * A plan is filed under where its crowd and its leaders get to or, if that is no news, under where
 * its crowd gets to and what was done last. A key has a few niches, for plans that are no match for
 * each other; the rest are dropped, so useless assignments do not multiply.
 *
 * Several queues order the niches, each by its own blend of an outlook's costs, and take
 * turns. Each turn wears the niche that got it and every feature of its outlook, and each doubling
 * of wear adds to the cost. So a dead end that looks good is given up as a whole, however many
 * niches it has, and a plan that does something new gets a turn even if it looks bad. */
#ifndef BOARDTOOLS_LEM_SOLVER_ARCHIVE_H
#define BOARDTOOLS_LEM_SOLVER_ARCHIVE_H

#include "base/map.h"
#include "lem/solver/heap.h"
#include "lem/solver/quest.h"

enum { QUEUES = 4 };

struct temperament {
    int heat;      /* the weight of wear, in sixteenths */
    int thrift;    /* the weight of what is spent, in sixteenths */
    int idle_cost; /* of an assignment that has brought no progress */
    int grain;     /* Places in features are squares of 1 << grain pixels. */
    bool thin;     /* casts */
};

struct archive { /* A zeroed one can be begun or cleared. */
    const struct temperament *temperament;
    struct niche *niches;
    size_t count, capacity;
    struct map index; /* from a key to one of its niches, counted from 1 */
    struct heap queues[QUEUES];
    uint32_t *wear; /* by the hash of a feature */
    int least;      /* the lowest cost of an outlook so far */
    size_t turns, bytes;
};

void lem_archive_begin(struct archive *archive,
                       const struct temperament *temperament); /* Empties it. */
void lem_archive_clear(struct archive *archive);

/* `*news` says whether it got somewhere new, or did so better than any before. */
bool lem_archive_add(struct archive *archive, const struct candidate *candidate, bool *news,
                     struct error *error);
/* For an archive that is not empty. The result lasts until the next addition. */
const struct candidate *lem_archive_pick(struct archive *archive, bool *first_turn);

#endif
