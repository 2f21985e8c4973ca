/* Paints many boxes on a layer at once. A sweep line from left to right paints each pixel once,
 * however many boxes overlap there. */
#ifndef BOARDTOOLS_LEM_LEVEL_BOX_SWEEP_H
#define BOARDTOOLS_LEM_LEVEL_BOX_SWEEP_H

#include "lem/level/layer.h"

struct box_sweep { /* A zeroed one is empty. */
    struct box_side *sides;
    size_t count, capacity;
};

/* The box must lie inside the layer, and not reach into its margin. */
bool lem_box_sweep_add(struct box_sweep *sweep, struct box box, struct error *error);
bool lem_box_sweep_fill(struct box_sweep *sweep, struct lem_layer *layer, struct error *error);
bool lem_box_sweep_erase(struct box_sweep *sweep, struct lem_layer *layer, struct error *error);
void lem_box_sweep_clear(struct box_sweep *sweep);

#endif
