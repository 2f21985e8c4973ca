#include "life/board.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

bool board_add_comment(struct board *board, struct error *error, const char *format, ...)
{
    if (!RESERVE(board->comments, board->comment_capacity, board->comment_count + 1, error))
        return false;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&board->comments[board->comment_count], format, values);
    va_end(values);
    board->comment_count += length >= 0;
    return length >= 0 || FAIL_MEMORY(error);
}

static bool take_remarks(struct board *board, const struct board *more, struct error *error)
{
    if (more->name && !board_add_comment(board, error, "%s", more->name))
        return false;
    if (more->author && !board_add_comment(board, error, "%s", more->author))
        return false;
    for (size_t i = 0; i < more->comment_count; i++)
        if (!board_add_comment(board, error, "%s", more->comments[i]))
            return false;
    return true;
}

bool life_board_merge(struct board *board, struct board *more, struct error *error)
{
    if (!board->cells) {
        *board = *more;
        *more = (struct board){0};
        board->in_series = false;
        return true;
    }
    if (!life_rule_equal(&board->rule, &more->rule))
        return FAIL(error, "cannot merge a board of %s into one of %s; --rule gives them one rule",
                    rule_text(&more->rule).text, rule_text(&board->rule).text);
    return life_cells_add(board->cells, more->cells, error) && take_remarks(board, more, error);
}

void board_clear(struct board *board)
{
    cells_free(board->cells);
    free(board->name);
    free(board->author);
    for (size_t i = 0; i < board->comment_count; i++)
        free(board->comments[i]);
    free(board->comments);
    *board = (struct board){0};
}
