/* What lemmings can change of a level: the terrain, the blockers' fields and the traps.
 *
 * Every change to a layer is noted in a journal, so going back to an earlier moment costs only as
 * much as was changed since. Sand moves too often for that: it is copied whole. */
#ifndef BOARDTOOLS_LEM_SIM_WORLD_H
#define BOARDTOOLS_LEM_SIM_WORLD_H

#include "lem/level/level_internal.h"
#include "lem/sim/sand.h"

/* A field turns the lemmings that face its blocker from this near to this far. */
enum { FIELD_NEAR = 2, FIELD_FAR = 6, FIELD_ABOVE = 6, FIELD_BELOW = 5 };

struct lem_change {
    uint8_t *byte;
    uint64_t flipped; /* in the word that starts there */
};

/* Fills in a zeroed world, which the caller must clear, also on failure. Borrows `map`. */
bool lem_world_init(struct lem_world *world, const struct lem_map *map, struct error *error);
void lem_world_clear(struct lem_world *world);

/* Undoes all but the first so many `changes`. */
void lem_world_rewind(struct lem_world *world, size_t changes);
/* Makes the changes those of a copy that was once taken of this world's journal. */
void lem_world_replay(struct lem_world *world, const struct lem_change *journal, size_t changes);
/* For a map that has sand. */
void lem_world_replace_sand(struct lem_world *world, const struct lem_layer *grains, bool active);
void lem_world_update_sand(struct lem_world *world);

/* Removes the earth and sand from row `top` to row `bottom` of a column, and says whether there was
 * any. */
bool lem_world_cut(struct lem_world *world, int x, int top, int bottom);
void lem_world_lay(struct lem_world *world, int x, int y);

/* For a blocker at (x, y). Fields never overlap, so one call sets a field up and the next removes
 * it. */
void lem_world_toggle_field(struct lem_world *world, int x, int y);
bool lem_world_field_fits(const struct lem_world *world, int x, int y);

static inline bool world_solid(const struct lem_world *world, int x, int y)
{
    return layer_get(&world->solid, x, y);
}

static inline bool world_steel(const struct lem_world *world, int x, int y)
{
    return layer_get(&world->map->steel, x, y);
}

#endif
