#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/source.h"
#include "base/text.h"

struct utf16 {
    struct source source, *from;
    bool big_endian;
    size_t next, end;
    unsigned char units[SOURCE_CHUNK];
};

static uint32_t unit_at(const struct utf16 *utf16, size_t offset)
{
    const unsigned char *pair = utf16->units + utf16->next + offset;
    return (uint32_t)(pair[!utf16->big_endian] << 8 | pair[utf16->big_endian]);
}

/* Takes the next character, if all of it has arrived. A lone surrogate becomes U+FFFD. */
static bool take_character(struct utf16 *utf16, uint32_t *character)
{
    size_t left = utf16->end - utf16->next;
    if (left < 2)
        return false;
    uint32_t unit = unit_at(utf16, 0);
    bool opens_pair = (unit & 0xFC00) == 0xD800;
    if (opens_pair && left < 4)
        return false;
    if (opens_pair && (unit_at(utf16, 2) & 0xFC00) == 0xDC00) {
        *character = 0x10000 + ((unit & 0x3FF) << 10 | (unit_at(utf16, 2) & 0x3FF));
        utf16->next += 4;
    } else {
        *character = (unit & 0xF800) == 0xD800 ? 0xFFFD : unit;
        utf16->next += 2;
    }
    return true;
}

static ssize_t utf16_read(struct source *source, unsigned char *bytes, size_t room,
                          struct error *error)
{
    struct utf16 *utf16 = (struct utf16 *)source;
    for (;;) {
        size_t size = 0;
        for (uint32_t character; size + UTF8_MAX <= room && take_character(utf16, &character);)
            size += bt_utf8_encode(character, (char *)bytes + size);
        if (size > 0)
            return (ssize_t)size;
        size_t left = utf16->end - utf16->next;
        memmove(utf16->units, utf16->units + utf16->next, left);
        ssize_t more =
            utf16->from->read(utf16->from, utf16->units + left, SOURCE_CHUNK - left, error);
        if (more == 0 && left > 0) {
            error_set(error, "UTF-16 text ends in the middle of a character");
            return -1;
        }
        if (more <= 0)
            return more;
        utf16->next = 0;
        utf16->end = left + (size_t)more;
    }
}

static void utf16_close(struct source *source)
{
    struct utf16 *utf16 = (struct utf16 *)source;
    utf16->from->close(utf16->from);
    free(utf16);
}

struct source *bt_source_utf16(struct source *from, const void *head, size_t size,
                               struct error *error)
{
    struct utf16 *utf16 = bt_allocate(1, sizeof *utf16, error);
    if (!utf16)
        return NULL;
    utf16->source = (struct source){.read = utf16_read, .close = utf16_close};
    utf16->from = from;
    memcpy(utf16->units, head, size);
    utf16->big_endian = utf16->units[0] == 0xFE;
    utf16->next = 2;
    utf16->end = size;
    return &utf16->source;
}
