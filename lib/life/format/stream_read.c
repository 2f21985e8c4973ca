/* Reading a stream of boards. */
#include <stdlib.h>
#include <string.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "life/format/fields.h"
#include "life/format/reading.h"

struct board_reader {
    struct reading reading;
    unsigned long first_line; /* of the latest board */
};

static struct board_reader reader_of(struct input *input, const struct read_settings *settings)
{
    return (struct board_reader){
        .reading = {.input = input, .settings = settings, .fast_pext = bt_cpu_has_fast_pext()}};
}

struct board_reader *board_reader_new(struct input *input, const struct read_settings *settings,
                                      struct error *error)
{
    struct board_reader *reader = bt_allocate(1, sizeof *reader, error);
    if (reader)
        *reader = reader_of(input, settings);
    return reader;
}

void board_reader_free(struct board_reader *reader)
{
    free(reader);
}

/* Skips blank lines, and an #End that has no board. */
static enum read_result find_board(struct board_reader *reader)
{
    struct reading *reading = &reader->reading;
    while (life_reading_any_line(reading))
        if (*reading->text && !life_reading_at_end_mark(reading)) {
            reader->first_line = reading->line.number;
            bt_input_unread(reading->input);
            return READ_OK;
        }
    return reading->failed ? READ_ERROR : READ_END;
}

/* Applies any rule that replaces the board's, and checks the states against the result. */
static bool settle_states(struct reading *reading)
{
    struct board *board = reading->board;
    const struct rule *given = reading->settings->rule, rule = given ? *given : board->rule;
    if (!given && reading->highest.state < life_rule_states(&rule))
        return true;
    if (!life_rule_has_marks(&rule) && !rule.table && life_board_has_walls(board))
        life_reading_warn(reading, NULL,
                          "marks that act on their neighbours are dropped, so the pattern may run "
                          "differently");
    if (life_board_set_rule(board, &rule, reading->error))
        return true;
    bt_error_locate(reading->error, input_name(reading->input), reading->highest.line,
                    reading->highest.column);
    return false;
}

static bool read_board(struct board_reader *reader)
{
    struct reading *reading = &reader->reading;
    struct board *board = reading->board;
    const struct read_settings *settings = reading->settings;
    const struct format *format = settings->from ? settings->from : life_format_detect(reading);
    if (!format || !(reading->canvas = canvas_new(reading->error)))
        return false;
    if (!format->read(reading) || reading->failed ||
        (!settings->from && !life_reading_check_indents(reading)))
        return false;
    bool ends_when_alone = format->always_ends || board->rule.family != LIFE_TWO_STATE;
    board->in_series =
        reading->ended && (reading->follows_end_mark || !reading->announced || !ends_when_alone);
    life_take_name_from_comments(board);
    return (format->has_generation || format->steps_while_reading ||
            life_take_generation_from_comments(board, reading->error)) &&
           (board->cells || life_reading_finish_cells(reading)) && settle_states(reading);
}

enum read_result board_read(struct board_reader *reader, struct board *board, struct error *error)
{
    struct reading *reading = &reader->reading;
    reading->error = error;
    reading->board = board;
    reading->stage = BEFORE_HEADER;
    reading->highest.state = reading->first_colour = 0;
    reading->indents = (struct indents){0};
    reading->comment_bytes = 0;
    reading->follows_end_mark = reading->ended;
    reading->failed = reading->interrupted = reading->announced = reading->ended = false;
    enum read_result result = find_board(reader);
    if (result != READ_OK)
        return result;
    *board = (struct board){.rule = rule_conway()};
    bool done = read_board(reader);
    canvas_free(reading->canvas);
    reading->canvas = NULL;
    if (done)
        return READ_OK;
    board_clear(board);
    bt_error_locate(error, input_name(reading->input), reader->first_line, 0);
    return READ_ERROR;
}

bool boards_each(struct input *input, const struct read_settings *settings, board_handler *handle,
                 void *context, struct error *error)
{
    struct board_reader reader = reader_of(input, settings);
    struct board board;
    enum read_result result;
    while ((result = board_read(&reader, &board, error)) == READ_OK) {
        bool handled = handle(&board, context, error);
        board_clear(&board);
        if (!handled) {
            bt_error_locate(error, input_name(input), reader.first_line, 0);
            return false;
        }
    }
    if (result == READ_END && !reader.first_line && strcmp(input_name(input), "<stdin>") != 0)
        life_reading_warn(&reader.reading, NULL, "the file holds no board");
    return result == READ_END;
}
