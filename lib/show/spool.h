/* Scenes kept in a nameless temporary file, to be read back by the same process. */
#ifndef BOARDTOOLS_SHOW_SPOOL_H
#define BOARDTOOLS_SHOW_SPOOL_H

#include <stdio.h>

#include "show/scene.h"

struct spool { /* A zeroed one is empty. */
    FILE *file;
    const char *folder;
};

bool show_spool_write(struct spool *spool, const struct scene *scene, struct error *error);
bool show_spool_rewind(struct spool *spool, struct error *error); /* after at least one write */
/* The caller must clear `scene`, also on failure. */
bool show_spool_read(struct spool *spool, struct scene *scene, struct error *error);
void show_spool_close(struct spool *spool);

#endif
