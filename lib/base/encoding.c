#include "base/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

struct utf16 {
    struct source source, *from;
    iconv_t converter;
    char *next;
    size_t left;
    char units[SOURCE_CHUNK];
};

static bool open_converter(iconv_t *converter, const char *encoding, struct error *error)
{
    *converter = iconv_open("UTF-8", encoding);
    return (intptr_t)*converter != -1 || FAIL_ERRNO(error, NULL, "cannot decode text");
}

ssize_t bt_decode_text(char *text, size_t length, char *to, struct error *error)
{
    iconv_t converter;
    if (!open_converter(&converter, "UTF-8", error))
        return -1;
    char *end = to;
    for (size_t room = 2 * length; iconv(converter, &text, &length, &end, &room) == (size_t)-1;) {
        end += bt_utf8_encode((unsigned char)*text++, end);
        length--;
        room -= 2;
    }
    iconv_close(converter);
    return end - to;
}

static ssize_t utf16_read(struct source *source, unsigned char *bytes, size_t room,
                          struct error *error)
{
    struct utf16 *utf16 = (struct utf16 *)source;
    for (char *end = (char *)bytes;;) {
        size_t status = iconv(utf16->converter, &utf16->next, &utf16->left, &end, &room);
        if (end > (char *)bytes)
            return end - (char *)bytes;
        if (status == (size_t)-1 && errno == EILSEQ)
            break;
        utf16->next = memmove(utf16->units, utf16->next, utf16->left);
        ssize_t more = utf16->from->read(utf16->from, (unsigned char *)utf16->units + utf16->left,
                                         SOURCE_CHUNK - utf16->left, error);
        if (more == 0 && utf16->left)
            break;
        if (more <= 0)
            return more;
        utf16->left += (size_t)more;
    }
    error_set(error, "UTF-16 text holds half of a character");
    return -1;
}

static void utf16_close(struct source *source)
{
    struct utf16 *utf16 = (struct utf16 *)source;
    iconv_close(utf16->converter);
    utf16->from->close(utf16->from);
    free(utf16);
}

struct source *bt_source_utf16(struct source *from, const void *head, size_t size,
                               struct error *error)
{
    struct utf16 *utf16 = bt_allocate(1, sizeof *utf16, error);
    if (!utf16 || !open_converter(&utf16->converter, "UTF-16", error)) {
        free(utf16);
        return NULL;
    }
    utf16->source = (struct source){.read = utf16_read, .close = utf16_close};
    utf16->from = from;
    utf16->next = memcpy(utf16->units, head, size);
    utf16->left = size;
    return &utf16->source;
}
