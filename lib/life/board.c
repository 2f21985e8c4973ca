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
