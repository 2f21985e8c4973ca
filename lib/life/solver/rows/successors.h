/* Which rows can lie below two given rows, as a set with one bit for each possible row.
 *
 * A table for every three rows would take 8^width entries, and each look-up would miss the cache.
 * The rule is local, so the tables here are for windows of four columns, and the answer for a whole
 * row is the intersection of one set from each window. */
#ifndef BOARDTOOLS_LIFE_SOLVER_ROWS_SUCCESSORS_H
#define BOARDTOOLS_LIFE_SOLVER_ROWS_SUCCESSORS_H

#include <stddef.h>

#include "base/fail.h"
#include "life/rule/rule_internal.h"
#include "life/solver/rows/order.h"

enum {
    LIFE_ROW_WIDTH_LIMIT = 14,
    LIFE_ROW_SET_WORD_LIMIT = (1 << LIFE_ROW_WIDTH_LIMIT) / 64,
};

/* The columns that are searched. All beyond the last stay dead. */
struct life_strip {
    struct rule rule;
    int width;
    enum life_axis {
        LIFE_AXIS_NONE,   /* All before the first column stay dead too. */
        LIFE_AXIS_ODD,    /* The first column is the middle one. */
        LIFE_AXIS_EVEN,   /* The first column lies beside its mirror image. */
        LIFE_AXIS_GUTTER, /* A dead column lies between the two. */
    } axis;
};

struct life_successors {
    int columns;       /* the width, or 6 if that is more, so that a set fills a word */
    uint64_t *below;   /* sets by window, two rows and the result */
    uint64_t *results; /* sets by pair of windows and two rows */
};

size_t life_successors_bytes(int width);
/* They must be cleared, also after a failure. */
bool life_successors_init(struct life_successors *successors, const struct life_strip *strip,
                          struct error *error);
void life_successors_clear(struct life_successors *successors);

/* The rest is inlined, so that a caller with constant `columns` gets straight vector code. */

static ALWAYS_INLINE size_t life_row_set_words(int columns)
{
    return (size_t)1 << (columns - 6);
}

static ALWAYS_INLINE int life_window_count(int columns)
{
    return (columns - 1) / 2;
}

struct life_window {
    int first;            /* of its four columns */
    int result;           /* the first column that it decides */
    unsigned result_mask; /* two or three columns, from bit 0 */
};

static ALWAYS_INLINE struct life_window life_window(int columns, int index)
{
    int result = index ? 2 * index + 1 : 0;
    int end = index + 1 == life_window_count(columns) ? columns : 2 * index + 3;
    return (struct life_window){MIN(2 * index, columns - 4), result, (1u << (end - result)) - 1};
}

/* The rows that, within one window, make `middle` become `result`. */
static ALWAYS_INLINE uint64_t *life_window_below(const struct life_successors *successors,
                                                 int columns, int index, unsigned above,
                                                 unsigned middle, unsigned result)
{
    struct life_window window = life_window(columns, index);
    size_t entry = (size_t)index << 11 | (result >> window.result & window.result_mask) << 8 |
                   (above >> window.first & 15) << 4 | (middle >> window.first & 15);
    return successors->below + entry * life_row_set_words(columns);
}

/* What `middle` can become, as far as the windows `index` and `index` + 1 can tell. */
static ALWAYS_INLINE uint64_t *life_window_results(const struct life_successors *successors,
                                                   int columns, int index, unsigned above,
                                                   unsigned middle)
{
    size_t entry =
        (size_t)index << 12 | (above >> 2 * index & 63) << 6 | (middle >> 2 * index & 63);
    return successors->results + entry * life_row_set_words(columns);
}

#endif
