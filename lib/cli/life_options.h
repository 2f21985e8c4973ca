/* Rows of options that the Life tools share. */
#ifndef BOARDTOOLS_CLI_LIFE_OPTIONS_H
#define BOARDTOOLS_CLI_LIFE_OPTIONS_H

#include "cli/life_io.h"
#include "cli/options.h"

cli_parser option_readable_format; /* const struct format * */
cli_parser option_writable_format; /* const struct format * */
cli_parser option_include_folder;  /* struct read_settings, or NULL for rules alone */
cli_parser option_rule;            /* struct rule */

const char *readable_format_name(size_t index);
const char *writable_format_name(size_t index);

/* clang-format off */

/* For a struct read_settings. */
#define OPTION_FROM(settings)                                                                     \
    {"from", 0, "FORMAT", "read this format, whatever the content suggests",                      \
     .parse = option_readable_format, .value = &(settings).from, .choice = readable_format_name}
#define OPTIONS_FOR_XLIFE(settings)                                                               \
    {"include", 'I', "FOLDER", "find .rule files and XLife includes in FOLDER too",               \
     .parse = option_include_folder, .value = &(settings), .early = true},                        \
    {"xlife5", 0, NULL, "start XLife pictures one row higher, as XLife 5 and 6 do",               \
     .parse = cli_flag, .value = &(settings).later_xlife}
#define OPTIONS_FOR_READING(settings) OPTION_FROM(settings), OPTIONS_FOR_XLIFE(settings)

/* For a tool that takes --rule and reads no boards. */
#define OPTION_RULE_FOLDER                                                                        \
    {"include", 'I', "FOLDER", "find .rule files in FOLDER too",                                  \
     .parse = option_include_folder, .early = true}

/* For a struct board_writer. */
#define OPTION_TO(writer)                                                                         \
    {"to", 't', "FORMAT", "write this format (default: by -o's extension, else by the board)",    \
     .parse = option_writable_format, .value = &(writer).to, .choice = writable_format_name}

/* clang-format on */

#endif
