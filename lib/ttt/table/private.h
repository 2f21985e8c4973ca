/* The inside of an open table, which its look-ups and its verification share. */
#ifndef BOARDTOOLS_TTT_TABLE_PRIVATE_H
#define BOARDTOOLS_TTT_TABLE_PRIVATE_H

#include "ttt/table/codec.h"
#include "ttt/table/file.h"
#include "ttt/table/index/index.h"

enum { TTT_CACHE_SLOTS = 2048 };

struct ttt_table {
    char *name;
    struct ttt_file file;
    struct ttt_index *index;
    struct ttt_codec *codec;
    unsigned char *packed;
    struct ttt_cached_block { /* Block n can only be in slot n % TTT_CACHE_SLOTS. */
        uint64_t number;
        ttt_pair *values; /* NULL if the slot is empty */
    } cache[TTT_CACHE_SLOTS];
};

/* Fills `values` as ttt_decode does, past the cache. */
bool ttt_table_read(struct ttt_table *table, const struct ttt_block *block, ttt_pair *values,
                    struct error *error);

#endif
