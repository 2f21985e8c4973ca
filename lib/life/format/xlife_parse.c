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
    struct life_parser *parser;
    struct xlife_file *file;
    struct xlife_part *part;
    struct xlife_cursor cursor, outer_cursor; /* A block leaves the mode around it as it was. */
    enum xlife_layer layer;                   /* that the canvas is for */
    ptrdiff_t indent; /* of the last directive; any more blanks are dead cells */
    size_t include_count;
    bool drawn, warned;
};

/* Moves what has been drawn into its part. */
static bool flush(struct xlife_parser *xlife)
{
    struct life_parser *parser = xlife->parser;
    if (!xlife->drawn)
        return true;
    xlife->drawn = false;
    struct cells **layer = &xlife->part->layers[xlife->layer];
    struct cells *cells = canvas_finish(parser->canvas, parser->error);
    parser->canvas = cells ? canvas_new(parser->error) : NULL;
    if (!*layer) {
        *layer = cells;
        return parser->canvas;
    }
    bool done = parser->canvas && life_cells_add(*layer, cells, parser->error);
    cells_free(cells);
    return done;
}

static bool draw_on(struct xlife_parser *xlife, enum xlife_layer layer)
{
    if (layer != xlife->layer && !flush(xlife))
        return false;
    xlife->layer = layer;
    xlife->drawn = true;
    return true;
}

/* For the directive on this line. A picture's first row is on the next. */
static struct xlife_cursor new_cursor(const struct xlife_parser *xlife, char mode, int64_t x,
                                      int64_t y)
{
    return (struct xlife_cursor){mode, x, y, .row = y - xlife->parser->settings->later_xlife,
                                 .runs = {RUNS_RLE, .left = x, .x = x, .y = y}};
}

/* Reads numbers while there are any. The rest keep their values. */
static bool read_numbers(struct life_parser *parser, const char *at, int64_t *values, size_t count)
{
    for (size_t i = 0; i < count && at < parser->end; i++) {
        if (!life_parser_coordinate(parser, &at, &values[i]))
            return false;
        at += *at == ',';
    }
    return at >= parser->end || life_parser_stray_text(parser, bt_text_skip_blanks(at));
}

static bool set_mode(struct xlife_parser *xlife, char mode, const char *at)
{
    int64_t numbers[4] = {0};
    size_t skipped = mode == 'M' && strchr(at, ',') ? 2 : 0; /* a width and a height */
    if (!life_finish_runs(xlife->parser, &xlife->cursor.runs))
        return false;
    if (mode != 'A' && (mode != 'M' || !life_names_rule(at)) &&
        !read_numbers(xlife->parser, at, numbers, skipped + 2))
        return false;
    xlife->cursor = new_cursor(xlife, mode, numbers[skipped], numbers[skipped + 1]);
    return true;
}

/* Moves past a word, and returns a copy of it. NULL on failure. */
static char *take_name(struct life_parser *parser, const char **at)
{
    size_t length = bt_text_word_length(*at);
    if (!length) {
        (void)READ_FAIL(parser, *at, "a name must follow %.2s", parser->text);
        return NULL;
    }
    char *name = bt_allocate(length + 1, 1, parser->error);
    if (name)
        memcpy(name, *at, length);
    *at += length;
    return name;
}

static bool read_include(struct xlife_parser *xlife, const char *at)
{
    enum { X, Y, TURNS, FLIP, DELAY, COUNT };
    struct life_parser *parser = xlife->parser;
    struct xlife_part *part = xlife->part;
    if (++xlife->include_count > XLIFE_INCLUDE_LIMIT)
        return READ_FAIL(parser, at, "there are more than %d includes", XLIFE_INCLUDE_LIMIT);
    if (!RESERVE(part->includes, part->include_capacity, part->include_count + 1, parser->error))
        return false;
    struct xlife_include *include = &part->includes[part->include_count++];
    *include = (struct xlife_include){take_name(parser, &at), .line = parser->line.number};
    int64_t numbers[COUNT] = {0};
    if (!include->name || !read_numbers(parser, at, numbers, COUNT))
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

static bool end_block(struct xlife_parser *xlife)
{
    if (!life_finish_runs(xlife->parser, &xlife->cursor.runs) || !flush(xlife))
        return false;
    if (xlife->part != &xlife->file->whole)
        xlife->cursor = xlife->outer_cursor;
    xlife->part = &xlife->file->whole;
    return true;
}

static bool begin_block(struct xlife_parser *xlife, const char *at)
{
    struct life_parser *parser = xlife->parser;
    struct xlife_file *file = xlife->file;
    if (file->block_count == XLIFE_BLOCK_LIMIT)
        return READ_FAIL(parser, at, "there are more than %d blocks", XLIFE_BLOCK_LIMIT);
    if (!end_block(xlife) ||
        !RESERVE(file->blocks, file->block_capacity, file->block_count + 1, parser->error))
        return false;
    xlife->part = &file->blocks[file->block_count++];
    *xlife->part = (struct xlife_part){take_name(parser, &at), .line = parser->line.number};
    xlife->outer_cursor = xlife->cursor;
    xlife->cursor = new_cursor(xlife, 'A', 0, 0);
    return xlife->part->name;
}

static bool read_directive(struct xlife_parser *xlife)
{
    struct life_parser *parser = xlife->parser;
    char letter = life_directive_letter(parser->text);
    const char *rest = letter ? bt_text_skip_blanks(parser->text + 2) : parser->text;
    xlife->indent = parser->text - parser->line.text;
    if (letter == 'r' || letter == 'U' || letter == 'T' || (letter == 'R' && life_names_rule(rest)))
        return life_parser_rule(parser, rest);
    if (letter == 'H')
        return READ_FAIL(parser, parser->text, "XLife 6's hash trees are not supported");
    if (!letter || !strchr("ARDPpMBEI", letter) || (letter == 'D' && life_names_rule(rest)))
        return parser->text[1] == '#' || life_parser_hash_line(parser);
    parser->stage = IN_BODY;
    switch (letter) {
    case 'B': return begin_block(xlife, rest);
    case 'E': return end_block(xlife);
    case 'I': return read_include(xlife, rest);
    case 'p': return set_mode(xlife, 'P', rest);
    default: return set_mode(xlife, letter, rest);
    }
}

static bool read_cell(struct xlife_parser *xlife)
{
    struct life_parser *parser = xlife->parser;
    struct xlife_cursor *cursor = &xlife->cursor;
    const char *at = parser->text;
    int64_t x, y, state = 1;
    if (!life_parser_coordinate(parser, &at, &x))
        return false;
    at += *at == ',';
    if (!life_parser_coordinate(parser, &at, &y) || !read_numbers(parser, at, &state, 1) ||
        !draw_on(xlife, cursor->mode == 'A' ? XLIFE_ABSOLUTE : XLIFE_RELATIVE))
        return false;
    x += cursor->x;
    y += cursor->y;
    if (!box_contains(BOX_EVERYWHERE, x, y)) {
        life_error_set_out_of_range(parser->error);
        return life_parser_failed_at(parser, parser->text);
    }
    if (cursor->mode == 'D') {
        cursor->x = x;
        cursor->y = y;
    }
    if (state == 1)
        canvas_set(parser->canvas, x, y);
    return state == 0 || state == 1 ||
           READ_FAIL(parser, at, "a cell has state %s, and XLife files are read with two",
                     decimal((uint64_t)state).text);
}

static bool read_row(struct xlife_parser *xlife)
{
    struct life_parser *parser = xlife->parser;
    const char *at = parser->line.text + MIN(xlife->indent, parser->text - parser->line.text);
    const char *odd = parser->text + bt_text_span_with_blanks(parser->text, ".*");
    if (odd < parser->end && !xlife->warned) {
        life_parser_warn(parser, odd, "in an XLife picture, all but '*' is a dead cell");
        xlife->warned = true;
    }
    if (!draw_on(xlife, XLIFE_RELATIVE))
        return false;
    for (int64_t x = xlife->cursor.x; at < parser->end; x++) /* by characters, not bytes */
        if (bt_text_next(&at) == '*')
            canvas_set(parser->canvas, x, xlife->cursor.row);
    return true;
}

static bool read_run_line(struct xlife_parser *xlife)
{
    struct life_parser *parser = xlife->parser;
    if (!draw_on(xlife, XLIFE_RELATIVE))
        return false;
    const char *stop = life_read_runs(parser, &xlife->cursor.runs, parser->text);
    if (stop && *stop == '!') {
        xlife->cursor.mode = '!';
        xlife->cursor.runs.counted = false;
    }
    return stop && (stop == parser->end || *stop == '!' || life_parser_stray_text(parser, stop));
}

static bool read_line(struct xlife_parser *xlife)
{
    struct life_parser *parser = xlife->parser;
    char mode = xlife->cursor.mode;
    xlife->cursor.row++;
    if (!*parser->text)
        return true;
    if (*parser->text == '#')
        return read_directive(xlife);
    parser->stage = IN_BODY;
    if (mode == '!')
        return life_parser_comment(parser, parser->text);
    if (mode == 'M')
        return read_run_line(xlife);
    return mode != 'P' && starts_number(parser->text) ? read_cell(xlife) : read_row(xlife);
}

bool life_xlife_parse(struct life_parser *parser, struct xlife_file *file)
{
    struct xlife_parser xlife = {.parser = parser, .file = file, .part = &file->whole};
    xlife.cursor = new_cursor(&xlife, 'A', 0, 0);
    while (life_parser_line(parser))
        if (!read_line(&xlife))
            return false;
    return !parser->failed && end_block(&xlife);
}
