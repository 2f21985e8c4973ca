/* Stores the plans found so far, and chooses the next one to mutate.
 *
 * This is a quality-diversity archive, as in MAP-Elites. A plan's key describes its outcome:
 * where the crowd and the leaders end up or, if that is not new, where the crowd ends up and
 * what the last move was. A key holds a few elites, of which none dominates another. Other plans
 * are dropped, so useless assignments do not multiply.
 *
 * Several priority queues take turns, each with its own weighting of an evaluation's costs. An
 * elite's cost rises with the logarithm of how often it, and each of its features, was picked.
 * So the search leaves a dead end that scores well, and tries a new outcome that scores badly. */
#ifndef BOARDTOOLS_LEM_SOLVER_ARCHIVE_H
#define BOARDTOOLS_LEM_SOLVER_ARCHIVE_H

#include "base/heap.h"
#include "base/map.h"
#include "lem/solver/problem.h"

enum { QUEUES = 4 };

struct lem_search_parameters {
    int visit_weight; /* the weight of visits, in sixteenths */
    int spent_weight; /* the weight of skills and time spent, in sixteenths */
    int idle_cost;    /* of an assignment that has brought no progress */
    int cell_shift;   /* Places in features are squares of 1 << cell_shift pixels. */
    int failure_cost; /* of a relaxed plan that reaches no exit */
    bool relaxed;     /* Evaluate by relaxed plans. */
    bool sampled;     /* Play a sample of the lemmings (sample.h). */
};

struct lem_archive { /* A zeroed one can be begun or cleared. */
    const struct lem_search_parameters *parameters;
    struct lem_elite *elites;
    size_t count, capacity;
    struct map index; /* from a key to one of its elites, counted from 1 */
    struct bt_heap queues[QUEUES];
    uint32_t *visits; /* by the hash of a feature */
    int least;        /* the lowest cost of an evaluation so far */
    size_t turns, bytes;
};

void lem_archive_begin(struct lem_archive *archive,
                       const struct lem_search_parameters *parameters); /* Empties it. */
void lem_archive_clear(struct lem_archive *archive);

/* `*novel` says whether its outcome is new, or was reached better than before. */
bool lem_archive_add(struct lem_archive *archive, const struct lem_candidate *candidate,
                     bool *novel, struct error *error);
/* For an archive that is not empty. The result lasts until the next addition. */
const struct lem_candidate *lem_archive_pick(struct lem_archive *archive, bool *first_turn);

#endif
