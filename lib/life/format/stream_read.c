/* Reading a stream of boards. */
#include <stdlib.h>
#include <string.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "life/format/fields.h"
#include "life/format/parser.h"

struct board_reader {
    struct life_parser parser;
    unsigned long first_line; /* of the latest board */
};

static struct board_reader reader_of(struct input *input, const struct read_settings *settings)
{
    return (struct board_reader){
        .parser = {.input = input, .settings = settings, .fast_pext = bt_cpu_has_fast_pext()}};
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
    struct life_parser *parser = &reader->parser;
    while (life_parser_any_line(parser))
        if (*parser->text && !life_parser_at_end_mark(parser)) {
            reader->first_line = parser->line.number;
            bt_input_unread(parser->input);
            return READ_OK;
        }
    return parser->failed ? READ_ERROR : READ_END;
}

/* Applies any rule that replaces the board's, and checks the states against the result. */
static bool apply_rule_override(struct life_parser *parser)
{
    struct board *board = parser->board;
    const struct rule *given = parser->settings->rule, rule = given ? *given : board->rule;
    if (!given)
        return parser->highest.state < life_rule_states(&rule) ||
               FAIL_AT(parser->error, input_name(parser->input), parser->highest.line,
                       parser->highest.column, "a cell has state %u, which the rule does not have",
                       parser->highest.state);
    if (!life_rule_has_marks(&rule) && !rule.table && life_board_has_walls(board))
        life_parser_warn(parser, NULL,
                         "marks that act on their neighbours are dropped, so the pattern may run "
                         "differently");
    if (life_board_set_rule(board, &rule, parser->error))
        return true;
    bt_error_locate(parser->error, input_name(parser->input), parser->highest.line,
                    parser->highest.column);
    return false;
}

static bool read_board(struct board_reader *reader)
{
    struct life_parser *parser = &reader->parser;
    struct board *board = parser->board;
    const struct read_settings *settings = parser->settings;
    const struct format *format = settings->from ? settings->from : life_format_detect(parser);
    if (!format || !(parser->canvas = canvas_new(parser->error)))
        return false;
    if (!format->read(parser) || parser->failed ||
        (!settings->from && !life_parser_check_indents(parser)))
        return false;
    bool ends_when_alone = format->always_ends || board->rule.family != LIFE_TWO_STATE;
    board->in_series =
        parser->ended && (parser->follows_end_mark || !parser->has_start_mark || !ends_when_alone);
    life_take_name_from_comments(board);
    return (format->has_generation || format->steps_while_reading ||
            life_take_generation_from_comments(board, parser->error)) &&
           (board->cells || life_parser_finish_cells(parser)) && apply_rule_override(parser);
}

enum read_result board_read(struct board_reader *reader, struct board *board, struct error *error)
{
    struct life_parser *parser = &reader->parser;
    parser->error = error;
    parser->board = board;
    parser->stage = BEFORE_HEADER;
    parser->highest.state = parser->first_colour = 0;
    parser->indents = (struct indents){0};
    parser->comment_bytes = 0;
    parser->follows_end_mark = parser->ended;
    parser->failed = parser->interrupted = parser->has_start_mark = parser->ended = false;
    enum read_result result = find_board(reader);
    if (result != READ_OK)
        return result;
    *board = (struct board){.rule = rule_conway()};
    bool done = read_board(reader);
    canvas_free(parser->canvas);
    parser->canvas = NULL;
    if (done)
        return READ_OK;
    board_clear(board);
    bt_error_locate(error, input_name(parser->input), reader->first_line, 0);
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
        life_parser_warn(&reader.parser, NULL, "the file holds no board");
    return result == READ_END;
}
