#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool bt_path_leads_outward(const char *name)
{
    return *name == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../");
}

bool bt_path_find_under(const char *folder, const char *name, const char *ending,
                        char found[PATH_MAX])
{
    char path[PATH_MAX], root[PATH_MAX];
    struct stat status;
    if (snprintf(path, sizeof path, "%s/%s%s", folder, name, ending) >= PATH_MAX ||
        !realpath(path, found) || !realpath(folder, root))
        return false;
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(found, root, length) == 0 && found[length] == '/' && stat(found, &status) == 0 &&
           S_ISREG(status.st_mode);
}
