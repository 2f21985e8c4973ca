/* The index of a table: a perfect hash of all positions of a game, up to symmetry, in an order that
 * lets the generator make a move in 64 positions with one operation on a word.
 *
 * The board is cut into two halves, each of which every symmetry maps onto itself. A position is a
 * pattern on the larger half beside a pattern on the smaller. Those with the same numbers of X and
 * O in each half form a slice: a matrix of bits, with a row for each least pattern A of the larger
 * half. A row has a segment for each symmetry g, and in it a bit for each least pattern B of the
 * smaller half. That bit is the position A + g(B).
 *
 * A move in the larger half changes A and leaves B. The new A may have to be turned to be least,
 * but that only changes g. So the positions of a segment all move to one segment of another slice,
 * bit for bit. The same is true of a move in the smaller half, once the matrix is transposed.
 *
 * A tier is all the slices with the same number of stones. For the table file, slices are cut into
 * blocks of whole rows. ttttable(5) fixes the order of everything. */
#ifndef BOARDTOOLS_TTT_TABLE_INDEX_INDEX_H
#define BOARDTOOLS_TTT_TABLE_INDEX_INDEX_H

#include "ttt/table/index/half.h"

enum {
    TTT_BLOCK_WORDS = 4096, /* the most in a block, unless one row has more */
};

enum ttt_axis { TTT_ROWS, TTT_COLUMNS };

struct ttt_slice {
    unsigned tier;
    struct ttt_family *families[2]; /* by axis */
    size_t segment_words, row_words;
    size_t block_rows; /* a power of two */
    uint64_t first_block;
    uint64_t offset; /* of its first word in its tier */
};

struct ttt_block {
    const struct ttt_slice *slice;
    uint64_t number;
    size_t first_row, rows;
};

struct ttt_tier {
    size_t first_slice, end_slice;
    uint64_t words;
};

struct ttt_index {
    struct ttt_game game;
    struct ttt_symmetries symmetries;
    uint32_t split;            /* the smaller half, as a table's header gives it */
    struct ttt_half halves[2]; /* by axis */
    unsigned line_count;
    uint64_t lines[TTT_MAX_LINES];
    struct ttt_tier tiers[TTT_TABLE_CELLS + 1];
    struct ttt_slice *slices;
    size_t slice_count;
    uint16_t slice_numbers[TTT_TABLE_CELLS + 1][TTT_COUNTS][TTT_COUNTS]; /* from 1 */
    uint64_t block_count, words;
    size_t most_row_words, most_block_words;
};

/* Quick and small for any game, since no family is listed yet. `column_cells` is the smaller half,
 * or NULL to have it chosen. NULL on failure. */
struct ttt_index *ttt_index_new(const struct ttt_game *game, const uint32_t *column_cells,
                                struct error *error);
void ttt_index_free(struct ttt_index *index); /* Accepts NULL. */

/* The slice with these stones in its rows; NULL if there is none. */
const struct ttt_slice *ttt_index_slice(const struct ttt_index *index, unsigned tier, unsigned xs,
                                        unsigned os);
/* Lists the slice's two families, unless that was done. */
bool ttt_slice_list(const struct ttt_index *index, const struct ttt_slice *slice,
                    struct error *error);

struct ttt_block ttt_block_of_row(const struct ttt_slice *slice, size_t row);

static inline size_t ttt_slice_rows(const struct ttt_slice *slice)
{
    return slice->families[TTT_ROWS]->count;
}

static inline size_t ttt_block_words(const struct ttt_block *block)
{
    return block->rows * block->slice->row_words;
}

struct ttt_place {
    struct ttt_block block;
    size_t bit; /* from the block's start */
};

/* `position` has a legal number of stones, and none that floats. */
bool ttt_index_locate(const struct ttt_index *index, ttt_pattern position, struct ttt_place *place,
                      struct error *error);
/* The reverse, for a bit that is not padding in a listed slice. */
ttt_pattern ttt_index_position(const struct ttt_index *index, const struct ttt_place *place);

#endif
