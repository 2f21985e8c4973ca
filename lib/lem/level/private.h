/* What the readers of levels, maps and plans share. */
#ifndef BOARDTOOLS_LEM_LEVEL_PRIVATE_H
#define BOARDTOOLS_LEM_LEVEL_PRIVATE_H

#include "lem/level/level.h"

enum presence { OPTIONAL, REQUIRED };

/* An object's keys are rows, ending with an empty one. An absent key leaves its place alone. */
struct field {
    const char *key;
    enum json_type type;
    enum presence presence;
    const struct json **value; /* or NULL */
    int *number;               /* or NULL */
    int least, most;
    const char *why_most; /* or NULL */
};

/* `what` names the object, with its article. */
bool lem_read_fields(const struct json *object, const char *what, const struct field *fields,
                     struct error *error);
/* Reads `value` as `field` says, whatever its key. */
bool lem_read_field(const struct json *value, const struct field *field, struct error *error);
bool lem_read_skill(const struct json *string, enum skill *skill, struct error *error);
/* For a member that must be one of two strings. An absent one (NULL) is the first. */
bool lem_read_either(const struct json *member, const char *first, const char *second,
                     bool *is_first, struct error *error);

enum { BUILT_IN_MAPS = 5 };

/* Both fill in a zeroed map, which the caller must clear, also on failure. */
bool lem_map_from_json(struct level_map *map, const struct json *object, struct error *error);
bool lem_map_built_in(struct level_map *map, int number, struct error *error);
/* Makes the steel and the sand part of `solid`. Where they overlap, steel prevails. */
void lem_map_merge_solid(struct level_map *map);
void lem_level_map_clear(struct level_map *map);

#endif
