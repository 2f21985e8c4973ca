/* The bytes under `struct input`: a chain of sources, each decoding the one before it. */
#ifndef BOARDTOOLS_BASE_SOURCE_H
#define BOARDTOOLS_BASE_SOURCE_H

#include <stddef.h>
#include <sys/types.h>

#include "base/fail.h"

/* Is called before each read of a file or pipe, so that a tool can do other work until the
 * descriptor is ready. If it fails, so does the read. */
struct input_waiter {
    bool (*wait)(int descriptor, void *context, struct error *error);
    void *context;
};

struct source {
    /* Waits for at least one byte, but for no more. Returns how many, 0 at the end or -1. */
    ssize_t (*read)(struct source *source, unsigned char *bytes, size_t room, struct error *error);
    void (*close)(struct source *source);
    struct input_waiter waiter; /* Only a file heeds it. */
};

/* Each returns NULL on failure. */
struct source *bt_source_file(const char *path, struct error *error); /* "-" is standard input */
struct source *bt_source_memory(const void *bytes, size_t size, struct error *error);

enum { SOURCE_CHUNK = 1 << 16 };

/* A decoder owns `from`, unless it fails. `head` is what was read already, SOURCE_CHUNK at most. */
struct source *bt_source_gunzip(struct source *from, const void *head, size_t size,
                                struct error *error);

#endif
