#include <string.h>

#include "life/cells/states.h"
#include "life/format/runs.h"

enum { LINE_WIDTH = 70 };

static const struct run_style {
    const char *prefix, *ending;
    char dead, live;
} styles[] = {
    [RUNS_RLE] = {"", "!", 'b', 'o'},
    [RUNS_MCELL] = {"#L ", "", '.', 'A'},
};

struct run_writer {
    const struct life_printer *printer;
    const struct run_style *style;
    enum run_dialect dialect;
    int64_t left, x, y;
    size_t indent, length; /* of the line, which has room for one item too many */
    char line[LINE_WIDTH + NUMBER_ROOM + 2];
};

/* Writes the line up to `end`, and starts the next one with the rest. */
static void break_line(struct run_writer *writer, size_t end)
{
    output_write(writer->printer->output, writer->line, end);
    life_write_line(writer->printer, "");
    memmove(writer->line + writer->indent, writer->line + end, writer->length - end);
    writer->length -= end - writer->indent;
}

static ALWAYS_INLINE void put_item(struct run_writer *writer, int64_t count, char tag)
{
    size_t start = writer->length;
    char *at = writer->line + start;
    if (count > 9) {
        at = life_put_number(at, count);
    } else { /* Without a branch, which could not be predicted. A count of 0 leaves nothing. */
        *at = (char)('0' + count);
        at += count > 1;
    }
    *at = tag;
    writer->length = (size_t)(at - writer->line) + (count > 0);
    if (writer->length > LINE_WIDTH)
        break_line(writer, start);
}

/* Moves on to the start of a run. */
static ALWAYS_INLINE bool put_gap(struct run_writer *writer, int64_t x, int64_t y, char dead,
                                  struct error *error)
{
    if (y != writer->y) {
        put_item(writer, y - writer->y, '$');
        writer->x = writer->left;
        writer->y = y;
        if (!bt_output_check(writer->printer->output, error))
            return false;
    }
    put_item(writer, x - writer->x, dead);
    return true;
}

/* Here and below, a run is split where our reader needs it. */
static bool put_run(void *context, int64_t x, int64_t y, int64_t length, struct error *error)
{
    struct run_writer *writer = context;
    if (!put_gap(writer, x, y, writer->style->dead, error))
        return false;
    writer->x = x + length;
    for (; length > CANVAS_RUN_LIMIT; length -= CANVAS_RUN_LIMIT)
        put_item(writer, CANVAS_RUN_LIMIT, writer->style->live);
    put_item(writer, length, writer->style->live);
    return true;
}

static void put_state_item(struct run_writer *writer, int64_t count, unsigned state)
{
    size_t start = writer->length;
    char *at = writer->line + start;
    if (count > 1)
        at = life_put_number(at, count);
    if (state > STATES_PER_PREFIX)
        *at++ = (char)(first_prefix(writer->dialect) + (state - 1) / STATES_PER_PREFIX - 1);
    *at++ = (char)('A' + (state - 1) % STATES_PER_PREFIX);
    writer->length = (size_t)(at - writer->line);
    if (writer->length > LINE_WIDTH)
        break_line(writer, start);
}

static bool put_state_run(void *context, int64_t x, int64_t y, int64_t length, unsigned state,
                          struct error *error)
{
    struct run_writer *writer = context;
    if (!put_gap(writer, x, y, '.', error))
        return false;
    writer->x = x + length;
    for (; length > 0; length -= CANVAS_RUN_LIMIT)
        put_state_item(writer, MIN(length, CANVAS_RUN_LIMIT), state);
    return true;
}

bool life_write_runs(const struct life_printer *printer, enum run_dialect dialect, struct box box)
{
    const struct run_style *style = &styles[dialect];
    const struct board *board = printer->board;
    struct run_writer writer = {printer, style, dialect, .left = box.x, .x = box.x, .y = box.y};
    writer.indent = writer.length = (size_t)(stpcpy(writer.line, style->prefix) - writer.line);
    if (!(life_rule_states(&board->rule) > 2
              ? life_cells_each_state_run(board->cells, box, put_state_run, &writer, printer->error)
              : cells_each_run(board->cells, box, put_run, &writer, printer->error)))
        return false;
    put_item(&writer, *style->ending != '\0', *style->ending);
    if (writer.length > writer.indent)
        break_line(&writer, writer.length);
    return true;
}
