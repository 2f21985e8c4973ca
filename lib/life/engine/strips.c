#include "life/engine/strips.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/random.h"
#include "life/engine/kernel/compile.h"
#include "life/engine/kernel/strips.h"

enum { LANE_ROWS = WINDOW_VECTORS, BUSY_LANES = 4096 };
enum { RESETS_WORTH_OPTIMISING = 128, OPTIMISING_ATTEMPTS = 32 };
_Static_assert(STRIPS_WIDTH == PLANE_STRIPS * TILE_WIDTH && STRIPS_ROUND == (int)TILE_HALO &&
                   STRIPS_HEIGHT == (PLANE_LANES + 2) * LANE_ROWS,
               "the header gives the kernel's sizes");

struct life_strips {
    struct rule rule;
    struct circuit circuit;
    uint64_t resets; /* under this rule */
    unsigned parity;
    struct {
        uint64_t used_strips; /* that may have cells */
        uint64_t alive_lanes; /* as of the last extent */
        uint64_t lanes_off_limits;
    } bands[PLANE_BANDS];
    struct strip_plane plane;
};

struct life_strips *life_strips_new(struct error *error)
{
    return bt_allocate_aligned(1, sizeof(struct life_strips), error);
}

void life_strips_free(struct life_strips *strips)
{
    if (strips)
        life_circuit_clear(&strips->circuit);
    free(strips);
}

/* The lanes of a band that lie wholly within some rows. */
static uint64_t lanes_within(struct life_rows rows, int band)
{
    int first = MAX((rows.top + LANE_ROWS - 1) / LANE_ROWS - band * BAND_LANES, 1);
    int last = MIN(rows.bottom / LANE_ROWS - 1 - band * BAND_LANES, BAND_LANES);
    return first > last ? 0 : (UINT64_C(2) << last) - (UINT64_C(1) << first);
}

void life_strips_erase(struct life_strips *strips, struct life_rows rows)
{
    for (int index = 0; index < PLANE_BANDS; index++) {
        uint64_t *alive = strips->plane.bands[index].alive, erased = lanes_within(rows, index);
        for (uint64_t used = erased ? strips->bands[index].used_strips : 0; used;
             used &= used - 1) {
            int strip = __builtin_ctzll(used);
            for (uint64_t lanes = alive[strip] & erased; lanes; lanes &= lanes - 1)
                for (int i = 0; i < LANE_ROWS; i++)
                    strips->plane.cells[strip][i][index * BAND_LANES + __builtin_ctzll(lanes)] = 0;
            alive[strip] &= ~erased;
        }
    }
}

void life_strips_set_row_limits(struct life_strips *strips, struct life_rows rows)
{
    for (int band = 0; band < PLANE_BANDS; band++)
        strips->bands[band].lanes_off_limits = ~lanes_within(rows, band);
}

void life_strips_reset(struct life_strips *strips, const struct rule *rule, uint64_t generation)
{
    if (!strips->resets++ || !life_rule_equal(&strips->rule, rule)) {
        life_circuit_clear(&strips->circuit);
        life_circuit_compile(&strips->circuit, rule);
        strips->rule = *rule;
        strips->resets = 1;
    }
    if (strips->resets == RESETS_WORTH_OPTIMISING)
        life_circuit_optimise(&strips->circuit, rule, OPTIMISING_ATTEMPTS);
    strips->parity = generation % 2;
    life_strips_erase(strips, (struct life_rows){0, STRIPS_HEIGHT});
    memset(strips->bands, 0, sizeof strips->bands);
    strips->plane.first_band = strips->plane.last_band = PLANE_BANDS / 2;
    for (struct strip_band *band = strips->plane.bands; band < strips->plane.bands + PLANE_BANDS;
         band++)
        for (band->changed_lanes = 0; band->changed_strips;
             band->changed_strips &= band->changed_strips - 1)
            band->changed[__builtin_ctzll(band->changed_strips)] = 0;
}

bool life_strips_has_room(struct box box)
{
    enum { SIDE = 3 * TILE_WIDTH, TOP = 4 * LANE_ROWS };
    return box_encloses((struct box){SIDE, TOP, STRIPS_WIDTH - 2 * SIDE, STRIPS_HEIGHT - 2 * TOP},
                        box);
}

static void use_band(struct strip_plane *plane, int band)
{
    plane->first_band = MIN(plane->first_band, band);
    plane->last_band = MAX(plane->last_band, band);
}

void life_strips_draw(struct life_strips *strips, const struct points *cells, struct point shift)
{
    for (size_t i = 0; i < cells->count; i++) {
        unsigned x = (unsigned)(cells->at[i].x + shift.x), y = (unsigned)(cells->at[i].y + shift.y);
        unsigned strip = x / TILE_WIDTH, lane = y / LANE_ROWS, index = (lane - 1) / BAND_LANES;
        struct strip_band *band = &strips->plane.bands[index];
        uint64_t bit = UINT64_C(1) << (lane - index * BAND_LANES);
        strips->plane.cells[strip][y % LANE_ROWS][lane] |= 1u << (x % TILE_WIDTH + TILE_HALO);
        if (band->alive[strip] & band->changed[strip - 1] & band->changed[strip] &
            band->changed[strip + 1] & bit)
            continue;
        use_band(&strips->plane, (int)index);
        band->alive[strip] |= bit;
        for (unsigned near = strip - 1; near <= strip + 1; near++)
            band->changed[near] |= bit;
        band->changed_lanes |= bit;
        band->changed_strips |= UINT64_C(7) << (strip - 1);
        strips->bands[index].used_strips |= UINT64_C(1) << strip;
    }
}

struct life_rows life_strips_extent(struct life_strips *strips)
{
    struct life_rows rows = {0};
    for (int index = 0; index < PLANE_BANDS; index++) {
        uint64_t lanes = 0;
        for (uint64_t used = strips->bands[index].used_strips; used; used &= used - 1)
            lanes |= strips->plane.bands[index].alive[__builtin_ctzll(used)];
        strips->bands[index].alive_lanes = lanes;
        if (lanes && !rows.top)
            rows.top = (index * BAND_LANES + __builtin_ctzll(lanes)) * LANE_ROWS;
        if (lanes)
            rows.bottom = (index * BAND_LANES + 64 - __builtin_clzll(lanes)) * LANE_ROWS;
    }
    return rows;
}

bool life_strips_has_cells(const struct life_strips *strips, int row)
{
    int lane = row / LANE_ROWS - 1;
    return lane >= 0 && lane < PLANE_LANES &&
           strips->bands[lane / BAND_LANES].alive_lanes >> (lane % BAND_LANES + 1) & 1;
}

static bool list_lane(const struct life_strips *strips, int band, int bit, struct point shift,
                      struct points *cells, struct error *error)
{
    uint64_t holding = 0; /* the strips that have cells in this lane */
    for (uint64_t used = strips->bands[band].used_strips; used; used &= used - 1)
        holding |= (strips->plane.bands[band].alive[__builtin_ctzll(used)] >> bit & 1)
                   << __builtin_ctzll(used);
    if (!RESERVE(cells->at, cells->capacity, cells->count + LANE_ROWS * STRIPS_WIDTH, error))
        return false;
    struct point *at = cells->at + cells->count;
    for (int i = 0, lane = band * BAND_LANES + bit; i < LANE_ROWS; i++)
        for (uint64_t left = holding; left; left &= left - 1) {
            int strip = __builtin_ctzll(left);
            for (uint32_t row = strips->plane.cells[strip][i][lane]; row; row &= row - 1)
                *at++ = point_moved(shift, strip * TILE_WIDTH + __builtin_ctz(row) - TILE_HALO,
                                    lane * LANE_ROWS + i);
        }
    cells->count = (size_t)(at - cells->at);
    return true;
}

size_t life_strips_count_tiles(const struct life_strips *strips, struct life_rows rows)
{
    size_t count = 0;
    for (int band = strips->plane.first_band; band <= strips->plane.last_band; band++) {
        uint64_t lanes = lanes_within(rows, band);
        for (uint64_t used = lanes ? strips->bands[band].used_strips : 0; used; used &= used - 1) {
            uint64_t alive = strips->plane.bands[band].alive[__builtin_ctzll(used)] & lanes;
            count += count_bits(&alive, sizeof alive);
        }
    }
    return count;
}

bool life_strips_list(const struct life_strips *strips, struct life_rows rows, struct point shift,
                      struct points *cells, struct error *error)
{
    for (int band = 0; band < PLANE_BANDS; band++)
        for (uint64_t lanes = strips->bands[band].alive_lanes & lanes_within(rows, band); lanes;
             lanes &= lanes - 1)
            if (!list_lane(strips, band, __builtin_ctzll(lanes), shift, cells, error))
                return false;
    return true;
}

/* Copies a band's changes in its first or last lane to the spare bit of the band beyond. */
static void hand_over(const struct strip_band *from, int own_bit, struct strip_band *to,
                      int spare_bit)
{
    for (uint64_t strips = from->changed_strips; strips; strips &= strips - 1) {
        int strip = __builtin_ctzll(strips);
        uint64_t changed = from->changed[strip] >> own_bit & 1;
        to->changed[strip] |= changed << spare_bit;
        to->changed_strips |= changed << strip;
    }
}

/* False if a change has reached an edge of the plane. */
static bool prepare_round(struct life_strips *strips)
{
    const uint64_t outer_strips = UINT64_C(1) << (PLANE_STRIPS - 1) | 1;
    for (int index = strips->plane.first_band; index <= strips->plane.last_band; index++) {
        struct strip_band *band = &strips->plane.bands[index];
        bool first = band->changed_lanes >> 1 & 1, last = band->changed_lanes >> BAND_LANES & 1;
        if (band->changed_strips & outer_strips || (first && index == 0) ||
            (last && index == PLANE_BANDS - 1))
            return false;
        if (first) {
            hand_over(band, 1, band - 1, BAND_LANES + 1);
            use_band(&strips->plane, index - 1);
        }
        if (last) {
            hand_over(band, BAND_LANES, band + 1, 0);
            use_band(&strips->plane, index + 1);
        }
    }
    return true;
}

enum life_strips_stop life_strips_run(struct life_strips *strips, int *rounds)
{
    struct step_parameters steps = {&strips->circuit, strips->parity, STRIPS_ROUND};
    while (*rounds > 0) {
        if (!prepare_round(strips))
            return STRIPS_OUTGROWN;
        size_t lanes = strips->circuit.kernel->step_strips(steps, &strips->plane);
        uint64_t changed = 0, off_limits = 0;
        for (int band = strips->plane.first_band; band <= strips->plane.last_band; band++) {
            strips->bands[band].used_strips |= strips->plane.bands[band].changed_strips;
            changed |= strips->plane.bands[band].changed_lanes;
            off_limits |=
                strips->plane.bands[band].changed_lanes & strips->bands[band].lanes_off_limits;
        }
        --*rounds;
        if (!changed || off_limits || lanes > BUSY_LANES)
            return !changed             ? STRIPS_ASLEEP
                   : lanes > BUSY_LANES ? STRIPS_OUTGROWN
                                        : STRIPS_AT_ROW_LIMIT;
    }
    return STRIPS_RAN;
}

uint64_t life_strips_activity(const struct life_strips *strips)
{
    uint64_t hash = 0;
    for (const struct strip_band *band = strips->plane.bands;
         band < strips->plane.bands + PLANE_BANDS; band++)
        for (uint64_t left = band->changed_strips; left; left &= left - 1)
            hash += hash_pair(band->changed[__builtin_ctzll(left)], left);
    return hash;
}
