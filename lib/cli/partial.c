/* FILE.partial: where the finished records go when a run ends without a complete result. A signal
 * handler may do this, so the names and the message are made beforehand. */
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/atomic_file.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/private.h"

enum { NAME_ROOM = PATH_MAX + 32 };

struct destination {
    char path[NAME_ROOM], message[2 * NAME_ROOM];
};

static struct output *_Atomic watched;
static struct destination partial, temporary;
static char older_path[NAME_ROOM]; /* FILE.partial.N */

static void prepare(struct destination *destination, const char *path, const char *suffix)
{
    char plain[NAME_ROOM];
    snprintf(destination->path, sizeof destination->path, "%s%s", path, suffix);
    bt_text_make_plain(plain, sizeof plain, destination->path, false);
    snprintf(destination->message, sizeof destination->message,
             "%s: the result is not complete; what was finished is in %s\n", cli_tool()->name,
             plain);
}

void partial_watch(struct output *output)
{
    if (output) {
        const struct atomic_file *file = bt_output_file(output);
        struct stat taken;
        unsigned number = 0;
        prepare(&partial, file->target, ".partial");
        prepare(&temporary, file->temporary, "");
        do
            snprintf(older_path, sizeof older_path, "%s.partial.%u", file->target, ++number);
        while (lstat(older_path, &taken) == 0);
        bt_output_guard(output, signals_hold);
    }
    watched = output;
}

/* An earlier run's finished work is work too, so it moves aside. */
static bool rename_to_partial(void)
{
    return (rename(partial.path, older_path) == 0 || errno == ENOENT) &&
           rename(temporary.path, partial.path) == 0;
}

bool partial_save(void)
{
    struct output *output = atomic_exchange(&watched, NULL);
    if (!output)
        return false;
    if (bt_output_keep_records(output) == 0) {
        unlink(temporary.path);
        return false;
    }
    const char *message = rename_to_partial() ? partial.message : temporary.message;
    write_all(STDERR_FILENO, message, strlen(message));
    return true;
}
