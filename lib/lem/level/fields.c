#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "lem/level/fields.h"

enum { WORD_LIMIT = 40 };

/* The fewest letters to add, drop or change, whatever their case. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t length = strnlen(b, WORD_LIMIT), row[WORD_LIMIT + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < WORD_LIMIT; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t changed = diagonal + (tolower((unsigned char)a[i]) != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(changed, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

/* Suggests the nearest of the `known` words, or lists them if none is near. */
static bool fail_unknown(const struct json *word, const char *kind, const char *const *known,
                         size_t count, struct error *error)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    char list[240] = "";
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(word->text, known[i]);
        bool near = distance <= (word->length + 1) / 2 ||
                    (word->length > 2 && strstr(known[i], word->text)) ||
                    strncmp(word->text, known[i], strlen(known[i])) == 0;
        if (near && distance < least) {
            least = distance;
            nearest = known[i];
        }
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", i ? ", " : "", known[i]);
    }
    if (nearest)
        return FAIL_JSON(error, word, "unknown %s \"%s\"; did you mean \"%s\"?", kind,
                         bt_json_excerpt(word).text, nearest);
    return FAIL_JSON(error, word, "unknown %s \"%s\"; expected one of %s", kind,
                     bt_json_excerpt(word).text, list);
}

static bool fail_unknown_key(const struct json *key, const struct json_field *fields,
                             struct error *error)
{
    const char *known[16];
    size_t count = 0;
    for (; fields[count].key && count < COUNT_OF(known); count++)
        known[count] = fields[count].key;
    return fail_unknown(key, "key", known, count, error);
}

static bool read_number(const struct json *value, const struct json_field *field,
                        struct error *error)
{
    int64_t number;
    if (!bt_json_integer(value, &number))
        return FAIL_JSON(error, value, "\"%s\" must be a whole number, not %s", field->key,
                         bt_json_excerpt(value).text);
    if (number < field->least)
        return FAIL_JSON(error, value, "\"%s\" must be at least %d, not %s", field->key,
                         field->least, bt_json_excerpt(value).text);
    if (number > field->most)
        return FAIL_JSON(error, value, "\"%s\" must be at most %d, not %s%s%s", field->key,
                         field->most, bt_json_excerpt(value).text, field->why_most ? ": " : "",
                         field->why_most ? field->why_most : "");
    *field->number = (int)number;
    return true;
}

bool lem_read_field(const struct json *value, const struct json_field *field, struct error *error)
{
    if (value->type != field->type)
        return FAIL_JSON(error, value, "\"%s\" must be %s, not %s", field->key,
                         bt_json_type_name(field->type), bt_json_type_name(value->type));
    if (field->value)
        *field->value = value;
    return !field->number || read_number(value, field, error);
}

bool lem_read_fields(const struct json *object, const char *what, const struct json_field *fields,
                     struct error *error)
{
    if (object->type != JSON_OBJECT)
        return FAIL_JSON(error, object, "%s must be an object, not %s", what,
                         bt_json_type_name(object->type));
    unsigned seen = 0;
    for (const struct json *member = object->first; member; member = member->next) {
        const struct json_field *field = fields;
        while (field->key && !bt_json_is(member->key, field->key))
            field++;
        if (!field->key)
            return fail_unknown_key(member->key, fields, error);
        if (!lem_read_field(member, field, error))
            return false;
        seen |= 1u << (field - fields);
    }
    for (const struct json_field *field = fields; field->key; field++)
        if (field->presence == REQUIRED && !(seen >> (field - fields) & 1))
            return FAIL_JSON(error, object, "%s needs the key \"%s\"", what, field->key);
    return true;
}

bool lem_read_skill(const struct json *string, enum skill *skill, struct error *error)
{
    if (string->length == strlen(string->text) && lem_skill_named(string->text, skill))
        return true;
    const char *known[SKILL_COUNT];
    for (enum skill each = 0; each < SKILL_COUNT; each++)
        known[each] = lem_skill_name(each);
    return fail_unknown(string, "skill", known, SKILL_COUNT, error);
}

bool lem_read_either(const struct json *member, const char *first, const char *second,
                     bool *is_first, struct error *error)
{
    *is_first = !member || bt_json_is(member, first);
    return *is_first || bt_json_is(member, second) ||
           FAIL_JSON(error, member, "\"%s\" must be \"%s\" or \"%s\", not \"%s\"",
                     member->key->text, first, second, bt_json_excerpt(member).text);
}
