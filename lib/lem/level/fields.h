/* Reads the members of a JSON object as a table of fields describes them, with messages that name
 * the key and its place. */
#ifndef BOARDTOOLS_LEM_LEVEL_FIELDS_H
#define BOARDTOOLS_LEM_LEVEL_FIELDS_H

#include "base/json.h"
#include "lem/level/names.h"

enum presence { OPTIONAL, REQUIRED };

/* An object's keys are rows, ending with an empty one. An absent key leaves its place alone. */
struct json_field {
    const char *key;
    enum json_type type;
    enum presence presence;
    const struct json **value; /* or NULL */
    int *number;               /* or NULL */
    int least, most;
    const char *why_most; /* or NULL */
};

/* `what` names the object, with its article. */
bool lem_read_fields(const struct json *object, const char *what, const struct json_field *fields,
                     struct error *error);
/* Reads `value` as `field` says, whatever its key. */
bool lem_read_field(const struct json *value, const struct json_field *field, struct error *error);
bool lem_read_skill(const struct json *string, enum skill *skill, struct error *error);
/* For a member that must be one of two strings. An absent one (NULL) is the first. */
bool lem_read_either(const struct json *member, const char *first, const char *second,
                     bool *is_first, struct error *error);

#endif
