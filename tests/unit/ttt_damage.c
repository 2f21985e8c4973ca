/* A table with any byte changed, or cut off anywhere, gives errors and never another value. Wrong
 * values under right checksums do not get past verification. */
#include <string.h>
#include <zlib.h>

#include "check.h"
#include "reference/mnk.h"
#include "ttt/table/format.h"
#include "ttt/table/generator/generator.h"
#include "ttt/table/verify.h"

enum { BOARDS = 100 };

static struct error error;
static struct ttt_board boards[BOARDS];
static enum ttt_value values[BOARDS];

static enum ttt_verdict try_table(const unsigned char *bytes, size_t size, bool check_values)
{
    struct ttt_table *table = ttt_table_from_memory("table", bytes, size, &error);
    if (!table)
        return TTT_UNSOUND;
    for (size_t i = 0; check_values && i < BOARDS; i++) {
        enum ttt_value value;
        CHECK(!ttt_table_value(table, boards[i], &value, &error) || value == values[i]);
    }
    struct ttt_verification verification = {.samples = check_values ? 0 : UINT64_MAX};
    enum ttt_verdict verdict = ttt_table_verify(table, &verification, &error);
    ttt_table_close(table);
    return verdict;
}

/* The last block holds the value of the empty board alone, a draw. This makes it a win. */
static void forge_last_block(unsigned char *bytes, size_t size)
{
    struct ttt_header header;
    bool damaged;
    unsigned char *last = bytes + size - TTT_TRAILER_SIZE - TTT_ENTRY_SIZE, won = 1;
    struct ttt_entry entry = ttt_entry_decode(last);
    uint64_t blocks = (size - TTT_TRAILER_SIZE - entry.offset - entry.size) / TTT_ENTRY_SIZE;
    uLongf packed_size = entry.size;
    CHECK(ttt_header_decode(&header, bytes, size, &damaged, &error));
    CHECK(compress(bytes + entry.offset, &packed_size, &won, 1) == Z_OK);
    entry.size = (uint32_t)packed_size;
    entry.checksum = ttt_block_checksum(&header, blocks - 1, &entry, bytes + entry.offset);
    ttt_entry_encode(&entry, last);
}

int main(void)
{
    struct mnk *mnk = mnk_new("3x3k3");
    struct random random = {1};
    for (size_t i = 0; i < BOARDS; i++) {
        boards[i] = mnk_random_board(mnk, i % 9, &random);
        values[i] = mnk_negamax(mnk, boards[i]).value;
    }
    struct output *output = output_to_memory(&error);
    CHECK(output && ttt_generate(mnk_game(mnk), &(struct ttt_generator_settings){.threads = 1},
                                 output, &error));
    size_t size;
    const char *contents = output_contents(output, &size);
    unsigned char *bytes = malloc(size);
    CHECK(bytes);
    memcpy(bytes, contents, size);

    CHECK(try_table(bytes, size, true) == TTT_SOUND && try_table(bytes, size, false) == TTT_SOUND);
    for (size_t i = 0; i < size; i++) {
        unsigned char flip = (unsigned char)(1 << random_below(&random, 8));
        CHECK_THAT(try_table(bytes, i, true) == TTT_UNSOUND, "cut at %zu", i);
        bytes[i] ^= flip;
        CHECK_THAT(try_table(bytes, size, true) == TTT_UNSOUND, "byte %zu", i);
        bytes[i] ^= flip;
    }
    forge_last_block(bytes, size);
    CHECK(try_table(bytes, size, false) == TTT_UNSOUND);
    puts(error.message);
    free(bytes);
    output_discard(output);
    mnk_free(mnk);
    return 0;
}
