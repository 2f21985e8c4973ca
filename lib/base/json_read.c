/* No token of JSON can hold a line end, so the reader needs only one line at a time. */
#include "base/json.h"

#include <ctype.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { BLOCK_SIZE = 1 << 16 };

struct arena_block { /* A document's memory is a chain of these, the newest first. */
    struct arena_block *older;
    size_t used, size;
    alignas(struct json) char bytes[];
};

struct json_reader {
    struct input *input;
    struct bt_line line;
    const char *at; /* in `line` */
    struct arena_block *block;
    size_t values;
    const struct json **keys; /* scratch, for finding duplicates */
    size_t key_capacity;
    struct error *error;
    bool one_line; /* The end of the line is the end of the input. */
};

#define FAIL_HERE(reader, ...) \
    FAIL_IN((reader)->error, (reader)->input, &(reader)->line, (reader)->at, __VA_ARGS__)

static void *take_memory(struct json_reader *reader, size_t size)
{
    size += -size % alignof(struct json);
    struct arena_block *block = reader->block;
    if (!block || block->size - block->used < size) {
        size_t room = MAX(size, BLOCK_SIZE);
        block = bt_allocate(1, sizeof *block + room, reader->error);
        if (!block)
            return NULL;
        *block = (struct arena_block){.older = reader->block, .size = room};
        reader->block = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

/* Keeps the oldest block for the next document. */
static void forget_document(struct json_reader *reader)
{
    while (reader->block && reader->block->older) {
        struct arena_block *older = reader->block->older;
        free(reader->block);
        reader->block = older;
    }
    if (reader->block)
        reader->block->used = 0;
    reader->values = 0;
}

static enum read_result skip_space(struct json_reader *reader)
{
    for (;;) {
        while (*reader->at == ' ' || *reader->at == '\t')
            reader->at++;
        if (*reader->at)
            return READ_OK;
        if (reader->one_line)
            return READ_END;
        enum read_result result = input_line(reader->input, &reader->line, reader->error);
        reader->at = result == READ_OK ? reader->line.text : "";
        if (result != READ_OK)
            return result;
    }
}

static bool next_token_in(struct json_reader *reader, const struct json *container)
{
    enum read_result result = skip_space(reader);
    if (result == READ_END)
        return FAIL_JSON(reader->error, container, "the %s ends before this '%c' is closed",
                         reader->one_line ? "line" : "input",
                         container->type == JSON_ARRAY ? '[' : '{');
    return result == READ_OK;
}

static const char *hint_for(uint32_t character)
{
    switch (character) {
    case '/':
    case '#': return " (JSON has no comments)";
    case '\'': return " (JSON has only double quotes)";
    case 0xA0: return " (a no-break space)";
    case 0x201C:
    case 0x201D: return " (JSON has only straight quotes)";
    default: return "";
    }
}

static bool fail_expecting(struct json_reader *reader, const char *wanted)
{
    uint32_t character;
    if (bt_utf8_decode(reader->at, &character) > 1)
        return FAIL_HERE(reader, "expected %s, not U+%04X%s", wanted, (unsigned)character,
                         hint_for(character));
    return FAIL_HERE(reader, "expected %s, not %s%s", wanted, bt_character_name(*reader->at).text,
                     hint_for((uint32_t)*reader->at));
}

/* Strings */

static bool scan_code_unit(const char **text, uint32_t *unit)
{
    char digits[5] = "";
    if ((*text)[0] != '\\' || (*text)[1] != 'u')
        return false;
    for (int i = 0; i < 4; i++)
        if (!isxdigit((unsigned char)(digits[i] = (*text)[2 + i])))
            return false;
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    *text += 6;
    return true;
}

static bool read_unicode_escape(struct json_reader *reader, uint32_t *character)
{
    const char *after = reader->at;
    if (!scan_code_unit(&after, character))
        return FAIL_HERE(reader, "\\u needs four hexadecimal digits");
    if (*character >= 0xD800 && *character <= 0xDFFF) {
        uint32_t low;
        if (*character >= 0xDC00 || !scan_code_unit(&after, &low) || low < 0xDC00 || low > 0xDFFF)
            return FAIL_HERE(reader, "%.6s is half of a surrogate pair", reader->at);
        *character = 0x10000 + ((*character - 0xD800) << 10) + (low - 0xDC00);
    }
    reader->at = after;
    return true;
}

static bool read_character(struct json_reader *reader, uint32_t *character)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *at = reader->at;
    if ((unsigned char)*at < ' ')
        return FAIL_HERE(reader, "%s must be escaped in a string", bt_character_name(*at).text);
    if (*at != '\\') {
        *character = bt_text_next(&reader->at);
        return true;
    }
    if (at[1] == 'u')
        return read_unicode_escape(reader, character);
    const char *letter = strchr(letters, at[1]);
    if (!letter)
        return FAIL_HERE(reader, "unknown escape: a backslash, then %s",
                         bt_character_name(at[1]).text);
    *character = (uint32_t)meanings[letter - letters];
    reader->at += 2;
    return true;
}

static bool read_string(struct json_reader *reader, struct json *value)
{
    const char *end = reader->at + 1;
    for (; *end != '"'; end += end[0] == '\\' && end[1] ? 2 : 1)
        if (!*end)
            return FAIL_HERE(reader, "this string is not closed on its line");
    char *text = take_memory(reader, (size_t)(end - reader->at)); /* Decoding never lengthens. */
    if (!text)
        return false;
    for (reader->at++; reader->at < end;) {
        uint32_t character;
        if (!read_character(reader, &character))
            return false;
        value->length += bt_utf8_encode(character, text + value->length);
    }
    reader->at++;
    text[value->length] = '\0';
    value->type = JSON_STRING;
    value->text = text;
    return true;
}

/* Numbers and words */

static bool skip_digits(const char **text)
{
    const char *start = *text;
    while (**text >= '0' && **text <= '9')
        ++*text;
    return *text > start;
}

static bool is_number(const char *text)
{
    text += *text == '-';
    if (*text == '0')
        text++;
    else if (!skip_digits(&text))
        return false;
    if (*text == '.') {
        text++;
        if (!skip_digits(&text))
            return false;
    }
    if (*text == 'e' || *text == 'E') {
        text += text[1] == '+' || text[1] == '-' ? 2 : 1;
        if (!skip_digits(&text))
            return false;
    }
    return !*text;
}

static bool read_word(struct json_reader *reader, struct json *value)
{
    const char *end = reader->at;
    while (isalnum((unsigned char)*end) || *end == '-' || *end == '+' || *end == '.')
        end++;
    if (end == reader->at)
        return fail_expecting(reader, "a value");
    value->length = (size_t)(end - reader->at);
    char *text = take_memory(reader, value->length + 1);
    if (!text)
        return false;
    memcpy(text, reader->at, value->length);
    text[value->length] = '\0';
    value->text = text;

    if (is_number(text))
        value->type = JSON_NUMBER;
    else if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        value->type = JSON_BOOLEAN;
    else if (strcmp(text, "null") != 0)
        return FAIL_HERE(reader, "'%s' is not a JSON %s", bt_json_excerpt(value).text,
                         isalpha((unsigned char)*text) ? "value" : "number");
    reader->at = end;
    return true;
}

/* Arrays and objects */

static int compare_texts(const struct json *a, const struct json *b)
{
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return memcmp(a->text, b->text, a->length);
}

static int compare_keys(const void *first, const void *second)
{
    const struct json *a = *(const struct json *const *)first;
    const struct json *b = *(const struct json *const *)second;
    int order = compare_texts(a, b);
    if (order)
        return order;
    return a->line < b->line || (a->line == b->line && a->column < b->column) ? -1 : 1;
}

static bool check_keys(struct json_reader *reader, const struct json *object)
{
    if (object->length < 2)
        return true;
    if (!RESERVE(reader->keys, reader->key_capacity, object->length, reader->error))
        return false;
    const struct json **keys = reader->keys;
    size_t count = 0;
    for (const struct json *member = object->first; member; member = member->next)
        keys[count++] = member->key;
    qsort((void *)keys, count, sizeof(const struct json *), compare_keys);
    for (size_t i = 1; i < count; i++)
        if (compare_texts(keys[i - 1], keys[i]) == 0)
            return FAIL_JSON(reader->error, keys[i], "duplicate key \"%s\" (first on line %lu)",
                             bt_json_excerpt(keys[i]).text, keys[i - 1]->line);
    return true;
}

static struct json *read_value(struct json_reader *reader, int depth);

static struct json *read_member(struct json_reader *reader, const struct json *object, int depth)
{
    const struct json *key = NULL;
    bool ok = (*reader->at == '"' || fail_expecting(reader, "a key in quotes")) &&
              (key = read_value(reader, depth)) && next_token_in(reader, object) &&
              (*reader->at == ':' || fail_expecting(reader, "':'"));
    if (!ok)
        return NULL;
    reader->at++;
    struct json *member = next_token_in(reader, object) ? read_value(reader, depth) : NULL;
    if (member)
        member->key = key;
    return member;
}

static bool read_container(struct json_reader *reader, struct json *container, int depth)
{
    if (depth > JSON_DEPTH_LIMIT)
        return FAIL_HERE(reader, "nested more than %d deep", JSON_DEPTH_LIMIT);
    bool is_object = *reader->at++ == '{';
    char closer = is_object ? '}' : ']';
    container->type = is_object ? JSON_OBJECT : JSON_ARRAY;

    for (const struct json **link = &container->first;; container->length++) {
        if (!next_token_in(reader, container))
            return false;
        if (*reader->at == closer)
            break;
        if (container->length) {
            if (*reader->at != ',')
                return fail_expecting(reader, is_object ? "',' or '}'" : "',' or ']'");
            reader->at++;
            if (!next_token_in(reader, container))
                return false;
            if (*reader->at == closer)
                return FAIL_HERE(reader, "JSON allows no comma before '%c'", closer);
        }
        struct json *item =
            is_object ? read_member(reader, container, depth) : read_value(reader, depth);
        if (!item)
            return false;
        *link = item;
        link = &item->next;
    }
    reader->at++;
    return !is_object || check_keys(reader, container);
}

/* `depth` counts the containers around it. NULL on failure. */
static struct json *read_value(struct json_reader *reader, int depth)
{
    bool room = ++reader->values <= JSON_VALUE_LIMIT ||
                FAIL_HERE(reader, "more than %d values in one document", JSON_VALUE_LIMIT);
    struct json *value = room ? take_memory(reader, sizeof *value) : NULL;
    if (!value)
        return NULL;
    *value = (struct json){.file = input_name(reader->input),
                           .line = reader->line.number,
                           .column = (unsigned)(reader->at - reader->line.text) + 1};
    bool ok;
    if (*reader->at == '{' || *reader->at == '[')
        ok = read_container(reader, value, depth + 1);
    else
        ok = *reader->at == '"' ? read_string(reader, value) : read_word(reader, value);
    return ok ? value : NULL;
}

struct json_reader *bt_json_reader_new(struct input *input, struct error *error)
{
    struct json_reader *reader = bt_allocate(1, sizeof *reader, error);
    if (reader)
        *reader = (struct json_reader){.input = input, .at = ""};
    return reader;
}

enum read_result bt_json_read(struct json_reader *reader, const struct json **document,
                              struct error *error)
{
    reader->error = error;
    forget_document(reader);
    enum read_result result = skip_space(reader);
    if (result != READ_OK)
        return result;
    *document = read_value(reader, 0);
    return *document ? READ_OK : READ_ERROR;
}

bool bt_json_parse_line(struct json_reader *reader, const struct bt_line *line,
                        const struct json **document, struct error *error)
{
    reader->line = *line;
    reader->at = line->text;
    reader->one_line = true;
    enum read_result result = bt_json_read(reader, document, error);
    if (result == READ_END)
        return FAIL_HERE(reader, "the line is empty");
    return result == READ_OK &&
           (skip_space(reader) == READ_END || fail_expecting(reader, "the end of the line"));
}

void bt_json_reader_free(struct json_reader *reader)
{
    if (!reader)
        return;
    forget_document(reader);
    free(reader->block);
    free((void *)reader->keys);
    free(reader);
}
