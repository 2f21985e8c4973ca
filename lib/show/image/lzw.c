#include "show/image/lzw.h"

#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"

enum { DICTIONARY_BYTES = 2 * LZW_CODE_LIMIT }; /* more than one dictionary's codes take */

static unsigned clear_code(const struct show_lzw *lzw)
{
    return 1U << lzw->min_code_size;
}

static void put_code(struct show_lzw *lzw, unsigned code)
{
    lzw->pending |= code << lzw->pending_bits;
    for (lzw->pending_bits += lzw->code_bits; lzw->pending_bits >= 8; lzw->pending_bits -= 8) {
        lzw->bytes[lzw->size++] = (uint8_t)lzw->pending;
        lzw->pending >>= 8;
    }
}

static bool start_dictionary(struct show_lzw *lzw, struct error *error)
{
    if (!RESERVE(lzw->bytes, lzw->capacity, lzw->size + DICTIONARY_BYTES, error))
        return false;
    put_code(lzw, clear_code(lzw));
    for (unsigned code = clear_code(lzw) + 2; code < lzw->next_code; code++)
        lzw->children[lzw->slots[code]] = 0;
    lzw->next_code = clear_code(lzw) + 2;
    lzw->code_bits = lzw->min_code_size + 1;
    lzw->runs[1] = lzw->common_symbol;
    lzw->longest_run = 1;
    return true;
}

static size_t run_length(const uint8_t *symbols, size_t limit, uint8_t symbol)
{
    uint64_t eight = symbol * EACH_BYTE;
    size_t length = 0;
    while (length + sizeof eight <= limit && memcmp(symbols + length, &eight, sizeof eight) == 0)
        length += sizeof eight;
    while (length < limit && symbols[length] == symbol)
        length++;
    return length;
}

/* The code of the longest known string at `*at`, which moves past it. */
static unsigned match(const struct show_lzw *lzw, const uint8_t **at, const uint8_t *end)
{
    size_t run = run_length(*at, MIN((size_t)(end - *at), lzw->longest_run), lzw->common_symbol);
    unsigned code = run ? lzw->runs[run] : **at;
    const uint8_t *next = *at + MAX(run, 1);
    for (; next < end && lzw->children[code << lzw->min_code_size | *next]; next++)
        code = lzw->children[code << lzw->min_code_size | *next];
    *at = next;
    return code;
}

static void add_dictionary_entry(struct show_lzw *lzw, unsigned code, uint8_t symbol)
{
    if (symbol == lzw->common_symbol && code == lzw->runs[lzw->longest_run])
        lzw->runs[++lzw->longest_run] = (uint16_t)lzw->next_code;
    lzw->slots[lzw->next_code] = code << lzw->min_code_size | symbol;
    lzw->children[lzw->slots[lzw->next_code]] = (uint16_t)lzw->next_code;
    lzw->next_code++;
}

bool show_lzw_encode(struct show_lzw *lzw, const uint8_t *symbols, size_t count, int min_code_size,
                     uint8_t common_symbol, struct error *error)
{
    size_t slot_count = (size_t)LZW_CODE_LIMIT << min_code_size;
    if (!lzw->children && !(lzw->children = bt_allocate(slot_count, sizeof *lzw->children, error)))
        return false;
    lzw->min_code_size = min_code_size;
    lzw->common_symbol = common_symbol;
    lzw->code_bits = min_code_size + 1;
    lzw->size = lzw->pending = lzw->pending_bits = 0;
    if (!start_dictionary(lzw, error))
        return false;
    for (const uint8_t *at = symbols, *end = symbols + count; at < end;) {
        unsigned code = match(lzw, &at, end);
        put_code(lzw, code);
        if (lzw->next_code == LZW_CODE_LIMIT) {
            if (!start_dictionary(lzw, error))
                return false;
            continue;
        }
        lzw->code_bits += lzw->next_code == 1U << lzw->code_bits;
        if (at < end)
            add_dictionary_entry(lzw, code, *at);
    }
    put_code(lzw, clear_code(lzw) + 1);
    if (lzw->pending_bits)
        lzw->bytes[lzw->size++] = (uint8_t)lzw->pending;
    return true;
}

void show_lzw_clear(struct show_lzw *lzw)
{
    free(lzw->bytes);
    free(lzw->children);
}
