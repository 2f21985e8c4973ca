/* Looking at values, and writing them. */
#include "base/json.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_ITEMS = 8, INDENT = 2 };

bool bt_json_is(const struct json *value, const char *text)
{
    return value->type == JSON_STRING && strcmp(value->text, text) == 0 &&
           value->length == strlen(text);
}

static int64_t append_digit(int64_t number, int digit)
{
    return number > (INT64_MAX - digit) / 10 ? INT64_MAX : number * 10 + digit;
}

bool bt_json_integer(const struct json *value, int64_t *integer)
{
    if (value->type != JSON_NUMBER)
        return false;
    const char *digits = value->text + (*value->text == '-');
    const char *end = digits + strcspn(digits, "eE");
    long long exponent = *end ? strtoll(end + 1, NULL, 10) : 0;
    /* How many digits stand before the point, once the exponent has moved it. */
    long long whole = (long long)strcspn(digits, ".eE") + MIN(exponent, INPUT_LINE_LIMIT + 20);

    int64_t size = 0;
    for (; digits < end; digits++) {
        if (*digits == '.')
            continue;
        if (whole > 0) {
            size = append_digit(size, *digits - '0');
            whole--;
        } else if (*digits != '0') {
            return false;
        }
    }
    for (; whole > 0 && size > 0 && size < INT64_MAX; whole--)
        size = append_digit(size, 0);
    *integer = *value->text == '-' ? -size : size;
    return true;
}

struct bt_json_excerpt bt_json_excerpt(const struct json *scalar)
{
    struct bt_json_excerpt excerpt = {""};
    size_t length = MIN(scalar->length, sizeof excerpt.text - 1);
    while ((scalar->text[length] & 0xC0) == 0x80)
        length--;
    memcpy(excerpt.text, scalar->text, length);
    for (size_t i = 0; i < length; i++)
        if (!excerpt.text[i])
            excerpt.text[i] = '?';
    return excerpt;
}

const char *bt_json_type_name(enum json_type type)
{
    static const char *const names[] = {
        [JSON_NULL] = "null",       [JSON_BOOLEAN] = "a boolean", [JSON_NUMBER] = "a number",
        [JSON_STRING] = "a string", [JSON_ARRAY] = "a list",      [JSON_OBJECT] = "an object",
    };
    return names[type];
}

static void write_string(const struct json *string, struct output *output)
{
    bt_output_char(output, '"');
    for (size_t i = 0; i < string->length; i++) {
        const unsigned char *c = (const unsigned char *)string->text + i;
        if (*c == '"' || *c == '\\') {
            bt_output_printf(output, "\\%c", *c);
        } else if (*c < ' ' || *c == 0x7F) {
            bt_output_printf(output, "\\u%04x", *c);
        } else if (*c == 0xC2 && c[1] < 0xA0) { /* Terminals obey these controls too. */
            bt_output_printf(output, "\\u%04x", c[1]);
            i++;
        } else {
            bt_output_char(output, (char)*c);
        }
    }
    bt_output_char(output, '"');
}

static bool fits_a_line(const struct json *container)
{
    for (const struct json *item = container->first; item; item = item->next)
        if (item->first || (item->type == JSON_STRING && !item->key))
            return false;
    return container->length <= LINE_ITEMS;
}

static void write_container(const struct json *container, unsigned indent, struct output *output)
{
    bool one_line = fits_a_line(container) && (indent || !container->first);
    bt_output_char(output, container->type == JSON_OBJECT ? '{' : '[');
    for (const struct json *item = container->first; item; item = item->next) {
        if (!one_line)
            bt_output_printf(output, "\n%*s", (int)indent + INDENT, "");
        if (item->key) {
            write_string(item->key, output);
            output_text(output, ": ");
        }
        bt_json_write(item, indent + INDENT, output);
        if (item->next)
            output_text(output, one_line ? ", " : ",");
    }
    if (!one_line)
        bt_output_printf(output, "\n%*s", (int)indent, "");
    bt_output_char(output, container->type == JSON_OBJECT ? '}' : ']');
}

void bt_json_write(const struct json *value, unsigned indent, struct output *output)
{
    if (value->type == JSON_STRING)
        write_string(value, output);
    else if (value->text)
        output_text(output, value->text);
    else
        write_container(value, indent, output);
}

void bt_json_write_text(struct output *output, const char *text)
{
    bt_output_char(output, '"');
    while (*text) {
        uint32_t character = bt_text_next(&text);
        if (character == '"' || character == '\\')
            bt_output_char(output, '\\');
        if (bt_text_is_control(character) || character == '<')
            bt_output_printf(output, "\\u%04x", (unsigned)character);
        else
            bt_output_advance(output,
                              bt_utf8_encode(character, bt_output_reserve(output, UTF8_MAX)));
    }
    bt_output_char(output, '"');
}
