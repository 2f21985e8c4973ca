/* The frame of a table file, as ttttable(5) describes it: a header, the blocks, a directory with an
 * entry for each, and a trailer. */
#ifndef BOARDTOOLS_TTT_TABLE_FORMAT_H
#define BOARDTOOLS_TTT_TABLE_FORMAT_H

#include "ttt/game/rules.h"

enum { TTT_HEADER_SIZE = 24, TTT_ENTRY_SIZE = 16, TTT_TRAILER_SIZE = 8 };

struct ttt_header {
    struct ttt_game game;
    uint32_t column_cells;
    uint32_t checksum; /* set by both functions */
};

struct ttt_entry {
    uint64_t offset;
    uint32_t size, checksum;
};

/* Whether a file that starts with these bytes is meant to be a table. */
bool ttt_table_sniff(const void *bytes, size_t size);

void ttt_header_encode(struct ttt_header *header, unsigned char bytes[TTT_HEADER_SIZE]);
/* `size` is how much of it there is. On failure, `*damaged` tells a table that has come to harm
 * from a file that is none of ours. */
bool ttt_header_decode(struct ttt_header *header, const unsigned char *bytes, size_t size,
                       bool *damaged, struct error *error);

void ttt_entry_encode(const struct ttt_entry *entry, unsigned char bytes[TTT_ENTRY_SIZE]);
struct ttt_entry ttt_entry_decode(const unsigned char bytes[TTT_ENTRY_SIZE]);

/* It covers the header and the block's number and offset too, so no block can pass for another. */
uint32_t ttt_block_checksum(const struct ttt_header *header, uint64_t number,
                            const struct ttt_entry *entry, const unsigned char *bytes);

#endif
