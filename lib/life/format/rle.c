/* RLE, with Golly's #CXRLE line for the position and the generation. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "life/format/embedded_rule.h"
#include "life/format/fields.h"
#include "life/format/runs.h"
#include "life/rule/store_internal.h"

struct rle {
    struct box box; /* as the heading gives it; the size is only a hint */
    bool placed;
    char *rule_text;   /* or NULL */
    bool rule_pending; /* It is unknown, unless the file defines it after the cells. */
    struct error *rule_error;
};

/* Only what could name a table may turn out to be defined later. */
static bool read_rule(struct life_parser *parser, struct rle *rle, const char *at)
{
    free(rle->rule_text);
    if (!(rle->rule_text = strdup(at)))
        return FAIL_MEMORY(parser->error);
    if ((rle->rule_pending = !life_parser_rule(parser, at)))
        *rle->rule_error = *parser->error;
    size_t length = strcspn(at, ":");
    return !rle->rule_pending || (length <= LIFE_RULE_NAME_LIMIT && !memchr(at, '/', length));
}

/* Moves past "key =", if it is there. */
static bool scan_key(const char **text, const char *key)
{
    if (!bt_text_starts_with(*text, key))
        return false;
    const char *at = bt_text_skip_blanks(*text + strlen(key));
    if (*at != '=')
        return false;
    *text = bt_text_skip_blanks(at + 1);
    return true;
}

static const char *skip_comma(const char *at)
{
    at = bt_text_skip_blanks(at);
    return bt_text_skip_blanks(at + (*at == ','));
}

static bool is_header(const char *text)
{
    int64_t width;
    if (!scan_key(&text, "x") || !bt_scan_signed(&text, &width))
        return false;
    text = skip_comma(text);
    return scan_key(&text, "y");
}

static bool read_size(struct life_parser *parser, const char **at, int64_t *size)
{
    return bt_scan_signed(at, size) ||
           READ_FAIL(parser, *at, "the size must be a number below 2^63");
}

static bool read_header(struct life_parser *parser, struct rle *rle)
{
    for (const char *at = parser->text; *at; at = skip_comma(at)) {
        if (scan_key(&at, "rule") || scan_key(&at, "rules"))
            return !*skip_comma(at) || read_rule(parser, rle, at);
        int64_t *size = scan_key(&at, "x") ? &rle->box.width : NULL;
        if (!size && !scan_key(&at, "y"))
            return READ_FAIL(parser, at, "unexpected %s in the header",
                             bt_character_name(*at).text);
        if (!read_size(parser, &at, size ? size : &rle->box.height))
            return false;
    }
    return true;
}

static bool read_extension(struct life_parser *parser, struct rle *rle)
{
    const char *at = parser->text + strlen("#CXRLE");
    while (*(at = bt_text_skip_blanks(at))) {
        if (scan_key(&at, "Pos")) {
            rle->placed = true;
            if (!life_parser_coordinate(parser, &at, &rle->box.x))
                return false;
            at = skip_comma(at);
            if (!life_parser_coordinate(parser, &at, &rle->box.y))
                return false;
        } else if (!scan_key(&at, "Gen")) {
            at += bt_text_word_length(at);
        } else if (!life_parser_generation(parser, &at)) {
            return false;
        }
    }
    return true;
}

static bool read_directive(struct life_parser *parser, struct rle *rle)
{
    const char *text = parser->text;
    if (life_starts_with_word(text, "#CXRLE"))
        return read_extension(parser, rle);
    if (!life_starts_with_word(text, "#P") && !life_starts_with_word(text, "#R"))
        return life_parser_hash_line(parser);
    const char *rest = bt_text_skip_blanks(text + 2);
    if (!*rest)
        return true;
    if (life_starts_with_word(text, "#R") && life_names_rule(rest))
        return read_rule(parser, rle, rest);
    rle->placed = true;
    return life_parser_pair(parser, rest, &rle->box.x, &rle->box.y);
}

/* Drops a forum post's own text, but reads the comments among it. */
static bool skip_preamble(struct life_parser *parser, struct rle *rle)
{
    do {
        parser->text = life_past_forum_label(parser->text);
        if (is_header(parser->text))
            return read_header(parser, rle);
        if (*parser->text == '#' && !read_directive(parser, rle))
            return false;
    } while (life_parser_line(parser));
    return !parser->failed && life_parser_lacks_pattern(parser);
}

/* Takes the first line that is no comment, if it is the header, and else puts it back. */
static bool read_any_header(struct life_parser *parser, struct rle *rle)
{
    const char *text = parser->text;
    if (scan_key(&text, "x"))
        return read_header(parser, rle);
    if (life_format_with_header(text)) /* It would end a board that took no input. */
        return READ_FAIL(parser, text, "this is a header of the %s format, not of RLE",
                         life_format_with_header(text)->name);
    bt_input_unread(parser->input);
    return true;
}

/* Reads up to the cells. */
static bool read_heading(struct life_parser *parser, struct rle *rle)
{
    while (life_parser_line(parser)) {
        const char *text = parser->text;
        if (*text == '#') {
            if (!read_directive(parser, rle))
                return false;
        } else if (*text == '!' && text[1]) {
            if (!life_parser_comment(parser, text + 1))
                return false;
        } else if (*text && life_parser_at_preamble(parser)) {
            return skip_preamble(parser, rle);
        } else if (parser->failed || *parser->text) {
            return !parser->failed && read_any_header(parser, rle);
        }
    }
    return !parser->failed && life_parser_lacks_pattern(parser);
}

static bool looks_like_cells(const struct life_parser *parser)
{
    const char *text = parser->text;
    if (life_is_bare_rle(text))
        return parser->end[-1] == '!';
    return text + strspn(text, ".*O") == parser->end && strchr(text, '.') && strpbrk(text, "*O");
}

static bool read_embedded_rule(struct life_parser *parser, struct rle *rle)
{
    enum read_result result = life_read_embedded_rule(parser, rle->rule_text);
    rle->rule_pending &= result == READ_END;
    return result != READ_ERROR;
}

/* All that follows the '!' is comment, but for the rule's definition. */
static bool read_trailer(struct life_parser *parser, struct rle *rle)
{
    bool warned = false;
    while (life_parser_line(parser)) {
        const char *text = parser->text;
        if (life_starts_embedded_rule(parser, rle->rule_text))
            return read_embedded_rule(parser, rle);
        if (!warned && (warned = looks_like_cells(parser)))
            life_parser_warn(parser, text,
                             "cells after the '!' are taken as a comment; "
                             "a second board needs its header");
        if (*text &&
            !(*text == '#' ? life_parser_hash_line(parser) : life_parser_comment(parser, text)))
            return false;
    }
    return true;
}

static bool stops_early(const struct run_reader *runs, struct box box)
{
    return (int128)runs->y - box.y + (runs->x > runs->left) < box.height;
}

static bool read_cells(struct life_parser *parser, struct rle *rle)
{
    struct run_reader runs = {RUNS_RLE, .left = rle->box.x, .x = rle->box.x, .y = rle->box.y};
    runs.declared = rle->box;
    uint64_t lines = 0;
    parser->stage = IN_BODY;
    while (life_parser_line(parser)) {
        if (*parser->text == '#') {
            if (!life_parser_hash_line(parser))
                return false;
            continue;
        }
        lines += *parser->text != '\0';
        const char *stop = life_read_runs(parser, &runs, parser->text);
        if (!stop)
            return false;
        if (*stop == '!') {
            life_parser_split_line(parser, stop + 1);
            return read_trailer(parser, rle); /* A count before the '!' stands for nothing. */
        }
        if (stop != parser->end && !life_parser_stray_text(parser, stop))
            return false;
    }
    if (parser->failed || !life_finish_runs(parser, &runs))
        return false;
    if (lines > 1 && rle->rule_text && rle->box.height && !stops_early(&runs, rle->box))
        return FAIL_AT(parser->error, input_name(parser->input), parser->line.number, 0,
                       "the file is cut short: its cells have no '!'"); /* A program wrote it. */
    return !stops_early(&runs, rle->box) ||
           FAIL_AT(
               parser->error, input_name(parser->input), parser->line.number, 0,
               "the file is cut short: the cells stop above the header's last row, with no '!'");
}

/* Golly centres the header's box on a bounded grid, or else starts in the grid's corner. */
static void centre_on_grid(struct box *box, const struct grid *grid)
{
    bool fits = box->width > 0 && box->height > 0 && (!grid->width || box->width <= grid->width) &&
                (!grid->height || box->height <= grid->height);
    box->x = -((fits ? box->width : grid->width) / 2);
    box->y = -((fits ? box->height : grid->height) / 2);
}

/* A header that is too small must not push cells off a grid that has room for them. */
static bool keep_on_grid(struct life_parser *parser, struct box given)
{
    struct board *board = parser->board;
    struct box bounds = cells_bounds(board->cells);
    if (box_encloses(grid_box(&board->rule.grid), bounds))
        return true;
    struct box real = box_union(bounds, (struct box){given.x, given.y, 1, 1});
    centre_on_grid(&real, &board->rule.grid);
    return life_cells_replace(&board->cells, cells_shifted(board->cells, real.x - given.x,
                                                           real.y - given.y, parser->error));
}

/* The grid may only become known after the cells, with an embedded rule. */
static bool read_pattern(struct life_parser *parser, struct rle *rle)
{
    struct board *board = parser->board;
    if (!rle->placed && grid_is_bounded(&board->rule.grid))
        centre_on_grid(&rle->box, &board->rule.grid);
    if (!read_cells(parser, rle) || parser->failed || !life_parser_finish_cells(parser))
        return false;
    if (rle->placed || !grid_is_bounded(&board->rule.grid))
        return true;
    struct box box = rle->box;
    centre_on_grid(&box, &board->rule.grid);
    int64_t dx = box.x - rle->box.x, dy = box.y - rle->box.y;
    return ((!dx && !dy) || life_cells_replace(&board->cells, cells_shifted(board->cells, dx, dy,
                                                                            parser->error))) &&
           keep_on_grid(parser, box);
}

static bool read_rle(struct life_parser *parser)
{
    struct error rule_error;
    struct rle rle = {.rule_error = &rule_error};
    bool done = read_heading(parser, &rle) && read_pattern(parser, &rle);
    free(rle.rule_text);
    if (done && rle.rule_pending)
        *parser->error = rule_error;
    return done && !rle.rule_pending;
}

static bool write_rle(struct life_printer *printer)
{
    const struct board *board = printer->board;
    struct box bounds = cells_bounds(board->cells);
    if (bounds.x || bounds.y || board->generation || grid_is_bounded(&board->rule.grid)) {
        bt_output_printf(printer->output, "#CXRLE Pos=%" PRId64 ",%" PRId64, bounds.x, bounds.y);
        if (board->generation)
            bt_output_printf(printer->output, " Gen=%" PRIu64, board->generation);
        life_write_line(printer, "");
    }
    life_write_start_mark(printer);
    life_write_fields_and_comments(printer, "#C");
    bt_output_printf(printer->output, "x = %" PRId64 ", y = %" PRId64 ", rule = ", bounds.width,
                     bounds.height);
    life_write_line(printer, rule_text(&board->rule).text);
    if (!life_write_runs(printer, RUNS_RLE, bounds))
        return false;
    if (printer->embeds_rule)
        life_write_embedded_rule(printer, "");
    return true;
}

const struct format format_rle = {
    .name = "rle",
    .extensions = {".rle"},
    .is_header = is_header,
    .read = read_rle,
    .write = write_rle,
    .holds_states = true,
    .embeds_rules = true,
    .has_generation = true,
};
