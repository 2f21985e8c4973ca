/* A tool's options are rows, which feed getopt_long, --help and, through it, shell completion. */
#ifndef BOARDTOOLS_CLI_OPTIONS_H
#define BOARDTOOLS_CLI_OPTIONS_H

#include <stddef.h>
#include <stdint.h>

#include "base/fail.h"

struct cli_option;

/* Stores what `text` says in the option's `value`. The error need not name the option. */
typedef bool cli_parser(const struct cli_option *option, const char *text, struct error *error);

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows give the first four by place */
struct cli_option {
    const char *name;     /* without dashes */
    char letter;          /* or 0 */
    const char *argument; /* its name in --help; NULL for a flag */
    const char *help;
    cli_parser *parse;
    void *value;
    bool *given;       /* if not NULL, set when the option is used */
    bool early;        /* applied before all other options, wherever it stands */
    uint64_t min, max; /* for counts and sizes; a `max` of 0 means none */
    /* The words allowed, for cli_choice and --help: the name at an index, and NULL past the last.
     */
    const char *(*choice)(size_t index);
};

struct cli_pair {
    int64_t x, y;
};

/* The usual parsers, with the type that `value` points to. */
cli_parser cli_flag;   /* bool */
cli_parser cli_text;   /* const char * */
cli_parser cli_count;  /* uint64_t: 1000000, 1e6 or 2^20 */
cli_parser cli_bytes;  /* uint64_t: a count, or 512K, 64M, 1.5G */
cli_parser cli_real;   /* double */
cli_parser cli_size;   /* struct cli_pair: WxH, or N for a square */
cli_parser cli_offset; /* struct cli_pair: X,Y */
cli_parser cli_choice; /* size_t: the word's index */

struct cli_tool {
    const char *name;
    const char *operands; /* as the usage line shows them; NULL if there may be none */
    const char *summary;
    const struct cli_option *options; /* ends with an empty row */
    const char *examples;             /* whole lines */
    bool writes_pictures;             /* Other tools refuse a picture's name for -o. */
    bool always_answers; /* Exit 1 or 3 still comes with a complete result, such as a report. */
};

struct output;

/* Applies the tool's rows and the `common` ones. Returns the first operand's index, or -1. */
int options_parse(const struct cli_tool *tool, const struct cli_option *common, int argc,
                  char **argv, struct error *error);
void options_write_help(const struct cli_tool *tool, const struct cli_option *common,
                        struct output *output);

#endif
