#include "cli/life_options.h"

#include "cli/cli.h"
#include "life/format/format_internal.h"

static const struct format *nth_format(size_t index, bool writable)
{
    for (const struct format *const *format = life_formats; *format; format++)
        if ((!writable || (*format)->write) && index-- == 0)
            return *format;
    return NULL;
}

const char *readable_format_name(size_t index)
{
    const struct format *format = nth_format(index, false);
    return format ? format->name : NULL;
}

const char *writable_format_name(size_t index)
{
    const struct format *format = nth_format(index, true);
    return format ? format->name : NULL;
}

static bool choose_format(const struct cli_option *option, const char *text, bool writable,
                          struct error *error)
{
    size_t index;
    struct cli_option choice = {
        .value = &index,
        .choice = writable ? writable_format_name : readable_format_name,
    };
    if (!cli_choice(&choice, text, error))
        return false;
    *(const struct format **)option->value = nth_format(index, writable);
    return true;
}

bool option_readable_format(const struct cli_option *option, const char *text, struct error *error)
{
    return choose_format(option, text, false, error);
}

bool option_writable_format(const struct cli_option *option, const char *text, struct error *error)
{
    return choose_format(option, text, true, error);
}

bool option_include_folder(const struct cli_option *option, const char *text, struct error *error)
{
    struct read_settings *settings = option->value;
    if (!cli_add_rule_folder(text, error))
        return false;
    size_t used = 0;
    while (settings && settings->include_folders[used])
        used++;
    if (settings)
        settings->include_folders[used] = text;
    return true;
}

bool option_rule(const struct cli_option *option, const char *text, struct error *error)
{
    if (cli_find_rule(text, option->value, error))
        return true;
    if (*error->file) /* The fault is in a .rule file, not on the command line. */
        cli_fail(error);
    return false;
}
