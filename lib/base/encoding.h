/* Turns bytes into UTF-8 with iconv. Only input.c uses it, so every parser sees one encoding. */
#ifndef BOARDTOOLS_BASE_ENCODING_H
#define BOARDTOOLS_BASE_ENCODING_H

#include "base/source.h"

/* A decoder, as source.h describes them, for a stream that starts with UTF-16's byte order mark. */
struct source *bt_source_utf16(struct source *from, const void *head, size_t size,
                               struct error *error);

/* Copies 8-bit text to `to`, which has room for twice its length, and returns the new length. A
 * byte that is no part of a UTF-8 character is Latin-1, as in the older pattern collections.
 * Returns -1 on failure. */
ssize_t bt_decode_text(char *text, size_t length, char *to, struct error *error);

#endif
