/* The visited set and the work list of the reachability analysis: which positions have been reached
 * in which pose, and which of them are open, that is, yet to be expanded. A position is opened
 * again when the terrain that its moves look at changes. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_VISITED_H
#define BOARDTOOLS_LEM_ANALYSIS_VISITED_H

#include <stddef.h>

#include "base/fail.h"
#include "lem/analysis/column_mask.h"

enum { TO_EXPAND, TO_REOPEN, QUEUE_COUNT };
enum { DEPENDENCY_COUNT = 3 };

struct visited_block { /* A strip of a column. The arrays of two are by facing: left, then right. */
    uint32_t known[POSE_COUNT][2], open[POSE_COUNT][2];
    uint64_t held[2], pending[2];     /* the poses in which any foot is known, and is open */
    uint32_t stale[DEPENDENCY_COUNT]; /* the rows that have seen the terrain change */
    int x, y;
    int frames; /* the latest frame in which any was reached */
    uint32_t next[QUEUE_COUNT];
    bool queued[QUEUE_COUNT];
};

struct visited_set { /* A zeroed one can be cleared. */
    int width, strips;
    uint32_t *index; /* of each block, or 0 if no one has been there */
    struct visited_block *blocks;
    size_t count, capacity;
    uint32_t first[QUEUE_COUNT], last[QUEUE_COUNT];
    bool too_large, out_of_memory; /* Once either is set, entries have been lost. */
};

bool lem_visited_init(struct visited_set *visited, int width, int height, struct error *error);
void lem_visited_clear(struct visited_set *visited);

/* `clock` is when the move began. */
void lem_visited_add(struct visited_set *visited, enum lem_pose pose, struct column_mask feet,
                     int clock);
/* Reopens the positions whose moves depend on these rows of a column. */
void lem_visited_invalidate(struct visited_set *visited, int x, int top, int bottom);
/* Takes some open positions, if there are any. All of them were reached by `*clock`. */
bool lem_visited_take(struct visited_set *visited, enum lem_pose *pose, struct column_mask *feet,
                      int *clock);

static inline bool visited_is_busy(const struct visited_set *visited)
{
    return visited->first[TO_EXPAND] || visited->first[TO_REOPEN];
}

/* NULL off the map. A walker turns inside a wall, so there is a column more at each side. */
static inline uint32_t *visited_slot(const struct visited_set *visited, int x, int strip)
{
    if (x < -1 || x > visited->width || strip < 0 || strip >= visited->strips)
        return NULL;
    return &visited->index[(size_t)strip * (visited->width + 2) + x + 1];
}

static inline struct visited_block *visited_block_at(const struct visited_set *visited, int x,
                                                     int strip) /* or NULL */
{
    const uint32_t *slot = visited_slot(visited, x, strip);
    return slot && *slot ? &visited->blocks[*slot] : NULL;
}

/* The feet that have not been there in that pose. */
static inline struct column_mask visited_filter_new(const struct visited_set *visited,
                                                    enum lem_pose pose, struct column_mask feet)
{
    int strip = feet.y >> STRIP_BITS, offset = feet.y & (STRIP - 1), side = feet.facing > 0;
    uint64_t mask = (uint64_t)feet.mask << offset, known = 0;
    const struct visited_block *block;
    if ((uint32_t)mask && (block = visited_block_at(visited, feet.x, strip)))
        known = block->known[pose][side];
    if (mask >> STRIP && (block = visited_block_at(visited, feet.x, strip + 1)))
        known |= (uint64_t)block->known[pose][side] << STRIP;
    return filter_mask(feet, ~(uint32_t)(known >> offset));
}

#endif
