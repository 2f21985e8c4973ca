/* The plane or a bounded grid of a multi-state rule, as tiles of bit planes in a hash map.
 *
 * A tile has a buffer for even generations and one for odd ones, so a step overwrites the
 * generation before the last. If that changes nothing within the range of a cell, the cell's next
 * state is in the other buffer already. So each tile keeps a box around its awake cells, and
 * whatever has period 1 or 2 costs nothing. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_TILES_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_TILES_H

#include "base/map.h"
#include "life/engine/multi/edges.h"

struct state_tile {
    struct box awake; /* Like `box`, it is in the board's coordinates. */
    bool listed;      /* among the awake */
    /* Other threads read only from here on, so they need not fetch the lines above each time. */
    _Alignas(64) struct box box;
    struct state_tile *around[9]; /* in reading order, with itself in the middle; NULL if absent */
    struct ghost_regions ghosts;
    _Alignas(64) uint64_t words[]; /* by buffer, plane and row; all 0 outside the grid */
};

struct state_tile_list {
    struct state_tile **items;
    size_t count, capacity;
};

struct state_tiles { /* Starts zeroed but for the first two. */
    const struct state_rule *rule;
    uint64_t memory; /* It fails rather than outgrow this. */
    struct map index_at;
    struct state_tile_list all;
    struct state_tile_list awake; /* and those that were, until the next life_state_tiles_tidy */
    size_t sweep_at;
};

void life_state_tiles_clear(struct state_tiles *tiles); /* Frees them all. */
uint64_t life_state_tiles_bytes(const struct state_tiles *tiles);

/* The tile that holds a cell, or NULL. Several threads may ask at once. */
struct state_tile *life_state_tile_at(const struct state_tiles *tiles, int64_t x, int64_t y);
/* The same, made if need be. NULL on failure. */
struct state_tile *life_state_tile_need(struct state_tiles *tiles, int64_t x, int64_t y,
                                        struct error *error);
/* Wakes every cell that sees one in `box`, which lies within the tile. */
bool life_state_tiles_wake(struct state_tiles *tiles, struct state_tile *tile, struct box box,
                           struct error *error);
/* Takes sleeping tiles off the list. Now and then, it frees those that are empty too. */
bool life_state_tiles_tidy(struct state_tiles *tiles, struct error *error);
/* Puts the awake tiles in reading order. It is quick if they nearly are. */
void life_state_tiles_sort(struct state_tiles *tiles);

static inline size_t words_in_tile_plane(const struct state_rule *rule)
{
    return (size_t)rule->tile_words * (size_t)rule->tile_rows;
}

/* Where a tile's plane starts among its words. */
static inline size_t plane_in_tile(const struct state_rule *rule, uint64_t generation, int plane)
{
    return (generation % 2 * (size_t)rule->planes + (size_t)plane) * words_in_tile_plane(rule);
}

#endif
