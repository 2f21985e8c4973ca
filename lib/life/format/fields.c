#include "life/format/fields.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char name_label[] = "Name: ", author_label[] = "Author: ", generation_label[] = "Gen=";

static char *remove_comment(struct board *board, size_t index)
{
    char *comment = board->comments[index];
    board->comment_count--;
    for (size_t i = index; i < board->comment_count; i++)
        board->comments[i] = board->comments[i + 1];
    return comment;
}

static void take_first_comment(struct board *board, const char *label, char **field)
{
    size_t length = strlen(label) - 1; /* Any blank will do after the colon. */
    const char *comment = board->comment_count ? board->comments[0] : "";
    if (*field || strncmp(comment, label, length) != 0 ||
        bt_text_skip_blanks(comment + length) == comment + length)
        return;
    *field = remove_comment(board, 0);
    const char *value = bt_text_skip_blanks(*field + length);
    memmove(*field, value, strlen(value) + 1);
}

void life_take_name_from_comments(struct board *board)
{
    take_first_comment(board, name_label, &board->name);
    take_first_comment(board, author_label, &board->author);
}

/* The digits of a comment that gives a generation, or NULL. */
static const char *generation_digits(const char *comment)
{
    comment = bt_text_skip_blanks(comment);
    if (!bt_text_starts_with(comment, generation_label))
        return NULL;
    const char *digits = comment + strlen(generation_label);
    return *digits && !digits[strspn(digits, "0123456789")] ? digits : NULL;
}

bool life_take_generation_from_comments(struct board *board, struct error *error)
{
    for (size_t i = board->comment_count; i-- > 0;) {
        const char *digits = generation_digits(board->comments[i]);
        if (!digits)
            continue;
        if (!bt_scan_unsigned(&digits, &board->generation))
            return FAIL(error, "the generation must be a number from 0 to 2^64 - 1");
        free(remove_comment(board, i));
        break;
    }
    return true;
}

static void write_comment_line(const struct life_printer *printer, const char *mark,
                               const char *label, const char *text)
{
    if (!text)
        return;
    output_text(printer->output, mark);
    bool indented = !*label && bt_text_skip_blanks(text) > text; /* The reader drops one blank. */
    if (*mark == '#' ? *text : indented)
        bt_output_char(printer->output, ' ');
    output_text(printer->output, label);
    life_write_text(printer, text, strlen(text));
    life_write_line(printer, "");
}

static void write_comments(const struct life_printer *printer, const char *mark)
{
    const struct board *board = printer->board;
    bool mistakable = false; /* The last comment of its kind is the one that counts. */
    for (size_t i = 0; i < board->comment_count; i++) {
        write_comment_line(printer, mark, "", board->comments[i]);
        mistakable |= generation_digits(board->comments[i]) != NULL;
    }
    if (!printer->format->has_generation && (board->generation || mistakable))
        write_comment_line(printer, mark, generation_label, decimal(board->generation).text);
}

void life_write_fields_as_comments(const struct life_printer *printer, const char *mark)
{
    write_comment_line(printer, mark, name_label, printer->board->name);
    write_comment_line(printer, mark, author_label, printer->board->author);
    write_comments(printer, mark);
}

void life_write_fields_and_comments(const struct life_printer *printer, const char *mark)
{
    write_comment_line(printer, "#N", "", printer->board->name);
    write_comment_line(printer, "#O", "", printer->board->author);
    write_comments(printer, mark);
}
