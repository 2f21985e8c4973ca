/* Many boxes, to be painted on a layer together. A sweep from left to right paints each pixel once,
 * however many boxes overlap there. */
#ifndef BOARDTOOLS_LEM_LEVEL_STENCIL_H
#define BOARDTOOLS_LEM_LEVEL_STENCIL_H

#include "lem/level/layer.h"

struct stencil { /* A zeroed one is empty. */
    struct stencil_side *sides;
    size_t count, capacity;
};

/* The box must lie inside the layer, and not reach into its margin. */
bool lem_stencil_add(struct stencil *stencil, struct box box, struct error *error);
bool lem_stencil_fill(struct stencil *stencil, struct layer *layer, struct error *error);
bool lem_stencil_erase(struct stencil *stencil, struct layer *layer, struct error *error);
void lem_stencil_clear(struct stencil *stencil);

#endif
