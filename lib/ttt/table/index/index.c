#include "ttt/table/index/index.h"

#include <stdlib.h>

#include "base/memory.h"

static void add_slice(struct ttt_index *index, unsigned tier, struct ttt_family *rows,
                      struct ttt_family *columns)
{
    struct ttt_slice *slice = &index->slices[index->slice_count++];
    *slice = (struct ttt_slice){
        .tier = tier,
        .families = {rows, columns},
        .segment_words = (columns->count + 63) / 64,
        .block_rows = TTT_BLOCK_WORDS,
        .first_block = index->block_count,
        .offset = index->tiers[tier].words,
    };
    slice->row_words = slice->segment_words * index->symmetries.count;
    while (slice->block_rows > 1 && slice->block_rows * slice->row_words > TTT_BLOCK_WORDS)
        slice->block_rows /= 2;
    rows->used = columns->used = true;

    struct ttt_block block = ttt_block_of_row(slice, 0);
    index->slice_numbers[tier][rows->stones[TTT_X]][rows->stones[TTT_O]] = index->slice_count;
    index->block_count += (rows->count + slice->block_rows - 1) / slice->block_rows;
    index->tiers[tier].words += rows->count * slice->row_words;
    index->most_row_words = MAX(index->most_row_words, slice->row_words);
    index->most_block_words = MAX(index->most_block_words, ttt_block_words(&block));
}

static bool add_tier(struct ttt_index *index, unsigned tier, size_t *capacity, struct error *error)
{
    unsigned xs = (tier + 1) / 2, os = tier / 2;
    if (!RESERVE(index->slices, *capacity, index->slice_count + (size_t)(xs + 1) * (os + 1), error))
        return false;
    index->tiers[tier].first_slice = index->slice_count;
    for (unsigned x = 0; x <= xs; x++) {
        for (unsigned o = 0; o <= os; o++) {
            struct ttt_family *rows = &index->halves[TTT_ROWS].families[x][o];
            struct ttt_family *columns = &index->halves[TTT_COLUMNS].families[xs - x][os - o];
            if (rows->count && columns->count)
                add_slice(index, tier, rows, columns);
        }
    }
    index->tiers[tier].end_slice = index->slice_count;
    index->words += index->tiers[tier].words;
    return true;
}

static bool lay_out(struct ttt_index *index, const uint32_t *column_cells, struct error *error)
{
    const struct ttt_game *game = &index->game;
    const struct ttt_symmetries *symmetries = &index->symmetries;
    bool one_column = game->gravity && game->width == 1;
    index->split = column_cells ? *column_cells
                   : one_column ? (uint32_t)game->all
                                : ttt_half_choose(game, symmetries);
    bool alternating = one_column && index->split == game->all;
    uint32_t cells = alternating ? 0 : index->split;
    if (!ttt_half_is_sound(game, symmetries, cells))
        return FAIL(error, "the halves of the board do not suit %s", ttt_game_name(game).text);
    ttt_half_start(&index->halves[TTT_ROWS], game, symmetries, game->all & ~cells, alternating);
    ttt_half_start(&index->halves[TTT_COLUMNS], game, symmetries, cells, false);
    size_t capacity = 0;
    for (unsigned tier = game->cells + 1; tier-- > 0;)
        if (!add_tier(index, tier, &capacity, error))
            return false;
    return true;
}

struct ttt_index *ttt_index_new(const struct ttt_game *game, const uint32_t *column_cells,
                                struct error *error)
{
    if (game->cells > TTT_TABLE_CELLS) {
        error_set(error, "a table has at most %d cells; tttplay plays %s without one",
                  TTT_TABLE_CELLS, ttt_game_name(game).text);
        return NULL;
    }
    struct ttt_index *index = bt_allocate(1, sizeof *index, error);
    if (!index)
        return NULL;
    index->game = *game;
    ttt_symmetries_find(&index->symmetries, game);
    index->line_count = ttt_list_lines(game, index->lines);
    if (lay_out(index, column_cells, error))
        return index;
    ttt_index_free(index);
    return NULL;
}

void ttt_index_free(struct ttt_index *index)
{
    if (!index)
        return;
    ttt_half_end(&index->halves[TTT_ROWS]);
    ttt_half_end(&index->halves[TTT_COLUMNS]);
    free(index->slices);
    free(index);
}

const struct ttt_slice *ttt_index_slice(const struct ttt_index *index, unsigned tier, unsigned xs,
                                        unsigned os)
{
    if (tier > index->game.cells || xs >= TTT_COUNTS || os >= TTT_COUNTS)
        return NULL;
    unsigned number = index->slice_numbers[tier][xs][os];
    return number ? &index->slices[number - 1] : NULL;
}

bool ttt_slice_list(const struct ttt_index *index, const struct ttt_slice *slice,
                    struct error *error)
{
    return ttt_family_list(&index->halves[TTT_ROWS], slice->families[TTT_ROWS], error) &&
           ttt_family_list(&index->halves[TTT_COLUMNS], slice->families[TTT_COLUMNS], error);
}

struct ttt_block ttt_block_of_row(const struct ttt_slice *slice, size_t row)
{
    size_t first_row = row & ~(slice->block_rows - 1);
    return (struct ttt_block){
        .slice = slice,
        .number = slice->first_block + row / slice->block_rows,
        .first_row = first_row,
        .rows = MIN(slice->block_rows, ttt_slice_rows(slice) - first_row),
    };
}

bool ttt_index_locate(const struct ttt_index *index, ttt_pattern position, struct ttt_place *place,
                      struct error *error)
{
    const struct ttt_symmetries *symmetries = &index->symmetries;
    uint32_t row_cells = index->halves[TTT_ROWS].cells;
    ttt_pattern larger = position & ttt_pattern_make(row_cells, row_cells);
    const struct ttt_slice *slice = ttt_index_slice(index, ttt_count(ttt_pattern_cells(position)),
                                                    ttt_count(ttt_pattern_stones(larger, TTT_X)),
                                                    ttt_count(ttt_pattern_stones(larger, TTT_O)));
    if (!ttt_slice_list(index, slice, error))
        return false;

    unsigned g;
    size_t row =
        ttt_family_find(slice->families[TTT_ROWS], ttt_least_image(symmetries, larger, &g));
    ttt_pattern smaller = ttt_image(symmetries, g, position ^ larger);
    ttt_pattern least = ttt_least_image(symmetries, smaller, NULL);
    size_t segment = ttt_symmetry_between(symmetries, least, smaller);
    place->block = ttt_block_of_row(slice, row);
    size_t word =
        (row - place->block.first_row) * slice->row_words + segment * slice->segment_words;
    place->bit = word * 64 + ttt_family_find(slice->families[TTT_COLUMNS], least);
    return true;
}

ttt_pattern ttt_index_position(const struct ttt_index *index, const struct ttt_place *place)
{
    const struct ttt_slice *slice = place->block.slice;
    size_t row_bits = slice->row_words * 64, segment_bits = slice->segment_words * 64;
    size_t row = place->block.first_row + place->bit / row_bits, bit = place->bit % row_bits;
    ttt_pattern least = slice->families[TTT_COLUMNS]->patterns[bit % segment_bits];
    return slice->families[TTT_ROWS]->patterns[row] |
           ttt_image(&index->symmetries, (unsigned)(bit / segment_bits), least);
}
