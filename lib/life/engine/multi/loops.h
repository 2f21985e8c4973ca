/* The table of window.h's kernels. The file that includes this defines KERNEL_TARGET and
 * KERNEL_TABLE. */
#include "life/engine/multi/history.h"
#include "life/engine/multi/larger.h"

static KERNEL_TARGET void copy_words(uint64_t *to, ptrdiff_t to_stride, const uint64_t *from,
                                     ptrdiff_t from_stride, int words, int rows)
{
    int x = 0;
    for (; x + VECTOR_WORDS <= words; x += VECTOR_WORDS) {
        _Pragma("GCC unroll 4") for (ptrdiff_t y = 0; y < rows; y++)
            store(to + y * to_stride + x, load(from + y * from_stride + x));
    }
    for (; x < words; x++) {
        _Pragma("GCC unroll 4") for (ptrdiff_t y = 0; y < rows; y++) to[y * to_stride + x] =
            from[y * from_stride + x];
    }
}

/* The box around the bits of a vector that starts at column `x`, over some rows. */
KERNEL struct box columns_box(vector columns, int64_t x, int64_t top, int64_t bottom)
{
    uint32_t bytes = nonzero_bytes(columns);
    if (!bytes)
        return (struct box){0};
    uint8_t bits[sizeof columns];
    store(bits, columns);
    int first = __builtin_ctz(bytes), last = 31 - __builtin_clz(bytes);
    int left = 8 * first + __builtin_ctz(bits[first]);
    int right = 8 * last + 32 - __builtin_clz(bits[last]);
    return (struct box){x + left, top, right - left, bottom - top};
}

/* One vector's width of store_part. */
KERNEL struct box store_strip(const struct state_rule *rule, int planes, const uint64_t *next,
                              struct box part, int64_t x, uint64_t *tile)
{
    const ptrdiff_t tile_words = rule->tile_words, tile_plane = tile_words * rule->tile_rows;
    const ptrdiff_t row_words = rule->row_words, plane_words = rule->plane_words;
    word_vector mask = {0};
    for (int64_t i = 0, left = x; i < VECTOR_WORDS; i++, left += 64)
        if (left < part.x + part.width && left + 64 > part.x)
            mask[i] = box_column_mask(part, left);
    vector columns = {0};
    int64_t top = INT64_MAX, bottom = 0;
    for (int64_t y = part.y; y < part.y + part.height; y++, next += row_words, tile += tile_words) {
        vector row = {0};
        for (ptrdiff_t plane = 0; plane < planes; plane++) {
            vector old = load(tile + plane * tile_plane);
            vector change = (old ^ load(next + plane * plane_words)) & (vector)mask;
            store(tile + plane * tile_plane, old ^ change);
            row |= change;
        }
        int64_t changed = -(int64_t)(nonzero_bytes(row) != 0);
        top = MIN(top, y | (~changed & INT64_MAX));
        bottom = MAX(bottom, (y + 1) & changed);
        columns |= row;
    }
    return columns_box(columns, x, top, bottom);
}

static KERNEL_TARGET struct box store_part(const struct state_window *window, int top,
                                           struct box part, uint64_t *tile)
{
    const struct state_rule *rule = window->rule;
    struct box changed = {0};
    for (int64_t word = part.x / 64 / VECTOR_WORDS * VECTOR_WORDS; 64 * word < part.x + part.width;
         word += VECTOR_WORDS) {
        const uint64_t *from = window->next + (part.y - top) * rule->row_words + word;
        uint64_t *to = tile + part.y * rule->tile_words + word;
        changed =
            box_union(changed, rule->planes == 2 ? store_strip(rule, 2, from, part, 64 * word, to)
                               : rule->planes == 3
                                   ? store_strip(rule, 3, from, part, 64 * word, to)
                                   : store_strip(rule, rule->planes, from, part, 64 * word, to));
    }
    return changed;
}

const struct state_kernel KERNEL_TABLE[] = {
    [LIFE_GENERATIONS] = {step_generations, GENERATIONS_SCRATCH, 20, copy_words, store_part},
    [LIFE_HISTORY] = {step_history, HISTORY_SCRATCH, 20, copy_words, store_part},
    [LIFE_SUPER] = {step_super, SUPER_SCRATCH, 60, copy_words, store_part},
    [LIFE_INVESTIGATOR] = {step_investigator, INVESTIGATOR_SCRATCH, 60, copy_words, store_part},
    [LIFE_LARGER_THAN_LIFE] = {step_larger_than_life, LARGER_SCRATCH, 60, copy_words, store_part},
    [LIFE_TABLE] = {life_step_table, 1, 600, copy_words, store_part},
};
