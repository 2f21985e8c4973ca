/* Sand: terrain that falls and slides, by the cellular rule in lemrules(5).
 *
 * The grains have a layer of their own, and are also set in the layer of all that is solid, which
 * is what lemmings look at. Only the columns near a recent change are examined. */
#ifndef BOARDTOOLS_LEM_SIM_SAND_H
#define BOARDTOOLS_LEM_SIM_SAND_H

#include "lem/level/layer.h"
#include "lem/sim/state.h"

/* Fills in a zeroed one, which the caller must clear, also on failure. */
bool lem_sand_init(struct lem_sand *sand, const struct lem_layer *grains, struct error *error);
void lem_sand_clear(struct lem_sand *sand);

/* Puts `grains` in place of the present ones, in `solid` too. */
void lem_sand_replace(struct lem_sand *sand, struct lem_layer *solid,
                      const struct lem_layer *grains, bool active);
/* To be called after any change to the terrain in this column. */
void lem_sand_disturb(struct lem_sand *sand, int x);
/* One frame. Afterwards `active` says whether a grain moved. */
bool lem_sand_update(struct lem_sand *sand, struct lem_layer *solid, struct error *error);
/* Whether no grain would move. `grains` are part of `solid`. */
bool lem_sand_is_stable(const struct lem_layer *grains, const struct lem_layer *solid);

#endif
