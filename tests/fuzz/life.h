/* What the fuzzers of the Life formats share. Whatever is read must survive being written, in a
 * format that loses nothing, and read again. */
#ifndef BOARDTOOLS_TESTS_FUZZ_LIFE_H
#define BOARDTOOLS_TESTS_FUZZ_LIFE_H

#include <string.h>

#include "check.h"
#include "life/format/format_internal.h"
#include "life/format/stream_internal.h"
#include "life/rule/store.h"

static struct life_rule_store store;

static bool compare_boards(struct board *again, void *context, struct error *error)
{
    struct board *board = context;
    (void)error;
    CHECK(life_cells_equal(board->cells, again->cells));
    CHECK(board->generation == again->generation);
    CHECK(board->rule.table ? !strcmp(rule_text(&board->rule).text, rule_text(&again->rule).text)
                            : life_rule_equal(&board->rule, &again->rule));
    return true;
}

static bool read_bytes(const void *bytes, size_t size, const struct format *from,
                       board_handler *handle, void *context, struct error *error)
{
    struct input *input = input_from_memory("<fuzz>", bytes, size, error);
    bool done = input && boards_each(input, &(struct read_settings){.from = from, .rules = &store},
                                     handle, context, error);
    input_close(input);
    return done;
}

static bool write_and_read(struct board *board, void *context, struct error *error)
{
    enum { CHOICES = 5 };
    static const struct format *const exact[CHOICES] = {&format_macrocell, &format_105, &format_106,
                                                        &format_rle, &format_xlife};
    size_t choice = *(size_t *)context % CHOICES, size;
    bool small = cells_population(board->cells) < 10000;
    struct board_writer writer = {.to = exact[small ? choice : 0]};
    if ((board->rule.table || life_rule_states(&board->rule) > 2) && !writer.to->holds_states)
        writer.to = &format_rle;
    struct output *text = output_to_memory(error);
    if (text && board_write(&writer, board, text, error)) {
        const char *bytes = output_contents(text, &size);
        CHECK_THAT(read_bytes(bytes, size, NULL, compare_boards, board, error), "%s",
                   error->message);
    }
    output_discard(text);
    return true;
}

/* With a NULL format, it is told by content. */
static int fuzz_boards(const struct format *from, const unsigned char *data, size_t size)
{
    struct error error = {0};
    CHECK(read_bytes(data, size, from, write_and_read, &size, &error) || *error.message);
    life_rule_store_clear(&store);
    return 0;
}

#endif
