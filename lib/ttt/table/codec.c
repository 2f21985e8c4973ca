/* A block is two strings of bits: which stored positions are won, and which of the others are lost.
 * These are mostly long runs, so deflate looks for runs alone: that is twice as fast as its search
 * for matches, and gives a smaller table. */
#include "ttt/table/codec.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "base/cpu.h"
#include "base/memory.h"
#include "ttt/table/bytes.h"
#include "ttt/table/index/masks.h"

enum {
    SLACK = 32,       /* bytes after the bits, since those are handled in whole words */
    MEMORY_LEVEL = 8, /* zlib's default */
};

struct ttt_codec {
    z_stream deflater, inflater;
    bool deflating, inflating, has_pext;
    size_t words;
    unsigned char *plain, *packed;
};

static inline uint64_t low_bits(unsigned count)
{
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

/* The portable twins of PEXT and PDEP. */
static inline uint64_t extract_plainly(uint64_t bits, uint64_t mask)
{
    uint64_t result = 0;
    if (!(mask & ~bits))
        return low_bits((unsigned)__builtin_popcountll(mask));
    for (uint64_t place = 1; mask & bits; mask &= mask - 1, place <<= 1)
        result |= bits & mask & -mask ? place : 0;
    return result;
}

static inline uint64_t deposit_plainly(uint64_t bits, uint64_t mask)
{
    uint64_t result = 0;
    for (; mask && bits; mask &= mask - 1, bits >>= 1)
        result |= mask & -mask & -(bits & 1);
    return result;
}

#ifdef __x86_64__
CPU_AVX2_TARGET static inline uint64_t extract_quickly(uint64_t bits, uint64_t mask)
{
    return _pext_u64(bits, mask);
}

CPU_AVX2_TARGET static inline uint64_t deposit_quickly(uint64_t bits, uint64_t mask)
{
    return _pdep_u64(bits, mask);
}
#else
#define extract_quickly extract_plainly
#define deposit_quickly deposit_plainly
#endif

typedef uint64_t bit_mover(uint64_t bits, uint64_t mask);

struct bit_writer {
    unsigned char *at;
    uint64_t word;
    unsigned used;
};

/* Without a branch, which could not be predicted. */
static ALWAYS_INLINE void put_bits(struct bit_writer *writer, uint64_t bits, uint64_t mask,
                                   bit_mover *extract)
{
    uint64_t taken = extract(bits, mask), word = writer->word | taken << writer->used;
    unsigned total = writer->used + (unsigned)__builtin_popcountll(mask);
    ttt_put_64(writer->at, word);
    writer->at += total / 64 * 8;
    writer->word = (word & ((uint64_t)(total / 64) - 1)) | taken >> 1 >> (63 - writer->used);
    writer->used = total % 64;
}

static unsigned char *end_of_bits(struct bit_writer writer)
{
    ttt_put_64(writer.at, writer.word);
    return writer.at + (writer.used + 7) / 8;
}

/* `ends` gets the end of each of the two strings. */
static ALWAYS_INLINE void pack_with(unsigned char *plain, const ttt_pair *values,
                                    const ttt_pair *masks, size_t words, unsigned char *ends[2],
                                    bit_mover *extract)
{
    struct bit_writer wins = {.at = plain};
    for (size_t w = 0; w < words; w++)
        put_bits(&wins, ~values[w][TTT_IS_NOT_WON], masks[w][TTT_IS_STORED], extract);
    struct bit_writer losses = {.at = ends[0] = end_of_bits(wins)};
    for (size_t w = 0; w < words; w++)
        put_bits(&losses, values[w][TTT_IS_LOST],
                 masks[w][TTT_IS_STORED] & values[w][TTT_IS_NOT_WON], extract);
    ends[1] = end_of_bits(losses);
}

CPU_AVX2_TARGET static void pack_quickly(unsigned char *plain, const ttt_pair *values,
                                         const ttt_pair *masks, size_t words,
                                         unsigned char *ends[2])
{
    pack_with(plain, values, masks, words, ends, extract_quickly);
}

static ALWAYS_INLINE uint64_t take_bits(const unsigned char *plain, size_t *bit, uint64_t mask,
                                        bit_mover *deposit)
{
    const unsigned char *at = plain + *bit / 64 * 8;
    uint64_t bits = ttt_get_64(at) >> *bit % 64 | ttt_get_64(at + 8) << 1 << (63 - *bit % 64);
    *bit += (size_t)__builtin_popcountll(mask);
    return deposit(bits, mask);
}

/* Returns the number of bytes that the masks call for. */
static ALWAYS_INLINE size_t unpack_with(const unsigned char *plain, ttt_pair *pairs, size_t words,
                                        bit_mover *deposit)
{
    size_t bit = 0;
    for (size_t w = 0; w < words; w++) {
        uint64_t stored = pairs[w][TTT_IS_STORED];
        pairs[w] = (ttt_pair){~stored, stored & ~take_bits(plain, &bit, stored, deposit)};
    }
    bit = (bit + 7) / 8 * 8;
    for (size_t w = 0; w < words; w++)
        pairs[w][TTT_IS_LOST] |= take_bits(plain, &bit, pairs[w][TTT_IS_NOT_WON], deposit);
    return (bit + 7) / 8;
}

CPU_AVX2_TARGET static size_t unpack_quickly(const unsigned char *plain, ttt_pair *pairs,
                                             size_t words)
{
    return unpack_with(plain, pairs, words, deposit_quickly);
}

size_t ttt_codec_bound(size_t words)
{
    return words * sizeof(ttt_pair) * 9 / 8 + 256;
}

struct ttt_codec *ttt_codec_new(size_t words, struct error *error)
{
    size_t plain_size = words * sizeof(ttt_pair) + SLACK;
    struct ttt_codec *codec =
        bt_allocate(1, sizeof *codec + plain_size + ttt_codec_bound(words), error);
    if (!codec)
        return NULL;
    codec->has_pext = bt_cpu_has_fast_pext();
    codec->words = words;
    codec->plain = (unsigned char *)(codec + 1);
    codec->packed = codec->plain + plain_size;
    return codec;
}

void ttt_codec_free(struct ttt_codec *codec)
{
    if (codec && codec->deflating)
        deflateEnd(&codec->deflater);
    if (codec && codec->inflating)
        inflateEnd(&codec->inflater);
    free(codec);
}

const unsigned char *ttt_encode(struct ttt_codec *codec, const ttt_pair *values,
                                const ttt_pair *masks, size_t words, size_t *size)
{
    z_stream *stream = &codec->deflater;
    if (!codec->deflating &&
        deflateInit2(stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, MEMORY_LEVEL, Z_RLE) != Z_OK)
        return NULL;
    codec->deflating = true;
    unsigned char *ends[2];
    if (codec->has_pext)
        pack_quickly(codec->plain, values, masks, words, ends);
    else
        pack_with(codec->plain, values, masks, words, ends, extract_plainly);

    deflateReset(stream);
    stream->next_out = codec->packed;
    stream->avail_out = (uInt)ttt_codec_bound(codec->words);
    stream->next_in = codec->plain;
    stream->avail_in = (uInt)(ends[0] - codec->plain);
    deflate(stream, Z_BLOCK); /* so that each string gets a Huffman code of its own */
    stream->avail_in += (uInt)(ends[1] - ends[0]);
    bool finished = deflate(stream, Z_FINISH) == Z_STREAM_END;
    *size = stream->total_out;
    return finished ? codec->packed : NULL;
}

enum ttt_decoding ttt_decode(struct ttt_codec *codec, const unsigned char *bytes, size_t size,
                             ttt_pair *pairs, size_t words)
{
    z_stream *stream = &codec->inflater;
    if (!codec->inflating && inflateInit(stream) != Z_OK)
        return TTT_NO_MEMORY;
    codec->inflating = true;
    inflateReset(stream);
    stream->next_in = bytes;
    stream->avail_in = (uInt)size;
    stream->next_out = codec->plain;
    stream->avail_out = (uInt)(words * sizeof *pairs);
    int status = inflate(stream, Z_FINISH);
    if (status != Z_STREAM_END || stream->avail_in)
        return status == Z_MEM_ERROR ? TTT_NO_MEMORY : TTT_UNDECODABLE;
    size_t expected = codec->has_pext ? unpack_quickly(codec->plain, pairs, words)
                                      : unpack_with(codec->plain, pairs, words, deposit_plainly);
    return stream->total_out == expected ? TTT_DECODED : TTT_UNDECODABLE;
}
