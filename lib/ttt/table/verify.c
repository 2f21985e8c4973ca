#include "ttt/table/verify.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "ttt/game/hex_text.h"
#include "ttt/table/private.h"

struct table_verifier {
    struct ttt_table *table;
    struct ttt_verification *verification;
    struct random random;
    ttt_pair *values;
    uint64_t words_done;
};

static bool check_value(struct ttt_table *table, struct ttt_board board, enum ttt_value stored,
                        struct error *error)
{
    uint32_t moves = ttt_moves(ttt_table_game(table), board);
    enum ttt_value best = moves ? TTT_LOSS : TTT_DRAW, child;
    for (; moves && best != TTT_WIN; moves &= moves - 1) {
        if (!ttt_table_value(table, ttt_play(board, ttt_first(moves)), &child, error))
            return false;
        best = MAX(best, ttt_opposite(child));
    }
    return best == stored ||
           FAIL_DAMAGED(&table->file, error, "it calls %s a %s, but the best move from there a %s",
                        ttt_hex_text(board).text, ttt_value_name(stored), ttt_value_name(best));
}

static uint64_t stored_bits(ttt_pair values)
{
    return ~values[TTT_IS_LOST] | values[TTT_IS_NOT_WON];
}

/* Shares out the samples by the blocks' sizes. */
static uint64_t take_quota(struct table_verifier *verifier, size_t words)
{
    uint128 samples = verifier->verification->samples;
    uint64_t total = verifier->table->index->words, before = verifier->words_done;
    verifier->words_done += words;
    return (uint64_t)(samples * verifier->words_done / total - samples * before / total);
}

/* Checks every nth stored value, from a random start. */
static bool check_block(struct table_verifier *verifier, const struct ttt_block *block,
                        struct error *error)
{
    struct ttt_table *table = verifier->table;
    size_t words = ttt_block_words(block);
    if (!ttt_table_read(table, block, verifier->values, error))
        return false;
    uint64_t stored = 0, quota = take_quota(verifier, words);
    for (size_t w = 0; w < words; w++)
        stored += (uint64_t)__builtin_popcountll(stored_bits(verifier->values[w]));
    verifier->verification->blocks++;
    verifier->verification->values += stored;
    if (!quota)
        return true;

    uint64_t stride = stored > quota ? (stored + quota - 1) / quota : 1;
    uint64_t skip = random_below(&verifier->random, stride);
    for (size_t w = 0; w < words; w++) {
        for (uint64_t bits = stored_bits(verifier->values[w]); bits; bits &= bits - 1) {
            if (skip-- > 0)
                continue;
            skip = stride - 1;
            struct ttt_place place = {*block, w * 64 + (size_t)__builtin_ctzll(bits)};
            struct ttt_board board = ttt_pattern_board(ttt_index_position(table->index, &place));
            if (!check_value(table, board, ttt_value_at(verifier->values, place.bit), error))
                return false;
            verifier->verification->values_checked++;
        }
    }
    return true;
}

static bool check_slice(struct table_verifier *verifier, const struct ttt_slice *slice,
                        struct error *error)
{
    const struct monitor *monitor = verifier->verification->monitor;
    for (size_t row = 0; row < ttt_slice_rows(slice); row += slice->block_rows) {
        struct ttt_block block = ttt_block_of_row(slice, row);
        if (monitor_stopped(monitor))
            return FAIL(error, "interrupted");
        if (!check_block(verifier, &block, error))
            return false;
        bt_monitor_report(monitor,
                          (double)verifier->words_done / (double)verifier->table->index->words,
                          "verifying boards of %u stones", slice->tier);
    }
    return true;
}

enum ttt_verdict ttt_table_verify(struct ttt_table *table, struct ttt_verification *verification,
                                  struct error *error)
{
    const struct ttt_index *index = table->index;
    struct table_verifier verifier = {table, verification, .random = {verification->seed}};
    verification->blocks = verification->values = verification->values_checked = 0;
    table->file.damaged = false;
    verifier.values = bt_allocate(index->most_block_words, sizeof *verifier.values, error);
    bool sound = verifier.values;
    for (size_t i = 0; sound && i < index->slice_count; i++)
        sound = check_slice(&verifier, &index->slices[i], error);
    free(verifier.values);
    if (sound)
        return TTT_SOUND;
    bt_error_locate(error, table->name, 0, 0);
    return table->file.damaged ? TTT_UNSOUND : TTT_UNCHECKED;
}
