#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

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

/* The bytes of the space, tab or no-break space at `text`, or 0. */
static size_t blank_size(const char *text)
{
    return text[0] == '\xC2' && text[1] == '\xA0' ? 2 : *text == ' ' || *text == '\t';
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
        at++;
    return (size_t)(at - text);
}

const char *bt_text_trim_blanks(const char *text, const char *end)
{
    for (;;) {
        if (end > text && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        else if (end - text >= 2 && blank_size(end - 2) == 2)
            end -= 2;
        else
            return end;
    }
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

bool bt_text_is_control(uint32_t character)
{
    return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

void bt_text_make_plain(char *plain, size_t room, const char *text, bool ascii)
{
    size_t length = 0;
    while (*text) {
        uint32_t character = bt_text_next(&text);
        if (bt_text_is_control(character) || (ascii && character >= 0x80))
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

struct bt_character_name bt_character_name(char c)
{
    struct bt_character_name name;
    if (c >= ' ' && c <= '~')
        snprintf(name.text, sizeof name.text, "'%c'", c);
    else
        snprintf(name.text, sizeof name.text, "byte 0x%02X", (unsigned char)c);
    return name;
}
