#include "cli/options.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "base/output_internal.h"

enum { MAX_OPTIONS = 48, FIRST_CODE = 256, HELP_COLUMN = 26, HELP_WIDTH = 79 };

/* The rows, and the same as getopt_long wants them. It returns a letter, or FIRST_CODE + index. */
struct option_set {
    size_t count;
    const struct cli_option *rows[MAX_OPTIONS];
    struct option names[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 2];
};

static void add_rows(struct option_set *set, const struct cli_option *row)
{
    for (; row->name; row++, set->count++) {
        assert(set->count < MAX_OPTIONS);
        set->rows[set->count] = row;
        set->names[set->count] = (struct option){
            .name = row->name,
            .has_arg = row->argument ? required_argument : no_argument,
            .val = FIRST_CODE + (int)set->count,
        };
        if (row->letter) {
            char *end = strchr(set->letters, '\0');
            end[0] = row->letter;
            end[1] = row->argument ? ':' : '\0';
        }
    }
}

static const struct cli_option *find_row(const struct option_set *set, int code)
{
    for (size_t i = 0; code && i < set->count; i++)
        if (set->names[i].val == code || set->rows[i]->letter == code)
            return set->rows[i];
    return NULL;
}

static bool refuse(const struct option_set *set, const char *word, struct error *error)
{
    const struct cli_option *row = find_row(set, optopt);
    if (row)
        return FAIL(error, "--%s %s", row->name,
                    row->argument ? "needs a value" : "takes no value");
    if (optopt)
        return FAIL(error, "unknown option '-%c'", optopt);
    size_t length = strcspn(word + 2, "=");
    for (size_t i = 0; length && i < set->count; i++)
        if (strncmp(set->rows[i]->name, word + 2, length) == 0)
            return FAIL(error, "'%s' could be --%s or another option", word, set->rows[i]->name);
    return FAIL(error, "unknown option '%s'", word);
}

static bool apply(const struct cli_option *row, const char *text, struct error *error)
{
    if (row->given)
        *row->given = true;
    return row->parse(row, text, error) || FAIL(error, "--%s: %s", row->name, error->message);
}

/* A fault is left for the main pass to report. Setting optind to 0 starts getopt afresh. */
static bool apply_early(const struct option_set *set, int argc, char **argv, struct error *error)
{
    const struct cli_option *row;
    bool done = true;
    while (done && (row = find_row(set, getopt_long(argc, argv, set->letters, set->names, NULL))))
        done = !row->early || apply(row, optarg, error);
    optind = 0;
    return done;
}

int options_parse(const struct cli_tool *tool, const struct cli_option *common, int argc,
                  char **argv, struct error *error)
{
    struct option_set set = {.letters = ":"};
    add_rows(&set, tool->options);
    add_rows(&set, common);
    if (!apply_early(&set, argc, argv, error))
        return -1;
    for (int code; (code = getopt_long(argc, argv, set.letters, set.names, NULL)) != -1;) {
        const struct cli_option *row = find_row(&set, code);
        if (!(row ? row->early || apply(row, optarg, error)
                  : refuse(&set, argv[optind - 1], error)))
            return -1;
    }
    return optind;
}

/* Writes words from `column` on, wrapping under HELP_COLUMN. Returns the new column. */
static int write_words(struct output *output, int column, const char *words)
{
    for (int length; *words; words += length + (words[length] == ' ')) {
        length = (int)strcspn(words, " ");
        if (column + 1 + length > HELP_WIDTH) {
            bt_output_char(output, '\n');
            column = 0;
        }
        int gap = MAX(1, HELP_COLUMN - column);
        bt_output_printf(output, "%*s%.*s", gap, "", length, words);
        column += gap + length;
    }
    return column;
}

static void write_row(const struct cli_option *row, struct output *output)
{
    char words[80], letter[] = {'-', row->letter, ',', '\0'};
    int column = snprintf(words, sizeof words, "  %3s --%s%s%s", row->letter ? letter : "",
                          row->name, row->argument ? " " : "", row->argument ? row->argument : "");
    output_text(output, words);
    column = write_words(output, column < HELP_COLUMN - 1 ? column : HELP_WIDTH, row->help);
    for (size_t i = 0; row->choice && row->choice(i); i++) {
        snprintf(words, sizeof words, "%s%s%s", i ? "" : "{", row->choice(i),
                 row->choice(i + 1) ? "," : "}");
        column = write_words(output, column, words);
    }
    bt_output_char(output, '\n');
}

void options_write_help(const struct cli_tool *tool, const struct cli_option *common,
                        struct output *output)
{
    struct option_set set = {0};
    add_rows(&set, tool->options);
    add_rows(&set, common);
    bt_output_printf(output, "usage: %s [options]%s%s\n%s\n\nOptions:\n", tool->name,
                     tool->operands ? " " : "", tool->operands ? tool->operands : "",
                     tool->summary);
    for (size_t i = 0; i < set.count; i++)
        write_row(set.rows[i], output);
    output_text(output, "\nExamples:\n");
    for (const char *line = tool->examples; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        bt_output_printf(output, "  %.*s\n", length, line);
        line += length;
    }
    bt_output_printf(output, "\nThe manual has more: man %s\n", tool->name);
}
