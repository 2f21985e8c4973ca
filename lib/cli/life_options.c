#include "cli/life_options.h"

#include "life/format/format.h"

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
    for (size_t i = 0; i < INCLUDE_FOLDER_LIMIT; i++)
        if (!settings->include_folders[i]) {
            settings->include_folders[i] = text;
            return true;
        }
    return FAIL(error, "there is room for only %d folders", INCLUDE_FOLDER_LIMIT);
}

bool option_rule(const struct cli_option *option, const char *text, struct error *error)
{
    return rule_parse(text, option->value, error);
}
