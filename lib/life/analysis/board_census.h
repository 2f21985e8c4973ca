/* Takes the census of what one board leaves, object by object. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_BOARD_CENSUS_H
#define BOARDTOOLS_LIFE_ANALYSIS_BOARD_CENSUS_H

#include "life/analysis/classify.h"

/* Counts all that can be counted. Each engine of linear growth is one object with a yl code, and
 * its output is left out. All that remains unknown is one more object. `census` starts empty. */
bool life_board_census(struct life_classifier *classifier, const struct board *board,
                       struct life_census *census, struct error *error);

#endif
