/* Tests whether the engines of a growing pattern have recurred. An engine is whatever is not
 * periodic in isolation: the gun, and not its gliders. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_RECURRENCE_H
#define BOARDTOOLS_LIFE_ANALYSIS_RECURRENCE_H

#include "life/analysis/workspace.h"

enum { ENGINE_VELOCITY_LIMIT = 32 };

struct life_recurrence {
    /* Set by the caller: the later surroundings may have more cells, as a stream's first ship gets
     * another ahead of it. That is sound only if many phases are tried. */
    bool allows_more;
    bool found;
    struct point shifts[ENGINE_VELOCITY_LIMIT]; /* by which engines have moved, and (0,0) */
    size_t count;
};

/* The engines have recurred if each of their cells in `before` has the same surroundings as some
 * cell of `after`.
 */
bool life_engines_recur(struct life_workspace *work, const struct board *before,
                        const struct board *after, struct life_recurrence *result,
                        struct error *error);

#endif
