/* The input of a plot. */
#include <string.h>

#include "base/input_internal.h"
#include "base/text.h"
#include "life/format/format_internal.h"
#include "show/scene/reader.h"

enum { POPULATION_DIGITS = 38 }; /* which fit in 128 bits with room for a round axis above */

/* Spreadsheets may put quotes around each field. */
static const char *skip_padding(const char *at)
{
    at = bt_text_skip_blanks(at);
    return bt_text_skip_blanks(at + (*at == '"'));
}

static const char *skip_separator(const char *at)
{
    at = skip_padding(at);
    return skip_padding(at + (*at == ',' || *at == ';'));
}

static bool scan_population(const char **at, uint128 *population)
{
    uint64_t count;
    size_t digits = strspn(*at, "0123456789");
    if (bt_scan_count(at, &count)) {
        *population = count;
        return true;
    }
    if (!digits || digits > POPULATION_DIGITS)
        return false;
    for (*population = 0; digits--; ++*at)
        *population = *population * 10 + (unsigned)(**at - '0');
    return true;
}

/* Returns NULL, or else what was expected at `*at`. */
static const char *parse(const char **at, struct show_plot_point *sample)
{
    *at = skip_padding(*at);
    if (!bt_scan_count(at, &sample->generation))
        return "a generation: a whole number below 2^64";
    *at = skip_separator(*at);
    if (!scan_population(at, &sample->population))
        return "a population: a whole number below 10^38";
    *at = skip_separator(*at);
    return **at ? "the end of the line after the population" : NULL;
}

bool show_is_sample(const char *line)
{
    struct show_plot_point ignored;
    return !parse(&line, &ignored);
}

static bool is_heading(const char *line)
{
    line = skip_padding(line);
    return bt_text_starts_with(line + (*line == '#'), "generation");
}

/* The # must stand alone. Otherwise a spreadsheet's #N/A would be skipped in silence, and
 * Life 1.06, which is pairs of numbers too, would lose its heading. */
static bool is_skipped(const char *line)
{
    line = bt_text_skip_blanks(line);
    return !*skip_separator(line) || (*line == '#' && bt_text_word_length(line) == 1);
}

/* Such as #N/A. The directives of Life's formats are their headers, or have one letter. */
static bool is_unknown_directive(const char *line)
{
    line = bt_text_skip_blanks(line);
    return *line == '#' && bt_text_word_length(line) > 2 && !life_format_with_header(line);
}

/* RLE without a header may start with a digit too. */
static bool holds_samples(struct input *input)
{
    struct bt_input_mark start = bt_input_mark(input);
    struct bt_line line;
    struct error ignored;
    enum read_result result;
    while ((result = input_line(input, &line, &ignored)) == READ_OK &&
           (is_skipped(line.text) || is_unknown_directive(line.text)))
        continue;
    bool samples = result == READ_OK &&
                   (is_heading(line.text) ||
                    (text_is_digit(*skip_padding(line.text)) && !strpbrk(line.text, "bo$!")));
    bt_input_rewind(input, start);
    return samples;
}

static bool each_line(struct input *input, show_sample_handler *handle, void *context,
                      struct error *error)
{
    struct bt_line line;
    enum read_result result;
    while ((result = input_line(input, &line, error)) == READ_OK) {
        struct show_plot_point sample;
        const char *at = line.text, *expected;
        if (is_skipped(at) || is_heading(at))
            continue;
        if ((expected = parse(&at, &sample)))
            return FAIL_IN(error, input, &line, at, "expected %s", expected);
        if (!handle(sample.generation, sample.population, context, error)) {
            bt_error_locate(error, input_name(input), line.number, 0);
            return false;
        }
    }
    return result == READ_END;
}

struct sample_sink {
    show_sample_handler *handle;
    void *context;
};

static bool pass_board(struct board *board, void *context, struct error *error)
{
    const struct sample_sink *sink = context;
    return sink->handle(board->generation, cells_population(board->cells), sink->context, error);
}

bool show_read_samples(struct input *input, const struct read_settings *boards,
                       show_sample_handler *handle, void *context, struct error *error)
{
    if (!boards->from && holds_samples(input))
        return each_line(input, handle, context, error);
    return boards_each(input, boards, pass_board, &(struct sample_sink){handle, context}, error);
}
