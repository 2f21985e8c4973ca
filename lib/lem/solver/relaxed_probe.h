/* How far a job gets before anything happens to it. Most of a relaxed plan's time goes on tracing
 * jobs through plain earth or air, so these loops read whole columns and keep all in registers. */
#ifndef BOARDTOOLS_LEM_SOLVER_RELAXED_PROBE_H
#define BOARDTOOLS_LEM_SOLVER_RELAXED_PROBE_H

#include "lem/solver/relaxed_state.h"

enum { PROBE_ABOVE = 24, MINE_STROKE = 4 /* pixels ahead, for half as many down */ };

struct lem_probe { /* the columns ahead of a lemming, from PROBE_ABOVE rows over its foot */
    const uint8_t *solid, *steel, *zoned;
    ptrdiff_t stride;
    uint64_t foot; /* the bit of its row */
};

static inline struct lem_probe probe_at(const struct lem_world *world,
                                        const struct lem_relaxed_node *at)
{
    int top = at->y - PROBE_ABOVE;
    ptrdiff_t offset = at->x * world->solid.stride + (top >> 3);
    return (struct lem_probe){world->solid.origin + offset, world->map->steel.origin + offset,
                              world->map->zoned.origin + offset, world->solid.stride * at->facing,
                              UINT64_C(1) << (PROBE_ABOVE + (top & 7))};
}

#define PROBE(probe, layer, ahead) layer_load((probe).layer + (ahead) * (probe).stride)

/* Bricks before the last that meet no wall, ceiling or zone. */
static inline int plain_bricks(struct lem_probe probe)
{
    int count = 0;
    for (uint64_t foot = probe.foot >> 1; count < BRICKS - 1; count++, foot >>= 1) {
        int ahead = 2 * count + 2;
        uint64_t walls = (PROBE(probe, solid, ahead - 1) | PROBE(probe, solid, ahead)) << 1;
        uint64_t ceiling = PROBE(probe, solid, ahead + 2) << (BODY_HEIGHT - 1);
        if ((walls | ceiling | PROBE(probe, zoned, ahead)) & foot)
            break;
    }
    return count;
}

/* Pixels of a tunnel, up to `most`, with a level floor and no steel or zone. */
static inline int plain_tunnel(struct lem_probe probe, int most)
{
    int count = 0;
    for (; count < most; count++) {
        uint64_t steel = PROBE(probe, steel, count + 1) << 1 |
                         PROBE(probe, steel, count + TUNNEL_LENGTH) << HEAD;
        if ((steel | ~PROBE(probe, solid, count + 1) | PROBE(probe, zoned, count + 1)) & probe.foot)
            break;
    }
    return count;
}

/* Where a column has no earth, has steel, or has a zone. */
static inline uint64_t stops_miner(struct lem_probe probe, int ahead)
{
    return ~PROBE(probe, solid, ahead) | PROBE(probe, steel, ahead) | PROBE(probe, zoned, ahead);
}

static inline bool is_plain_mine_stroke(struct lem_probe probe)
{
    uint64_t lower = stops_miner(probe, 2) | stops_miner(probe, 3) | stops_miner(probe, 4);
    return !((stops_miner(probe, 1) >> 1 | lower >> 2) & probe.foot);
}

/* Rows of a shaft, up to `most`, that have earth to dig and no zone under them. */
static inline int plain_shaft(struct lem_probe probe, int most)
{
    uint64_t earth = PROBE(probe, solid, 0) | PROBE(probe, solid, -4) | PROBE(probe, solid, 4);
    uint64_t stops = ~earth | PROBE(probe, steel, 0) | PROBE(probe, zoned, 0) >> 1;
    return __builtin_ctzll((stops & -probe.foot) | probe.foot << most) -
           __builtin_ctzll(probe.foot);
}

#endif
