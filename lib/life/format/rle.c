/* RLE, with Golly's #CXRLE line for the position and the generation. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "life/format/embedded_rule.h"
#include "life/format/fields.h"
#include "life/format/runs.h"

struct rle {
    struct box box; /* as the heading gives it; the size is only a hint */
    bool placed;
    char *rule_text;   /* or NULL */
    bool rule_pending; /* It is unknown, unless the file defines it after the cells. */
    struct error *rule_error;
};

static bool read_rule(struct reading *reading, struct rle *rle, const char *at)
{
    free(rle->rule_text);
    if (!(rle->rule_text = strdup(at)))
        return FAIL_MEMORY(reading->error);
    if ((rle->rule_pending = !life_reading_rule(reading, at)))
        *rle->rule_error = *reading->error;
    return true;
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

static bool read_size(struct reading *reading, const char **at, int64_t *size)
{
    return bt_scan_signed(at, size) ||
           READ_FAIL(reading, *at, "the size must be a number below 2^63");
}

static bool read_header(struct reading *reading, struct rle *rle)
{
    for (const char *at = reading->text; *at; at = skip_comma(at)) {
        if (scan_key(&at, "rule") || scan_key(&at, "rules"))
            return !*skip_comma(at) || read_rule(reading, rle, at);
        int64_t *size = scan_key(&at, "x") ? &rle->box.width : NULL;
        if (!size && !scan_key(&at, "y"))
            return READ_FAIL(reading, at, "unexpected %s in the header",
                             bt_character_name(*at).text);
        if (!read_size(reading, &at, size ? size : &rle->box.height))
            return false;
    }
    return true;
}

static bool read_extension(struct reading *reading, struct rle *rle)
{
    const char *at = reading->text + strlen("#CXRLE");
    while (*(at = bt_text_skip_blanks(at))) {
        if (scan_key(&at, "Pos")) {
            rle->placed = true;
            if (!life_reading_coordinate(reading, &at, &rle->box.x))
                return false;
            at = skip_comma(at);
            if (!life_reading_coordinate(reading, &at, &rle->box.y))
                return false;
        } else if (!scan_key(&at, "Gen")) {
            at += bt_text_word_length(at);
        } else if (!life_reading_generation(reading, &at)) {
            return false;
        }
    }
    return true;
}

static bool read_directive(struct reading *reading, struct rle *rle)
{
    const char *text = reading->text;
    if (life_starts_with_word(text, "#CXRLE"))
        return read_extension(reading, rle);
    if (!life_starts_with_word(text, "#P") && !life_starts_with_word(text, "#R"))
        return life_reading_remark(reading);
    const char *rest = bt_text_skip_blanks(text + 2);
    if (!*rest)
        return true;
    if (life_starts_with_word(text, "#R") && life_names_rule(rest))
        return read_rule(reading, rle, rest);
    rle->placed = true;
    return life_reading_pair(reading, rest, &rle->box.x, &rle->box.y);
}

/* Drops a forum post's own text, but reads the comments among it. */
static bool skip_preamble(struct reading *reading, struct rle *rle)
{
    do {
        reading->text = life_past_forum_label(reading->text);
        if (is_header(reading->text))
            return read_header(reading, rle);
        if (*reading->text == '#' && !read_directive(reading, rle))
            return false;
    } while (life_reading_line(reading));
    return !reading->failed && life_reading_lacks_pattern(reading);
}

/* Reads up to the cells. */
static bool read_heading(struct reading *reading, struct rle *rle)
{
    while (life_reading_line(reading)) {
        const char *text = reading->text;
        if (*text == '#') {
            if (!read_directive(reading, rle))
                return false;
        } else if (*text == '!' && text[1]) {
            if (!life_reading_comment(reading, text + 1))
                return false;
        } else if (*text && life_reading_at_preamble(reading)) {
            return skip_preamble(reading, rle);
        } else if (scan_key(&text, "x")) {
            return read_header(reading, rle);
        } else if (life_format_with_header(text)) { /* It would end a board that took no input. */
            return READ_FAIL(reading, text, "this is a header of the %s format, not of RLE",
                             life_format_with_header(text)->name);
        } else if (*text) {
            bt_input_unread(reading->input);
            return true;
        }
    }
    return !reading->failed && life_reading_lacks_pattern(reading);
}

static bool looks_like_cells(const struct reading *reading)
{
    const char *text = reading->text;
    if (life_is_bare_rle(text))
        return reading->end[-1] == '!';
    return text + strspn(text, ".*O") == reading->end && strchr(text, '.') && strpbrk(text, "*O");
}

static bool read_embedded_rule(struct reading *reading, struct rle *rle)
{
    enum read_result result = life_read_embedded_rule(reading, rle->rule_text);
    rle->rule_pending &= result == READ_END;
    return result != READ_ERROR;
}

/* All that follows the '!' is comment, but for the rule's definition. */
static bool read_trailer(struct reading *reading, struct rle *rle)
{
    bool warned = false;
    while (life_reading_line(reading)) {
        const char *text = reading->text;
        if (life_starts_embedded_rule(reading, rle->rule_text))
            return read_embedded_rule(reading, rle);
        if (!warned && (warned = looks_like_cells(reading)))
            life_reading_warn(reading, text,
                              "cells after the '!' are taken as a comment; "
                              "a second board needs its header");
        if (*text &&
            !(*text == '#' ? life_reading_remark(reading) : life_reading_comment(reading, text)))
            return false;
    }
    return true;
}

static bool stops_early(const struct run_reader *runs, struct box box)
{
    return (int128)runs->y - box.y + (runs->x > runs->left) < box.height;
}

static bool read_cells(struct reading *reading, struct rle *rle)
{
    struct run_reader runs = {RUNS_RLE, .left = rle->box.x, .x = rle->box.x, .y = rle->box.y};
    runs.declared = rle->box;
    reading->stage = IN_BODY;
    while (life_reading_line(reading)) {
        if (*reading->text == '#') {
            if (!life_reading_remark(reading))
                return false;
            continue;
        }
        const char *stop = life_read_runs(reading, &runs, reading->text);
        if (!stop)
            return false;
        if (*stop == '!') {
            life_reading_split_line(reading, stop + 1);
            return read_trailer(reading, rle); /* A count before the '!' stands for nothing. */
        }
        if (stop != reading->end && !life_reading_stray_text(reading, stop))
            return false;
    }
    if (reading->failed || !life_finish_runs(reading, &runs))
        return false;
    return !stops_early(&runs, rle->box) ||
           FAIL_AT(
               reading->error, input_name(reading->input), reading->line.number, 0,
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
static bool keep_on_grid(struct reading *reading, struct box given)
{
    struct board *board = reading->board;
    struct box bounds = cells_bounds(board->cells);
    if (box_encloses(grid_box(&board->rule.grid), bounds))
        return true;
    struct box real = box_union(bounds, (struct box){given.x, given.y, 1, 1});
    centre_on_grid(&real, &board->rule.grid);
    return life_cells_replace(&board->cells, cells_shifted(board->cells, real.x - given.x,
                                                           real.y - given.y, reading->error));
}

/* The grid may only become known after the cells, with an embedded rule. */
static bool read_pattern(struct reading *reading, struct rle *rle)
{
    struct board *board = reading->board;
    if (!rle->placed && grid_is_bounded(&board->rule.grid))
        centre_on_grid(&rle->box, &board->rule.grid);
    if (!read_cells(reading, rle) || reading->failed || !life_reading_finish_cells(reading))
        return false;
    if (rle->placed || !grid_is_bounded(&board->rule.grid))
        return true;
    struct box box = rle->box;
    centre_on_grid(&box, &board->rule.grid);
    int64_t dx = box.x - rle->box.x, dy = box.y - rle->box.y;
    return ((!dx && !dy) || life_cells_replace(&board->cells, cells_shifted(board->cells, dx, dy,
                                                                            reading->error))) &&
           keep_on_grid(reading, box);
}

static bool read_rle(struct reading *reading)
{
    struct error rule_error;
    struct rle rle = {.rule_error = &rule_error};
    bool done = read_heading(reading, &rle) && read_pattern(reading, &rle);
    free(rle.rule_text);
    if (done && rle.rule_pending)
        *reading->error = rule_error;
    return done && !rle.rule_pending;
}

static bool write_rle(struct writing *writing)
{
    const struct board *board = writing->board;
    struct box bounds = cells_bounds(board->cells);
    if (bounds.x || bounds.y || board->generation || grid_is_bounded(&board->rule.grid)) {
        bt_output_printf(writing->output, "#CXRLE Pos=%" PRId64 ",%" PRId64, bounds.x, bounds.y);
        if (board->generation)
            bt_output_printf(writing->output, " Gen=%" PRIu64, board->generation);
        life_write_line(writing, "");
    }
    life_write_announcement(writing);
    life_write_fields_and_comments(writing, "#C");
    bt_output_printf(writing->output, "x = %" PRId64 ", y = %" PRId64 ", rule = ", bounds.width,
                     bounds.height);
    life_write_line(writing, rule_text(&board->rule).text);
    if (!life_write_runs(writing, RUNS_RLE, bounds))
        return false;
    if (writing->embeds_rule)
        life_write_embedded_rule(writing);
    return true;
}

const struct format format_rle = {
    .name = "rle",
    .extensions = {".rle"},
    .is_header = is_header,
    .read = read_rle,
    .write = write_rle,
    .holds_states = true,
    .has_generation = true,
};
