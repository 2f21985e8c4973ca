/* A child process that we feed and read, and that does not outlive us. */
#ifndef BOARDTOOLS_LIFE_SOLVER_CHILD_H
#define BOARDTOOLS_LIFE_SOLVER_CHILD_H

#include <stdatomic.h>
#include <stddef.h>

#include "base/fail.h"

struct child {         /* A zeroed struct is no child. */
    atomic_int id;     /* also that of its process group */
    int input, output; /* our ends of its standard input and output, which never block; or -1 */
};

/* The path of the program `name`, found as a shell would; NULL, with errno set, if there is none.
 * The caller frees it. */
char *life_program_find(const char *name);

bool life_child_start(struct child *child, const char *path, char *const *arguments,
                      struct error *error);
/* As write(), but a child that has stopped reading gives EPIPE and no signal. */
long life_child_write(struct child *child, const void *bytes, size_t size);
void life_child_close_input(struct child *child);
bool life_child_has_ended(const struct child *child);
/* Kills the child and all that it started. Safe in a signal handler. */
void life_child_kill(struct child *child);
/* Kills what is left, and returns the child's status, as waitpid() gives it. */
int life_child_finish(struct child *child);

#endif
