#include <string.h>

#include "life/format/runs.h"

enum { LINE_WIDTH = 70 };

static const struct style {
    const char *prefix, *ending;
    char dead, live;
} styles[] = {
    [RUNS_RLE] = {"", "!", 'b', 'o'},
    [RUNS_MCELL] = {"#L ", "", '.', 'A'},
};

struct run_writer {
    const struct writing *writing;
    const struct style *style;
    int64_t left, x, y;
    size_t indent, length; /* of the line, which has room for one item too many */
    char line[LINE_WIDTH + NUMBER_ROOM + 1];
};

/* Writes the line up to `end`, and starts the next one with the rest. */
static void break_line(struct run_writer *writer, size_t end)
{
    output_write(writer->writing->output, writer->line, end);
    life_write_line(writer->writing, "");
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

static bool put_run(void *context, int64_t x, int64_t y, int64_t length, struct error *error)
{
    struct run_writer *writer = context;
    if (y != writer->y) {
        put_item(writer, y - writer->y, '$');
        writer->x = writer->left;
        writer->y = y;
        if (!bt_output_check(writer->writing->output, error))
            return false;
    }
    put_item(writer, x - writer->x, writer->style->dead);
    writer->x = x + length;
    for (; length > CANVAS_RUN_LIMIT; length -= CANVAS_RUN_LIMIT) /* as our reader needs it */
        put_item(writer, CANVAS_RUN_LIMIT, writer->style->live);
    put_item(writer, length, writer->style->live);
    return true;
}

bool life_write_runs(const struct writing *writing, enum run_dialect dialect, struct box box)
{
    const struct style *style = &styles[dialect];
    struct run_writer writer = {writing, style, .left = box.x, .x = box.x, .y = box.y};
    writer.indent = writer.length = (size_t)(stpcpy(writer.line, style->prefix) - writer.line);
    if (!cells_each_run(writing->board->cells, box, put_run, &writer, writing->error))
        return false;
    put_item(&writer, *style->ending != '\0', *style->ending);
    if (writer.length > writer.indent)
        break_line(&writer, writer.length);
    return true;
}
