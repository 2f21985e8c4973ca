#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/output_internal.h"

static int lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Most calls fail on the first character or two, before strncasecmp would have got going. */
bool bt_text_starts_with(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (*text != *prefix && lower_case(*text) != lower_case(*prefix))
            return false;
    return true;
}

bool bt_text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcasecmp(text + length - tail, suffix) == 0;
}

/* The bytes of the blank at `text`, or 0. A no-break space may be UTF-8 or Latin-1. */
static size_t blank_size(const char *text)
{
    if (text[0] == '\xC2' && text[1] == '\xA0')
        return 2;
    return *text == ' ' || *text == '\t' || *text == '\xA0';
}

const char *bt_text_skip_blanks(const char *text)
{
    for (size_t size; (size = blank_size(text));)
        text += size;
    return text;
}

size_t bt_text_span_with_blanks(const char *text, const char *characters)
{
    const char *at = bt_text_skip_blanks(text);
    for (size_t run; (run = strspn(at, characters));)
        at = bt_text_skip_blanks(at + run);
    return (size_t)(at - text);
}

size_t bt_text_word_length(const char *text)
{
    const char *at = text;
    while (*at && !blank_size(at))
        bt_text_next(&at);
    return (size_t)(at - text);
}

/* Where bt_text_next would begin the character that ends at `end`. */
static const char *last_character(const char *text, const char *end)
{
    uint32_t character;
    for (ptrdiff_t size = 2; (end[-1] & 0x80) && size <= UTF8_MAX && size <= end - text; size++)
        if (bt_utf8_decode(end - size, &character) == (size_t)size)
            return end - size;
    return end - 1;
}

const char *bt_text_trim_blanks(const char *text, const char *end)
{
    while (end > text) {
        const char *last = last_character(text, end);
        if (!blank_size(last))
            break;
        end = last;
    }
    return end;
}

size_t bt_utf8_encode(uint32_t character, char bytes[UTF8_MAX])
{
    static const unsigned char lead[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    size_t size = 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(lead[size] | character);
    return size;
}

size_t bt_utf8_decode(const char *text, uint32_t *character)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t value = (unsigned char)*text;
    size_t size = value < 0x80 ? 1 : value < 0xE0 ? 2 : value < 0xF0 ? 3 : 4;
    if ((value & 0xC0) == 0x80 || value >= 0xF8)
        return 0;
    if (size > 1)
        value &= 0x7Fu >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (text[i] & 0x3F);
    }
    if (value < least[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *character = value;
    return size;
}

uint32_t bt_text_next(const char **text)
{
    uint32_t character = (unsigned char)**text;
    size_t size = bt_utf8_decode(*text, &character);
    *text += size ? size : 1;
    return character;
}

/* C0, DEL and C1, and the marks that break a line or reverse its direction. */
static bool is_control(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

void bt_text_make_plain(char *plain, size_t room, const char *text, bool ascii)
{
    size_t length = 0;
    while (*text) {
        uint32_t character = bt_text_next(&text);
        if (is_control(character) || (ascii && character >= 0x80))
            character = character == '\t' ? ' ' : '?';
        char bytes[UTF8_MAX];
        size_t size = bt_utf8_encode(character, bytes);
        if (length + size >= room)
            break;
        memcpy(plain + length, bytes, size);
        length += size;
    }
    plain[length] = '\0';
}

void bt_text_write_json(struct output *output, const char *text)
{
    bt_output_char(output, '"');
    while (*text) {
        uint32_t character = bt_text_next(&text);
        if (character == '"' || character == '\\')
            bt_output_char(output, '\\');
        if (is_control(character) || character == '<')
            bt_output_printf(output, "\\u%04x", (unsigned)character);
        else
            bt_output_advance(output,
                              bt_utf8_encode(character, bt_output_reserve(output, UTF8_MAX)));
    }
    bt_output_char(output, '"');
}

struct bt_character_name bt_character_name(char c)
{
    struct bt_character_name name;
    if (c >= ' ' && c <= '~')
        snprintf(name.text, sizeof name.text, "'%c'", c);
    else
        snprintf(name.text, sizeof name.text, "byte 0x%02X", (unsigned char)c);
    return name;
}
