/* Small things about files and descriptors. All are safe in a signal handler. */
#ifndef BOARDTOOLS_BASE_FILES_H
#define BOARDTOOLS_BASE_FILES_H

#include <errno.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

static inline bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static inline bool path_is_file(const char *path, const struct stat *file)
{
    struct stat named;
    return stat(path, &named) == 0 && same_file(&named, file);
}

/* False, with errno, on failure. */
static inline bool write_all(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

#endif
