#include "lem/analysis/visited.h"

#include <stdlib.h>

#include "base/memory.h"

enum { BLOCK_LIMIT = 1 << 18 };

#define POSE_BIT(pose) (UINT64_C(1) << (pose))

/* For a pixel that changes: how far from it lie the feet whose moves look at it. */
static const struct {
    uint64_t poses;
    int across, above, below;
} dependencies[DEPENDENCY_COUNT] = {
    {~POSE_BIT(POSE_BLAST), .across = 4, .above = 3, .below = 13},
    {POSE_BIT(POSE_FALL), .above = FALL_SPEED * SAFE_FALL_FRAMES},
    {POSE_BIT(POSE_BASH), .across = TUNNEL_LENGTH + 3, .above = -6, .below = 6},
};

bool lem_visited_init(struct visited_set *visited, int width, int height, struct error *error)
{
    *visited = (struct visited_set){.width = width, .strips = height / STRIP + 1, .count = 1};
    visited->index =
        bt_allocate((size_t)(width + 2) * visited->strips, sizeof *visited->index, error);
    return visited->index != NULL;
}

void lem_visited_clear(struct visited_set *visited)
{
    free(visited->index);
    free(visited->blocks);
    *visited = (struct visited_set){0};
}

static struct visited_block *make_block(struct visited_set *visited, int x, int strip)
{
    uint32_t *slot = visited_slot(visited, x, strip);
    if (!slot)
        return NULL;
    if (!*slot) {
        struct error ignored;
        if (visited->count == BLOCK_LIMIT) {
            visited->too_large = true;
            return NULL;
        }
        if (!RESERVE(visited->blocks, visited->capacity, visited->count + 1, &ignored)) {
            visited->out_of_memory = true;
            return NULL;
        }
        *slot = (uint32_t)visited->count++;
        visited->blocks[*slot] = (struct visited_block){.x = x, .y = strip * STRIP};
    }
    return &visited->blocks[*slot];
}

static void enqueue(struct visited_set *visited, int queue, struct visited_block *block)
{
    if (block->queued[queue])
        return;
    uint32_t index = (uint32_t)(block - visited->blocks);
    block->queued[queue] = true;
    block->next[queue] = 0;
    if (visited->first[queue])
        visited->blocks[visited->last[queue]].next[queue] = index;
    else
        visited->first[queue] = index;
    visited->last[queue] = index;
}

static struct visited_block *dequeue(struct visited_set *visited, int queue)
{
    struct visited_block *block = &visited->blocks[visited->first[queue]];
    visited->first[queue] = block->next[queue];
    block->queued[queue] = false;
    return block;
}

static void add_open(struct visited_set *visited, struct visited_block *block, int pose, int side,
                     uint32_t mask)
{
    if (!mask)
        return;
    block->open[pose][side] |= mask;
    block->pending[side] |= POSE_BIT(pose);
    enqueue(visited, TO_EXPAND, block);
}

void lem_visited_add(struct visited_set *visited, enum lem_pose pose, struct column_mask feet,
                     int clock)
{
    int strip = feet.y >> STRIP_BITS, side = feet.facing > 0;
    for (uint64_t mask = (uint64_t)feet.mask << (feet.y & (STRIP - 1)); mask; mask >>= STRIP) {
        struct visited_block *block = (uint32_t)mask ? make_block(visited, feet.x, strip) : NULL;
        uint32_t newcomers = block ? (uint32_t)mask & ~block->known[pose][side] : 0;
        if (newcomers) {
            block->known[pose][side] |= newcomers;
            block->held[side] |= POSE_BIT(pose);
            block->frames = MAX(block->frames, clock + feet.frames);
            add_open(visited, block, pose, side, newcomers);
        }
        strip++;
    }
}

static void invalidate_feet(struct visited_set *visited, int dependency, int x, int top, int bottom)
{
    for (int strip = top >> STRIP_BITS; strip <= bottom >> STRIP_BITS; strip++) {
        uint32_t rows = UINT32_MAX << MAX(0, top - strip * STRIP) &
                        UINT32_MAX >> MAX(0, (strip + 1) * STRIP - 1 - bottom);
        for (int across = -dependencies[dependency].across;
             across <= dependencies[dependency].across; across++) {
            struct visited_block *block = visited_block_at(visited, x + across, strip);
            if (block && (block->held[0] | block->held[1]) & dependencies[dependency].poses) {
                block->stale[dependency] |= rows;
                enqueue(visited, TO_REOPEN, block);
            }
        }
    }
}

void lem_visited_invalidate(struct visited_set *visited, int x, int top, int bottom)
{
    for (int dependency = 0; dependency < DEPENDENCY_COUNT; dependency++)
        invalidate_feet(visited, dependency, x, top - dependencies[dependency].above,
                        bottom + dependencies[dependency].below);
}

static void reopen(struct visited_set *visited, struct visited_block *block)
{
    for (int dependency = 0; dependency < DEPENDENCY_COUNT; dependency++) {
        uint32_t rows = block->stale[dependency];
        block->stale[dependency] = 0;
        for (int side = 0; rows && side < 2; side++) {
            for (uint64_t poses = block->held[side] & dependencies[dependency].poses; poses;
                 poses &= poses - 1) {
                int pose = __builtin_ctzll(poses);
                add_open(visited, block, pose, side, block->known[pose][side] & rows);
            }
        }
    }
}

bool lem_visited_take(struct visited_set *visited, enum lem_pose *pose, struct column_mask *feet,
                      int *clock)
{
    if (!visited->first[TO_EXPAND]) /* Waiting until now lets many changes share one reopening. */
        while (visited->first[TO_REOPEN])
            reopen(visited, dequeue(visited, TO_REOPEN));
    if (!visited->first[TO_EXPAND])
        return false;
    struct visited_block *block = &visited->blocks[visited->first[TO_EXPAND]];
    int side = !block->pending[0];
    *pose = (enum lem_pose)__builtin_ctzll(block->pending[side]);
    *feet = (struct column_mask){block->open[*pose][side], block->x, block->y, side ? 1 : -1, 0};
    *clock = block->frames;
    block->open[*pose][side] = 0;
    block->pending[side] &= ~POSE_BIT(*pose);
    if (!block->pending[0] && !block->pending[1])
        dequeue(visited, TO_EXPAND);
    return true;
}
