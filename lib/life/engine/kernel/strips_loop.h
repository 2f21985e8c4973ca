/* The kernel's step_strips. It packs the lanes near a change end to end, each run with a lane of
 * halo before and after it, steps them all as one tall window, and writes them back. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_STRIPS_LOOP_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_STRIPS_LOOP_H

#include "life/engine/kernel/lanes.h"
#include "life/engine/kernel/strips.h"
#ifdef KERNEL_USES_AVX512
#include "life/engine/kernel/wide_lanes.h"
#endif

KERNEL void pack_segment(struct strip_plane *plane, int strip, int lane, uint32_t offset)
{
    UNROLLED
    for (int i = 0; i < WINDOW_VECTORS * PARTS; i++) {
        int line = i / PARTS, part = i % PARTS * VECTOR_LANES;
        vector west = load(&plane->cells[strip - 1][line][lane + part]);
        vector own = load(&plane->cells[strip][line][lane + part]);
        vector east = load(&plane->cells[strip + 1][line][lane + part]);
        store(&plane->packed[line][offset + part], west >> TILE_WIDTH | own | east << TILE_WIDTH);
    }
}

/* A segment is up to eight lanes. It is stored whole, and the next one overwrites its excess. */
KERNEL uint32_t pack_lanes(struct strip_plane *plane, struct strip_segment **end)
{
    uint32_t offset = 0;
    for (int index = plane->first_band; index <= plane->last_band; index++) {
        struct strip_band *band = &plane->bands[index];
        for (uint64_t strips = band->changed_strips; strips; strips &= strips - 1) {
            int strip = __builtin_ctzll(strips);
            uint64_t changed = band->changed[strip];
            uint64_t awake = (changed | changed << 1 | changed >> 1) & BAND_OWN_LANES;
            band->changed[strip] = 0;
            for (uint64_t left = awake | awake << 1 | awake >> 1; left;) {
                int lane = __builtin_ctzll(left);
                unsigned run = (unsigned)(left >> lane & ~((left >> lane) + 1)) & 0xFF;
                *(*end)++ = (struct strip_segment){offset, (uint8_t)index, (uint8_t)strip,
                                                   (uint8_t)lane, (uint8_t)(awake >> lane & run)};
                pack_segment(plane, strip, index * BAND_LANES + lane, offset);
                offset += (uint32_t)__builtin_ctz(~run);
                left ^= (uint64_t)run << lane;
            }
        }
        band->changed_strips = band->changed_lanes = 0;
    }
    return offset;
}

KERNEL void unpack_segment(struct strip_plane *plane, struct strip_segment segment)
{
    enum {
        OWN_COLUMNS = ((1 << TILE_WIDTH) - 1) << TILE_HALO,
        WEST_COLUMNS = ((1 << TILE_HALO) - 1) << TILE_HALO,
        EAST_COLUMNS = ((1 << TILE_HALO) - 1) << TILE_WIDTH,
    };
    uint64_t alive = 0, changed = 0, west = 0, east = 0;
    UNROLLED
    for (int part = 0; part < WINDOW_LANES; part += VECTOR_LANES) {
        vector written =
            (vector)((lane_powers() & (uint32_t)(segment.awake >> part)) != 0) & OWN_COLUMNS;
        vector changes = {0}, cells = {0};
        UNROLLED
        for (int i = 0; i < WINDOW_VECTORS; i++) {
            uint32_t *home =
                &plane->cells[segment.strip][i][segment.band * BAND_LANES + segment.lane + part];
            vector old = load(home);
            vector change = (old ^ load(&plane->packed[i][segment.offset + part])) & written;
            store(home, old ^ change);
            changes |= change;
            cells |= old ^ change;
        }
        alive |= (uint64_t)nonzero_lanes(cells) << part;
        changed |= (uint64_t)nonzero_lanes(changes) << part;
        west |= (uint64_t)nonzero_lanes(changes & WEST_COLUMNS) << part;
        east |= (uint64_t)nonzero_lanes(changes & EAST_COLUMNS) << part;
    }
    struct strip_band *band = &plane->bands[segment.band];
    band->alive[segment.strip] ^= (band->alive[segment.strip] ^ alive << segment.lane) &
                                  (uint64_t)segment.awake << segment.lane;
    band->changed[segment.strip - 1] |= west << segment.lane;
    band->changed[segment.strip] |= changed << segment.lane;
    band->changed[segment.strip + 1] |= east << segment.lane;
    band->changed_lanes |= changed << segment.lane;
    band->changed_strips |= (uint64_t)((west != 0) | (changed != 0) << 1 | (east != 0) << 2)
                            << (segment.strip - 1);
}

KERNEL size_t step_strips(enum circuit_kind kind, struct step_parameters steps,
                          struct strip_plane *plane)
{
    struct strip_segment *end = plane->segments;
    uint32_t lanes = pack_lanes(plane, &end);
    steps.generations = TILE_HALO;
#ifdef KERNEL_USES_AVX512
    if (kind == CIRCUIT_CONWAY)
        step_wide_lanes(TILE_HALO, (uint32_t *)plane->packed, PACKED_LINE, lanes);
    else
#endif
        step_lanes(kind, steps, (uint32_t *)plane->packed, PACKED_LINE, lanes);
    for (const struct strip_segment *segment = plane->segments; segment < end; segment++)
        unpack_segment(plane, *segment);
    return lanes;
}

#endif
