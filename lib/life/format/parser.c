#include "life/format/parser.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/rule/store_internal.h"

bool life_starts_with_word(const char *text, const char *word)
{
    return bt_text_starts_with(text, word) && !isalpha((unsigned char)text[strlen(word)]);
}

char life_directive_letter(const char *text)
{
    if (text[0] != '#' || !isalpha((unsigned char)text[1]) || isalpha((unsigned char)text[2]))
        return '\0';
    return text[1];
}

bool life_parser_any_line(struct life_parser *parser)
{
    struct bt_line *line = &parser->line;
    enum read_result result = input_line(parser->input, line, parser->error);
    parser->failed |= result == READ_ERROR;
    if (result != READ_OK)
        return false;
    size_t done = line->number == parser->split_line ? parser->split_column : 0;
    parser->text = bt_text_skip_blanks(line->text + done);
    parser->end = bt_text_trim_blanks(parser->text, line->text + line->length);
    return true;
}

void life_parser_split_line(struct life_parser *parser, const char *at)
{
    parser->split_line = parser->line.number;
    parser->split_column = (size_t)(at - parser->line.text);
    bt_input_unread(parser->input);
}

static bool line_is(const struct life_parser *parser, const char *mark)
{
    return (size_t)(parser->end - parser->text) == strlen(mark) &&
           bt_text_starts_with(parser->text, mark);
}

bool life_parser_at_end_mark(const struct life_parser *parser)
{
    return line_is(parser, "#End");
}

/* Whether the line is one that RLE's heading may have. */
static bool may_head_rle(const char *text)
{
    return text[0] == '#' && text[1] && strchr("CcDNOrW", text[1]);
}

/* Whether this line, and any more like it, lead to an RLE header. It stays the current line. */
static bool heads_rle(struct life_parser *parser)
{
    bt_input_unread(parser->input);
    struct bt_input_mark mark = bt_input_mark(parser->input);
    bool found = false;
    for (int lines = 0; lines <= COMMENT_LINE_LIMIT && life_parser_any_line(parser) &&
                        !life_parser_at_end_mark(parser);
         lines++) {
        const struct format *header = life_format_with_header(parser->text);
        found = header == &format_rle;
        if (header || (*parser->text && *parser->text != '#'))
            break;
    }
    parser->looked_to = found ? 0 : parser->line.number;
    bt_input_rewind(parser->input, mark);
    return life_parser_any_line(parser) && found;
}

static bool starts_next_board(struct life_parser *parser)
{
    const char *text = parser->text;
    if (parser->stage == BEFORE_HEADER)
        return false;
    const struct format *header = life_format_with_header(text);
    if (header) /* Those of RLE and plaintext could also be part of this board's heading. */
        return (header != &format_rle && *text != '!') || parser->stage == IN_BODY;
    return parser->stage == IN_BODY && may_head_rle(text) &&
           parser->line.number > parser->looked_to && heads_rle(parser);
}

/* Every header and mark starts so, and few lines of cells do. */
static bool may_end_board(char first)
{
    return first == '#' || first == '[' || first == '!' || first == 'x' || first == 'X';
}

static bool next_line_of_board(struct life_parser *parser)
{
    while (life_parser_any_line(parser)) {
        if (!may_end_board(*parser->text))
            return true;
        if ((parser->ended = life_parser_at_end_mark(parser)))
            return false;
        if (starts_next_board(parser)) {
            bt_input_unread(parser->input);
            return false;
        }
        if (parser->failed || !line_is(parser, "#Whole"))
            return !parser->failed;
        parser->has_start_mark = true;
    }
    return false;
}

bool life_parser_line(struct life_parser *parser)
{
    if (!life_canvas_check(parser->canvas, parser->error)) {
        bt_error_locate(parser->error, input_name(parser->input), parser->line.number, 0);
        parser->failed = true;
    }
    if (parser->failed || next_line_of_board(parser))
        return !parser->failed;
    return parser->has_start_mark && !parser->ended && !parser->failed &&
           life_parser_cut_short(parser);
}

bool life_parser_cut_short(struct life_parser *parser)
{
    parser->failed = true;
    return FAIL_AT(parser->error, input_name(parser->input), parser->line.number, 0,
                   "the stream is cut short: a board stops before its #End");
}

bool life_parser_unexpected(struct life_parser *parser, const char *at)
{
    return READ_FAIL(parser, at, "unexpected %s",
                     *at ? bt_character_name(*at).text : "end of line");
}

bool life_parser_lacks_pattern(struct life_parser *parser)
{
    return FAIL(parser->error, "these comments have no pattern after them");
}

bool life_parser_stray_text(struct life_parser *parser, const char *at)
{
    if (at == parser->text || !(life_format_with_header(at) || may_head_rle(at)))
        return life_parser_unexpected(parser, at);
    life_parser_split_line(parser, at);
    return true;
}

bool life_parser_failed_at(struct life_parser *parser, const char *at)
{
    bt_error_locate(parser->error, input_name(parser->input), parser->line.number,
                    (unsigned long)(at - parser->line.text) + 1);
    return false;
}

void life_parser_warn(const struct life_parser *parser, const char *at, const char *message)
{
    struct error warning;
    bt_error_set_at(&warning, input_name(parser->input), at ? parser->line.number : 0,
                    at ? (unsigned long)(at - parser->line.text) + 1 : 0, "%s", message);
    if (parser->settings->warn)
        parser->settings->warn(&warning);
}

/* The rest of the line. NULL on failure. */
static char *copy_text(const struct life_parser *parser, const char *at)
{
    char *copy = strndup(at, at < parser->end ? (size_t)(parser->end - at) : 0);
    if (!copy)
        bt_error_set_memory(parser->error);
    return copy;
}

bool life_parser_comment(struct life_parser *parser, const char *at)
{
    struct board *board = parser->board;
    parser->comment_bytes += (size_t)(parser->end - parser->text);
    if (board->comment_count == COMMENT_LINE_LIMIT || parser->comment_bytes > COMMENT_BYTE_LIMIT)
        return READ_FAIL(parser, at, "the comments of one board pass %d lines or %d MiB",
                         COMMENT_LINE_LIMIT, COMMENT_BYTE_LIMIT >> 20);
    if (!RESERVE(board->comments, board->comment_capacity, board->comment_count + 1, parser->error))
        return false;
    if (bt_text_skip_blanks(at) > at)
        bt_text_next(&at);
    char *comment = copy_text(parser, at);
    if (comment)
        board->comments[board->comment_count++] = comment;
    return comment;
}

bool life_parser_field(struct life_parser *parser, const char *at, char **field)
{
    const char *text = bt_text_skip_blanks(at);
    if (!*text)
        return true;
    if (*field)
        return life_parser_comment(parser, at);
    *field = copy_text(parser, text);
    return *field;
}

bool life_parser_hash_line(struct life_parser *parser)
{
    const char *text = parser->text;
    if (life_starts_with_word(text, "#N"))
        return life_parser_field(parser, text + 2, &parser->board->name);
    if (life_starts_with_word(text, "#O"))
        return life_parser_field(parser, text + 2, &parser->board->author);
    bool lettered = text[1] == 'C' || text[1] == 'D' || life_starts_with_word(text, "#c") ||
                    life_starts_with_word(text, "#d");
    return life_parser_comment(parser, text + 1 + lettered);
}

bool life_parser_bang_comment(struct life_parser *parser)
{
    parser->interrupted = parser->stage == IN_BODY;
    return life_parser_comment(parser, parser->text + 1);
}

bool life_parser_enter_cells(struct life_parser *parser)
{
    parser->stage = IN_BODY;
    return !parser->interrupted || parser->settings->from ||
           READ_FAIL(parser, parser->text,
                     "the picture goes on after a comment: a second board needs a '!Name:' line, "
                     "and --from takes it as one board");
}

bool life_parser_find_rule(struct life_parser *parser, const char *text)
{
    struct rule *rule = &parser->board->rule;
    if (*text && strcmp(text, parser->latest.text) == 0) {
        *rule = parser->latest.rule;
        return true;
    }
    if (!life_rule_names_table(text, &parser->embedded, rule) &&
        !life_rule_find(parser->settings->rules, text, input_name(parser->input), rule,
                        parser->error))
        return false;
    if (strlen(text) < sizeof parser->latest.text) {
        memcpy(parser->latest.text, text, strlen(text) + 1);
        parser->latest.rule = *rule;
    }
    return true;
}

bool life_parser_rule(struct life_parser *parser, const char *at)
{
    at = bt_text_skip_blanks(at);
    return life_parser_find_rule(parser, at) || parser->settings->rule ||
           life_parser_failed_at(parser, at);
}

bool life_parser_state(struct life_parser *parser, const char *at, uint64_t *state)
{
    if (parser->first_colour && *state >= parser->first_colour)
        *state = 1;
    if (*state <= parser->highest.state)
        return true;
    if (*state >= LIFE_STATE_LIMIT)
        return READ_FAIL(parser, at, "a cell has state %s, which no rule has",
                         decimal(*state).text);
    parser->highest.state = (unsigned)*state;
    parser->highest.line = parser->line.number;
    parser->highest.column = (unsigned long)(at - parser->line.text) + 1;
    return true;
}

bool life_parser_coordinate(struct life_parser *parser, const char **at, int64_t *value)
{
    const char *start = *at = bt_text_skip_blanks(*at);
    if (!starts_number(start))
        return READ_FAIL(parser, start, "expected a number, not %s",
                         *start ? bt_character_name(*start).text : "the end of the line");
    if (bt_scan_signed(at, value) && *value >= -COORDINATE_LIMIT && *value <= COORDINATE_LIMIT)
        return true;
    life_error_set_out_of_range(parser->error);
    return life_parser_failed_at(parser, start);
}

bool life_parser_pair(struct life_parser *parser, const char *at, int64_t *x, int64_t *y)
{
    if (!life_parser_coordinate(parser, &at, x))
        return false;
    at += *at == ',';
    return life_parser_coordinate(parser, &at, y) &&
           (at == parser->end || life_parser_stray_text(parser, bt_text_skip_blanks(at)));
}

bool life_parser_generation(struct life_parser *parser, const char **at)
{
    *at = bt_text_skip_blanks(*at);
    return bt_scan_unsigned(at, &parser->board->generation) ||
           READ_FAIL(parser, *at, "the generation must be a number from 0 to 2^64 - 1");
}

/* Takes up to 64 cells. */
static const char *scan_row_word(const char *at, uint64_t *word)
{
    *word = 0;
    for (unsigned count = 0; count < 64; count += sizeof(bytes16), at += sizeof(bytes16)) {
        bytes16 text = bytes_load(at), live = (text == '*') | (text == 'O') | (text == 'o');
        unsigned cells = bytes_mask(live | (text == '.'));
        *word |= (uint64_t)(bytes_mask(live) & cells & ~(cells + 1)) << count;
        if (cells != UINT16_MAX)
            return at + __builtin_ctz(~cells);
    }
    return at;
}

static void note_indent(struct life_parser *parser)
{
    struct indents *indents = &parser->indents;
    ptrdiff_t indent = parser->text - parser->line.text;
    if (!indents->any_row)
        indents->first = indent;
    if (indent != indents->first && !indents->other_line)
        indents->other_line = parser->line.number;
    indents->any_row = true;
    indents->any_dot = strchr(parser->text, '.');
}

bool life_parser_check_indents(const struct life_parser *parser)
{
    return !parser->indents.other_line || parser->indents.any_dot ||
           FAIL_AT(parser->error, input_name(parser->input), parser->indents.other_line, 1,
                   "the rows have unequal indents and no dots: write dead cells as '.', or use "
                   "--from to name the format");
}

bool life_parser_row(struct life_parser *parser, int64_t x, int64_t y)
{
    if (!parser->indents.any_dot && *parser->text)
        note_indent(parser);
    for (const char *start = parser->text; start < parser->end; start += 64, x += 64) {
        uint64_t bits;
        const char *stop = scan_row_word(start, &bits);
        life_canvas_set_bits(parser->canvas, x, y, bits);
        if (stop - start < 64 && stop != parser->end)
            return life_parser_stray_text(parser, stop);
    }
    return true;
}

bool life_parser_finish_cells(struct life_parser *parser)
{
    parser->board->cells = canvas_finish(parser->canvas, parser->error);
    parser->canvas = NULL;
    return parser->board->cells;
}
