/* The state of a format's parser, and what all the parsers share: the lines of one board, where it
 * ends, its comments, rule and coordinates, and errors with their place. */
#ifndef BOARDTOOLS_LIFE_FORMAT_PARSER_H
#define BOARDTOOLS_LIFE_FORMAT_PARSER_H

#include "base/text.h"
#include "life/cells/canvas_internal.h"
#include "life/format/format_internal.h"
#include "life/format/stream_internal.h"

enum { COMMENT_LINE_LIMIT = 1000000, COMMENT_BYTE_LIMIT = 16 << 20 }; /* for one board */

struct life_parser {
    struct input *input;
    const struct read_settings *settings;
    struct error *error;
    struct board *board;
    struct canvas *canvas; /* It becomes the board's cells, unless the reader sets those itself. */

    struct bt_line line;
    const char *text, *end; /* the line, without the blanks around it */

    /* The reader says how far it has come, and that decides what ends the board. After its header,
     * another one does. In the body, so does a run of comments that leads to an RLE header. */
    enum { BEFORE_HEADER, AFTER_HEADER, IN_BODY } stage;
    bool failed, fast_pext;
    bool has_start_mark, ended; /* by the lines #Whole and #End */
    bool follows_end_mark;      /* The board before this one had its #End. */
    bool interrupted;           /* by a '!' comment, since the last line of cells */

    struct indents { /* An indent means nothing, unless it is how the rows show dead cells. */
        bool any_row, any_dot;
        ptrdiff_t first;
        unsigned long other_line; /* the first with another indent, or 0 */
    } indents;

    /* The rule may be known only at the board's end, so the states are checked then. */
    struct {
        unsigned state;
        unsigned long line, column; /* of its first cell */
    } highest;
    unsigned first_colour; /* If not 0, the states from this one up are only colours of state 1. */

    struct {
        char text[64];
        struct rule rule;
    } latest;             /* Most streams repeat one rule. */
    struct rule embedded; /* the latest table that the input itself gave, if any */

    size_t comment_bytes;
    unsigned long looked_to;  /* No RLE board starts before this line. */
    unsigned long split_line; /* A board ended within this line, `split_column` bytes along. */
    size_t split_column;
};

/* Moves to the input's next line. False at the end, or after a failure, which sets `failed`. */
bool life_parser_any_line(struct life_parser *parser);
/* The same, but false too where the board ends: at #End, or before the next board's heading. A
 * board that has announced its #End and ends otherwise fails, as cut short. */
bool life_parser_line(struct life_parser *parser);
bool life_parser_at_end_mark(const struct life_parser *parser);
/* Has the rest of this line, from `at`, read again as a line: cat joins a file that lacks its last
 * line end to the next one. */
void life_parser_split_line(struct life_parser *parser, const char *at);
/* For text that the reader cannot take. If it starts a header, it is put back; else it fails. */
bool life_parser_stray_text(struct life_parser *parser, const char *at);

#define READ_FAIL(parser, at, ...) \
    FAIL_IN((parser)->error, (parser)->input, &(parser)->line, at, __VA_ARGS__)
bool life_parser_unexpected(struct life_parser *parser, const char *at); /* Always false. */
bool life_parser_lacks_pattern(struct life_parser *parser);              /* Always false. */
bool life_parser_cut_short(struct life_parser *parser);                  /* Always false. */
/* Gives the error that was just set the place `at`. Always false. */
bool life_parser_failed_at(struct life_parser *parser, const char *at);
/* With a NULL `at`, the warning is about the whole file. */
void life_parser_warn(const struct life_parser *parser, const char *at, const char *message);

/* Each takes the text from `at` to the end of the line. A comment loses one leading blank. */
bool life_parser_comment(struct life_parser *parser, const char *at);
bool life_parser_field(struct life_parser *parser, const char *at,
                       char **field); /* name or author */
bool life_parser_rule(struct life_parser *parser, const char *at);
/* Gives the board a rule from any text. An unknown rule is an error even with --rule. The error may
 * have no line and column. */
bool life_parser_find_rule(struct life_parser *parser, const char *text);
/* Notes a cell's state, and makes it 1 if it is only a colour. */
bool life_parser_state(struct life_parser *parser, const char *at, uint64_t *state);
/* Two coordinates, and nothing after them. */
bool life_parser_pair(struct life_parser *parser, const char *at, int64_t *x, int64_t *y);
/* A line of '#' and a letter that means nothing else to the format: a name, an author or a comment.
 */
bool life_parser_hash_line(struct life_parser *parser);
/* A comment that starts with '!'. Among the cells, it may be where cat has joined on a picture. */
bool life_parser_bang_comment(struct life_parser *parser);
/* Notes that the line holds cells. Fails if such a comment came between them and others, unless the
 * format was named. */
bool life_parser_enter_cells(struct life_parser *parser);

/* Moves past blanks and a number within the coordinate range. */
bool life_parser_coordinate(struct life_parser *parser, const char **at, int64_t *value);
bool life_parser_generation(struct life_parser *parser, const char **at);

/* Draws the line as a row of '.' and live cells ('*', 'O' or 'o'). */
bool life_parser_row(struct life_parser *parser, int64_t x, int64_t y);
/* Fails if the board's rows seem to have blanks for dead cells. */
bool life_parser_check_indents(const struct life_parser *parser);
/* Turns the canvas into the board's cells, for a reader that has more to do with them. */
bool life_parser_finish_cells(struct life_parser *parser);

static inline bool starts_number(const char *text)
{
    return text_is_digit(text[*text == '-' || *text == '+']);
}

/* Whether the text starts with `word`, in any letter case, and no further letter. */
bool life_starts_with_word(const char *text, const char *word);
/* The letter of a line such as "#P 1 2", where no other letter follows it; else 0. */
char life_directive_letter(const char *text);
/* Whether what follows #R is a rule and not a position. */
bool life_names_rule(const char *text);
/* Whether a line can only be RLE's cells. */
bool life_is_bare_rle(const char *text);
/* Past the words that a forum puts before a pattern, which a paste may join to its first line. */
const char *life_past_forum_label(const char *text);
/* Whether this line is prose that an RLE header follows, as in a forum post. It stays the current
 * line, but its text may move. */
bool life_parser_at_preamble(struct life_parser *parser);
/* Whether a line is meant as an apgcode, though it may be a bad one or hold no cells. */
bool life_starts_as_apgcode(const char *text);

#endif
