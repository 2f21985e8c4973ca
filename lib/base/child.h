/* A child process that we feed and read, and that does not outlive us. */
#ifndef BOARDTOOLS_BASE_CHILD_H
#define BOARDTOOLS_BASE_CHILD_H

#include <stdatomic.h>
#include <stddef.h>

#include "base/fail.h"

struct bt_child {      /* A zeroed struct is no child. */
    atomic_int id;     /* also that of its process group */
    int input, output; /* our ends of its standard input and output, which never block; or -1 */
};

/* The path of the program `name`, found as a shell would; NULL, with errno set, if there is none.
 * The caller frees it. */
char *bt_program_find(const char *name);

/* SIGCHLD must not be ignored, or there would be no status. */
bool bt_child_start(struct bt_child *child, const char *path, char *const *arguments,
                    struct error *error);
/* As write(), but a child that has stopped reading gives EPIPE and no signal. */
long bt_child_write(struct bt_child *child, const void *bytes, size_t size);
void bt_child_close_input(struct bt_child *child);
bool bt_child_has_ended(const struct bt_child *child);
/* Kills the child and all that it started. Safe in a signal handler. */
void bt_child_kill(struct bt_child *child);
/* Kills what is left, and returns the child's status, as waitpid() gives it. */
int bt_child_finish(struct bt_child *child);

#endif
