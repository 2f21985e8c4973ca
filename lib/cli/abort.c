#include "cli/abort.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/atomic_file.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/diagnostics.h"
#include "cli/signals.h"

enum { NAME_ROOM = PATH_MAX + 32 };

/* Made beforehand, because a signal handler cannot format text. */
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
             "%s: the result is not complete; what was finished is in %s\n", diagnostics_tool(),
             plain);
}

void abort_watch(struct output *output)
{
    if (output && bt_output_file(output)->temporary) {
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

static bool save_partial(void)
{
    struct output *output = atomic_exchange(&watched, NULL);
    if (!output || !bt_output_file(output)->temporary)
        return false;
    if (bt_output_keep_records(output) == 0) {
        unlink(temporary.path);
        return false;
    }
    const char *message = rename_to_partial() ? partial.message : temporary.message;
    write_all(STDERR_FILENO, message, strlen(message));
    return true;
}

bool abort_save_partial(void)
{
    signals_hold(true);
    bool saved = save_partial();
    signals_hold(false);
    return saved;
}

void cli_fail(const struct error *error)
{
    struct error ignored;
    if (watched)
        output_flush(watched, &ignored);
    signals_run_cleanup();
    cli_before_diagnostics(NULL);
    cli_report(error);
    abort_save_partial();
    exit(CLI_TROUBLE);
}

void cli_usage_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    diagnostics_note(format, values);
    va_end(values);
    fprintf(stderr, "Try '%s --help'.\n", diagnostics_tool());
    abort_save_partial();
    exit(CLI_TROUBLE);
}
