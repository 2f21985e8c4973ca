/* Telling formats by their content. A header settles it. Without one, the whole board is searched
 * for clues, because its last line may be the first that only one format could have. */
#include <string.h>

#include "life/format/parser.h"

/* The search gives up only where any heading would be over the limits on comments. */
enum { SEARCH_LINES = 2 * COMMENT_LINE_LIMIT, SEARCH_BYTES = 2 * COMMENT_BYTE_LIMIT };
enum { PREAMBLE_LINES = 1000 };

struct clues {
    const struct format *certain;
    size_t lines, bytes; /* searched so far */
    bool only_xlife;     /* a directive that no other picture format has */
    bool only_life;      /* a comment or a rule as Life 1.05 writes them */
    bool differences;    /* #D with no text, which is a mode in XLife */
    bool placed;         /* #P */
    bool exclaimed;      /* a comment that starts with '!' */

    bool data, not_runs, pairs, counts, rings; /* among the lines that are no comments */
    unsigned long blank, gap; /* the last blank line among them, and the first between two */
};

bool life_names_rule(const char *text)
{
    return text[bt_text_span_with_blanks(text, "0123456789+-,")] != '\0';
}

static size_t runs_length(const char *text)
{
    return bt_text_span_with_blanks(text, "0123456789bo$");
}

bool life_is_bare_rle(const char *text)
{
    size_t length = runs_length(text);
    return memchr(text, 'o', length) &&
           (text[length] == '!' || bt_text_span_with_blanks(text, "bo") < length);
}

static bool is_pair(const char *text)
{
    if (!starts_number(text))
        return false;
    text += 1 + strspn(text + 1, "0123456789");
    return starts_number(bt_text_skip_blanks(text + (*text == ',')));
}

static void note_directive(struct clues *clues, const char *text)
{
    char letter = life_directive_letter(text);
    const char *rest = letter ? bt_text_skip_blanks(text + 2) : text;
    bool worded = life_names_rule(rest);
    if (letter == 'I' || letter == 'B' || letter == 'M')
        clues->certain = &format_xlife;
    clues->only_xlife |= letter == 'U' || letter == 'T' || (letter == 'R' && !worded) ||
                         ((letter == 'A' || letter == 'E') && !*rest) ||
                         (letter == 'L' && is_pair(rest));
    clues->only_life |= (worded && (text[1] == 'D' || text[1] == 'R' || letter == 'r')) ||
                        (letter == 'N' && !*rest);
    clues->differences |= letter == 'D' && !worded;
    clues->placed |= letter == 'P' || letter == 'p';
}

static void note_data(struct clues *clues, const char *text)
{
    if (!clues->not_runs && life_is_bare_rle(text))
        clues->certain = &format_rle;
    if (!clues->data && (bt_text_starts_with(text, "x =") || bt_text_starts_with(text, "x=")))
        clues->certain = &format_rle;
    if (!clues->data && life_starts_as_apgcode(text))
        clues->certain = &format_apgcode;
    if (!clues->gap)
        clues->gap = clues->blank;
    clues->data = true;
    clues->not_runs |= text[runs_length(text)] != '\0';
    clues->pairs |= is_pair(text);
    clues->counts |= strpbrk(text, "0123456789@") != NULL;
    clues->rings |= strpbrk(text, "Oo") != NULL;
}

/* The first character that no line of cells has. */
static const char *first_stray(const char *text)
{
    return text + bt_text_span_with_blanks(text, "0123456789+-,.*Oob$");
}

const char *life_past_forum_label(const char *text)
{
    static const char *const labels[] = {"Code: Select all", "[code]"};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (bt_text_starts_with(text, labels[i]))
            return bt_text_skip_blanks(text + strlen(labels[i]));
    return text;
}

/* Damaged cells must not pass for prose, or a pattern would be dropped. */
static bool may_be_runs(const char *text)
{
    size_t length = runs_length(text);
    return life_is_bare_rle(text) && (text[length] == '!' || memchr(text, '$', length));
}

bool life_parser_at_preamble(struct life_parser *parser)
{
    if (first_stray(parser->text) >= parser->end || life_format_with_header(parser->text))
        return false;
    bt_input_unread(parser->input);
    struct bt_input_mark mark = bt_input_mark(parser->input);
    const struct format *header = NULL;
    for (int lines = 0; !header && lines <= PREAMBLE_LINES && life_parser_any_line(parser) &&
                        !may_be_runs(parser->text) && !life_parser_at_end_mark(parser);
         lines++)
        header = life_format_with_header(life_past_forum_label(parser->text));
    bt_input_rewind(parser->input, mark);
    return life_parser_any_line(parser) && header == &format_rle;
}

/* So that prose and the like are refused as such, and at once. */
static bool may_start_data(struct life_parser *parser, const struct clues *clues)
{
    const char *stray = first_stray(parser->text);
    if (stray >= parser->end || clues->certain || clues->only_xlife || clues->placed ||
        clues->exclaimed)
        return true;
    return READ_FAIL(parser, stray, "unexpected %s: this is no Life pattern in a known format",
                     bt_character_name(*stray).text);
}

static bool gave_up(const struct clues *clues)
{
    return clues->lines > SEARCH_LINES || clues->bytes > SEARCH_BYTES;
}

static bool gather_clues(struct life_parser *parser, struct clues *clues)
{
    while (!clues->certain && !gave_up(clues) && life_parser_any_line(parser) &&
           !life_parser_at_end_mark(parser)) {
        clues->lines++;
        clues->bytes += parser->line.length;
        const char *text = parser->text;
        const struct format *header = life_format_with_header(text);
        bool first = !clues->data;
        if (header && !first)
            break;
        if (*text == '!') {
            clues->exclaimed = true;
        } else if (header) {
            clues->certain = header;
        } else if (*text == '#') {
            note_directive(clues, text);
        } else if (!*text) {
            clues->blank = first ? 0 : parser->line.number;
        } else if (first && !clues->only_xlife && !clues->placed && !clues->exclaimed &&
                   life_parser_at_preamble(parser)) {
            clues->certain = &format_rle;
        } else if (!parser->failed) {
            note_data(clues, parser->text);
            if (first && !may_start_data(parser, clues))
                return false;
        }
    }
    return !parser->failed;
}

static const struct format *weigh_clues(struct life_parser *parser, const struct clues *clues)
{
    if (clues->certain)
        return clues->certain;
    if (clues->only_xlife || (clues->differences && clues->pairs && !clues->only_life))
        return &format_xlife;
    if (!clues->data && !clues->placed && !gave_up(clues)) {
        life_parser_lacks_pattern(parser);
        return NULL;
    }
    if (clues->placed || clues->pairs || clues->only_life)
        return &format_105;
    if (clues->exclaimed && clues->counts)
        return &format_dblife;
    if (clues->gap && !clues->exclaimed && !clues->rings && !clues->counts) {
        bt_error_set_at(
            parser->error, input_name(parser->input), clues->gap, 1,
            "a blank line in a picture with no header: use --from cells if it is an empty "
            "row, or --from 105 to skip it");
        return NULL;
    }
    return &format_plaintext;
}

const struct format *life_format_detect(struct life_parser *parser)
{
    struct clues clues = {0};
    struct bt_input_mark mark = bt_input_mark(parser->input);
    bool sound = gather_clues(parser, &clues);
    bt_input_rewind(parser->input, mark);
    return sound ? weigh_clues(parser, &clues) : NULL;
}

const struct format *life_format_declared(struct life_parser *parser)
{
    const struct format *format = NULL;
    struct bt_input_mark mark = bt_input_mark(parser->input);
    while (life_parser_any_line(parser) && !(format = life_format_with_header(parser->text)) &&
           (!*parser->text || *parser->text == '#')) {
    }
    bt_input_rewind(parser->input, mark);
    return format;
}
