/* The tiles that Lix's levels are built from: loading them, grouping them and drawing them. All
 * sizes are in Lix's pixels. */
#ifndef BOARDTOOLS_LEM_FORMAT_LIX_TILE_H
#define BOARDTOOLS_LEM_FORMAT_LIX_TILE_H

#include "lem/level/map_build.h"

enum { LIX_SIDE_LIMIT = 8192, LIX_BUCKETS = 1024 };

enum lix_kind { LIX_TERRAIN, LIX_HATCH, LIX_FLINGER, LIX_ZONE };

struct lix_bitmap {
    int width, height;
    uint8_t *pixels; /* an enum lem_material for each, row after row */
    bool wraps_x, wraps_y;
};

struct lix_tile {
    struct lix_tile *older; /* in its bucket */
    enum lix_kind kind;
    struct lix_bitmap bitmap; /* of terrain */
    struct lem_zone trigger;  /* of the others, from the tile's corner */
    char name[];
};

struct lix_placement {
    const struct lix_tile *tile;
    int x, y;
    int turns;    /* clockwise, by quarters */
    bool flipped; /* upside down, before it is turned */
    bool erases, only_into_air;
    unsigned long line;
};

struct lix_placements {
    struct lix_placement *items;
    size_t count, capacity;
};

struct lix_folders { /* where tiles may come from */
    const char *const *paths;
    size_t count;
    void (*opening)(const char *path); /* Gets each file before it is read. May be NULL. */
};

struct lix_library { /* It needs only its folders to be ready. */
    struct lix_folders folders;
    struct lix_tile *buckets[LIX_BUCKETS]; /* by the hash of the name */
    int count;
    int64_t pixels_held, pixels_drawn;
};

/* The group of that name, or else the tile in the folders. NULL on failure. */
const struct lix_tile *lem_lix_tile(struct lix_library *library, const char *name,
                                    struct error *error);
/* Makes a tile of the members, cut down to what is visible. */
bool lem_lix_add_group(struct lix_library *library, const char *name,
                       const struct lix_placements *members, struct error *error);
/* Allocates the pixels, which the caller must free, and draws the terrain among the placements,
 * with (left, top) at the corner. */
bool lem_lix_draw(struct lix_library *library, struct lix_bitmap *bitmap, int left, int top,
                  struct lix_placements placements, struct error *error);
void lem_lix_library_clear(struct lix_library *library);

#endif
