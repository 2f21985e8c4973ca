/* The values of a block as compressed bytes, and back. */
#ifndef BOARDTOOLS_TTT_TABLE_CODEC_H
#define BOARDTOOLS_TTT_TABLE_CODEC_H

#include "ttt/game/value.h"
#include "ttt/table/index/pair.h"

/* The two words of a pair of values, for the side to move. These two are chosen so that the solver
 * finds both by an OR over the children. */
enum { TTT_IS_LOST, TTT_IS_NOT_WON };

static inline enum ttt_value ttt_value_at(const ttt_pair *values, size_t bit)
{
    ttt_pair pair = values[bit / 64] >> bit % 64 & 1;
    return pair[TTT_IS_LOST] ? TTT_LOSS : pair[TTT_IS_NOT_WON] ? TTT_DRAW : TTT_WIN;
}

struct ttt_codec; /* One thread at a time. */

/* For blocks of up to `words`. NULL on failure. */
struct ttt_codec *ttt_codec_new(size_t words, struct error *error);
void ttt_codec_free(struct ttt_codec *codec); /* Accepts NULL. */
/* The most bytes that such a block can become. */
size_t ttt_codec_bound(size_t words);

/* Takes the values whose masks say that they are stored. The result is valid until the next call;
 * NULL if memory ran out. */
const unsigned char *ttt_encode(struct ttt_codec *codec, const ttt_pair *values,
                                const ttt_pair *masks, size_t words, size_t *size);

enum ttt_decoding { TTT_DECODED, TTT_UNDECODABLE, TTT_NO_MEMORY };

/* Replaces the masks in `pairs` by values. What is not stored becomes both lost and won. */
enum ttt_decoding ttt_decode(struct ttt_codec *codec, const unsigned char *bytes, size_t size,
                             ttt_pair *pairs, size_t words);

#endif
