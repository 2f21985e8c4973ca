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

/* Not iconv, as glibc's lets through sequences past U+10FFFF, which are not UTF-8. */
size_t bt_decode_text(const char *text, size_t length, char *to)
{
    size_t size = 0;
    for (const char *end = text + length; text < end;)
        size += bt_utf8_encode(bt_text_next(&text), to + size);
    return size;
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
    if (!utf16)
        return NULL;
    utf16->converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)utf16->converter == -1) {
        bt_error_set_errno(error, NULL, "cannot decode text");
        free(utf16);
        return NULL;
    }
    utf16->source = (struct source){.read = utf16_read, .close = utf16_close};
    utf16->from = from;
    utf16->next = memcpy(utf16->units, head, size);
    utf16->left = size;
    return &utf16->source;
}
