/* The kernel of Larger than Life, by the plan of sums.h. Each cell gets a lane of 16 bits, or of 32
 * where `wide`, which is a constant in every function here. */
#ifndef BOARDTOOLS_LIFE_ENGINE_MULTI_LARGER_H
#define BOARDTOOLS_LIFE_ENGINE_MULTI_LARGER_H

#include "life/engine/multi/generations.h"

typedef uint16_t short_vector __attribute__((vector_size(sizeof(vector))));
typedef int16_t signed_shorts __attribute__((vector_size(sizeof(vector))));
typedef int32_t signed_ints __attribute__((vector_size(sizeof(vector))));
typedef uint16_t eight_shorts __attribute__((vector_size(16)));
typedef uint32_t eight_ints __attribute__((vector_size(32)));

enum { SUM_VECTORS = 4, LARGER_SCRATCH = 2 };

/* The lanes of the cells that the needed words see. */
struct lane_grid {
    char *origin;     /* of the window's cell (0,0), which need not be among them */
    ptrdiff_t stride; /* in bytes */
    int left, right;  /* multiples of 8 */
};

KERNEL ptrdiff_t lane_size(bool wide)
{
    return wide ? 4 : 2;
}

KERNEL vector broadcast_lanes(bool wide, uint32_t value)
{
    return wide ? (vector){0} + value : (vector)((short_vector){0} + (uint16_t)value);
}

KERNEL vector add_lanes(bool wide, vector a, vector b)
{
    return wide ? a + b : (vector)((short_vector)a + (short_vector)b);
}

KERNEL vector multiply_lanes(bool wide, vector a, vector b)
{
    return wide ? a * b : (vector)((short_vector)a * (short_vector)b);
}

KERNEL vector is_less(bool wide, vector a, vector b)
{
    return wide ? (vector)((signed_ints)a < (signed_ints)b)
                : (vector)((signed_shorts)a < (signed_shorts)b);
}

/* A bit for each lane of two vectors, whose lanes are all ones or 0. */
KERNEL uint32_t lane_bits(bool wide, vector first, vector second)
{
#ifdef KERNEL_USES_AVX2
    if (wide)
        return (uint32_t)(_mm256_movemask_ps((__m256)first) | _mm256_movemask_ps((__m256)second)
                                                                  << 8);
    __m256i bytes = _mm256_packs_epi16((__m256i)first, (__m256i)second);
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, 0xD8));
#else
    vector powers =
        wide ? (vector){1, 2, 4, 8} : (vector)(short_vector){1, 2, 4, 8, 16, 32, 64, 128};
    vector bits = (first & powers) | (second & powers) << (wide ? 4 : 8);
    uint32_t all = bits[0] | bits[1] | bits[2] | bits[3];
    return (all | all >> 16) & 0xFFFF;
#endif
}

KERNEL struct lane_grid lay_out_lanes(bool wide, const struct state_window *window)
{
    int range = window->rule->range, margin = (range + MOST_DIRECTIONS + 2 + 7) / 8 * 8;
    struct lane_grid grid = {.left = 64 * window->first_word - margin,
                             .right = 64 * window->end_word + margin};
    grid.stride = (grid.right - grid.left) * lane_size(wide);
    grid.origin = (char *)window->lanes + (range + SUM_OVERHANG + 1) * grid.stride -
                  grid.left * lane_size(wide);
    return grid;
}

/* One row of live cells, or their running sum. */
KERNEL void spread_row(bool wide, const uint16_t spread[256][8], bool along_rows,
                       const uint8_t *bits, struct lane_grid grid, char *lanes)
{
    eight_shorts sums = {0};
    for (ptrdiff_t x = grid.left; x < grid.right; x += 8) {
        eight_shorts eight;
        memcpy(&eight, spread[bits[x >> 3]], sizeof eight);
        eight_shorts both = sums + eight;
        eight_ints widened = __builtin_convertvector(both, eight_ints);
        if (wide)
            memcpy(lanes + 4 * x, &widened, sizeof widened);
        else
            memcpy(lanes + 2 * x, &both, sizeof both);
        if (along_rows)
            sums += SHUFFLE(eight, eight, 7, 7, 7, 7, 7, 7, 7, 7);
    }
}

/* The same for a rule that gives each state a weight. */
KERNEL void weigh_row(bool wide, const struct state_rule *rule, bool along_rows,
                      const uint8_t *bits, struct lane_grid grid, char *lanes)
{
    uint32_t sum = 0;
    for (ptrdiff_t x = grid.left; x < grid.right; x++) {
        unsigned state = 0;
        for (int plane = 0; plane < rule->planes; plane++)
            state |= (bits[plane * rule->plane_words * 8 + (x >> 3)] >> (x & 7) & 1u) << plane;
        sum = (along_rows ? sum : 0) + rule->sums->ltl->state_weights[state];
        memcpy(lanes + x * lane_size(wide), &sum, (size_t)lane_size(wide));
    }
}

/* What lies beyond the range is left over from before. It cancels out of every formula. */
KERNEL void make_running_sums(bool wide, const struct state_window *window,
                              const struct sum_formula *formula, const uint64_t *live,
                              struct lane_grid grid)
{
    const struct state_rule *rule = window->rule;
    const struct sum_plan *plan = rule->sums;
    for (ptrdiff_t y = -rule->range; y < window->rows + rule->range; y++) {
        char *lanes = grid.origin + y * grid.stride;
        const uint8_t *bits = (const uint8_t *)(live + y * rule->row_words);
        if (plan->ltl->has_state_weights)
            weigh_row(wide, rule, formula->along_rows,
                      (const uint8_t *)(window->cells + y * rule->row_words), grid, lanes);
        else if (formula->along_rows)
            spread_row(wide, plan->spread[true], true, bits, grid, lanes);
        else
            spread_row(wide, plan->spread[false], false, bits, grid, lanes);
    }
    char *left = grid.origin + grid.left * lane_size(wide);
    char *end = left + (window->rows + rule->range) * grid.stride;
    ptrdiff_t top = -rule->range;
    for (int i = 0; i < formula->direction_count; top -= formula->directions[i++].dy) {
        ptrdiff_t back =
            formula->directions[i].dy * grid.stride + formula->directions[i].dx * lane_size(wide);
        for (char *at = left + top * grid.stride; at < end; at += sizeof(vector))
            store(at, add_lanes(wide, load(at), load(at - back)));
    }
}

KERNEL void add_terms(bool wide, const struct sum_formula *formula, const char *lanes,
                      ptrdiff_t stride, vector sums[SUM_VECTORS])
{
    UNROLLED
    for (int i = 0; i < SUM_VECTORS; i++)
        sums[i] = (vector){0};
    for (size_t each = 0; each < formula->term_count; each++) {
        const struct sum_term *term = &formula->terms[each];
        const char *at = lanes + term->dy * stride + term->dx * lane_size(wide);
        vector weight = broadcast_lanes(wide, (uint32_t)term->weight);
        UNROLLED
        for (size_t i = 0; i < SUM_VECTORS; i++)
            sums[i] = add_lanes(wide, sums[i],
                                multiply_lanes(wide, weight, load(at + i * sizeof(vector))));
    }
}

/* Moving a range to start at the least signed number lets one comparison test both its ends. */
KERNEL uint64_t in_ranges(bool wide, const struct sum_ranges *ranges,
                          const vector sums[SUM_VECTORS])
{
    const uint32_t least = wide ? UINT32_C(1) << 31 : 1 << 15;
    vector inside[SUM_VECTORS] = {{0}};
    for (size_t each = 0; each < ranges->count; each++) {
        uint32_t first = (uint32_t)ranges->items[each].first;
        vector shift = broadcast_lanes(wide, least - first);
        vector end =
            broadcast_lanes(wide, least + ((uint32_t)ranges->items[each].last - first + 1));
        UNROLLED
        for (int i = 0; i < SUM_VECTORS; i++)
            inside[i] |= is_less(wide, add_lanes(wide, sums[i], shift), end);
    }
    return lane_bits(wide, inside[0], inside[1]) | (uint64_t)lane_bits(wide, inside[2], inside[3])
                                                       << 2 * sizeof(vector) / lane_size(wide);
}

/* Sets, in `lives`, the cells that the formula is for: `mask` in the first row, and its complement
 * in the next, unless it is all. */
KERNEL void apply_formula(bool wide, const struct state_window *window,
                          const struct sum_formula *formula, uint64_t mask, const uint64_t *live,
                          uint64_t *lives)
{
    const int cells_at_once = SUM_VECTORS * sizeof(vector) / lane_size(wide);
    const struct sum_ranges *ranges = window->rule->sums->lives[window->generation % 2];
    const struct lane_grid grid = lay_out_lanes(wide, window);
    make_running_sums(wide, window, formula, live, grid);
    for (ptrdiff_t y = 0; y < window->rows; y++, mask = ~mask ? ~mask : mask)
        for (ptrdiff_t word = window->first_word; word < window->end_word; word++) {
            const char *lanes = grid.origin + y * grid.stride + 64 * word * lane_size(wide);
            uint64_t born = 0, survives = 0;
            for (int x = 0; x < 64; x += cells_at_once) {
                vector sums[SUM_VECTORS];
                add_terms(wide, formula, lanes + x * lane_size(wide), grid.stride, sums);
                born |= in_ranges(wide, &ranges[false], sums) << x;
                survives |= in_ranges(wide, &ranges[true], sums) << x;
            }
            ptrdiff_t at = y * window->rule->row_words + word;
            lives[at] ^= mask & (lives[at] ^ ((live[at] & survives) | (~live[at] & born)));
        }
}

/* Of the cells in the window's first row. */
KERNEL uint64_t flipped_cells(const struct state_window *window)
{
    const struct state_rule *rule = window->rule;
    if (!rule->sums->ltl->triangular)
        return 0;
    bool first = rule->transposed ? life_ltl_is_flipped(rule->source, window->y, window->x)
                                  : life_ltl_is_flipped(rule->source, window->x, window->y);
    return first ? 0x5555555555555555u : 0xAAAAAAAAAAAAAAAAu;
}

static KERNEL_TARGET void step_larger_than_life(struct state_window *window)
{
    const struct sum_plan *plan = window->rule->sums;
    uint64_t *live = window->rule->planes > 1 ? window->scratch : window->cells;
    uint64_t *lives = window->scratch + window->rule->plane_words, mask = ~flipped_cells(window);
    if (live != window->cells)
        find_live_cells(window, live);
    for (int flipped = 0; flipped <= plan->ltl->triangular; flipped++, mask = ~mask) {
        if (plan->wide)
            apply_formula(true, window, &plan->formulas[flipped], mask, live, lives);
        else
            apply_formula(false, window, &plan->formulas[flipped], mask, live, lives);
    }
    age_cells(window, lives);
}

#endif
