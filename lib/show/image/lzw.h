/* LZW compression as GIF has it: codes of up to 12 bits, packed from the lowest bit up. */
#ifndef BOARDTOOLS_SHOW_IMAGE_LZW_H
#define BOARDTOOLS_SHOW_IMAGE_LZW_H

#include <stddef.h>
#include <stdint.h>

#include "base/fail.h"

enum { LZW_CODE_LIMIT = 4096 };

/* The dictionary is a trie, in which a code and a symbol lead to the code of the longer string.
 * Most pictures are a few pixels on one common symbol, so the strings of that symbol
 * alone are also listed by length, and the walk down the trie starts from the longest that fits.
 * The codes are the same as without that short cut, but a run costs next to nothing. */
struct show_lzw {   /* A zeroed one is ready for use. */
    uint8_t *bytes; /* the result */
    size_t size, capacity;

    int min_code_size;
    uint8_t common_symbol;
    uint16_t *children;             /* at code << min_code_size | symbol; 0 for none */
    uint32_t slots[LZW_CODE_LIMIT]; /* where each code stands there */
    uint16_t runs[LZW_CODE_LIMIT];
    size_t longest_run;
    unsigned next_code;
    int code_bits, pending_bits;
    uint32_t pending;
};

/* There must be at least one symbol, and `min_code_size` must be the same in every call. */
bool show_lzw_encode(struct show_lzw *lzw, const uint8_t *symbols, size_t count, int min_code_size,
                     uint8_t common_symbol, struct error *error);
void show_lzw_clear(struct show_lzw *lzw); /* Frees its memory. */

#endif
