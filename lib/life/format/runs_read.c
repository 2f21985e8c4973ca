#include "life/cells/quadtree.h"
#include "life/format/runs.h"

enum { HISTORY_WALL = 6, STATES_PER_PREFIX = 24 };
enum { SHORT_LINE = 32, SHORT_LINE_LIMIT = 1000000, UNDECLARED_BYTE_LIMIT = 32 << 20 };

bool life_state_is_live(struct reading *reading, const char *at, uint64_t state)
{
    if (reading->states == COLOURS)
        return state;
    if (state > (reading->states == TWO_STATES ? 1 : HISTORY_WALL)) {
        reading->failed = true;
        return READ_FAIL(reading, at, "a cell has state %s, which the rule does not have",
                         decimal(state).text);
    }
    if (state == HISTORY_WALL && reading->states == HISTORY) {
        reading->states = HISTORY_WITH_WALLS;
        life_reading_warn(reading, at,
                          "History's state 6 is read as dead, so the pattern may run "
                          "differently");
    }
    return state % 2;
}

static bool is_state_letter(char c)
{
    return c >= 'A' && c < 'A' + STATES_PER_PREFIX;
}

/* Moves past a cell's tag, if there is one. */
static bool scan_state(const char **text, enum run_dialect dialect, uint64_t *state)
{
    const char *at = *text;
    char first_prefix = dialect == RUNS_MCELL ? 'a' : 'p';
    *state = 0;
    if (*at >= first_prefix && *at < first_prefix + 10 && is_state_letter(at[1]))
        *state = (uint64_t)(*at++ - first_prefix + 1) * STATES_PER_PREFIX;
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
static bool advance(struct reading *reading, struct run_reader *runs, const char *at,
                    int64_t *coordinate)
{
    int128 moved = (int128)*coordinate + (runs->counted ? runs->count : 1);
    if (runs->counted && !runs->count)
        return READ_FAIL(reading, at, "a run cannot have a count of 0");
    if (moved > COORDINATE_LIMIT + 1) {
        life_error_set_out_of_range(reading->error);
        return life_reading_failed_at(reading, at);
    }
    *coordinate = (int64_t)moved;
    runs->count = 0;
    runs->counted = false;
    return true;
}

static bool draw_run(struct reading *reading, struct run_reader *runs, const char *at,
                     uint64_t state)
{
    int64_t start = runs->x;
    bool live = life_state_is_live(reading, at, state);
    if (reading->failed || !advance(reading, runs, at, &runs->x))
        return false;
    if (!live)
        return true;
    life_canvas_set_run(reading->canvas, start, runs->y, (uint64_t)runs->x - (uint64_t)start);
    return life_canvas_check(reading->canvas, reading->error) ||
           life_reading_failed_at(reading, at);
}

static bool add_digit(struct reading *reading, struct run_reader *runs, const char *at)
{
    if (runs->count > INT64_MAX / 10)
        return READ_FAIL(reading, at, "the count is too large");
    runs->count = 10 * runs->count + (uint64_t)(*at - '0');
    runs->counted = true;
    return true;
}

static bool within_limits(struct reading *reading, struct run_reader *runs, const char *at)
{
    const struct box *box = &runs->declared;
    bool declared = runs->dialect == RUNS_MCELL || ((int128)runs->x - box->x <= box->width &&
                                                    (int128)runs->y - box->y < box->height);
    if (reading->end - at < SHORT_LINE && ++runs->short_lines > SHORT_LINE_LIMIT)
        return READ_FAIL(reading, at, "more than %d lines of runs are shorter than %d characters",
                         SHORT_LINE_LIMIT, SHORT_LINE);
    if (!declared &&
        (runs->undeclared_bytes += (size_t)(reading->end - at)) > UNDECLARED_BYTE_LIMIT)
        return READ_FAIL(reading, at,
                         "more than %d MiB of runs lie outside the size that a header gives",
                         UNDECLARED_BYTE_LIMIT >> 20);
    return true;
}

const char *life_read_runs(struct reading *reading, struct run_reader *runs, const char *at)
{
    for (bool sound = within_limits(reading, runs, at); sound;) {
        if (!runs->counted && runs->dialect == RUNS_RLE)
            at = life_draw_short_runs(reading, runs, at);
        if (at >= reading->end)
            return reading->end;
        const char *item = at;
        uint64_t state;
        if (text_is_digit(*at)) {
            sound = add_digit(reading, runs, at++);
        } else if (*at == '$') {
            sound = advance(reading, runs, at++, &runs->y);
            runs->x = runs->left;
        } else if (scan_state(&at, runs->dialect, &state)) {
            sound = draw_run(reading, runs, item, state);
        } else if ((at = bt_text_skip_blanks(at)) == item) {
            return at;
        } else if (runs->counted && text_is_digit(*at)) {
            sound = READ_FAIL(reading, item, "a blank splits a count");
        }
    }
    return NULL;
}

bool life_finish_runs(struct reading *reading, const struct run_reader *runs)
{
    return !runs->counted ||
           FAIL_AT(reading->error, input_name(reading->input), reading->line.number, 0,
                   "the cells end with a count, %s, that has no tag", decimal(runs->count).text);
}
