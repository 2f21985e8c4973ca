/* As FIPS 180-4 and RFC 1321 define them. */
#include "base/digest.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_WORDS = 16, BLOCK_BYTES = 64 };

typedef void compressor(uint32_t *state, const uint32_t block[BLOCK_WORDS]);

static uint32_t rotate_right(uint32_t word, unsigned by)
{
    return word >> by | word << (32 - by);
}

/* Both hashes pad the text with a 1 bit, zeros and its length in bits, to whole blocks. */
static void compress_text(const char *text, bool big_endian, compressor *compress, uint32_t *state)
{
    size_t length = strlen(text), end = (length + 8) / BLOCK_BYTES * BLOCK_BYTES + BLOCK_BYTES;
    for (size_t start = 0; start < end; start += BLOCK_BYTES) {
        uint32_t block[BLOCK_WORDS] = {0};
        for (size_t i = start; i <= length && i < start + BLOCK_BYTES; i++) {
            uint32_t byte = i < length ? (unsigned char)text[i] : 0x80;
            block[(i - start) / 4] |= byte << 8 * (big_endian ? 3 - i % 4 : i % 4);
        }
        if (start + BLOCK_BYTES == end) {
            block[big_endian ? 15 : 14] = (uint32_t)(length << 3);
            block[big_endian ? 14 : 15] = (uint32_t)((uint64_t)length >> 29);
        }
        compress(state, block);
    }
}

/* The fractions of the cube roots of the first primes. */
static const uint32_t sha256_constants[64] = {
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2,
};

static void compress_sha256(uint32_t *state, const uint32_t block[BLOCK_WORDS])
{
    uint32_t schedule[64], v[8];
    memcpy(schedule, block, BLOCK_BYTES);
    memcpy(v, state, sizeof v);
    for (int i = BLOCK_WORDS; i < 64; i++) {
        uint32_t far = schedule[i - 15], near = schedule[i - 2];
        schedule[i] = schedule[i - 16] + (rotate_right(far, 7) ^ rotate_right(far, 18) ^ far >> 3) +
                      schedule[i - 7] +
                      (rotate_right(near, 17) ^ rotate_right(near, 19) ^ near >> 10);
    }
    for (int i = 0; i < 64; i++) {
        uint32_t a = v[0], e = v[4];
        uint32_t first = v[7] + (rotate_right(e, 6) ^ rotate_right(e, 11) ^ rotate_right(e, 25)) +
                         ((e & v[5]) ^ (~e & v[6])) + sha256_constants[i] + schedule[i];
        uint32_t second = (rotate_right(a, 2) ^ rotate_right(a, 13) ^ rotate_right(a, 22)) +
                          ((a & v[1]) ^ (a & v[2]) ^ (v[1] & v[2]));
        memmove(v + 1, v, 7 * sizeof *v);
        v[4] += first;
        v[0] = first + second;
    }
    for (int i = 0; i < 8; i++)
        state[i] += v[i];
}

struct bt_sha256 bt_sha256(const char *text)
{
    uint32_t state[8] = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                         0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};
    struct bt_sha256 digest;
    compress_text(text, true, compress_sha256, state);
    for (size_t i = 0; i < sizeof digest.bytes; i++)
        digest.bytes[i] = (uint8_t)(state[i / 4] >> 8 * (3 - i % 4));
    return digest;
}

static void compress_md5(uint32_t *state, const uint32_t block[BLOCK_WORDS])
{
    static const struct {
        uint8_t first_word, word_step, turns[4];
    } rounds[] = {
        {0, 1, {7, 12, 17, 22}},
        {1, 5, {5, 9, 14, 20}},
        {5, 3, {4, 11, 16, 23}},
        {0, 7, {6, 10, 15, 21}},
    };
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    for (unsigned i = 0; i < 64; i++) {
        const uint32_t mixes[] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        uint32_t sum =
            a + mixes[i / 16] + (uint32_t)ldexp(fabs(sin(i + 1.0)), 32) +
            block[(rounds[i / 16].first_word + rounds[i / 16].word_step * i) % BLOCK_WORDS];
        a = d;
        d = c;
        c = b;
        b += rotate_right(sum, 32u - rounds[i / 16].turns[i % 4]);
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

struct bt_md5 bt_md5(const char *text)
{
    uint32_t state[4] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    struct bt_md5 digest;
    compress_text(text, false, compress_md5, state);
    for (size_t i = 0; i < 16; i++)
        snprintf(digest.hex + 2 * i, 3, "%02x", state[i / 4] >> 8 * (i % 4) & 0xFF);
    return digest;
}
