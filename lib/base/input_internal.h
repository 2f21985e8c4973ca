/* What parsers need of an input besides its lines: looking ahead, raw bytes and waiting. */
#ifndef BOARDTOOLS_BASE_INPUT_INTERNAL_H
#define BOARDTOOLS_BASE_INPUT_INTERNAL_H

#include "base/input.h"
#include "base/source.h"

/* The longest line, and the most that can lie between a mark and its rewind. */
enum { INPUT_LINE_LIMIT = 128 << 20 };

/* So many bytes from any place in a line may be looked at, though they lie past its end. */
enum { INPUT_PADDING = 32 };

/* Puts back the line that was just read. */
void bt_input_unread(struct input *input);

/* For looking ahead: whatever is read after a mark is read again after the rewind. Every mark
 * needs its rewind, and they nest. */
struct bt_input_mark {
    unsigned long long offset;
    unsigned long line;
    bool after_return;
};
struct bt_input_mark bt_input_mark(struct input *input);
void bt_input_rewind(struct input *input, struct bt_input_mark mark);

/* Raw bytes, for binary formats. `*size` says how many are wanted, then how many were read: fewer
 * only at the end. */
bool bt_input_bytes(struct input *input, void *bytes, size_t *size, struct error *error);

/* Whether another line can be had without waiting. If so, a filter may put off its flush. */
bool bt_input_ready(struct input *input);

/* Whether all that was read so far is empty lines, or nothing. */
bool bt_input_is_blank(const struct input *input);

void bt_input_set_waiter(struct input *input,
                         struct input_waiter waiter); /* before the first read */

/* For `return FAIL_IN(error, input, &line, at, ...)`, where `at` points into the line's text. */
#define FAIL_IN(error, input, line, at, ...)                                                    \
    FAIL_AT(error, input_name(input), (line)->number, (unsigned long)((at) - (line)->text) + 1, \
            __VA_ARGS__)

#endif
