/* Masks over a row of the index: which positions are finished by a line, and which need a value in
 * the table. They follow from the rules alone, and are found 64 at a time. */
#ifndef BOARDTOOLS_TTT_TABLE_INDEX_MASKS_H
#define BOARDTOOLS_TTT_TABLE_INDEX_MASKS_H

#include "ttt/table/index/index.h"

/* The two words of a pair of masks. */
enum ttt_mask {
    TTT_HAS_LINE, /* of either side */
    /* A table holds the value. It does not if there is a line; nor, in normal play, if either side
     * could make one with a stone; nor for a bit that pads or repeats another. */
    TTT_IS_STORED,
};

/* Readies a listed family of the smaller half. Does nothing the second time. */
bool ttt_masks_prepare(const struct ttt_index *index, struct ttt_family *columns,
                       struct error *error);
/* The memory that this takes for one word of a row. */
size_t ttt_masks_bytes(const struct ttt_index *index);

/* Fills `masks` with a pair for each word of the row. */
void ttt_masks_find(const struct ttt_index *index, const struct ttt_slice *slice, size_t row,
                    ttt_pair *masks);

/* For each word of a row, in word 0 of the pair: the bits that neither pad nor repeat another. */
const ttt_pair *ttt_masks_distinct(const struct ttt_slice *slice);

#endif
