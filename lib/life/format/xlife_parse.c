#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/cells/orientation.h"
#include "life/cells/quadtree.h"
#include "life/format/runs.h"
#include "life/format/xlife.h"

struct xlife_cursor {
    char mode;    /* the letter of the directive that set it, or '!' after the end of #M's runs */
    int64_t x, y; /* the mode's offset; under #D, the last cell */
    int64_t row;  /* that this line would have in a picture */
    struct run_reader runs;
};

struct xlife_parser {
    struct reading *reading;
    struct xlife_file *file;
    struct xlife_part *part;
    struct xlife_cursor cursor, outer_cursor; /* A block leaves the mode around it as it was. */
    enum xlife_layer layer;                   /* that the canvas is for */
    ptrdiff_t indent; /* of the last directive; any more blanks are dead cells */
    size_t include_count;
    bool drawn, warned;
};

/* Moves what has been drawn into its part. */
static bool flush(struct xlife_parser *parser)
{
    struct reading *reading = parser->reading;
    if (!parser->drawn)
        return true;
    parser->drawn = false;
    struct cells **layer = &parser->part->layers[parser->layer];
    struct cells *cells = canvas_finish(reading->canvas, reading->error);
    reading->canvas = cells ? canvas_new(reading->error) : NULL;
    if (!*layer) {
        *layer = cells;
        return reading->canvas;
    }
    bool done = reading->canvas && life_cells_add(*layer, cells, reading->error);
    cells_free(cells);
    return done;
}

static bool draw_on(struct xlife_parser *parser, enum xlife_layer layer)
{
    if (layer != parser->layer && !flush(parser))
        return false;
    parser->layer = layer;
    parser->drawn = true;
    return true;
}

/* For the directive on this line. A picture's first row is on the next. */
static struct xlife_cursor new_cursor(const struct xlife_parser *parser, char mode, int64_t x,
                                      int64_t y)
{
    return (struct xlife_cursor){mode, x, y, .row = y - parser->reading->settings->later_xlife,
                                 .runs = {RUNS_RLE, .left = x, .x = x, .y = y}};
}

/* Reads numbers while there are any. The rest keep their values. */
static bool read_numbers(struct reading *reading, const char *at, int64_t *values, size_t count)
{
    for (size_t i = 0; i < count && at < reading->end; i++) {
        if (!life_reading_coordinate(reading, &at, &values[i]))
            return false;
        at += *at == ',';
    }
    return at >= reading->end || life_reading_stray_text(reading, bt_text_skip_blanks(at));
}

static bool set_mode(struct xlife_parser *parser, char mode, const char *at)
{
    int64_t numbers[4] = {0};
    size_t skipped = mode == 'M' && strchr(at, ',') ? 2 : 0; /* a width and a height */
    if (!life_finish_runs(parser->reading, &parser->cursor.runs))
        return false;
    if (mode != 'A' && (mode != 'M' || !life_names_rule(at)) &&
        !read_numbers(parser->reading, at, numbers, skipped + 2))
        return false;
    parser->cursor = new_cursor(parser, mode, numbers[skipped], numbers[skipped + 1]);
    return true;
}

/* Moves past a word, and returns a copy of it. NULL on failure. */
static char *take_name(struct reading *reading, const char **at)
{
    size_t length = bt_text_word_length(*at);
    if (!length) {
        (void)READ_FAIL(reading, *at, "a name must follow %.2s", reading->text);
        return NULL;
    }
    char *name = bt_allocate(length + 1, 1, reading->error);
    if (name)
        memcpy(name, *at, length);
    *at += length;
    return name;
}

static bool read_include(struct xlife_parser *parser, const char *at)
{
    enum { X, Y, TURNS, FLIP, DELAY, COUNT };
    struct reading *reading = parser->reading;
    struct xlife_part *part = parser->part;
    if (++parser->include_count > XLIFE_INCLUDE_LIMIT)
        return READ_FAIL(reading, at, "there are more than %d includes", XLIFE_INCLUDE_LIMIT);
    if (!RESERVE(part->includes, part->include_capacity, part->include_count + 1, reading->error))
        return false;
    struct xlife_include *include = &part->includes[part->include_count++];
    *include = (struct xlife_include){take_name(reading, &at), .line = reading->line.number};
    int64_t numbers[COUNT] = {0};
    if (!include->name || !read_numbers(reading, at, numbers, COUNT))
        return false;
    include->placement = (struct xlife_placement){
        .orientation = orientation_turned(numbers[FLIP] == -1 ? ORIENT_NEGATE_Y : 0,
                                          (unsigned)floor_modulo(numbers[TURNS], 4)),
        .x = numbers[X],
        .y = numbers[Y],
        .time = MAX(numbers[DELAY], 0),
    };
    return true;
}

static bool end_block(struct xlife_parser *parser)
{
    if (!life_finish_runs(parser->reading, &parser->cursor.runs) || !flush(parser))
        return false;
    if (parser->part != &parser->file->whole)
        parser->cursor = parser->outer_cursor;
    parser->part = &parser->file->whole;
    return true;
}

static bool begin_block(struct xlife_parser *parser, const char *at)
{
    struct reading *reading = parser->reading;
    struct xlife_file *file = parser->file;
    if (file->block_count == XLIFE_BLOCK_LIMIT)
        return READ_FAIL(reading, at, "there are more than %d blocks", XLIFE_BLOCK_LIMIT);
    if (!end_block(parser) ||
        !RESERVE(file->blocks, file->block_capacity, file->block_count + 1, reading->error))
        return false;
    parser->part = &file->blocks[file->block_count++];
    *parser->part = (struct xlife_part){take_name(reading, &at), .line = reading->line.number};
    parser->outer_cursor = parser->cursor;
    parser->cursor = new_cursor(parser, 'A', 0, 0);
    return parser->part->name;
}

static bool read_directive(struct xlife_parser *parser)
{
    struct reading *reading = parser->reading;
    char letter = life_directive_letter(reading->text);
    const char *rest = letter ? bt_text_skip_blanks(reading->text + 2) : reading->text;
    parser->indent = reading->text - reading->line.text;
    if (letter == 'r' || letter == 'U' || letter == 'T' || (letter == 'R' && life_names_rule(rest)))
        return life_reading_rule(reading, rest);
    if (letter == 'H')
        return READ_FAIL(reading, reading->text, "XLife 6's hash trees are not supported");
    if (!letter || !strchr("ARDPpMBEI", letter) || (letter == 'D' && life_names_rule(rest)))
        return reading->text[1] == '#' || life_reading_remark(reading);
    reading->stage = IN_BODY;
    switch (letter) {
    case 'B': return begin_block(parser, rest);
    case 'E': return end_block(parser);
    case 'I': return read_include(parser, rest);
    case 'p': return set_mode(parser, 'P', rest);
    default: return set_mode(parser, letter, rest);
    }
}

static bool read_cell(struct xlife_parser *parser)
{
    struct reading *reading = parser->reading;
    struct xlife_cursor *cursor = &parser->cursor;
    const char *at = reading->text;
    int64_t x, y, state = 1;
    if (!life_reading_coordinate(reading, &at, &x))
        return false;
    at += *at == ',';
    if (!life_reading_coordinate(reading, &at, &y) || !read_numbers(reading, at, &state, 1) ||
        !draw_on(parser, cursor->mode == 'A' ? XLIFE_ABSOLUTE : XLIFE_RELATIVE))
        return false;
    x += cursor->x;
    y += cursor->y;
    if (!box_contains(BOX_EVERYWHERE, x, y)) {
        life_error_set_out_of_range(reading->error);
        return life_reading_failed_at(reading, reading->text);
    }
    if (cursor->mode == 'D') {
        cursor->x = x;
        cursor->y = y;
    }
    if (state == 1)
        canvas_set(reading->canvas, x, y);
    return state == 0 || state == 1 ||
           READ_FAIL(reading, at, "a cell has state %s, and XLife files are read with two",
                     decimal((uint64_t)state).text);
}

static bool read_row(struct xlife_parser *parser)
{
    struct reading *reading = parser->reading;
    const char *at = reading->line.text + MIN(parser->indent, reading->text - reading->line.text);
    const char *odd = reading->text + bt_text_span_with_blanks(reading->text, ".*");
    if (odd < reading->end && !parser->warned) {
        life_reading_warn(reading, odd, "in an XLife picture, all but '*' is a dead cell");
        parser->warned = true;
    }
    if (!draw_on(parser, XLIFE_RELATIVE))
        return false;
    for (int64_t x = parser->cursor.x; at < reading->end; x++) /* by characters, not bytes */
        if (bt_text_next(&at) == '*')
            canvas_set(reading->canvas, x, parser->cursor.row);
    return true;
}

static bool read_run_line(struct xlife_parser *parser)
{
    struct reading *reading = parser->reading;
    if (!draw_on(parser, XLIFE_RELATIVE))
        return false;
    const char *stop = life_read_runs(reading, &parser->cursor.runs, reading->text);
    if (stop && *stop == '!') {
        parser->cursor.mode = '!';
        parser->cursor.runs.counted = false;
    }
    return stop && (stop == reading->end || *stop == '!' || life_reading_stray_text(reading, stop));
}

static bool read_line(struct xlife_parser *parser)
{
    struct reading *reading = parser->reading;
    char mode = parser->cursor.mode;
    parser->cursor.row++;
    if (!*reading->text)
        return true;
    if (*reading->text == '#')
        return read_directive(parser);
    reading->stage = IN_BODY;
    if (mode == '!')
        return life_reading_comment(reading, reading->text);
    if (mode == 'M')
        return read_run_line(parser);
    return mode != 'P' && starts_number(reading->text) ? read_cell(parser) : read_row(parser);
}

bool life_xlife_parse(struct reading *reading, struct xlife_file *file)
{
    struct xlife_parser parser = {.reading = reading, .file = file, .part = &file->whole};
    parser.cursor = new_cursor(&parser, 'A', 0, 0);
    while (life_reading_line(reading))
        if (!read_line(&parser))
            return false;
    return !reading->failed && end_block(&parser);
}
