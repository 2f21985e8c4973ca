#include "cli/data.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/abort.h"

enum { FOLDER_ROOM = PATH_MAX + 32 };

static const char *program;

void data_set_program(const char *invoked_as)
{
    program = invoked_as;
}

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
    if (!realpath("/proc/self/exe", prefix) &&
        !(strchr(program, '/') ? realpath(program, prefix) != NULL : search_path(program, prefix)))
        snprintf(prefix, PATH_MAX, ".");
    for (int i = 0; i < 2; i++) {
        char *slash = strrchr(prefix, '/');
        if (slash)
            *slash = '\0';
    }
}

static void find_data(char folder[FOLDER_ROOM])
{
    static const unsigned char configured[] = {/* empty unless make was given another layout */
#include "datadir.inc"
                                               0};
    char prefix[PATH_MAX];
    find_prefix(prefix);
    snprintf(folder, FOLDER_ROOM, "%s", configured);
    if (access(folder, F_OK) != 0)
        snprintf(folder, FOLDER_ROOM, "%s/share/boardtools", prefix);
    if (access(folder, F_OK) != 0)
        snprintf(folder, FOLDER_ROOM, "%s/data", prefix);
}

char *cli_data_path(const char *name)
{
    char folder[FOLDER_ROOM], *path;
    find_data(folder);
    if (asprintf(&path, "%s/%s", folder, name) < 0) {
        struct error error;
        bt_error_set_memory(&error);
        cli_fail(&error);
    }
    return path;
}
