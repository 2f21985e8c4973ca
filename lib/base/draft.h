/* A file written under a temporary name beside its target, and renamed once it is whole. */
#ifndef BOARDTOOLS_BASE_DRAFT_H
#define BOARDTOOLS_BASE_DRAFT_H

#include "base/error.h"

struct draft {
    int descriptor;
    char *path, *target; /* both NULL for a device or a pipe, which is written directly */
};

/* Follows symbolic links, and keeps the permissions of a file that is being replaced. */
bool draft_open(struct draft *draft, const char *path, struct error *error);
/* Each of these ends the draft, also on failure. */
bool draft_publish(struct draft *draft, struct error *error);
void draft_discard(struct draft *draft);

#endif
