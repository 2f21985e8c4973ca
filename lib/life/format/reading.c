#include "life/format/reading.h"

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

bool life_reading_any_line(struct reading *reading)
{
    struct bt_line *line = &reading->line;
    enum read_result result = input_line(reading->input, line, reading->error);
    reading->failed |= result == READ_ERROR;
    if (result != READ_OK)
        return false;
    size_t done = line->number == reading->split_line ? reading->split_column : 0;
    reading->text = bt_text_skip_blanks(line->text + done);
    reading->end = bt_text_trim_blanks(reading->text, line->text + line->length);
    return true;
}

void life_reading_split_line(struct reading *reading, const char *at)
{
    reading->split_line = reading->line.number;
    reading->split_column = (size_t)(at - reading->line.text);
    bt_input_unread(reading->input);
}

static bool line_is(const struct reading *reading, const char *mark)
{
    return (size_t)(reading->end - reading->text) == strlen(mark) &&
           bt_text_starts_with(reading->text, mark);
}

bool life_reading_at_end_mark(const struct reading *reading)
{
    return line_is(reading, "#End");
}

/* Whether the line is one that RLE's heading may have. */
static bool may_head_rle(const char *text)
{
    return text[0] == '#' && text[1] && strchr("CcDNOrW", text[1]);
}

/* Whether this line, and any more like it, lead to an RLE header. It stays the current line. */
static bool heads_rle(struct reading *reading)
{
    bt_input_unread(reading->input);
    struct bt_input_mark mark = bt_input_mark(reading->input);
    bool found = false;
    for (int lines = 0; lines <= COMMENT_LINE_LIMIT && life_reading_any_line(reading) &&
                        !life_reading_at_end_mark(reading);
         lines++) {
        const struct format *header = life_format_with_header(reading->text);
        found = header == &format_rle;
        if (header || (*reading->text && *reading->text != '#'))
            break;
    }
    reading->looked_to = found ? 0 : reading->line.number;
    bt_input_rewind(reading->input, mark);
    return life_reading_any_line(reading) && found;
}

static bool starts_next_board(struct reading *reading)
{
    const char *text = reading->text;
    if (reading->stage == BEFORE_HEADER)
        return false;
    const struct format *header = life_format_with_header(text);
    if (header) /* Those of RLE and plaintext could also be part of this board's heading. */
        return (header != &format_rle && *text != '!') || reading->stage == IN_BODY;
    return reading->stage == IN_BODY && may_head_rle(text) &&
           reading->line.number > reading->looked_to && heads_rle(reading);
}

/* Every header and mark starts so, and few lines of cells do. */
static bool may_end_board(char first)
{
    return first == '#' || first == '[' || first == '!' || first == 'x' || first == 'X';
}

static bool next_line_of_board(struct reading *reading)
{
    while (life_reading_any_line(reading)) {
        if (!may_end_board(*reading->text))
            return true;
        if ((reading->ended = life_reading_at_end_mark(reading)))
            return false;
        if (starts_next_board(reading)) {
            bt_input_unread(reading->input);
            return false;
        }
        if (reading->failed || !line_is(reading, "#Whole"))
            return !reading->failed;
        reading->announced = true;
    }
    return false;
}

bool life_reading_line(struct reading *reading)
{
    if (!life_canvas_check(reading->canvas, reading->error)) {
        bt_error_locate(reading->error, input_name(reading->input), reading->line.number, 0);
        reading->failed = true;
    }
    if (reading->failed || next_line_of_board(reading))
        return !reading->failed;
    return reading->announced && !reading->ended && !reading->failed &&
           life_reading_cut_short(reading);
}

bool life_reading_cut_short(struct reading *reading)
{
    reading->failed = true;
    return FAIL_AT(reading->error, input_name(reading->input), reading->line.number, 0,
                   "the stream is cut short: a board stops before its #End");
}

bool life_reading_unexpected(struct reading *reading, const char *at)
{
    return READ_FAIL(reading, at, "unexpected %s",
                     *at ? bt_character_name(*at).text : "end of line");
}

bool life_reading_lacks_pattern(struct reading *reading)
{
    return FAIL(reading->error, "these comments have no pattern after them");
}

bool life_reading_stray_text(struct reading *reading, const char *at)
{
    if (at == reading->text || !(life_format_with_header(at) || may_head_rle(at)))
        return life_reading_unexpected(reading, at);
    life_reading_split_line(reading, at);
    return true;
}

bool life_reading_failed_at(struct reading *reading, const char *at)
{
    bt_error_locate(reading->error, input_name(reading->input), reading->line.number,
                    (unsigned long)(at - reading->line.text) + 1);
    return false;
}

void life_reading_warn(const struct reading *reading, const char *at, const char *message)
{
    struct error warning;
    bt_error_set_at(&warning, input_name(reading->input), at ? reading->line.number : 0,
                    at ? (unsigned long)(at - reading->line.text) + 1 : 0, "%s", message);
    if (reading->settings->warn)
        reading->settings->warn(&warning);
}

/* The rest of the line. NULL on failure. */
static char *copy_text(const struct reading *reading, const char *at)
{
    char *copy = strndup(at, at < reading->end ? (size_t)(reading->end - at) : 0);
    if (!copy)
        bt_error_set_memory(reading->error);
    return copy;
}

bool life_reading_comment(struct reading *reading, const char *at)
{
    struct board *board = reading->board;
    reading->comment_bytes += (size_t)(reading->end - reading->text);
    if (board->comment_count == COMMENT_LINE_LIMIT || reading->comment_bytes > COMMENT_BYTE_LIMIT)
        return READ_FAIL(reading, at, "the comments of one board pass %d lines or %d MiB",
                         COMMENT_LINE_LIMIT, COMMENT_BYTE_LIMIT >> 20);
    if (!RESERVE(board->comments, board->comment_capacity, board->comment_count + 1,
                 reading->error))
        return false;
    if (bt_text_skip_blanks(at) > at)
        bt_text_next(&at);
    char *comment = copy_text(reading, at);
    if (comment)
        board->comments[board->comment_count++] = comment;
    return comment;
}

bool life_reading_field(struct reading *reading, const char *at, char **field)
{
    const char *text = bt_text_skip_blanks(at);
    if (!*text)
        return true;
    if (*field)
        return life_reading_comment(reading, at);
    *field = copy_text(reading, text);
    return *field;
}

bool life_reading_remark(struct reading *reading)
{
    const char *text = reading->text;
    if (life_starts_with_word(text, "#N"))
        return life_reading_field(reading, text + 2, &reading->board->name);
    if (life_starts_with_word(text, "#O"))
        return life_reading_field(reading, text + 2, &reading->board->author);
    bool lettered = text[1] == 'C' || text[1] == 'D' || life_starts_with_word(text, "#c") ||
                    life_starts_with_word(text, "#d");
    return life_reading_comment(reading, text + 1 + lettered);
}

bool life_reading_exclamation(struct reading *reading)
{
    reading->interrupted = reading->stage == IN_BODY;
    return life_reading_comment(reading, reading->text + 1);
}

bool life_reading_enter_cells(struct reading *reading)
{
    reading->stage = IN_BODY;
    return !reading->interrupted || reading->settings->from ||
           READ_FAIL(reading, reading->text,
                     "the picture goes on after a comment: a second board needs a '!Name:' line, "
                     "and --from takes it as one board");
}

bool life_reading_find_rule(struct reading *reading, const char *text)
{
    struct rule *rule = &reading->board->rule;
    if (*text && strcmp(text, reading->latest.text) == 0) {
        *rule = reading->latest.rule;
        return true;
    }
    if (!life_rule_names_table(text, &reading->embedded, rule) &&
        !life_rule_find(reading->settings->rules, text, input_name(reading->input), rule,
                        reading->error))
        return false;
    if (strlen(text) < sizeof reading->latest.text) {
        memcpy(reading->latest.text, text, strlen(text) + 1);
        reading->latest.rule = *rule;
    }
    return true;
}

bool life_reading_rule(struct reading *reading, const char *at)
{
    at = bt_text_skip_blanks(at);
    return life_reading_find_rule(reading, at) || reading->settings->rule ||
           life_reading_failed_at(reading, at);
}

bool life_reading_state(struct reading *reading, const char *at, uint64_t *state)
{
    if (reading->first_colour && *state >= reading->first_colour)
        *state = 1;
    if (*state <= reading->highest.state)
        return true;
    if (*state >= LIFE_STATE_LIMIT)
        return READ_FAIL(reading, at, "a cell has state %s, which no rule has",
                         decimal(*state).text);
    reading->highest.state = (unsigned)*state;
    reading->highest.line = reading->line.number;
    reading->highest.column = (unsigned long)(at - reading->line.text) + 1;
    return true;
}

bool life_reading_coordinate(struct reading *reading, const char **at, int64_t *value)
{
    const char *start = *at = bt_text_skip_blanks(*at);
    if (!starts_number(start))
        return READ_FAIL(reading, start, "expected a number, not %s",
                         *start ? bt_character_name(*start).text : "the end of the line");
    if (bt_scan_signed(at, value) && *value >= -COORDINATE_LIMIT && *value <= COORDINATE_LIMIT)
        return true;
    life_error_set_out_of_range(reading->error);
    return life_reading_failed_at(reading, start);
}

bool life_reading_pair(struct reading *reading, const char *at, int64_t *x, int64_t *y)
{
    if (!life_reading_coordinate(reading, &at, x))
        return false;
    at += *at == ',';
    return life_reading_coordinate(reading, &at, y) &&
           (at == reading->end || life_reading_stray_text(reading, bt_text_skip_blanks(at)));
}

bool life_reading_generation(struct reading *reading, const char **at)
{
    *at = bt_text_skip_blanks(*at);
    return bt_scan_unsigned(at, &reading->board->generation) ||
           READ_FAIL(reading, *at, "the generation must be a number from 0 to 2^64 - 1");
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

static void note_indent(struct reading *reading)
{
    struct indents *indents = &reading->indents;
    ptrdiff_t indent = reading->text - reading->line.text;
    if (!indents->any_row)
        indents->first = indent;
    if (indent != indents->first && !indents->other_line)
        indents->other_line = reading->line.number;
    indents->any_row = true;
    indents->any_dot = strchr(reading->text, '.');
}

bool life_reading_check_indents(const struct reading *reading)
{
    return !reading->indents.other_line || reading->indents.any_dot ||
           FAIL_AT(reading->error, input_name(reading->input), reading->indents.other_line, 1,
                   "the rows have unequal indents and no dots: write dead cells as '.', or use "
                   "--from to name the format");
}

bool life_reading_row(struct reading *reading, int64_t x, int64_t y)
{
    if (!reading->indents.any_dot && *reading->text)
        note_indent(reading);
    for (const char *start = reading->text; start < reading->end; start += 64, x += 64) {
        uint64_t bits;
        const char *stop = scan_row_word(start, &bits);
        life_canvas_set_bits(reading->canvas, x, y, bits);
        if (stop - start < 64 && stop != reading->end)
            return life_reading_stray_text(reading, stop);
    }
    return true;
}

bool life_reading_finish_cells(struct reading *reading)
{
    reading->board->cells = canvas_finish(reading->canvas, reading->error);
    reading->canvas = NULL;
    return reading->board->cells;
}
