/* An atomic file: it is written under a temporary name beside its target, and renamed once it is
 * whole. A device, a pipe or a descriptor that is already open is written directly instead. */
#ifndef BOARDTOOLS_BASE_ATOMIC_FILE_H
#define BOARDTOOLS_BASE_ATOMIC_FILE_H

#include "base/fail.h"

struct atomic_file {
    int descriptor;
    char *temporary, *target; /* both NULL if it is written directly */
    bool copy_back;           /* A rename would lose the target's owner or its other links. */
};

/* Follows symbolic links. A file that is replaced keeps its mode, owner, links and attributes. */
bool bt_atomic_file_open(struct atomic_file *file, const char *path, struct error *error);
/* Gives the contents the target's name. After a failure they are still in the temporary file. */
bool bt_atomic_file_commit(struct atomic_file *file, struct error *error);
/* Closes the file, and removes the temporary one if it is still there. */
void bt_atomic_file_close(struct atomic_file *file);

#endif
