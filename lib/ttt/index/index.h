/* A place for every position of a game, up to symmetry, such that moves are whole-word operations.
 *
 * The board is cut into two halves, each of which every symmetry maps onto itself. A position is a
 * pattern on the larger half beside a pattern on the smaller. Those with the same numbers of X and
 * O in each half form a sheet: a matrix of bits, with a row for each least pattern A of the larger
 * half. A row has a segment for each symmetry g, and in it a bit for each least pattern B of the
 * smaller half. That bit is the position A + g(B).
 *
 * A move in the larger half changes A and leaves B. The new A may have to be turned to be least,
 * but that only changes g. So the positions of a segment all move to one segment of another sheet,
 * bit for bit. The same is true of a move in the smaller half, once the matrix is transposed.
 *
 * A tier is all the sheets with the same number of stones. For the table file, sheets are cut into
 * blocks of whole rows. ttttable(5) fixes the order of everything. */
#ifndef BOARDTOOLS_TTT_INDEX_INDEX_H
#define BOARDTOOLS_TTT_INDEX_INDEX_H

#include "ttt/index/half.h"

enum {
    TTT_BLOCK_WORDS = 4096, /* the most in a block, unless one row has more */
    TTT_MAX_LINES = TTT_DIRECTIONS * TTT_TABLE_CELLS,
};

enum ttt_axis { TTT_ROWS, TTT_COLUMNS };

struct ttt_sheet {
    unsigned tier;
    struct ttt_family *families[2]; /* by axis */
    size_t segment_words, row_words;
    size_t block_rows; /* a power of two */
    uint64_t first_block;
    uint64_t offset; /* of its first word in its tier */
};

struct ttt_block {
    const struct ttt_sheet *sheet;
    uint64_t number;
    size_t first_row, rows;
};

struct ttt_tier {
    size_t first_sheet, end_sheet;
    uint64_t words;
};

struct ttt_index {
    struct ttt_game game;
    struct ttt_symmetries symmetries;
    struct ttt_half halves[2]; /* by axis */
    unsigned line_count;
    uint32_t lines[TTT_MAX_LINES];
    struct ttt_tier tiers[TTT_TABLE_CELLS + 1];
    struct ttt_sheet *sheets;
    size_t sheet_count;
    uint16_t sheet_numbers[TTT_TABLE_CELLS + 1][TTT_COUNTS][TTT_COUNTS]; /* from 1 */
    uint64_t block_count, words;
    size_t most_row_words, most_block_words;
};

/* Quick and small for any game, since no family is listed yet. `column_cells` is the smaller half,
 * or NULL to have it chosen. NULL on failure. */
struct ttt_index *ttt_index_new(const struct ttt_game *game, const uint32_t *column_cells,
                                struct error *error);
void ttt_index_free(struct ttt_index *index); /* Accepts NULL. */

/* The sheet with these stones in its rows; NULL if there is none. */
const struct ttt_sheet *ttt_index_sheet(const struct ttt_index *index, unsigned tier, unsigned xs,
                                        unsigned os);
/* Lists the sheet's two families, unless that was done. */
bool ttt_sheet_list(const struct ttt_index *index, const struct ttt_sheet *sheet,
                    struct error *error);

struct ttt_block ttt_block_of_row(const struct ttt_sheet *sheet, size_t row);

static inline size_t ttt_sheet_rows(const struct ttt_sheet *sheet)
{
    return sheet->families[TTT_ROWS]->count;
}

static inline size_t ttt_block_words(const struct ttt_block *block)
{
    return block->rows * block->sheet->row_words;
}

struct ttt_place {
    struct ttt_block block;
    size_t bit; /* from the block's start */
};

/* `position` has a legal number of stones, and none that floats. */
bool ttt_index_locate(const struct ttt_index *index, ttt_pattern position, struct ttt_place *place,
                      struct error *error);
/* The reverse, for a bit that is not padding in a listed sheet. */
ttt_pattern ttt_index_position(const struct ttt_index *index, const struct ttt_place *place);

#endif
