/* Writes a level as JSON from what the simulator holds, with the terrain as rows. To keep a file's
 * own layout and change only its plan, see lem_level_write. */
#ifndef BOARDTOOLS_LEM_FORMAT_LEVEL_WRITE_H
#define BOARDTOOLS_LEM_FORMAT_LEVEL_WRITE_H

#include "lem/level/level_internal.h"

void lem_write_level(const struct level *level, bool with_terrain, struct output *output);
/* The object that a level has as its "map", without a line end in it. */
void lem_write_map_line(const struct lem_map *map, struct output *output);

#endif
