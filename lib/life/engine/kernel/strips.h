/* The memory of a small fixed plane, as the kernel steps it. See engine/strips.h.
 *
 * It is cut into vertical strips, TILE_WIDTH cells wide. A lane is four rows of a strip, kept in
 * four lines as in a window, so any eight lanes in a row load as vectors. A band is as many lanes
 * as a 64-bit mask can describe, with one bit to spare at each end for the lane of the next band.
 */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_STRIPS_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_STRIPS_H

#include "life/engine/kernel/kernel.h"

enum {
    PLANE_STRIPS = 64,
    PLANE_BANDS = 5,
    BAND_LANES = 62,
    PLANE_LANES = PLANE_BANDS * BAND_LANES, /* numbered from 1 */
    STRIP_LINE = PLANE_LANES + 18,          /* with room to load a vector at the last lane */
    /* A run of lanes has at least three, and a gap after it. */
    SEGMENT_LIMIT = PLANE_STRIPS * PLANE_BANDS * 16,
    PACKED_LINE = PLANE_STRIPS * PLANE_BANDS * 64 + 80,
};

#define BAND_OWN_LANES (UINT64_MAX >> 2 << 1)

struct strip_plane {
    struct strip_band { /* Bit k of a mask is the lane BAND_LANES * band + k. */
        /* The lanes whose cells, or those within TILE_HALO to either side, changed in the last
         * round. */
        uint64_t changed[PLANE_STRIPS];
        uint64_t alive[PLANE_STRIPS];
        uint64_t changed_strips, changed_lanes; /* where `changed` has any bits */
    } bands[PLANE_BANDS];
    int first_band, last_band; /* that have been in use */
    _Alignas(64) uint32_t cells[PLANE_STRIPS][WINDOW_VECTORS][STRIP_LINE];

    /* The kernel's scratch space: the lanes of a round end to end, and where they came from. */
    _Alignas(64) uint32_t packed[WINDOW_VECTORS][PACKED_LINE];
    struct strip_segment {
        uint32_t offset;                  /* in `packed` */
        uint8_t band, strip, lane, awake; /* `awake` has a bit for each lane to be written back */
    } segments[SEGMENT_LIMIT];
};

#endif
