#include "cli/diagnostics.h"

#include <stdio.h>

#include "base/text.h"
#include "cli/progress.h"

static struct {
    const char *tool;
    enum cli_status status;
    void (*hook)(void);
} state;

void diagnostics_set_tool(const char *name)
{
    state.tool = name;
}

const char *diagnostics_tool(void)
{
    return state.tool;
}

void cli_raise_status(enum cli_status status)
{
    static const int rank[] = {[CLI_NO] = 1, [CLI_OUT_OF_BUDGET] = 2, [CLI_TROUBLE] = 3};
    if (rank[status] > rank[state.status])
        state.status = status;
}

enum cli_status cli_status(void)
{
    return state.status;
}

void cli_before_diagnostics(void (*hook)(void))
{
    state.hook = hook;
}

static void print_diagnostic(const struct error *error, const char *kind)
{
    char place[48] = "", text[sizeof *error + 100], plain[2 * sizeof text];
    if (error->column)
        snprintf(place, sizeof place, ":%lu:%lu", error->line, error->column);
    else if (error->line)
        snprintf(place, sizeof place, ":%lu", error->line);
    snprintf(text, sizeof text, "%s%s%s: %s%s", error->file[0] ? ":" : "", error->file, place, kind,
             error->message);
    bt_text_make_plain(plain, sizeof plain, text, false);
    progress_erase();
    if (state.hook)
        state.hook();
    fprintf(stderr, "%s%s\n", state.tool, plain);
}

void cli_report(const struct error *error)
{
    print_diagnostic(error, "");
    cli_raise_status(CLI_TROUBLE);
}

void cli_report_no(const struct error *reason)
{
    print_diagnostic(reason, "");
    cli_raise_status(CLI_NO);
}

void cli_warn(const struct error *warning)
{
    print_diagnostic(warning, "warning: ");
}

void diagnostics_note(const char *format, va_list values)
{
    struct error remark = {0};
    vsnprintf(remark.message, sizeof remark.message, format, values);
    print_diagnostic(&remark, "");
}

void cli_note(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    diagnostics_note(format, values);
    va_end(values);
}
