/* Where an include may come from. A pattern from a stranger must not reach other files. */
#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "life/format/xlife.h"

static bool find_in(const char *folder, const char *name, char found[PATH_MAX])
{
    static const char *const endings[] = {".life", ".l", "", ".life.gz", ".l.gz"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (bt_path_find_under(folder, name, endings[i], found))
            return true;
    return false;
}

/* A stream such as "<stdin>" lies in no folder. */
static bool find_beside(const char *from, const char *name, char found[PATH_MAX])
{
    const char *slash = strrchr(from, '/');
    if (!slash)
        return !(*from == '<' && bt_text_ends_with(from, ">")) && find_in(".", name, found);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s/", (int)(slash - from), from);
    return find_in(folder, name, found);
}

bool life_xlife_find_file(const char *name, const char *from, const struct read_settings *settings,
                          char found[PATH_MAX], struct error *error)
{
    if (bt_path_leads_outward(name))
        return FAIL(error, "the include '%.150s' leads out of its folder; name folders with -I",
                    name);
    if (find_beside(from, name, found))
        return true;
    for (size_t i = 0; i < INCLUDE_FOLDER_LIMIT && settings->include_folders[i]; i++)
        if (find_in(settings->include_folders[i], name, found))
            return true;
    return FAIL(error, "the include '%.150s' is neither beside this file nor in a folder of -I",
                name);
}
