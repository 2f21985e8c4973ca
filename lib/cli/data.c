/* The data folder is found from the executable, so that an installation can be moved. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/private.h"

static bool search_path(const char *name, char found[PATH_MAX])
{
    for (const char *folder = getenv("PATH"); folder && *folder; folder += *folder == ':') {
        char candidate[PATH_MAX];
        int length = (int)strcspn(folder, ":");
        snprintf(candidate, sizeof candidate, "%.*s%s%s", length, folder, length ? "/" : "", name);
        if (access(candidate, X_OK) == 0)
            return realpath(candidate, found);
        folder += length;
    }
    return false;
}

/* The folder above the executable's. */
static void find_prefix(char prefix[PATH_MAX])
{
    const char *name = cli_invoked_as();
    if (!realpath("/proc/self/exe", prefix) &&
        !(strchr(name, '/') ? realpath(name, prefix) != NULL : search_path(name, prefix)))
        snprintf(prefix, PATH_MAX, ".");
    for (int i = 0; i < 2; i++) {
        char *slash = strrchr(prefix, '/');
        if (slash)
            *slash = '\0';
    }
}

char *cli_data_path(const char *name)
{
    struct error error;
    char prefix[PATH_MAX];
    size_t room = PATH_MAX + strlen(name) + 32;
    char *path = bt_allocate(room, 1, &error);
    if (!path)
        cli_fail(&error);
    find_prefix(prefix);
    snprintf(path, room, "%s/share/boardtools", prefix);
    const char *folder = access(path, F_OK) == 0 ? "share/boardtools" : "data";
    snprintf(path, room, "%s/%s/%s", prefix, folder, name);
    return path;
}
