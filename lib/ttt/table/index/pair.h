/* Bit slicing: a pair is two bits for each of 64 positions, one in each of two words. It is a
 * vector of a size that every 64-bit processor has. */
#ifndef BOARDTOOLS_TTT_TABLE_INDEX_PAIR_H
#define BOARDTOOLS_TTT_TABLE_INDEX_PAIR_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t ttt_pair __attribute__((vector_size(16)));

/* Sets each of the `words` of `out` to the OR of all sources. `out` may be one of them. */
static inline void ttt_unite(ttt_pair *out, const ttt_pair *const *sources, unsigned count,
                             size_t words)
{
    size_t w = 0;
    for (; w + 4 <= words; w += 4) {
        ttt_pair a = {0}, b = {0}, c = {0}, d = {0};
        for (unsigned i = 0; i < count; i++) {
            const ttt_pair *source = sources[i] + w;
            a |= source[0], b |= source[1], c |= source[2], d |= source[3];
        }
        out[w] = a, out[w + 1] = b, out[w + 2] = c, out[w + 3] = d;
    }
    for (; w < words; w++) {
        ttt_pair a = {0};
        for (unsigned i = 0; i < count; i++)
            a |= sources[i][w];
        out[w] = a;
    }
}

#endif
