#include "life/format/stream.h"

#include <stdlib.h>
#include <string.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/format/fields.h"
#include "life/format/reading.h"

enum { TEXT_POPULATION_LIMIT = CANVAS_LONG_RUN_CELL_LIMIT }; /* so that it can be read back */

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
    bool may_be_alone = format->always_ends && reading->announced && !reading->follows_end_mark;
    board->in_series = reading->ended && !may_be_alone;
    if (settings->rule)
        board->rule = *settings->rule;
    life_take_name_from_comments(board);
    return (format->has_generation || format->steps_while_reading ||
            life_take_generation_from_comments(board, reading->error)) &&
           (board->cells || life_reading_finish_cells(reading));
}

enum read_result board_read(struct board_reader *reader, struct board *board, struct error *error)
{
    struct reading *reading = &reader->reading;
    reading->error = error;
    reading->board = board;
    reading->stage = BEFORE_HEADER;
    reading->states = TWO_STATES;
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

/* Whether the reader could take the cells back from text, in which no part is shared. */
static bool fits_text(const struct cells *cells)
{
    uint128 population = cells_population(cells);
    return population <= LEAF_LIMIT / 4 ||
           (population <= TEXT_POPULATION_LIMIT && life_tree_fits_unshared(cells));
}

static bool comments_fit(const struct board *board)
{
    enum { FIELDS = 3, MARK = 3, FIELD_ROOM = 64 };
    size_t bytes = FIELD_ROOM + (board->name ? strlen(board->name) : 0) +
                   (board->author ? strlen(board->author) : 0);
    for (size_t i = 0; i < board->comment_count; i++)
        bytes += MARK + strlen(board->comments[i]);
    return board->comment_count + FIELDS <= COMMENT_LINE_LIMIT && bytes <= COMMENT_BYTE_LIMIT;
}

/* Refuses what could not be read back. */
static bool can_write(const struct board_writer *writer, const struct format *format,
                      const struct board *board, struct error *error)
{
    if (format->holds_one_board && writer->written)
        return FAIL(error,
                    "the %s format holds one board, and this is a second: "
                    "lifeconv --merge makes them one",
                    format->name);
    if (!format->keeps_sharing && !fits_text(board->cells))
        return FAIL(error, "%s cells are too many to write as %s; use --to mc",
                    decimal(cells_population(board->cells)).text, format->name);
    return format->one_line || comments_fit(board) ||
           FAIL(error, "the comments of one board pass %d lines or %d MiB", COMMENT_LINE_LIMIT,
                COMMENT_BYTE_LIMIT >> 20);
}

static void warn_of_loss(struct board_writer *writer, const struct writing *writing)
{
    const struct rule *rule = &writing->board->rule;
    bool rule_lost = writing->format->loses_rule && !rule_is_usual(rule);
    if (writer->warned || !writer->warn || !(rule_lost || writing->lost))
        return;
    struct error warning;
    const char *name = writing->format->name;
    if (rule_lost)
        error_set(&warning, "the %s format has no place for the rule %s", name,
                  rule_text(rule).text);
    else
        error_set(&warning, "the %s format has no place for %s", name, writing->lost);
    writer->warn(&warning);
    writer->warned = true;
}

bool board_write(struct board_writer *writer, const struct board *board, struct output *output,
                 struct error *error)
{
    const struct format *format = writer->to;
    if (!format && writer->path)
        format = life_format_for_path(writer->path);
    bool chosen = format;
    if (!chosen)
        format = fits_text(board->cells) ? &format_105 : &format_macrocell;
    struct writing writing = {format, board, output, error, .crlf = writer->crlf};
    writing.ends = (format->always_ends || !chosen || board->in_series) &&
                   !format->holds_one_board && !format->one_line;
    if (!can_write(writer, format, board, error))
        return false;
    if (writing.ends && board->in_series && writer->unended)
        life_write_line(&writing,
                        "#End"); /* Only its second board shows that a stream is a series. */
    if (!format->write(&writing))
        return false;
    writer->unended = writer->written == 0 && !writing.ends;
    warn_of_loss(writer, &writing);
    if (writing.ends)
        life_write_line(&writing, "#End");
    writer->written++;
    return true;
}
