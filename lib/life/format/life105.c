/* Life 1.05, which is pictures, and Life 1.06, which is coordinates. Real files mix the two under
 * either header, so they have one reader. */
#include <string.h>

#include "life/format/fields.h"
#include "life/format/parser.h"

struct row_cursor {
    int64_t x, y; /* of the next row */
};

static bool is_header(const char *text)
{
    if (!bt_text_starts_with(text, "#Life"))
        return false;
    text = bt_text_skip_blanks(text + strlen("#Life"));
    return !*text || (text_is_digit(text[0]) && text[1] == '.');
}

static bool read_header(struct life_parser *parser)
{
    parser->stage = AFTER_HEADER;
    return true;
}

static bool read_directive(struct life_parser *parser, struct row_cursor *cursor)
{
    const char *text = parser->text, *rest = bt_text_skip_blanks(text + 1 + (text[1] != '\0'));
    if (text[1] == 'D')
        return life_parser_comment(parser, text + 2);
    if (life_starts_with_word(text, "#P")) {
        parser->stage = IN_BODY;
        parser->interrupted = false;
        *cursor = (struct row_cursor){0};
        return !*rest || life_parser_pair(parser, rest, &cursor->x, &cursor->y);
    }
    if (life_starts_with_word(text, "#N") && !*rest) {
        parser->board->rule = rule_conway();
        return true;
    }
    if (is_header(text))
        return read_header(parser);
    if (text[1] == 'R' || life_starts_with_word(text, "#r"))
        return !*rest || life_parser_rule(parser, rest);
    char letter = life_directive_letter(text);
    if (letter == 'I' || letter == 'B' || letter == 'M' || (letter == 'A' && !*rest))
        return READ_FAIL(parser, text, "#%c belongs to XLife, not to Life 1.05; try --from xlife",
                         text[1]);
    return life_parser_hash_line(parser);
}

static bool read_cells(struct life_parser *parser, struct row_cursor *cursor)
{
    if (!life_parser_enter_cells(parser))
        return false;
    if (starts_number(parser->text)) {
        int64_t x, y;
        if (!life_parser_pair(parser, parser->text, &x, &y))
            return false;
        canvas_set(parser->canvas, x, y);
        return true;
    }
    return life_parser_row(parser, cursor->x, cursor->y++);
}

/* Whether the line is all or the start of what we write before a board has announced its end. */
static bool precedes_start_mark(const struct life_parser *parser)
{
    size_t length = (size_t)(parser->end - parser->text);
    return length && (is_header(parser->text) || strncmp(parser->text, "#Whole", length) == 0);
}

static bool read_life(struct life_parser *parser)
{
    struct row_cursor cursor = {0};
    bool sound = true, only_header = true;
    while (sound && life_parser_line(parser)) {
        only_header = only_header && precedes_start_mark(parser);
        if (*parser->text == '#')
            sound = read_directive(parser, &cursor);
        else if (*parser->text == '!')
            sound = life_parser_bang_comment(parser);
        else if (*parser->text)
            sound = read_cells(parser, &cursor);
    }
    if (sound && !parser->failed && only_header && parser->follows_end_mark && !parser->ended)
        return life_parser_cut_short(parser);
    return sound;
}

static void write_rule(const struct life_printer *printer)
{
    life_write_labelled(printer, "#R ", life_rule_text_survival_first(&printer->board->rule).text);
}

static bool write_105(struct life_printer *printer)
{
    life_write_line(printer, "#Life 1.05");
    life_write_start_mark(printer);
    life_write_fields_as_comments(printer, "#D");
    if (rule_is_usual(&printer->board->rule))
        life_write_line(printer, "#N");
    else
        write_rule(printer);
    return life_write_pictures(printer);
}

static bool write_106(struct life_printer *printer)
{
    life_write_line(printer, "#Life 1.06");
    life_write_start_mark(printer);
    life_write_fields_as_comments(printer, "#D");
    if (!rule_is_usual(&printer->board->rule))
        write_rule(printer);
    return life_write_coordinates(printer);
}

const struct format format_105 = {
    .name = "105",
    .extensions = {".lif"},
    .is_header = is_header,
    .read = read_life,
    .write = write_105,
    .always_ends = true,
};

const struct format format_106 = {
    .name = "106",
    .read = read_life,
    .write = write_106,
};
