#include "life/cells/quadtree.h"
#include "life/format/runs.h"

enum {
    SHORT_LINE = 32,
    SHORT_LINE_LIMIT = 1000000,
    UNDECLARED_BYTE_LIMIT = 32 << 20,
    UNDECLARED_LEAF_LIMIT = 1 << 18
};

static bool is_state_letter(char c)
{
    return c >= 'A' && c < 'A' + STATES_PER_PREFIX;
}

/* Moves past a cell's tag, if there is one. */
static bool scan_state(const char **text, enum run_dialect dialect, uint64_t *state)
{
    const char *at = *text;
    char first = first_prefix(dialect);
    *state = 0;
    if (*at >= first && *at < first + 10 && is_state_letter(at[1]))
        *state = (uint64_t)(*at++ - first + 1) * STATES_PER_PREFIX;
    if (is_state_letter(*at))
        *state += (uint64_t)(*at - 'A' + 1);
    else if (*at == 'o' || *at == 'x' || *at == 'y' || *at == 'z') /* The last three highlight. */
        *state = 1;
    else if (*at != 'b' && *at != '.')
        return false;
    *text = at + 1;
    return true;
}

/* Moves a coordinate on by the count, which is then used up. */
static bool advance(struct life_parser *parser, struct run_reader *runs, const char *at,
                    int64_t *coordinate)
{
    int128 moved = (int128)*coordinate + (runs->counted ? runs->count : 1);
    if (runs->counted && !runs->count)
        return READ_FAIL(parser, at, "a run cannot have a count of 0");
    if (moved > COORDINATE_LIMIT + 1) {
        life_error_set_out_of_range(parser->error);
        return life_parser_failed_at(parser, at);
    }
    *coordinate = (int64_t)moved;
    runs->count = 0;
    runs->counted = false;
    return true;
}

static bool draw_run(struct life_parser *parser, struct run_reader *runs, const char *at,
                     uint64_t state)
{
    int64_t start = runs->x;
    if (!life_parser_state(parser, at, &state) || !advance(parser, runs, at, &runs->x))
        return false;
    if (!state)
        return true;
    life_canvas_set_state_run(parser->canvas, start, runs->y, (uint64_t)runs->x - (uint64_t)start,
                              (unsigned)state);
    return life_canvas_check(parser->canvas, parser->error) || life_parser_failed_at(parser, at);
}

static bool add_digit(struct life_parser *parser, struct run_reader *runs, const char *at)
{
    if (runs->count > INT64_MAX / 10)
        return READ_FAIL(parser, at, "the count is too large");
    runs->count = 10 * runs->count + (uint64_t)(*at - '0');
    runs->counted = true;
    return true;
}

static bool within_limits(struct life_parser *parser, struct run_reader *runs, const char *at)
{
    const struct box *box = &runs->declared;
    bool declared = runs->dialect == RUNS_MCELL || ((int128)runs->x - box->x <= box->width &&
                                                    (int128)runs->y - box->y < box->height);
    if (parser->end - at < SHORT_LINE && ++runs->short_lines > SHORT_LINE_LIMIT)
        return READ_FAIL(parser, at, "more than %d lines of runs are shorter than %d characters",
                         SHORT_LINE_LIMIT, SHORT_LINE);
    if (!declared && (runs->undeclared_bytes += (size_t)(parser->end - at)) > UNDECLARED_BYTE_LIMIT)
        return READ_FAIL(parser, at,
                         "more than %d MiB of runs lie outside the size that a header gives",
                         UNDECLARED_BYTE_LIMIT >> 20);
    uint64_t leaves = life_canvas_leaf_count(parser->canvas), before = MIN(runs->leaves, leaves);
    runs->undeclared_leaves += declared ? 0 : leaves - before;
    runs->leaves = leaves;
    return runs->undeclared_leaves <= UNDECLARED_LEAF_LIMIT ||
           READ_FAIL(parser, at,
                     "more than %d squares of 64x64 lie outside the size that a header gives",
                     UNDECLARED_LEAF_LIMIT);
}

const char *life_read_runs(struct life_parser *parser, struct run_reader *runs, const char *at)
{
    for (bool sound = within_limits(parser, runs, at); sound;) {
        if (!runs->counted && runs->dialect == RUNS_RLE && parser->highest.state <= 1)
            at = life_draw_short_runs(parser, runs, at);
        if (at >= parser->end)
            return parser->end;
        const char *item = at;
        uint64_t state;
        if (text_is_digit(*at)) {
            sound = add_digit(parser, runs, at++);
        } else if (*at == '$') {
            sound = advance(parser, runs, at++, &runs->y);
            runs->x = runs->left;
        } else if (scan_state(&at, runs->dialect, &state)) {
            sound = draw_run(parser, runs, item, state);
        } else if ((at = bt_text_skip_blanks(at)) == item) {
            return at;
        } else if (runs->counted && text_is_digit(*at)) {
            sound = READ_FAIL(parser, item, "a blank splits a count");
        }
    }
    return NULL;
}

bool life_finish_runs(struct life_parser *parser, const struct run_reader *runs)
{
    return !runs->counted ||
           FAIL_AT(parser->error, input_name(parser->input), parser->line.number, 0,
                   "the cells end with a count, %s, that has no tag", decimal(runs->count).text);
}
