/* Plaintext (.cells): comments after '!', and one picture. David Bell's dblife adds counts to the
 * rows, and a line of editor keys that places them. */
#include <inttypes.h>
#include <string.h>

#include "life/cells/quadtree.h"
#include "life/format/fields.h"
#include "life/format/parser.h"

enum { WIDTH_LIMIT = 1 << 24, TEXT_LIMIT = 2000000000 };

struct plaintext_cursor {
    int64_t x, y; /* of the next row */
    bool counted;
};

static bool is_plaintext_header(const char *text)
{
    return bt_text_starts_with(text, "!Name:");
}

/* Where the name lies in: ! "name" (cells 5 length 3 width 3 generation 0) */
static bool find_dblife_name(const char *text, const char **name, const char **end)
{
    if (*text != '!' || *(*name = bt_text_skip_blanks(text + 1)) != '"')
        return false;
    for (*end = ++*name; (*end = strchr(*end, '"')); ++*end)
        if (life_starts_with_word(bt_text_skip_blanks(*end + 1), "(cells"))
            return true;
    return false;
}

static bool is_dblife_header(const char *text)
{
    const char *name, *end;
    return find_dblife_name(text, &name, &end);
}

static bool read_dblife_header(struct life_parser *parser, const char *name, const char *end)
{
    static const char label[] = "generation";
    const char *generation = strstr(end, label);
    if (generation) {
        generation += strlen(label);
        if (!life_parser_generation(parser, &generation))
            return false;
    }
    parser->end = end;
    return name == end || life_parser_field(parser, name, &parser->board->name);
}

/* As in 21k154h@!, where the keys move as they do in vi. */
static bool read_keys(struct life_parser *parser, struct plaintext_cursor *cursor)
{
    const char *at = parser->text;
    for (; *at != '@'; at++) {
        int64_t count = 1;
        if (text_is_digit(*at) && !life_parser_coordinate(parser, &at, &count))
            return false;
        if (*at == 'h' || *at == 'l')
            cursor->x = *at == 'h' ? -count : count;
        else if (*at == 'k' || *at == 'j')
            cursor->y = *at == 'k' ? -count : count;
        else
            return life_parser_unexpected(parser, at);
    }
    return true;
}

static bool read_counted_row(struct life_parser *parser, int64_t x, int64_t y)
{
    for (const char *at = parser->text; at < parser->end; at++) {
        int64_t count = 1;
        if (text_is_digit(*at) && !life_parser_coordinate(parser, &at, &count))
            return false;
        if (!*at || !strchr(".Oo*", *at))
            return life_parser_unexpected(parser, at);
        if (*at != '.')
            life_canvas_set_run(parser->canvas, x, y, (uint64_t)count);
        if ((x += count) > COORDINATE_LIMIT + 1) {
            life_error_set_out_of_range(parser->error);
            return life_parser_failed_at(parser, at);
        }
    }
    return true;
}

static bool read_line(struct life_parser *parser, struct plaintext_cursor *cursor)
{
    const char *text = parser->text, *name, *end;
    if (find_dblife_name(text, &name, &end))
        return read_dblife_header(parser, name, end);
    if (*text == '!')
        return life_parser_bang_comment(parser);
    if (*text == '#')
        return life_parser_hash_line(parser);
    if (cursor->counted && parser->stage != IN_BODY && strstr(text, "@!"))
        return read_keys(parser, cursor);
    if (*text && !life_parser_enter_cells(parser))
        return false;
    return (cursor->counted ? read_counted_row : life_parser_row)(parser, cursor->x, cursor->y++);
}

static bool read_picture(struct life_parser *parser, bool counted)
{
    struct plaintext_cursor cursor = {.counted = counted};
    bool sound = true;
    while (sound && life_parser_line(parser))
        sound = read_line(parser, &cursor);
    return sound;
}

static bool read_plaintext(struct life_parser *parser)
{
    return read_picture(parser, false);
}

static bool read_dblife(struct life_parser *parser)
{
    return read_picture(parser, true);
}

struct row_writer {
    const struct life_printer *printer;
    int64_t left, x, y;
};

static void write_repeated(struct output *output, char c, int64_t count)
{
    for (; count > 0; count -= OUTPUT_RESERVE_LIMIT) {
        size_t part = (size_t)MIN(count, OUTPUT_RESERVE_LIMIT);
        memset(bt_output_reserve(output, part), c, part);
        bt_output_advance(output, part);
    }
}

/* An empty row is one dot, which survives being pasted. */
static void end_row(struct row_writer *writer)
{
    life_write_line(writer->printer, writer->x == writer->left ? "." : "");
    writer->x = writer->left;
    writer->y++;
}

static bool write_run(void *context, int64_t x, int64_t y, int64_t length, struct error *error)
{
    struct row_writer *writer = context;
    while (writer->y < y)
        end_row(writer);
    write_repeated(writer->printer->output, '.', x - writer->x);
    write_repeated(writer->printer->output, 'O', length);
    writer->x = x + length;
    return bt_output_check(writer->printer->output, error);
}

static bool fits_picture(struct box bounds, uint128 population)
{
    uint128 height = (uint64_t)bounds.height;
    return bounds.width <= WIDTH_LIMIT &&
           MIN(height, population) * (uint64_t)bounds.width + 2 * height <= TEXT_LIMIT;
}

static bool write_plaintext(struct life_printer *printer)
{
    const struct cells *cells = printer->board->cells;
    struct box bounds = cells_bounds(cells);
    if (!fits_picture(bounds, cells_population(cells)))
        return FAIL(printer->error,
                    "%" PRId64 "x%" PRId64 " is too large for one picture; use --to rle or --to mc",
                    bounds.width, bounds.height);
    life_write_fields_as_comments(printer, "!");
    struct row_writer writer = {printer, bounds.x, bounds.x, bounds.y};
    if (!cells_each_run(cells, bounds, write_run, &writer, printer->error))
        return false;
    end_row(&writer);
    return true;
}

const struct format format_plaintext = {
    .name = "cells",
    .extensions = {".cells"},
    .is_header = is_plaintext_header,
    .read = read_plaintext,
    .write = write_plaintext,
    .loses_rule = true,
    .holds_one_board = true,
};

const struct format format_dblife = {
    .name = "dblife",
    .is_header = is_dblife_header,
    .read = read_dblife,
    .has_generation = true,
};
