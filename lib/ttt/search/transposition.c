#include "ttt/search/transposition.h"

#include "base/memory.h"
#include "base/number_internal.h"

enum {
    LEAST_BITS = TTT_HASH_SHIFT, /* A bucket's number must supply what its entries leave out. */
    MOST_BITS = 40,
};

static uint64_t bytes_for(bool wide, unsigned bits)
{
    return (uint64_t)TTT_BUCKET_ENTRIES * sizeof(uint64_t) << wide << bits;
}

bool ttt_transpositions_init(struct ttt_transpositions *table, bool wide, uint64_t memory,
                             struct error *error)
{
    *table = (struct ttt_transpositions){NULL, wide, LEAST_BITS, LEAST_BITS, 64 - LEAST_BITS};
    if (memory < bytes_for(wide, LEAST_BITS))
        return FAIL(error, "a search of this game needs at least %s of memory",
                    bt_byte_size((double)bytes_for(wide, LEAST_BITS)).text);
    while (table->most_bits < MOST_BITS && bytes_for(wide, table->most_bits + 1) <= memory)
        table->most_bits++;
    table->words = bt_pages_allocate(bytes_for(wide, table->most_bits), error);
    return table->words;
}

void ttt_transpositions_clear(struct ttt_transpositions *table)
{
    bt_pages_free(table->words, bytes_for(table->wide, table->most_bits));
    table->words = NULL;
}

/* Bucket n splits into 2n and 2n + 1, by the next bit of each hash. Going downward, no bucket is
 * written before it has been read. */
void ttt_transpositions_grow(struct ttt_transpositions *table)
{
    uint64_t *words = (uint64_t *)table->words;
    size_t size = (size_t)TTT_BUCKET_ENTRIES << table->wide;
    unsigned next_bit = table->shift - 1 + TTT_HASH_SHIFT;
    for (size_t n = (size_t)1 << table->bits; n-- > 0;) {
        for (size_t i = size; i-- > 0;) {
            uint64_t word = words[n * size + i];
            uint64_t upper = -(words[n * size + i % TTT_BUCKET_ENTRIES] >> next_bit & 1);
            words[(2 * n + 1) * size + i] = word & upper;
            words[2 * n * size + i] = word & ~upper;
        }
    }
    table->bits++;
    table->shift--;
}

void ttt_transpositions_age(struct ttt_transpositions *table)
{
    uint64_t *bucket = (uint64_t *)table->words;
    size_t size = (size_t)TTT_BUCKET_ENTRIES << table->wide;
    for (size_t n = (size_t)1 << table->bits; n-- > 0; bucket += size) {
        for (size_t i = 0; i < TTT_BUCKET_ENTRIES; i++) {
            uint64_t work = bucket[i] >> TTT_WORK_SHIFT & 15;
            uint64_t change = (work ^ work * 3 / 4) << TTT_WORK_SHIFT;
            bucket[i] ^= change;
            if (table->wide)
                bucket[i + TTT_BUCKET_ENTRIES] ^= change;
        }
    }
}
