/* Scenes kept in a nameless temporary file, to be read back by the same process. */
#ifndef BOARDTOOLS_SHOW_SPOOL_H
#define BOARDTOOLS_SHOW_SPOOL_H

#include <stdio.h>

#include "show/scene.h"

struct spool { /* A zeroed one is empty. */
    FILE *file;
    const char *folder;
};

bool spool_write(struct spool *spool, const struct scene *scene, struct error *error);
bool spool_rewind(struct spool *spool, struct error *error); /* after at least one write */
/* The caller must clear `scene`, also on failure. */
bool spool_read(struct spool *spool, struct scene *scene, struct error *error);
void spool_close(struct spool *spool);

#endif
