/* Goes through the 3x3 neighbourhoods that hold any cells of a list. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_NEIGHBOURHOODS_H
#define BOARDTOOLS_LIFE_ANALYSIS_NEIGHBOURHOODS_H

#include "life/analysis/surface.h"

struct life_neighbourhood {
    struct point centre;
    unsigned alive;                        /* as rule.h numbers the bits */
    uint32_t members[NEIGHBOURHOOD_CELLS]; /* for each live bit, the cell's index in the list */
};

typedef bool life_neighbourhood_visitor(void *context, const struct life_neighbourhood *seen,
                                        struct error *error);
bool life_each_neighbourhood(const struct points *points, const struct grid *grid,
                             life_neighbourhood_visitor *visit, void *context, struct error *error);

#endif
