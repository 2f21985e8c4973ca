/* Any file is verified and played from without a fault. No fuzzer guesses a checksum, so each file
 * is tried a second time with its checksums made right. */
#include <zlib.h>

#include "check.h"
#include "ttt/play/player_internal.h"
#include "ttt/table/bytes.h"
#include "ttt/table/format.h"
#include "ttt/table/index/index.h"
#include "ttt/table/verify.h"

static void try_table(const unsigned char *bytes, size_t size)
{
    struct error error;
    struct ttt_table *table = ttt_table_from_memory("fuzz", bytes, size, &error);
    if (!table)
        return;
    ttt_table_verify(table, &(struct ttt_verification){.samples = 100}, &error);
    struct ttt_player *player = ttt_player_new(table, &(struct ttt_player_settings){0}, &error);
    struct ttt_board board = {.turn = TTT_X};
    unsigned cell;
    while (player && ttt_moves(ttt_player_game(player), board) &&
           ttt_player_choose(player, board, &cell, &error)) {
        CHECK(ttt_moves(ttt_player_game(player), board) >> cell & 1);
        board = ttt_play(board, cell);
    }
    ttt_player_free(player);
}

static void seal_block(unsigned char *bytes, size_t size, const struct ttt_header *header,
                       uint64_t number, unsigned char *encoded)
{
    struct ttt_entry entry = ttt_entry_decode(encoded);
    if (entry.offset > size || entry.size > size - entry.offset)
        return;
    unsigned char *block = bytes + entry.offset, plain[4096];
    uLongf plain_size = sizeof plain;
    if (entry.size >= 4 && uncompress(plain, &plain_size, block, entry.size) == Z_DATA_ERROR)
        ttt_put_32(block + entry.size - 4, __builtin_bswap32(adler32(1, plain, plain_size)));
    entry.checksum = ttt_block_checksum(header, number, &entry, block);
    ttt_entry_encode(&entry, encoded);
}

static void seal(unsigned char *bytes, size_t size)
{
    struct error error;
    struct ttt_header header;
    bool damaged;
    ttt_put_32(bytes + TTT_HEADER_SIZE - 4, crc32(0, bytes, TTT_HEADER_SIZE - 4));
    ttt_put_64(bytes + size - TTT_TRAILER_SIZE, size);
    if (!ttt_header_decode(&header, bytes, size, &damaged, &error))
        return;
    struct ttt_index *index = ttt_index_new(&header.game, &header.column_cells, &error);
    uint64_t blocks = index ? index->block_count : 0, end = size - TTT_TRAILER_SIZE;
    for (uint64_t i = 0; blocks * TTT_ENTRY_SIZE <= end && i < blocks; i++)
        seal_block(bytes, size, &header, i, bytes + end - (blocks - i) * TTT_ENTRY_SIZE);
    ttt_index_free(index);
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    try_table(data, size);
    unsigned char *sealed = size >= TTT_HEADER_SIZE + TTT_TRAILER_SIZE ? malloc(size) : NULL;
    if (sealed) {
        seal(memcpy(sealed, data, size), size);
        try_table(sealed, size);
    }
    free(sealed);
    return 0;
}
