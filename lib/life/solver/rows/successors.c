#include "life/solver/rows/successors.h"

#include <stdlib.h>

#include "base/memory.h"

enum { BELOW_ENTRIES = 1 << 11, RESULT_ENTRIES = 1 << 12, MARGIN = 2 };

static size_t set_count(int columns)
{
    size_t windows = (size_t)life_window_count(columns);
    return windows * BELOW_ENTRIES + (windows - 1) * RESULT_ENTRIES;
}

size_t life_successors_bytes(int width)
{
    int columns = MAX(width, 6);
    return set_count(columns) * life_row_set_words(columns) * sizeof(uint64_t);
}

/* The row with the MARGIN columns before its first. */
static unsigned with_margin(enum life_axis axis, unsigned row)
{
    unsigned margin = axis == LIFE_AXIS_ODD      ? row & 2
                      : axis == LIFE_AXIS_EVEN   ? (row & 1) << 1
                      : axis == LIFE_AXIS_GUTTER ? row & 1
                                                 : 0;
    return row << MARGIN | margin;
}

static bool next_cell(const struct life_strip *strip, const unsigned rows[3], int column)
{
    unsigned neighbourhood = 0;
    for (int y = 0; y < 3; y++)
        for (int x = column - 1; x <= column + 1; x++)
            neighbourhood =
                neighbourhood << 1 | (with_margin(strip->axis, rows[y]) >> (x + MARGIN) & 1);
    return rule_next(&strip->rule, neighbourhood);
}

/* The window's part of the result. False if a cell is born that must stay dead. */
static bool evolve(const struct life_strip *strip, int columns, struct life_window window,
                   const unsigned rows[3], unsigned *result)
{
    bool has_left_edge = strip->axis == LIFE_AXIS_NONE || strip->axis == LIFE_AXIS_GUTTER;
    if ((window.first == 0 && has_left_edge && next_cell(strip, rows, -1)) ||
        (window.first + 4 == columns && next_cell(strip, rows, columns)))
        return false;
    *result = 0;
    for (int i = 0; window.result_mask >> i; i++)
        *result |= (unsigned)next_cell(strip, rows, window.result + i) << (window.result + i);
    return *result >> strip->width == 0;
}

/* Fills the empty `sets` with the rows of the strip, sorted by the columns of `mask << first`. */
static void classify_rows(const struct life_strip *strip, size_t words, int first, unsigned mask,
                          uint64_t *sets)
{
    for (unsigned row = 0; row >> strip->width == 0; row++)
        sets[(row >> first & mask) * words + row / 64] |= UINT64_C(1) << row % 64;
}

static void fill_below(struct life_successors *successors, const struct life_strip *strip,
                       int index)
{
    int columns = successors->columns;
    size_t words = life_row_set_words(columns);
    struct life_window window = life_window(columns, index);
    uint64_t having[16 * LIFE_ROW_SET_WORD_LIMIT] = {0};
    classify_rows(strip, words, window.first, 15, having);
    for (unsigned cells = 0; cells < 1 << 12; cells++) {
        unsigned result, rows[3] = {(cells >> 8) << window.first, (cells >> 4 & 15) << window.first,
                                    (cells & 15) << window.first};
        if (!evolve(strip, columns, window, rows, &result))
            continue;
        uint64_t *set = life_window_below(successors, columns, index, rows[0], rows[1], result);
        for (size_t i = 0; i < words; i++)
            set[i] |= having[(cells & 15) * words + i];
    }
}

static bool meet(const uint64_t *a, const uint64_t *b, size_t words)
{
    for (size_t i = 0; i < words; i++)
        if (a[i] & b[i])
            return true;
    return false;
}

static void fill_results(struct life_successors *successors, const struct life_strip *strip,
                         int index)
{
    int columns = successors->columns;
    size_t words = life_row_set_words(columns);
    struct life_window left = life_window(columns, index), right = life_window(columns, index + 1);
    unsigned mask = left.result_mask | right.result_mask << (right.result - left.result);
    uint64_t having[64 * LIFE_ROW_SET_WORD_LIMIT] = {0};
    classify_rows(strip, words, left.result, mask, having);
    for (unsigned cells = 0; cells < RESULT_ENTRIES; cells++) {
        unsigned above = (cells >> 6) << 2 * index, middle = (cells & 63) << 2 * index;
        uint64_t *set = life_window_results(successors, columns, index, above, middle);
        for (unsigned part = 0; part <= mask; part++) {
            unsigned result = part << left.result;
            if (meet(life_window_below(successors, columns, index, above, middle, result),
                     life_window_below(successors, columns, index + 1, above, middle, result),
                     words))
                for (size_t i = 0; i < words; i++)
                    set[i] |= having[part * words + i];
        }
    }
}

bool life_successors_init(struct life_successors *successors, const struct life_strip *strip,
                          struct error *error)
{
    int columns = MAX(strip->width, 6), windows = life_window_count(columns);
    *successors = (struct life_successors){.columns = columns};
    if (!(successors->below = bt_pages_allocate(life_successors_bytes(columns), error)))
        return false;
    successors->results =
        successors->below + (size_t)windows * BELOW_ENTRIES * life_row_set_words(columns);
    for (int index = 0; index < windows; index++)
        fill_below(successors, strip, index);
    for (int index = 0; index + 1 < windows; index++)
        fill_results(successors, strip, index);
    return true;
}

void life_successors_clear(struct life_successors *successors)
{
    if (successors->below)
        bt_pages_free(successors->below, life_successors_bytes(successors->columns));
    *successors = (struct life_successors){0};
}
