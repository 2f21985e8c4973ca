/* The first pass of a back end that takes two: scenes kept in a nameless temporary file, to be read
 * back by the same process. */
#ifndef BOARDTOOLS_SHOW_SCENE_SPOOL_H
#define BOARDTOOLS_SHOW_SCENE_SPOOL_H

#include <stdio.h>

#include "show/scene/scene.h"

struct show_spool { /* A zeroed one is empty. */
    FILE *file;
    const char *folder;
};

bool show_spool_write(struct show_spool *spool, const struct show_scene *scene,
                      struct error *error);
bool show_spool_rewind(struct show_spool *spool,
                       struct error *error); /* after at least one write */
/* The caller must clear `scene`, also on failure. */
bool show_spool_read(struct show_spool *spool, struct show_scene *scene, struct error *error);
void show_spool_close(struct show_spool *spool);

#endif
