/* The moves of earlier relaxed plans, by place. A search tries them before any other, as the LAMA
 * planner does its preferred operators. A mutation leaves most of its parent's route in place, so
 * with the parent's moves a long route is found again in few nodes. */
#ifndef BOARDTOOLS_LEM_SOLVER_PREFERRED_MOVES_H
#define BOARDTOOLS_LEM_SOLVER_PREFERRED_MOVES_H

#include "base/random.h"
#include "lem/level/layer.h"

enum { PREFERRED_BITS = 13, PREFERRED_CELL = 8 /* pixels */ };

struct lem_preferred_moves {             /* A zeroed one is empty. */
    uint64_t hash;                       /* of the contents */
    uint8_t skills[1 << PREFERRED_BITS]; /* a bit for each; a collision only wastes a try */
};

/* `kind` is an enum lem_node_kind. */
static inline uint32_t preferred_slot(int x, int y, int facing, int kind)
{
    uint32_t column = (uint32_t)(x + LAYER_MARGIN) / PREFERRED_CELL;
    uint32_t row = (uint32_t)(y + LAYER_MARGIN) / PREFERRED_CELL;
    uint32_t key = column << 20 | row << 5 | (uint32_t)kind << 1 | (facing > 0);
    return key * 0x9E3779B1u >> (32 - PREFERRED_BITS);
}

static inline void preferred_add(struct lem_preferred_moves *moves, uint32_t slot, int skill)
{
    moves->skills[slot] |= 1 << skill;
    moves->hash = hash_pair(moves->hash + 1, slot << 8 | (uint32_t)skill);
}

#endif
