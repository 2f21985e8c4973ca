/* Finds a file that another file names, without leaving the folder that the user allowed. */
#ifndef BOARDTOOLS_BASE_PATH_H
#define BOARDTOOLS_BASE_PATH_H

#include <limits.h>
#include <stdbool.h>

/* Whether `name` is absolute, or goes up by "..". */
bool bt_path_leads_outward(const char *name);

/* Whether `name`, with `ending` after it, is a regular file under `folder` once all symbolic links
 * are followed. If so, `found` is its real path. */
bool bt_path_find_under(const char *folder, const char *name, const char *ending,
                        char found[PATH_MAX]);

#endif
