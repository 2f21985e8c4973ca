/* Reads the "map" of a level's JSON, or makes one of the maps that are built in. */
#ifndef BOARDTOOLS_LEM_LEVEL_MAP_READ_H
#define BOARDTOOLS_LEM_LEVEL_MAP_READ_H

#include "base/json.h"
#include "lem/level/map_build.h"

enum { BUILT_IN_MAPS = 5 };

/* Both fill in a zeroed map, which the caller must clear, also on failure. */
bool lem_map_from_json(struct lem_map *map, const struct json *object, struct error *error);
bool lem_map_built_in(struct lem_map *map, int number, struct error *error);

#endif
