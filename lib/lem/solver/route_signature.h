/* What tells one solution's route from another's, whatever their timing: the kinds of skill that it
 * uses, and the regions of floor (analysis/regions.h) over which the crowd gets to an exit. */
#ifndef BOARDTOOLS_LEM_SOLVER_ROUTE_SIGNATURE_H
#define BOARDTOOLS_LEM_SOLVER_ROUTE_SIGNATURE_H

#include "lem/analysis/regions.h"
#include "lem/solver/text_buffer.h"

enum { SIGNATURE_REGIONS = 64 }; /* More are left out. */

struct lem_route_signature {
    unsigned skills; /* a bit for each */
    int region_count;
    int regions[SIGNATURE_REGIONS]; /* in the order of passing, one entrance after another */
};

/* Plays the plan, and fills in a zeroed signature. */
bool lem_route_signature_find(struct lem_route_signature *signature, const struct level *level,
                              const struct regions *regions, const struct plan *plan,
                              struct error *error);
/* Whether `a` passes the same regions as `b`, and uses every kind of skill that `b` does. */
bool lem_route_signature_includes(const struct lem_route_signature *a,
                                  const struct lem_route_signature *b);
/* The number of skills and regions that only one of them has. */
int lem_route_signature_distance(const struct lem_route_signature *a,
                                 const struct lem_route_signature *b);
/* Adds what `a` has and `b` has not, and the reverse: "with miner, without basher". */
void lem_route_signature_contrast(const struct lem_route_signature *a,
                                  const struct lem_route_signature *b,
                                  const struct regions *regions, struct lem_text_buffer *buffer);

#endif
