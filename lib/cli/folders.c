#include "cli/folders.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static void handle_entry(const char *folder, const char *name, cli_handler *handle, void *context)
{
    char *path;
    if (asprintf(&path, "%s%s%s", folder, bt_text_ends_with(folder, "/") ? "" : "/", name) < 0) {
        struct error error;
        bt_error_set_memory(&error);
        cli_fail(&error);
    }
    cli_each_input((char *[]){path, NULL}, handle, context);
    free(path);
}

/* Returns false if `path` is no folder. */
static bool handle_folder(const char *path, const char *suffix, cli_handler *handle, void *context)
{
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort), handled = 0;
    if (count < 0)
        return false;
    char packed[32];
    snprintf(packed, sizeof packed, "%s.gz", suffix);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (*name != '.' && (bt_text_ends_with(name, suffix) || bt_text_ends_with(name, packed))) {
            handle_entry(path, name, handle, context);
            handled++;
        }
        free(entries[i]);
    }
    free((void *)entries);
    if (!handled) {
        struct error error;
        bt_error_set_at(&error, path, 0, 0, "this folder has no %s files", suffix);
        cli_report(&error);
    }
    return true;
}

void cli_each_input_or_folder(char **paths, const char *suffix, cli_handler *handle, void *context)
{
    if (!*paths)
        cli_each_input(paths, handle, context);
    result_check_inputs(paths);
    for (; *paths; paths++)
        if (strcmp(*paths, "-") == 0 || !handle_folder(*paths, suffix, handle, context))
            cli_each_input((char *[]){*paths, NULL}, handle, context);
}
