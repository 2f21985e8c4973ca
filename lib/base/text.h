/* Helpers for strings and UTF-8, and the removal of control characters from text for a terminal. */
#ifndef BOARDTOOLS_BASE_TEXT_H
#define BOARDTOOLS_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX = 4 };

static inline bool text_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Both ignore the case of ASCII letters. */
bool bt_text_starts_with(const char *text, const char *prefix);
bool bt_text_ends_with(const char *text, const char *suffix);

/* Past any spaces, tabs and no-break spaces (which come with text pasted from the web). */
const char *bt_text_skip_blanks(const char *text);
/* As strspn, but such blanks count too. */
size_t bt_text_span_with_blanks(const char *text, const char *characters);
/* The bytes before the first such blank, or before the end. */
size_t bt_text_word_length(const char *text);
/* Where the text before `end` stops, without such blanks. */
const char *bt_text_trim_blanks(const char *text, const char *end);

/* Returns the number of bytes written. */
size_t bt_utf8_encode(uint32_t character, char bytes[UTF8_MAX]);
/* Returns the number of bytes read, or 0 if `text` does not start with valid UTF-8. */
size_t bt_utf8_decode(const char *text, uint32_t *character);
/* Takes one character from `*text`. A file name need not be UTF-8: a stray byte stands for itself.
 */
uint32_t bt_text_next(const char **text);

/* C0, DEL and C1, and the marks that break a line or reverse its direction. */
bool bt_text_is_control(uint32_t character);
/* Copies as much of `text` as fits, as UTF-8 that is safe on a terminal: a tab becomes a space and
 * any other control character '?'. With `ascii`, so does everything beyond ASCII. */
void bt_text_make_plain(char *plain, size_t room, const char *text, bool ascii);

/* A character as a message shows it: "'?'", or "byte 0x1B". */
struct bt_character_name {
    char text[12];
};
struct bt_character_name bt_character_name(char c);

#endif
