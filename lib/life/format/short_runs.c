/* RLE's fast path: 'b' and 'o' with counts of one digit, which is nearly all of a dense pattern.
 * They come in no order that a branch could predict, so every character is taken alike, as some
 * cells of one state: a tag is one cell, and a count of n is n - 1 more of its tag's. */
#include "base/bytes.h"
#include "base/cpu.h"
#include "life/format/runs.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

struct characters {
    bytes16 lengths; /* 0 from the first one that is no part of a short run */
    bytes16 live;
    int count; /* before that one */
};

struct joined_cells { /* The cells of eight characters: 36 at most. */
    uint64_t bits;
    unsigned length;
};

typedef struct joined_cells joiner(struct characters characters, int half);

static ALWAYS_INLINE struct characters scan(const char *at)
{
    static const bytes16 places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    bytes16 text = bytes_load(at), next = bytes_load(at + 1);
    bytes16 tags = (text == 'b') | (text == 'o');
    bytes16 digits = (text >= '1') & (text <= '9') & ((next == 'b') | (next == 'o'));
    int count = __builtin_ctz(~bytes_mask(tags | digits));
    return (struct characters){
        .lengths = ((digits & ((text & 0x0F) - 1)) | (tags & 1)) & (places < (signed char)count),
        .live = (text == 'o') | (digits & (next == 'o')),
        .count = count,
    };
}

static ALWAYS_INLINE uint64_t half_of(bytes16 bytes, int half)
{
    typedef uint64_t halves __attribute__((vector_size(16)));
    return ((halves)bytes)[half];
}

/* From the last character to the first, each shifts its own cells in. */
static ALWAYS_INLINE struct joined_cells join_by_shifts(struct characters characters, int half)
{
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (int i = 8 * half + 7; i >= 8 * half; i--) {
        uint64_t live = characters.live[i] & 1;
        bits = ((bits + live) << characters.lengths[i]) - live;
    }
    return (struct joined_cells){bits,
                                 (unsigned)(half_of(characters.lengths, half) * EACH_BYTE >> 56)};
}

/* Cells are gathered in words that line up with the canvas's leaves. */
static ALWAYS_INLINE const char *draw(struct canvas *canvas, struct run_reader *runs,
                                      const char *at, joiner *join)
{
    enum { WORDS = 16, SPARE_WORDS = 2 };
    for (bool more = true; more && runs->x <= COORDINATE_LIMIT;) {
        uint64_t words[WORDS + SPARE_WORDS], word = 0;
        int64_t left = runs->x & -64;
        unsigned end = (unsigned)(runs->x - left);
        while (end < 64 * WORDS) {
            struct characters characters = scan(at);
#pragma GCC unroll 2
            for (int half = 0; half < 2; half++) {
                struct joined_cells cells = join(characters, half);
                uint64_t filled = (end % 64 + cells.length) / 64;
                words[end / 64] = word |= cells.bits << end % 64;
                word = (word & (filled - 1)) | cells.bits >> 1 >> (63 - end % 64);
                end += cells.length;
            }
            if (characters.count < (int)sizeof(bytes16)) {
                at += characters.count;
                more = false;
                break;
            }
            at += sizeof(bytes16);
        }
        words[end / 64] = word;
        for (unsigned x = 0; x < end; x += 64)
            life_canvas_set_bits(canvas, left + x, runs->y, words[x / 64]);
        runs->x = left + end;
    }
    return at;
}

#ifdef __x86_64__
/* Each character's byte is all its state, so its cells are as many of those bits as its length. */
CPU_AVX2_TARGET static ALWAYS_INLINE struct joined_cells join_by_pext(struct characters characters,
                                                                      int half)
{
    static const bytes16 low_bits = {0, 1, 3, 7, 15, 31, 63, 127, -1};
    bytes16 masks = (bytes16)_mm_shuffle_epi8((__m128i)low_bits, (__m128i)characters.lengths);
    uint64_t mask = half_of(masks, half);
    return (struct joined_cells){_pext_u64(half_of(characters.live, half), mask),
                                 (unsigned)__builtin_popcountll(mask)};
}

CPU_AVX2_TARGET static const char *draw_by_pext(struct canvas *canvas, struct run_reader *runs,
                                                const char *at)
{
    return draw(canvas, runs, at, join_by_pext);
}
#endif

const char *life_draw_short_runs(struct life_parser *parser, struct run_reader *runs,
                                 const char *at)
{
#ifdef __x86_64__
    if (parser->fast_pext)
        return draw_by_pext(parser->canvas, runs, at);
#endif
    return draw(parser->canvas, runs, at, join_by_shifts);
}
