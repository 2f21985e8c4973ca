/* Turns bytes into UTF-8. Only input.c uses it, so every parser sees one encoding. */
#ifndef BOARDTOOLS_BASE_ENCODING_H
#define BOARDTOOLS_BASE_ENCODING_H

#include "base/source.h"

/* A decoder, as source.h describes them, for a stream that starts with UTF-16's byte order mark. */
struct source *bt_source_utf16(struct source *from, const void *head, size_t size,
                               struct error *error);

/* Copies a line of 8-bit text, which a line end or a NUL follows, to `to`, which has room for twice
 * its length. Returns the new length. A byte that is no part of a UTF-8 character is Latin-1, as in
 * the older pattern collections. */
size_t bt_decode_text(const char *text, size_t length, char *to);

#endif
