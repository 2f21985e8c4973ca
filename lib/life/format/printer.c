#include "life/format/printer.h"

#include <string.h>

#include "base/text.h"

enum { PICTURE_WIDTH = 80, ROW_ROOM = 128 + LINE_END_ROOM };

void life_write_line(const struct life_printer *printer, const char *text)
{
    output_text(printer->output, text);
    char *start = bt_output_reserve(printer->output, LINE_END_ROOM);
    bt_output_advance(printer->output, (size_t)(put_line_end(printer, start) - start));
}

void life_write_text(const struct life_printer *printer, const char *text, size_t length)
{
    if (!bt_output_is_terminal(printer->output)) {
        output_write(printer->output, text, length);
        return;
    }
    for (const char *end = text + length; text < end;) {
        char bytes[UTF8_MAX + 1] = "", plain[sizeof bytes + UTF8_MAX];
        bt_utf8_encode(bt_text_next(&text), bytes);
        bt_text_make_plain(plain, sizeof plain, bytes, false);
        output_text(printer->output, plain);
    }
}

void life_write_labelled(const struct life_printer *printer, const char *label, const char *text)
{
    output_text(printer->output, label);
    life_write_line(printer, text);
}

void life_write_start_mark(const struct life_printer *printer)
{
    if (printer->ends)
        life_write_line(printer, "#Whole");
}

char *life_put_number(char *at, int64_t value)
{
    char digits[NUMBER_ROOM];
    size_t count = 0;
    if (value < 0)
        *at++ = '-';
    for (uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value; rest || !count; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (count)
        *at++ = digits[--count];
    return at;
}

/* A line of `prefix` and two numbers. */
static void write_pair(const struct life_printer *printer, const char *prefix, int64_t x, int64_t y)
{
    size_t room = strlen(prefix) + 2 * NUMBER_ROOM + 1 + LINE_END_ROOM;
    char *start = bt_output_reserve(printer->output, room);
    char *at = life_put_number(stpcpy(start, prefix), x);
    *at++ = ' ';
    at = put_line_end(printer, life_put_number(at, y));
    bt_output_advance(printer->output, (size_t)(at - start));
}

static bool write_run_as_pairs(void *context, int64_t x, int64_t y, int64_t length,
                               struct error *error)
{
    const struct life_printer *printer = context;
    for (int64_t i = 0; i < length; i++)
        write_pair(printer, "", x + i, y);
    return bt_output_check(printer->output, error);
}

bool life_write_coordinates(struct life_printer *printer)
{
    return cells_each_run(printer->board->cells, BOX_EVERYWHERE, write_run_as_pairs, printer,
                          printer->error);
}

/* A row of two words, up to its last live cell. An empty row is one dot. */
static void write_row(const struct life_printer *printer, uint64_t left, uint64_t right)
{
    int length = right ? 128 - __builtin_clzll(right) : 64 - __builtin_clzll(left | 1);
    char *start = bt_output_reserve(printer->output, ROW_ROOM);
    for (int x = 0; x < length; x += 8)
        put_eight_cells(start + x, (uint8_t)((x < 64 ? left : right) >> x % 64));
    bt_output_advance(printer->output, (size_t)(put_line_end(printer, start + length) - start));
}

static bool write_one_picture(const struct life_printer *printer, struct box bounds)
{
    write_pair(printer, "#P ", bounds.x, bounds.y);
    for (int64_t done = 0; done < bounds.height; done += LEAF_SIZE) {
        struct box band = bounds;
        band.y += done;
        band.height = MIN(bounds.height - done, LEAF_SIZE);
        uint64_t rows[2 * LEAF_SIZE] = {0};
        cells_to_bitmap(printer->board->cells, band, rows, 2);
        for (int64_t y = 0; y < band.height; y++)
            write_row(printer, rows[2 * y], rows[2 * y + 1]);
        if (!bt_output_check(printer->output, printer->error))
            return false;
    }
    return true;
}

static bool write_leaf_pictures(void *context, int64_t top, const struct placed_leaf *leaves,
                                size_t count, struct error *error)
{
    const struct life_printer *printer = context;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *rows = leaves[i].leaf->rows;
        uint64_t columns = 0, live_rows = 0;
        for (int y = 0; y < LEAF_SIZE; y++) {
            columns |= rows[y];
            live_rows |= (uint64_t)(rows[y] != 0) << y;
        }
        int left = __builtin_ctzll(columns), y = __builtin_ctzll(live_rows);
        write_pair(printer, "#P ", leaves[i].x + left, top + y);
        for (int bottom = LEAF_SIZE - __builtin_clzll(live_rows); y < bottom; y++)
            write_row(printer, rows[y] >> left, 0);
    }
    return bt_output_check(printer->output, error);
}

/* Whether one picture holds the cells without many empty rows. */
static bool is_compact(struct box bounds, uint128 population)
{
    return bounds.width <= PICTURE_WIDTH && (uint128)bounds.height <= 256 + 8 * population;
}

bool life_write_pictures(struct life_printer *printer)
{
    const struct cells *cells = printer->board->cells;
    struct box bounds = cells_bounds(cells);
    if (is_compact(bounds, cells_population(cells)))
        return !bounds.width || write_one_picture(printer, bounds);
    return life_cells_each_band(cells, bounds, write_leaf_pictures, printer, printer->error);
}
