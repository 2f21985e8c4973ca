/* The transposition table gives back what was put in it, or nothing: never another key's bounds. */
#include "base/random.h"
#include "check.h"
#include "ttt/search/transposition.h"

enum { KEYS = 20000 };

static struct ttt_key key_of(uint64_t number)
{
    return (struct ttt_key){hash_mix(number + 1), number};
}

static struct ttt_bounds bounds_of(uint64_t number)
{
    int lower = (int)(number % 60) - 31;
    return (struct ttt_bounds){lower, lower + (int)(number % 3)};
}

static bool is_unknown(const struct ttt_transpositions *table, struct ttt_key key)
{
    struct ttt_bounds bounds = ttt_transpositions_get(table, key);
    return bounds.lower == -32 && bounds.upper == 31;
}

/* Returns how many keys are still there. A key that differs in any one bit must not be. */
static unsigned count_kept(const struct ttt_transpositions *table)
{
    unsigned kept = 0;
    for (uint64_t number = 0; number < KEYS; number++) {
        struct ttt_key key = key_of(number);
        struct ttt_bounds found = ttt_transpositions_get(table, key), due = bounds_of(number);
        CHECK(is_unknown(table, key) || (found.lower == due.lower && found.upper == due.upper));
        kept += !is_unknown(table, key);
        CHECK(is_unknown(table, (struct ttt_key){key.hash ^ ttt_bit(number % 64), key.rest}));
        CHECK(!table->wide ||
              is_unknown(table, (struct ttt_key){key.hash, key.rest ^ ttt_bit(number % 64)}));
    }
    return kept;
}

int main(void)
{
    for (int wide = 0; wide < 2; wide++) {
        struct error error;
        struct ttt_transpositions table;
        CHECK(ttt_transpositions_init(&table, wide, 16 << 20, &error));
        CHECK(table.most_bits == (wide ? 18 : 19));
        for (uint64_t number = 0; number < KEYS; number++)
            ttt_transpositions_put(&table, key_of(number), bounds_of(number), number);
        unsigned kept = count_kept(&table);
        CHECK(kept > KEYS * 99 / 100);
        while (table.bits < table.most_bits) {
            ttt_transpositions_grow(&table);
            ttt_transpositions_age(&table);
            CHECK(count_kept(&table) == kept);
        }
        ttt_transpositions_clear(&table);
    }
    return 0;
}
