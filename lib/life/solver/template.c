#include "life/solver/template.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/input_internal.h"
#include "base/memory.h"
#include "base/number_internal.h"
#include "base/text.h"

struct template_reader {
    struct input *input;
    struct bt_line line;
    struct life_template *template;
    size_t size, capacity; /* of the last drawing's cells */
    int64_t rows;          /* in the last drawing */
    unsigned long start;   /* its first line */
    bool is_open;          /* More rows may follow. */
};

#define FAIL_HERE(reader, at, error, ...) \
    FAIL_IN(error, (reader)->input, &(reader)->line, at, __VA_ARGS__)

static bool check_size(const struct template_reader *reader, const char *at, uint64_t cells,
                       uint64_t last, struct error *error)
{
    return (last <= LIFE_TEMPLATE_LIMIT && cells * MAX(last, 1) <= LIFE_TEMPLATE_LIMIT) ||
           FAIL_HERE(reader, at, error,
                     "the cells, times the generations, are more than the limit, %d",
                     LIFE_TEMPLATE_LIMIT);
}

/* Drawings of different sizes could be laid over each other in several ways, so none is guessed. */
static bool close_drawing(struct template_reader *reader, struct error *error)
{
    struct life_template *template = reader->template;
    const char *name = input_name(reader->input);
    if (!reader->is_open)
        return true;
    reader->is_open = false;
    if (!reader->rows)
        return FAIL_AT(error, name, reader->start, 0, "no cells follow this line");
    template->height = template->count == 1 ? reader->rows : template->height;
    return reader->rows == template->height ||
           FAIL_AT(error, name, reader->start, 0,
                   "this drawing is %" PRId64 " high and the first is %" PRId64
                   "; an empty line ends a drawing, so write dead cells as dots",
                   reader->rows, template->height);
}

static bool open_drawing(struct template_reader *reader, const char *at, uint64_t first,
                         uint64_t last, struct error *error)
{
    struct life_template *template = reader->template;
    if (!close_drawing(reader, error) ||
        !check_size(reader, at, (uint64_t)MAX(template->width * template->height, 1), last, error))
        return false;
    if (last < first || (template->count && first <= template->last))
        return FAIL_HERE(reader, at, error, "the generations must rise");
    if (!RESERVE(template->drawings, template->capacity, template->count + 1, error))
        return false;
    template->drawings[template->count++] = (struct life_drawing){first, last, NULL};
    template->last = last;
    reader->size = reader->capacity = 0;
    reader->rows = 0;
    reader->start = reader->line.number;
    return reader->is_open = true;
}

static bool ends_line(const char *at)
{
    return !*at || *at == '#';
}

/* "generation 3" or "generations 1-4", perhaps with a colon. */
static bool read_heading(struct template_reader *reader, const char *at, struct error *error)
{
    at += strlen("generation");
    const char *start = at = bt_text_skip_blanks(at + bt_text_starts_with(at, "s"));
    uint64_t first, last;
    bool is_number = bt_scan_unsigned(&at, &first);
    last = is_number ? first : 0;
    at = bt_text_skip_blanks(at);
    if (is_number && *at == '-') {
        at = bt_text_skip_blanks(at + 1);
        is_number = bt_scan_unsigned(&at, &last);
    }
    at = bt_text_skip_blanks(at + (is_number && *at == ':'));
    if (!is_number || !ends_line(at))
        return FAIL_HERE(reader, at, error,
                         "expected a generation, as in 3, or a range, as in 1-4");
    return open_drawing(reader, start, first, last, error);
}

static bool read_cell(struct template_reader *reader, const char *at, struct error *error)
{
    static const char symbols[] = ".oO*?=";
    static const uint8_t cells[] = {LIFE_TEMPLATE_DEAD,  LIFE_TEMPLATE_ALIVE,
                                    LIFE_TEMPLATE_ALIVE, LIFE_TEMPLATE_ALIVE,
                                    LIFE_TEMPLATE_OPEN,  LIFE_TEMPLATE_AS_FIRST};
    struct life_drawing *drawing = &reader->template->drawings[reader->template->count - 1];
    const char *symbol = strchr(symbols, *at);
    if (!symbol)
        return FAIL_HERE(
            reader, at, error,
            "unexpected %s: a cell is . (dead), o or * (alive), ? (open) or = (as in generation 0)",
            bt_character_name(*at).text);
    if (*at == '=' && !drawing->first)
        return FAIL_HERE(reader, at, error, "= means as in generation 0, so it cannot stand there");
    if (!check_size(reader, at, reader->size + 1, drawing->last, error) ||
        !RESERVE(drawing->cells, reader->capacity, reader->size + 1, error))
        return false;
    drawing->cells[reader->size++] = cells[symbol - symbols];
    return true;
}

static bool read_row(struct template_reader *reader, const char *at, struct error *error)
{
    struct life_template *template = reader->template;
    uint64_t next = template->count ? template->last + 1 : 0;
    if (!reader->is_open && !open_drawing(reader, at, next, next, error))
        return false;
    int64_t width = 0;
    for (; !ends_line(at); at = bt_text_skip_blanks(at + 1), width++)
        if (!read_cell(reader, at, error))
            return false;
    reader->rows++;
    template->width = template->width ? template->width : width;
    return width == template->width ||
           FAIL_HERE(reader, at, error, "this row is %" PRId64 " wide and the first is %" PRId64,
                     width, template->width);
}

static bool read_line(struct template_reader *reader, struct error *error)
{
    const char *at = bt_text_skip_blanks(reader->line.text);
    if (!*at)
        return !reader->rows || close_drawing(reader, error);
    if (bt_text_starts_with(at, "generation"))
        return read_heading(reader, at, error);
    return ends_line(at) || read_row(reader, at, error);
}

bool life_template_read(struct input *input, struct life_template *template, struct error *error)
{
    *template = (struct life_template){0};
    struct template_reader reader = {input, .template = template};
    enum read_result result;
    while ((result = input_line(input, &reader.line, error)) == READ_OK)
        if (!read_line(&reader, error))
            return false;
    return result == READ_END && close_drawing(&reader, error) &&
           (template->count ||
            FAIL_AT(error, input_name(input), 0, 0, "the template has no cells"));
}

void life_template_clear(struct life_template *template)
{
    for (size_t i = 0; i < template->count; i++)
        free(template->drawings[i].cells);
    free(template->drawings);
    *template = (struct life_template){0};
}

const struct life_drawing *life_template_drawing(const struct life_template *template,
                                                 uint64_t generation)
{
    for (size_t i = 0; i < template->count && template->drawings[i].first <= generation; i++)
        if (generation <= template->drawings[i].last)
            return &template->drawings[i];
    return NULL;
}
