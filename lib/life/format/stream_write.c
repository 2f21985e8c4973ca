/* Writing a stream of boards: the choice of a format, and what must hold in all of them. */
#include <string.h>

#include "life/cells/quadtree.h"
#include "life/cells/states.h"
#include "life/format/parser.h"
#include "life/format/printer.h"
#include "life/rule/table.h"

enum { TEXT_POPULATION_LIMIT = CANVAS_LONG_RUN_CELL_LIMIT };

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

static const struct format *usual_format(const struct board *board)
{
    if (!fits_text(board->cells))
        return &format_macrocell;
    return life_rule_states(&board->rule) > 2 || board->rule.table ? &format_rle : &format_105;
}

static const struct format *chosen_format(const struct board_writer *writer)
{
    return writer->to || !writer->path ? writer->to : life_format_for_path(writer->path);
}

static bool has_room(const struct format *format, const struct board *board, struct error *error)
{
    if (!format->keeps_sharing && !fits_text(board->cells))
        return FAIL(error, "%s cells are too many to write as %s; use --to mc",
                    decimal(cells_population(board->cells)).text, format->name);
    if (!format->holds_states && life_cells_plane_count(board->cells) > 1 &&
        !life_rule_has_marks(&board->rule))
        return FAIL(error, "the %s format has no place for the states of %.100s; use --to rle",
                    format->name, rule_text(&board->rule).text);
    return true;
}

bool life_writer_has_room(const struct board_writer *writer, const struct board *board,
                          struct error *error)
{
    const struct format *format = chosen_format(writer);
    return !format || has_room(format, board, error);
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
    if (!format->one_line && !comments_fit(board))
        return FAIL(error, "the comments of one board pass %d lines or %d MiB", COMMENT_LINE_LIMIT,
                    COMMENT_BYTE_LIMIT >> 20);
    return has_room(format, board, error);
}

static void warn_of_loss(struct board_writer *writer, const struct life_printer *printer)
{
    const struct rule *rule = &printer->board->rule;
    bool rule_lost = printer->format->loses_rule && !rule_is_usual(rule);
    if (writer->warned || !writer->warn || !(rule_lost || printer->lost))
        return;
    struct error warning;
    error_set(&warning, "the %s format has no place for %s%s%s%.200s", printer->format->name,
              printer->lost ? printer->lost : "", printer->lost && rule_lost ? ", nor for " : "",
              rule_lost ? "the rule " : "", rule_lost ? rule_text(rule).text : "");
    writer->warn(&warning);
    writer->warned = true;
}

static bool write_board(struct board_writer *writer, struct life_printer *printer)
{
    if (printer->ends && printer->board->in_series && writer->unended)
        life_write_line(printer,
                        "#End"); /* Only its second board shows that a stream is a series. */
    if (!printer->format->write(printer))
        return false;
    if (printer->ends)
        life_write_line(printer, "#End");
    if (printer->embeds_rule)
        writer->embedded = printer->board->rule.table;
    writer->unended = writer->written++ == 0 && !printer->ends;
    warn_of_loss(writer, printer);
    return true;
}

static bool write_without_marks(struct board_writer *writer, struct life_printer printer)
{
    struct board plain = *printer.board;
    if (life_cells_plane_count(plain.cells) > 1)
        printer.lost = life_board_has_walls(&plain)
                           ? "marks, and without them this pattern may run differently"
                           : "marks";
    printer.board = &plain;
    bool done = (plain.cells = life_cells_copy(plain.cells, printer.error)) &&
                life_board_drop_marks(&plain, printer.error) && write_board(writer, &printer);
    cells_free(plain.cells);
    return done;
}

bool board_write(struct board_writer *writer, const struct board *board, struct output *output,
                 struct error *error)
{
    const struct format *chosen = chosen_format(writer),
                        *format = chosen ? chosen : usual_format(board);
    const struct life_table *table = board->rule.table;
    if (!can_write(writer, format, board, error))
        return false;
    struct life_printer printer = {format, board, output, error, .crlf = writer->crlf};
    printer.embeds_rule =
        format->embeds_rules && table && table->is_local && table != writer->embedded;
    printer.ends = (format->always_ends || !chosen || board->in_series || printer.embeds_rule) &&
                   !format->holds_one_board && !format->one_line;
    if (!format->embeds_rules && table && table->is_local && !table->has_file)
        printer.lost = "the rule's table";
    if (!format->holds_states && life_rule_has_marks(&board->rule))
        return write_without_marks(writer, printer);
    return write_board(writer, &printer);
}
