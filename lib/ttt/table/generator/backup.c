#include "ttt/table/generator/backup.h"

#include <string.h>

/* One of the six steps that transpose 64 x 64 bits: in each square of twice `shift` bits, the two
 * quarters off the diagonal change places. */
static ALWAYS_INLINE void exchange(ttt_pair *upper, ttt_pair *lower, unsigned shift)
{
    ttt_pair difference = (*upper >> shift ^ *lower) & UINT64_MAX / (((uint64_t)1 << shift) + 1);
    *upper ^= difference << shift;
    *lower ^= difference;
}

/* Three steps involve only eight rows, `unit` apart, and those stay in registers. */
static ALWAYS_INLINE void exchange_eight(ttt_pair *out, size_t out_stride, const ttt_pair *in,
                                         size_t in_stride, unsigned unit)
{
    ttt_pair rows[8];
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++)
        rows[i] = in[i * in_stride];
#pragma GCC unroll 3
    for (unsigned apart = 4; apart; apart /= 2)
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++)
            if (!(i & apart))
                exchange(&rows[i], &rows[i + apart], apart * unit);
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++)
        out[i * out_stride] = rows[i];
}

static void transpose(ttt_pair *out, size_t out_stride, const ttt_pair *in, size_t in_stride)
{
    ttt_pair halfway[64];
    for (size_t i = 0; i < 8; i++)
        exchange_eight(halfway + i, 8, in + i * in_stride, 8 * in_stride, 8);
    for (size_t i = 0; i < 64; i += 8)
        exchange_eight(out + i * out_stride, out_stride, halfway + i, 1, 1);
}

/* The last strip of a slice may have fewer than 64 rows, and what follows it is not ours. */
static void rows_to_columns(ttt_pair *out, size_t out_stride, const ttt_pair *in, size_t in_stride,
                            size_t rows)
{
    if (rows == TTT_STRIP_ROWS) {
        transpose(out, out_stride, in, in_stride);
        return;
    }
    ttt_pair padded[64] = {0};
    for (size_t i = 0; i < rows; i++)
        padded[i] = in[i * in_stride];
    transpose(out, out_stride, padded, 1);
}

static void columns_to_rows(ttt_pair *out, size_t out_stride, const ttt_pair *in, size_t in_stride,
                            size_t rows)
{
    if (rows == TTT_STRIP_ROWS) {
        transpose(out, out_stride, in, in_stride);
        return;
    }
    ttt_pair padded[64];
    transpose(padded, 1, in, in_stride);
    for (size_t i = 0; i < rows; i++)
        out[i * out_stride] = padded[i];
}

/* Both `out` and `columns` hold the segments of a column side by side. If h makes the pattern B'
 * least, then A + g(B') lies in segment g h^-1. */
static ALWAYS_INLINE void unite_columns_of(const struct ttt_symmetries *symmetries,
                                           const uint32_t *targets, unsigned stride, size_t count,
                                           const ttt_pair *columns, ttt_pair *out,
                                           unsigned segments)
{
    for (size_t i = 0; i < count; i++, targets += stride, out += segments) {
        ttt_pair sums[TTT_MAX_SYMMETRIES] = {0};
        for (unsigned move = 0; move < stride && targets[move] != TTT_NO_TARGET; move++) {
            const ttt_pair *column =
                columns + (size_t)targets[move] / TTT_MAX_SYMMETRIES * segments;
            unsigned back = symmetries->inverse[targets[move] % TTT_MAX_SYMMETRIES];
#pragma GCC unroll 8
            for (unsigned g = 0; g < segments; g++)
                sums[g] |= column[symmetries->product[g][back]];
        }
#pragma GCC unroll 8
        for (unsigned g = 0; g < segments; g++)
            out[g] = sums[g];
    }
}

/* With a constant number of segments, the sums stay in registers. */
static void unite_columns(const struct ttt_symmetries *symmetries, const uint32_t *targets,
                          unsigned stride, size_t count, const ttt_pair *columns, ttt_pair *out)
{
    switch (symmetries->count) {
    case 1: unite_columns_of(symmetries, targets, stride, count, columns, out, 1); break;
    case 2: unite_columns_of(symmetries, targets, stride, count, columns, out, 2); break;
    case 4: unite_columns_of(symmetries, targets, stride, count, columns, out, 4); break;
    default: unite_columns_of(symmetries, targets, stride, count, columns, out, 8); break;
    }
}

void ttt_back_up_strip(const struct ttt_move_table *move_table, const struct ttt_slice *slice,
                       size_t first_row, const ttt_pair *from, ttt_pair *strip, ttt_pair *scratch)
{
    const struct ttt_symmetries *symmetries = &move_table->index->symmetries;
    size_t segments = symmetries->count, count = slice->families[TTT_COLUMNS]->count;
    size_t rows = MIN(TTT_STRIP_ROWS, ttt_slice_rows(slice) - first_row);
    struct ttt_move_targets list;
    const struct ttt_slice *next = ttt_move_table_follow(move_table, slice, TTT_COLUMNS, &list);
    if (!next) {
        memset(strip, 0, rows * slice->row_words * sizeof *strip);
        return;
    }
    from += next->offset + first_row * next->row_words;
    for (size_t g = 0; g < segments; g++)
        for (size_t w = 0; w < next->segment_words; w++)
            rows_to_columns(scratch + w * 64 * segments + g, segments,
                            from + g * next->segment_words + w, next->row_words, rows);
    for (size_t w = 0; w < slice->segment_words; w++) {
        ttt_pair sums[64 * TTT_MAX_SYMMETRIES];
        size_t used = MIN(64, count - w * 64);
        unite_columns(symmetries, list.targets + w * 64 * list.stride, list.stride, used, scratch,
                      sums);
        memset(sums + used * segments, 0, (64 - used) * segments * sizeof *sums);
        for (size_t g = 0; g < segments; g++)
            columns_to_rows(strip + g * slice->segment_words + w, slice->row_words, sums + g,
                            segments, rows);
    }
}

/* If h makes the pattern A' least, then A' + g(B) lies in segment h g. */
void ttt_back_up_row(const struct ttt_move_table *move_table, const struct ttt_slice *slice,
                     size_t row, const ttt_pair *from, ttt_pair *bits)
{
    const struct ttt_symmetries *symmetries = &move_table->index->symmetries;
    struct ttt_move_targets list;
    const struct ttt_slice *next = ttt_move_table_follow(move_table, slice, TTT_ROWS, &list);
    if (!next)
        return;
    const uint32_t *moves = list.targets + row * list.stride;
    size_t words = slice->segment_words;
    for (unsigned g = 0; g < symmetries->count; g++, bits += words) {
        const ttt_pair *sources[TTT_TABLE_CELLS + 1];
        unsigned count = 0;
        for (; count < list.stride && moves[count] != TTT_NO_TARGET; count++)
            sources[count] = from + next->offset +
                             moves[count] / TTT_MAX_SYMMETRIES * next->row_words +
                             symmetries->product[moves[count] % TTT_MAX_SYMMETRIES][g] * words;
        sources[count] = bits;
        ttt_unite(bits, sources, count + 1, words);
    }
}
