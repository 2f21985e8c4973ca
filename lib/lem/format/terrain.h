/* Replaces a level's earth with the dark pixels of an image, or the live cells of a Life board. */
#ifndef BOARDTOOLS_LEM_FORMAT_TERRAIN_H
#define BOARDTOOLS_LEM_FORMAT_TERRAIN_H

#include "lem/level/level_internal.h"
#include "life/format/stream_internal.h"

/* Reads a picture, whose dark pixels are earth, or a single Life board. The caller owns the result;
 * NULL on failure. */
struct cells *lem_terrain_load(const char *path, const struct read_settings *settings,
                               struct error *error);

/* Makes `earth` all of the map's earth; steel and sand stay. Cells keep their coordinates, except
 * that they are moved right and down as far as it takes to have none that is negative. */
bool lem_terrain_apply(struct lem_map *map, const struct cells *earth, struct error *error);

#endif
