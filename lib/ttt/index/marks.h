/* What the rules alone say about the positions of a row, found 64 at a time. */
#ifndef BOARDTOOLS_TTT_INDEX_MARKS_H
#define BOARDTOOLS_TTT_INDEX_MARKS_H

#include "ttt/index/index.h"

/* The two words of a pair of marks. */
enum ttt_mark {
    TTT_HAS_LINE, /* of either side */
    /* A table holds the value. It does not if there is a line; nor, in normal play, if either side
     * could make one with a stone; nor for a bit that pads or repeats another. */
    TTT_IS_STORED,
};

/* Readies a listed family of the smaller half. Does nothing the second time. */
bool ttt_marks_prepare(const struct ttt_index *index, struct ttt_family *columns,
                       struct error *error);
/* The memory that this takes for one word of a row. */
size_t ttt_marks_bytes(const struct ttt_index *index);

/* Fills `marks` with a pair for each word of the row. */
void ttt_marks_find(const struct ttt_index *index, const struct ttt_sheet *sheet, size_t row,
                    ttt_pair *marks);

/* For each word of a row, in word 0 of the pair: the bits that neither pad nor repeat another. */
const ttt_pair *ttt_marks_distinct(const struct ttt_sheet *sheet);

#endif
