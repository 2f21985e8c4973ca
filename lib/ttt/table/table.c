#include "ttt/table/table_internal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "ttt/table/index/masks.h"
#include "ttt/table/private.h"

static bool prepare(struct ttt_table *table, const char *name, struct error *error)
{
    const struct ttt_header *header = &table->file.header;
    if (!(table->name = strdup(name)))
        return FAIL_MEMORY(error);
    if (!(table->index = ttt_index_new(&header->game, &header->column_cells, error)) ||
        !ttt_file_holds(&table->file, table->index->block_count, error))
        return false;
    size_t words = table->index->most_block_words;
    return (table->codec = ttt_codec_new(words, error)) &&
           (table->packed = bt_allocate(ttt_codec_bound(words), 1, error));
}

static struct ttt_table *give_up(struct ttt_table *table, const char *name, struct error *error)
{
    bt_error_locate(error, name, 0, 0);
    ttt_table_close(table);
    return NULL;
}

struct ttt_table *ttt_table_open(const char *path, bool *damaged, struct error *error)
{
    const char *name = strcmp(path, "-") == 0 ? "<stdin>" : path;
    struct ttt_table *table = bt_allocate(1, sizeof *table, error);
    bool ok = table && ttt_file_open(&table->file, path, error) && prepare(table, name, error);
    if (damaged)
        *damaged = table && table->file.damaged;
    return ok ? table : give_up(table, name, error);
}

struct ttt_table *ttt_table_from_memory(const char *name, const void *bytes, size_t size,
                                        struct error *error)
{
    struct ttt_table *table = bt_allocate(1, sizeof *table, error);
    bool ok =
        table && ttt_file_borrow(&table->file, bytes, size, error) && prepare(table, name, error);
    return ok ? table : give_up(table, name, error);
}

void ttt_table_close(struct ttt_table *table)
{
    if (!table)
        return;
    for (size_t i = 0; i < TTT_CACHE_SLOTS; i++)
        free(table->cache[i].values);
    free(table->packed);
    ttt_codec_free(table->codec);
    ttt_index_free(table->index);
    ttt_file_close(&table->file);
    free(table->name);
    free(table);
}

const struct ttt_game *ttt_table_game(const struct ttt_table *table)
{
    return &table->index->game;
}

static bool decode_block(struct ttt_table *table, const struct ttt_block *block, size_t size,
                         ttt_pair *values, struct error *error)
{
    const struct ttt_slice *slice = block->slice;
    if (!ttt_slice_list(table->index, slice, error) ||
        !ttt_masks_prepare(table->index, slice->families[TTT_COLUMNS], error))
        return false;
    for (size_t i = 0; i < block->rows; i++)
        ttt_masks_find(table->index, slice, block->first_row + i, values + i * slice->row_words);
    enum ttt_decoding decoding =
        ttt_decode(table->codec, table->packed, size, values, ttt_block_words(block));
    if (decoding == TTT_NO_MEMORY)
        return FAIL_MEMORY(error);
    return decoding == TTT_DECODED ||
           FAIL_DAMAGED(&table->file, error, "block %" PRIu64 " does not unpack", block->number);
}

bool ttt_table_read(struct ttt_table *table, const struct ttt_block *block, ttt_pair *values,
                    struct error *error)
{
    const struct ttt_index *index = table->index;
    size_t size = ttt_codec_bound(index->most_block_words);
    table->file.damaged = false;
    if (ttt_file_read_block(&table->file, block->number, index->block_count, table->packed, &size,
                            error) &&
        decode_block(table, block, size, values, error))
        return true;
    bt_error_locate(error, table->name, 0, 0);
    return false;
}

static const ttt_pair *cached_block(struct ttt_table *table, const struct ttt_block *block,
                                    struct error *error)
{
    struct ttt_cached_block *slot = &table->cache[block->number % TTT_CACHE_SLOTS];
    if (slot->values && slot->number == block->number)
        return slot->values;
    free(slot->values);
    slot->number = block->number;
    slot->values = bt_allocate(ttt_block_words(block), sizeof *slot->values, error);
    if (slot->values && !ttt_table_read(table, block, slot->values, error)) {
        free(slot->values);
        slot->values = NULL;
    }
    return slot->values;
}

static bool stored_value(struct ttt_table *table, struct ttt_board board, enum ttt_value *value,
                         struct error *error)
{
    struct ttt_place place;
    if (!ttt_index_locate(table->index, ttt_pattern_of(board), &place, error))
        return false;
    const ttt_pair *values = cached_block(table, &place.block, error);
    if (values)
        *value = ttt_value_at(values, place.bit);
    return values;
}

/* What the table leaves out follows from the rules, with never a choice of move to make. */
bool ttt_table_value(struct ttt_table *table, struct ttt_board board, enum ttt_value *value,
                     struct error *error)
{
    const struct ttt_game *game = &table->index->game;
    enum ttt_result result = ttt_result(game, board);
    if (result != TTT_UNFINISHED) {
        *value = ttt_final_value(result, board.turn);
        return true;
    }
    if (ttt_winning_moves(game, board, board.turn)) {
        *value = TTT_WIN;
        return true;
    }
    uint32_t threats = ttt_winning_moves(game, board, ttt_other(board.turn));
    if (!threats)
        return stored_value(table, board, value, error);
    if (!ttt_table_value(table, ttt_play(board, ttt_first(threats)), value, error))
        return false;
    *value = ttt_opposite(*value);
    return true;
}
