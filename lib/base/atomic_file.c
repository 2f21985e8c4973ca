#include "base/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include "base/files.h"
#include "base/number_internal.h"

enum { LINK_LIMIT = 40, NAME_ATTEMPTS = 100, COPY_BYTES = 1 << 16 };

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* The N of /dev/fd/N, or -1. */
static int descriptor_named(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        uint64_t number;
        if (strncmp(path, folders[i], strlen(folders[i])) != 0)
            continue;
        path += strlen(folders[i]);
        return bt_scan_unsigned(&path, &number) && !*path && number <= INT_MAX ? (int)number : -1;
    }
    return -1;
}

/* The name at the end of a chain of links, which need not exist. NULL with errno on failure. */
static char *follow_links(const char *path)
{
    char *name = strdup(path);
    for (int links = 0; name && links < LINK_LIMIT && descriptor_named(name) < 0; links++) {
        char link[PATH_MAX], joined[2 * PATH_MAX];
        ssize_t length = readlink(name, link, sizeof link);
        if (length <= 0)
            break;
        snprintf(joined, sizeof joined, "%.*s%.*s", link[0] == '/' ? 0 : folder_length(name), name,
                 (int)length, link);
        free(name);
        name = strdup(joined);
    }
    return name;
}

/* The descriptor of this process that already writes to `path`, or -1. */
static int open_descriptor_for(const char *path)
{
    struct stat file;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) && path_is_file(path, &file))
            return descriptor;
    return descriptor_named(path);
}

static bool create_temporary(struct atomic_file *file, mode_t mode)
{
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        char name[2 * PATH_MAX];
        snprintf(name, sizeof name, "%.*s.boardtools-%ld-%d.tmp", folder_length(file->target),
                 file->target, (long)getpid(), attempt);
        free(file->temporary);
        if (!(file->temporary = strdup(name)))
            return false;
        file->descriptor = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file->descriptor >= 0 || errno != EEXIST)
            break;
    }
    return file->descriptor >= 0;
}

/* An access control list is one of them. Returns whether all were copied. */
static bool copy_attributes(const struct atomic_file *file)
{
#ifdef __linux__
    char names[4096], value[4096];
    ssize_t size = listxattr(file->target, names, sizeof names);
    for (const char *name = names; name < names + MAX(size, 0); name += strlen(name) + 1) {
        ssize_t length = getxattr(file->target, name, value, sizeof value);
        if (length < 0 || fsetxattr(file->descriptor, name, value, (size_t)length, 0) != 0)
            return false;
    }
#else
    (void)file;
#endif
    return true;
}

static bool open_temporary(struct atomic_file *file, const struct stat *old)
{
    if (!create_temporary(file, old ? 0600 : 0666))
        return false;
    if (old) {
        bool alike = fchown(file->descriptor, old->st_uid, old->st_gid) == 0 &&
                     fchmod(file->descriptor, old->st_mode & 07777) == 0 && copy_attributes(file);
        file->copy_back = !alike || old->st_nlink > 1;
    }
    return true;
}

static bool open_target(struct atomic_file *file)
{
    struct stat old;
    int descriptor = open_descriptor_for(file->target);
    if (descriptor >= 0)
        return (file->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0)) >= 0;
    if (stat(file->target, &old) != 0)
        return errno == ENOENT && *file->target && open_temporary(file, NULL);
    if (S_ISREG(old.st_mode))
        return access(file->target, W_OK) == 0 && open_temporary(file, &old);
    return (file->descriptor = open(file->target, O_WRONLY | O_APPEND | O_CLOEXEC)) >= 0;
}

bool bt_atomic_file_open(struct atomic_file *file, const char *path, struct error *error)
{
    *file = (struct atomic_file){.descriptor = -1, .target = follow_links(path)};
    if (!file->target || !open_target(file)) {
        bt_error_set_errno(error, path, "cannot write");
        bt_atomic_file_close(file);
        return false;
    }
    if (!file->temporary) {
        free(file->target);
        file->target = NULL;
    }
    return true;
}

static bool copy_range(int from, int to, off_t start, off_t end)
{
    char bytes[COPY_BYTES];
    if (lseek(to, start, SEEK_SET) < 0)
        return false;
    for (ssize_t size; start < end; start += size) {
        size = pread(from, bytes, (size_t)MIN(end - start, COPY_BYTES), start);
        if (size <= 0 || !write_all(to, bytes, (size_t)size))
            return false;
    }
    return true;
}

/* What lies past the old end is copied first, so a full disk shows before an old byte is gone. */
static bool copy_over(int from, int to)
{
    off_t size = lseek(from, 0, SEEK_END), old_size = lseek(to, 0, SEEK_END);
    if (size < 0 || old_size < 0)
        return false;
    if (copy_range(from, to, old_size, size))
        return copy_range(from, to, 0, MIN(size, old_size)) && ftruncate(to, size) == 0;
    int cause = errno;
    if (ftruncate(to, old_size) == 0)
        errno = cause;
    return false;
}

static bool copy_back(const struct atomic_file *file)
{
    int target = open(file->target, O_WRONLY | O_CLOEXEC);
    if (target < 0)
        return false;
    bool copied = copy_over(file->descriptor, target);
    return close(target) == 0 && copied && unlink(file->temporary) == 0;
}

bool bt_atomic_file_commit(struct atomic_file *file, struct error *error)
{
    /* A network file system may report a failed write only when a descriptor is closed. */
    int duplicate = dup(file->descriptor);
    bool done = duplicate >= 0 && close(duplicate) == 0;
    if (done && file->temporary)
        done = file->copy_back ? copy_back(file) : rename(file->temporary, file->target) == 0;
    return done || FAIL_ERRNO(error, file->target, "cannot write");
}

void bt_atomic_file_close(struct atomic_file *file)
{
    if (file->descriptor >= 0) {
        close(file->descriptor);
        if (file->temporary)
            unlink(file->temporary);
    }
    free(file->temporary);
    free(file->target);
    *file = (struct atomic_file){.descriptor = -1};
}
