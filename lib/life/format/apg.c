/* apgcodes, one a line: xs4_33 is a still life of 4 cells, xp2_7 an oscillator of period 2 and
 * xq4_153 a spaceship of period 4. */
#include <stdlib.h>
#include <string.h>

#include "life/analysis/object_code.h"
#include "life/format/apgcode.h"
#include "life/format/parser.h"
#include "life/format/printer.h"

enum { PERIOD_LIMIT = 10000 };

/* What follows the underscore, or NULL if the text does not start as a code with cells does. */
static const char *code_of(const char *text)
{
    if (text[0] != 'x' || !text[1] || !strchr("spq", text[1]) || !text_is_digit(text[2]))
        return NULL;
    text += 2 + strspn(text + 2, "0123456789");
    return *text == '_' ? text + 1 : NULL;
}

static bool names_no_cells(const char *text)
{
    static const char *const prefixes[] = {"ov_",       "zz_",        "methuselah_",
                                           "messless_", "megasized_", "PATHOLOGICAL"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (bt_text_starts_with(text, prefixes[i]))
            return true;
    return bt_text_starts_with(text, "yl") && text_is_digit(text[2]);
}

bool life_starts_as_apgcode(const char *text)
{
    return code_of(text) || names_no_cells(text);
}

static bool is_header(const char *text)
{
    const char *code = code_of(text);
    return code &&
           !*bt_text_skip_blanks(code + strspn(code, "0123456789abcdefghijklmnopqrstuvwxyz"));
}

/* A still life states its population, which shows up a code that was damaged. */
static bool check_population(struct life_parser *parser)
{
    const char *digits = parser->text + strlen("xs");
    uint128 population = cells_population(parser->board->cells);
    uint64_t stated;
    return (bt_scan_unsigned(&digits, &stated) && stated == population) ||
           READ_FAIL(parser, parser->text, "the code has %s cells, which its prefix denies",
                     decimal(population).text);
}

static bool read_code(struct life_parser *parser)
{
    const char *text = parser->text, *code = code_of(text);
    if (!code)
        return READ_FAIL(parser, text, "%s",
                         names_no_cells(text)
                             ? "an apgcode of this kind holds no cells; only xs, xp and xq do"
                             : "an apgcode starts with xs, xp or xq, a number and '_'");
    if (parser->end - code > APGCODE_LIMIT)
        return READ_FAIL(parser, code, "the apgcode is longer than %d", APGCODE_LIMIT);
    const char *stop = life_apgcode_draw(code, parser->canvas);
    if (stop == code || stop != parser->end)
        return life_parser_unexpected(parser, bt_text_skip_blanks(stop));
    return life_parser_finish_cells(parser) && (text[1] != 's' || check_population(parser));
}

static bool read_apgcode(struct life_parser *parser)
{
    while (life_parser_line(parser)) {
        if (*parser->text && *parser->text != '#')
            return read_code(parser);
        if (*parser->text && !life_parser_hash_line(parser))
            return false;
    }
    return !parser->failed && life_parser_lacks_pattern(parser);
}

static bool write_apgcode(struct life_printer *printer)
{
    char *code = life_board_apgcode(printer->board, PERIOD_LIMIT, printer->error);
    if (!code)
        return false;
    life_write_line(printer, code);
    free(code);
    return true;
}

const struct format format_apgcode = {
    .name = "apg",
    .extensions = {".apg"},
    .is_header = is_header,
    .read = read_apgcode,
    .write = write_apgcode,
    .loses_rule = true,
    .one_line = true,
    .keeps_sharing = true,
};
