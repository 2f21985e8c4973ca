#include "base/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINK_LIMIT = 40, NAME_ATTEMPTS = 100 };

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* The name at the end of a chain of links, which need not exist. NULL with errno on failure. */
static char *follow_links(const char *path)
{
    char *name = strdup(path);
    for (int links = 0; name && links < LINK_LIMIT; links++) {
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

static bool create_beside_target(struct draft *draft)
{
    size_t room = strlen(draft->target) + 64;
    draft->path = malloc(room);
    for (int attempt = 0; draft->path && attempt < NAME_ATTEMPTS; attempt++) {
        snprintf(draft->path, room, "%.*s.boardtools-%ld-%d.tmp", folder_length(draft->target),
                 draft->target, (long)getpid(), attempt);
        draft->descriptor = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (draft->descriptor >= 0 || errno != EEXIST)
            break;
    }
    return draft->descriptor >= 0;
}

static bool is_standard_output(const struct stat *file)
{
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

static void forget(struct draft *draft)
{
    free(draft->path);
    free(draft->target);
    *draft = (struct draft){.descriptor = -1};
}

bool draft_open(struct draft *draft, const char *path, struct error *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    *draft = (struct draft){.descriptor = -1};
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT || !*path)
        return FAIL_ERRNO(error, path, "cannot write");
    if (exists && (!S_ISREG(old.st_mode) || is_standard_output(&old))) {
        draft->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
        return draft->descriptor >= 0 || FAIL_ERRNO(error, path, "cannot write");
    }
    draft->target = follow_links(path);
    if (!draft->target || !create_beside_target(draft)) {
        error_set_errno(error, path, "cannot write");
        forget(draft);
        return false;
    }
    if (exists)
        fchmod(draft->descriptor, old.st_mode & 0777);
    return true;
}

bool draft_publish(struct draft *draft, struct error *error)
{
    bool done = close(draft->descriptor) == 0;
    if (done && draft->path)
        done = rename(draft->path, draft->target) == 0;
    if (!done) {
        error_set_errno(error, draft->target, "cannot write");
        if (draft->path)
            unlink(draft->path);
    }
    forget(draft);
    return done;
}

void draft_discard(struct draft *draft)
{
    close(draft->descriptor);
    if (draft->path)
        unlink(draft->path);
    forget(draft);
}
