/* Grids and rules with their axes swapped. A row takes whole vectors however few its cells are, so
 * the engines store a tall, narrow grid transposed. */
#ifndef BOARDTOOLS_LIFE_ENGINE_BOUNDED_TRANSPOSE_H
#define BOARDTOOLS_LIFE_ENGINE_BOUNDED_TRANSPOSE_H

#include "life/rule/rule_internal.h"

struct grid life_grid_transposed(const struct grid *grid);
/* Transposes `next` and the grid, but not a table or a larger neighbourhood. */
struct rule life_rule_transposed(const struct rule *rule);

#endif
