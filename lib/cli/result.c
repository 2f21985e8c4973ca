#include "cli/result.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/atomic_file.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/abort.h"
#include "cli/diagnostics.h"
#include "cli/progress.h"
#include "cli/signals.h"

static struct {
    const char *path; /* NULL for standard output */
    struct output *output;
    bool in_place_allowed, in_place;
    bool reads_input, has_input;
    bool path_is_known;
    char **early_inputs; /* those that options read before that */
    size_t early_count, early_capacity;
} result;

bool result_choose_path(const struct cli_option *option, const char *text, struct error *error)
{
    (void)option, (void)error;
    result.path = text && strcmp(text, "-") != 0 ? text : NULL;
    return true;
}

const char *cli_output_path(void)
{
    return result.path;
}

static bool is_atomic(void)
{
    return result.output && bt_output_file(result.output)->temporary;
}

struct output *cli_output(void)
{
    if (result.output)
        return result.output;
    /* No signal may come between making a temporary file and noting it. A FIFO has none, and
     * opening it may wait. */
    struct stat file;
    struct error error;
    bool hold = !(result.path && stat(result.path, &file) == 0 && S_ISFIFO(file.st_mode));
    if (hold)
        signals_hold(true);
    result.output = output_open(result.path, &error);
    abort_watch(result.output);
    if (hold)
        signals_hold(false);
    if (!result.output)
        cli_fail(&error);
    return result.output;
}

PRINTF_LIKE(2) static _Noreturn void refuse(const char *file, const char *format, ...)
{
    struct error error = {0};
    va_list values;
    va_start(values, format);
    vsnprintf(error.message, sizeof error.message, format, values);
    va_end(values);
    bt_error_locate(&error, file, 0, 0);
    cli_fail(&error);
}

bool cli_names_picture(const char *path)
{
    static const char *const extensions[] = {".png", ".gif",  ".ppm", ".html", ".htm", ".svg",
                                             ".jpg", ".jpeg", ".bmp", ".webp", ".pdf"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        char packed[16];
        snprintf(packed, sizeof packed, "%s.gz", extensions[i]);
        if (bt_text_ends_with(path, extensions[i]) || bt_text_ends_with(path, packed))
            return true;
    }
    return false;
}

void result_check_path(const struct cli_tool *tool)
{
    if (result.path && !tool->writes_pictures && cli_names_picture(result.path))
        refuse(result.path, "this is a picture's name, and %s does not draw; boardshow does",
               tool->name);
    result.path_is_known = true;
    for (size_t i = 0; i < result.early_count; i++) {
        cli_protect(result.early_inputs[i]);
        free(result.early_inputs[i]);
    }
    free((void *)result.early_inputs);
}

/* Whether the output goes to, or is to replace, the regular file that is read as `path`. */
static bool is_output(const char *path)
{
    struct stat in, out;
    const struct atomic_file *file = bt_output_file(cli_output());
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(path, &in)) == 0 &&
           S_ISREG(in.st_mode) &&
           (file->target ? stat(file->target, &out) : fstat(file->descriptor, &out)) == 0 &&
           same_file(&in, &out);
}

void cli_allow_in_place(bool allow)
{
    result.in_place_allowed = allow;
}

static void protect_later(const char *path)
{
    struct error error;
    bt_error_set_memory(&error);
    if (!RESERVE(result.early_inputs, result.early_capacity, result.early_count + 1, &error) ||
        !(result.early_inputs[result.early_count++] = strdup(path)))
        cli_fail(&error);
}

void cli_protect(const char *path)
{
    if (path && !result.path_is_known)
        protect_later(path);
    if (!path || !result.path_is_known || !is_output(path))
        return;
    refuse(strcmp(path, "-") == 0 ? "<stdin>" : path, "this input is also the output, %s",
           is_atomic() ? "and a result of another kind would destroy it"
                       : "so it would be read while it is written");
}

void result_check_inputs(char **paths)
{
    cli_output(); /* A bad -o should not wait for a long job. */
    result.reads_input = true;
    for (; *paths; paths++)
        if (result.in_place_allowed && is_atomic())
            result.in_place |= is_output(*paths);
        else
            cli_protect(*paths);
}

void result_count_input(const struct input *input)
{
    result.has_input |= input && !bt_input_is_blank(input);
}

static const char *path_of(const struct input *input)
{
    return strcmp(input_name(input), "<stdin>") == 0 ? "-" : input_name(input);
}

void cli_protect_input(const struct input *input)
{
    cli_protect(path_of(input));
}

bool cli_output_replaces(const struct input *input)
{
    return is_output(path_of(input));
}

/* Where SIGPIPE is ignored, a closed pipe shows as a failed write, and is still no news. */
static _Noreturn void fail_to_write(const struct error *error)
{
    if (errno != EPIPE)
        cli_fail(error);
    signals_run_cleanup();
    progress_erase();
    exit(CLI_TROUBLE);
}

void cli_end_record(void)
{
    bt_output_end_record(cli_output());
}

void cli_flush(void)
{
    struct error error;
    cli_end_record();
    if (!bt_output_is_regular_file(result.output)) /* It may be on its way to the same screen. */
        progress_yield();
    if (!output_flush(result.output, &error))
        fail_to_write(&error);
}

static void close_output(void)
{
    struct error error;
    bool atomic = is_atomic(); /* Any other output may wait for its reader. */
    if (atomic)
        signals_hold(true);
    bool done = bt_output_finish(result.output, &error);
    int cause = errno;
    if (done) {
        abort_watch(NULL);
        output_discard(result.output);
        result.output = NULL;
    }
    if (atomic)
        signals_hold(false);
    errno = cause;
    if (!done)
        fail_to_write(&error);
}

static bool is_complete(const struct cli_tool *tool)
{
    enum cli_status status = cli_status();
    return !cli_interrupted() && status != CLI_TROUBLE &&
           (status == CLI_DONE || tool->always_answers);
}

/* No input mostly means that the tool before this one failed. */
static void refuse_to_replace_with_nothing(void)
{
    struct stat old;
    if (stat(result.path, &old) != 0 || !old.st_size)
        return;
    if (result.reads_input && !result.has_input)
        refuse(result.path, "left as it was, because there was no input");
    if (result.in_place && bt_output_is_empty(result.output))
        refuse(result.path, "left as it was, because the result is empty");
}

static void save_incomplete(void)
{
    struct error error;
    cli_end_record();
    bool saved = abort_save_partial();
    if (!bt_output_check(result.output, &error))
        cli_report(&error);
    else if (!saved)
        cli_note("%s was not written, because there is no result", result.path);
}

void result_finish(const struct cli_tool *tool)
{
    if (cli_status() == CLI_TROUBLE && !result.output)
        return;
    cli_output(); /* Even an empty result makes its file. */
    if (is_atomic() && !is_complete(tool)) {
        save_incomplete();
        return;
    }
    if (is_atomic())
        refuse_to_replace_with_nothing();
    close_output();
}
