/* A line has a part in each half. For every line and side, a family of the smaller half keeps a row
 * of pairs that say where that part is WHOLE, and where it is SHORT of one stone that could be
 * played now. A row's own pattern then only chooses which of these to unite. They follow the row
 * of distinct bits in `line_parts`. */
#include "ttt/table/index/masks.h"

#include <string.h>

#include "base/memory.h"

enum { WHOLE, SHORT };

struct cell_bits { /* of the 64 patterns in a word */
    uint64_t stones[2][TTT_TABLE_CELLS], open[TTT_TABLE_CELLS], distinct;
};

static void spread(uint64_t *by_cell, uint32_t cells, uint64_t bit)
{
    for (; cells; cells &= cells - 1)
        by_cell[ttt_first(cells)] |= bit;
}

static void read_cells(const struct ttt_index *index, const ttt_pattern *patterns, size_t count,
                       unsigned g, struct cell_bits *bits)
{
    memset(bits, 0, sizeof *bits);
    for (size_t i = 0; i < count; i++) {
        ttt_pattern image = ttt_image(&index->symmetries, g, patterns[i]);
        uint32_t open = ttt_open_cells(&index->game, ttt_pattern_cells(image));
        uint64_t bit = (uint64_t)1 << i;
        spread(bits->stones[TTT_X], ttt_pattern_stones(image, TTT_X), bit);
        spread(bits->stones[TTT_O], ttt_pattern_stones(image, TTT_O), bit);
        spread(bits->open, open & index->halves[TTT_COLUMNS].cells, bit);
        if (ttt_symmetry_between(&index->symmetries, patterns[i], image) == g)
            bits->distinct |= bit;
    }
}

static ttt_pair part_of_line(const struct cell_bits *bits, unsigned side, uint32_t cells)
{
    uint64_t whole = UINT64_MAX, one_short = 0;
    for (; cells; cells &= cells - 1) {
        uint64_t held = bits->stones[side][ttt_first(cells)];
        one_short = (one_short & held) | (whole & bits->open[ttt_first(cells)]);
        whole &= held;
    }
    return (ttt_pair){whole, one_short};
}

size_t ttt_masks_bytes(const struct ttt_index *index)
{
    return (1 + 2 * index->line_count) * sizeof(ttt_pair);
}

bool ttt_masks_prepare(const struct ttt_index *index, struct ttt_family *columns,
                       struct error *error)
{
    if (columns->line_parts)
        return true;
    size_t segment_words = (columns->count + 63) / 64;
    size_t words = segment_words * index->symmetries.count;
    columns->line_parts = bt_allocate(words, ttt_masks_bytes(index), error);
    for (size_t w = 0; columns->line_parts && w < words; w++) {
        struct cell_bits bits;
        size_t first = w % segment_words * 64;
        read_cells(index, columns->patterns + first, MIN(64, columns->count - first),
                   (unsigned)(w / segment_words), &bits);
        ttt_pair *part = &columns->line_parts[w];
        *part = (ttt_pair){bits.distinct, 0};
        for (unsigned side = 0; side < 2; side++)
            for (unsigned i = 0; i < index->line_count; i++)
                *(part += words) =
                    part_of_line(&bits, side, index->lines[i] & index->halves[TTT_COLUMNS].cells);
    }
    return columns->line_parts;
}

const ttt_pair *ttt_masks_distinct(const struct ttt_slice *slice)
{
    return slice->families[TTT_COLUMNS]->line_parts;
}

struct chosen_parts { /* the rows of `line_parts` for lines whose other part is WHOLE, and is SHORT
                       */
    const ttt_pair *parts[2][2 * TTT_MAX_LINES + 1];
    unsigned counts[2];
};

static void choose_parts(const struct ttt_index *index, const struct ttt_slice *slice,
                         ttt_pattern pattern, struct chosen_parts *choice)
{
    const ttt_pair *part = slice->families[TTT_COLUMNS]->line_parts;
    uint32_t open = ttt_open_cells(&index->game, ttt_pattern_cells(pattern));
    unsigned wholes = 0, shorts = 0;
    for (enum ttt_side side = TTT_X; side <= TTT_O; side++) {
        uint32_t lacking = index->halves[TTT_ROWS].cells & ~ttt_pattern_stones(pattern, side);
        for (unsigned i = 0; i < index->line_count; i++) {
            uint32_t missing = index->lines[i] & lacking;
            part += slice->row_words;
            choice->parts[WHOLE][wholes] = choice->parts[SHORT][shorts] = part;
            wholes += !missing;
            shorts += !(missing & (missing - 1)) & !!(missing & open);
        }
    }
    choice->counts[WHOLE] = wholes;
    choice->counts[SHORT] = shorts;
}

void ttt_masks_find(const struct ttt_index *index, const struct ttt_slice *slice, size_t row,
                    ttt_pair *masks)
{
    struct chosen_parts choice;
    size_t words = slice->row_words;
    choose_parts(index, slice, slice->families[TTT_ROWS]->patterns[row], &choice);
    if (!index->game.misere) {
        ttt_unite(masks, choice.parts[SHORT], choice.counts[SHORT], words);
        for (size_t w = 0; w < words; w++)
            masks[w] = (ttt_pair){0, masks[w][WHOLE]};
        choice.parts[WHOLE][choice.counts[WHOLE]++] = masks;
    }
    ttt_unite(masks, choice.parts[WHOLE], choice.counts[WHOLE], words);

    const ttt_pair *distinct = ttt_masks_distinct(slice);
    uint64_t threats_count = index->game.misere ? 0 : UINT64_MAX;
    for (size_t w = 0; w < words; w++) {
        uint64_t line = masks[w][WHOLE], threat = masks[w][SHORT] & threats_count;
        masks[w] = (ttt_pair){line, distinct[w][0] & ~(line | threat)};
    }
}
