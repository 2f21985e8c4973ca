#include "ttt/game/hex_text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number_internal.h"
#include "base/text.h"
#include "ttt/game/move_list.h"

static const char hex_digits[] = "0123456789abcdefABCDEF", picture_letters[] = "xXoO._-/";

struct hex_word {
    const char *text;
    size_t length;
};

struct hex_parser {
    const char *file;
    const struct bt_line *line;
    const struct ttt_defaults *defaults;
    struct error *error;
};

#define FAIL_HERE(parser, at, ...)                                   \
    FAIL_AT((parser)->error, (parser)->file, (parser)->line->number, \
            (unsigned long)((at) - (parser)->line->text) + 1, __VA_ARGS__)

/* For "%.*s" in a message, which has no room for a long word. */
#define SHOWN(word) (int)MIN((word).length, 40), (word).text

/* Empty at the end of the line, and at a comment. */
static struct hex_word next_word(const char **text)
{
    struct hex_word word = {bt_text_skip_blanks(*text), 0};
    *text = word.text;
    while (*word.text != '#' && **text && bt_text_skip_blanks(*text) == *text)
        ++*text;
    word.length = (size_t)(*text - word.text);
    return word;
}

/* The first word, which goes on after a comma and blanks, as in a list of moves. */
static struct hex_word board_word(const char **text)
{
    struct hex_word word = next_word(text);
    while (word.length && (*text)[-1] == ',' && text_is_digit(*bt_text_skip_blanks(*text))) {
        next_word(text);
        word.length = (size_t)(*text - word.text);
    }
    return word;
}

static bool drop_prefix(struct hex_word *word, const char *prefix)
{
    if (!bt_text_starts_with(word->text, prefix))
        return false;
    word->text += strlen(prefix);
    word->length -= strlen(prefix);
    return true;
}

static bool made_of(struct hex_word word, const char *letters)
{
    return word.length && strspn(word.text, letters) >= word.length;
}

enum ttt_likeness ttt_hex_sniff(const char *text)
{
    struct hex_word board = next_word(&text), field = next_word(&text);
    bool labelled = drop_prefix(&board, "board=");
    if (labelled || (drop_prefix(&board, "0x") && board.length))
        return TTT_SURELY_HEX;
    if (!made_of(board, hex_digits) && (!made_of(board, picture_letters) || board.length < 2))
        return TTT_NOT_HEX;
    if (field.length)
        return isalpha((unsigned char)*field.text) && memchr(field.text, '=', field.length)
                   ? TTT_SURELY_HEX
                   : TTT_NOT_HEX;
    return strcspn(board.text, "xX/") < board.length ? TTT_SURELY_HEX : TTT_MAYBE_HEX;
}

bool ttt_hex_is_blank(const char *text)
{
    return !next_word(&text).length;
}

struct ttt_hex_text ttt_hex_text(struct ttt_board board)
{
    struct ttt_hex_text hex = {"0x"};
    uint64_t occupied = ttt_occupied(board), x = board.stones[TTT_X], o = board.stones[TTT_O];
    char *next = hex.text + 2;
    for (int cell = (63 - __builtin_clzll(occupied | 1)) & ~1; cell >= 0; cell -= 2) {
        uint64_t xs = x >> cell, os = o >> cell;
        *next++ = "0123456789ABCDEF"[(xs & 2) * 4 + (os & 2) * 2 + (xs & 1) * 2 + (os & 1)];
    }
    return hex;
}

/* Reads a number in base 16 or 4. */
static bool parse_number(const struct hex_parser *parser, struct hex_word word, unsigned base,
                         struct ttt_record *record)
{
    const struct ttt_game *game = &record->game;
    const char *name = base == 16 ? "hex" : "base 4";
    size_t digits = strspn(word.text, base == 16 ? hex_digits : "0123");
    if (!word.length)
        return FAIL_HERE(parser, word.text, "expected %s digits", name);
    if (digits < word.length)
        return FAIL_HERE(parser, word.text + digits, "%s is not a %s digit",
                         bt_character_name(word.text[digits]).text, name);
    record->board = (struct ttt_board){0};
    for (size_t i = 0; i < digits; i++) {
        int letter = tolower((unsigned char)word.text[digits - 1 - i]);
        unsigned bits = (unsigned)(letter < 'a' ? letter - '0' : letter - 'a' + 10);
        for (size_t cell = base == 16 ? 2 * i : i; bits; cell++, bits >>= 2) {
            if (cell >= game->cells)
                return FAIL_HERE(
                    parser, word.text,
                    "there are bits beyond the %u cells of %s; game= or --game names another",
                    game->cells, ttt_game_name(game).text);
            record->board.stones[TTT_O] |= (uint64_t)(bits & 1) << cell;
            record->board.stones[TTT_X] |= (uint64_t)(bits >> 1 & 1) << cell;
        }
    }
    return true;
}

static bool parse_moves(const struct hex_parser *parser, struct hex_word word,
                        struct ttt_record *record)
{
    struct error cause;
    const char *fault;
    record->board = (struct ttt_board){.turn = parser->defaults->first};
    return ttt_move_list_play(&record->game, word.text, word.length, &record->board,
                              &record->last_move, &fault, &cause) ||
           FAIL_HERE(parser, fault, "%s", cause.message);
}

/* Reads bare digits as hex, unless they would mean something else in another notation. */
static bool parse_unstated(const struct hex_parser *parser, struct hex_word word,
                           struct ttt_record *record)
{
    struct ttt_record other = *record;
    struct error unused;
    struct hex_parser trial = {parser->file, parser->line, parser->defaults, &unused};
    bool as_base4 = word.length == record->game.cells && made_of(word, "012") &&
                    strspn(word.text, "0") + 1 < word.length;
    bool as_moves = parse_moves(&trial, word, &other) ||
                    (word.length == 2 && made_of(word, "0123456789") && *word.text != '0' &&
                     ttt_numbered_cells(&record->game, strtoul(word.text, NULL, 10)));
    if (!as_moves && !as_base4)
        return parse_number(parser, word, 16, record);
    bool as_hex = parse_number(&trial, word, 16, &other);
    const char *names[] = {as_hex ? "hex" : NULL, as_moves ? "moves" : NULL,
                           as_base4 ? "base4" : NULL};
    char choices[64] = "";
    for (size_t i = 0, length = 0; i < COUNT_OF(names); i++)
        if (names[i])
            length += (size_t)snprintf(choices + length, sizeof choices - length, "%s--from %s",
                                       length ? " or " : "", names[i]);
    return FAIL_HERE(parser, word.text, "'%.*s' %s; say %s", SHOWN(word),
                     as_hex ? "can be read in more than one way" : "is not a hex board", choices);
}

static bool parse_picture(const struct hex_parser *parser, struct hex_word word,
                          struct ttt_record *record)
{
    const struct ttt_game *game = &record->game;
    bool in_rows = memchr(word.text, '/', word.length);
    bool fits = word.length == game->cells + (in_rows ? game->height - 1 : 0);
    record->board = (struct ttt_board){0};
    for (unsigned i = 0, cell = 0; fits && i < word.length; i++) {
        int letter = tolower((unsigned char)word.text[i]);
        fits = (letter == '/') == (in_rows && i % (game->width + 1) == game->width);
        if (fits && (letter == 'x' || letter == 'o'))
            record->board.stones[letter == 'x' ? TTT_X : TTT_O] |= ttt_bit(cell);
        cell += letter != '/';
    }
    return fits || FAIL_HERE(parser, word.text,
                             "a picture of %s has %u rows of %u, all in one word; "
                             "game= or --game names another",
                             ttt_game_name(game).text, game->height, game->width);
}

static bool parse_board(const struct hex_parser *parser, struct hex_word word,
                        struct ttt_record *record)
{
    enum ttt_notation notation = parser->defaults->notation;
    bool labelled = drop_prefix(&word, "board=");
    if (drop_prefix(&word, "0x"))
        return parse_number(parser, word, 16, record);
    if (made_of(word, picture_letters))
        return parse_picture(parser, word, record);
    if (notation == TTT_FROM_MOVES)
        return parse_moves(parser, word, record);
    if (notation == TTT_FROM_BASE4)
        return parse_number(parser, word, 4, record);
    if (notation == TTT_FROM_UNSTATED && !labelled && made_of(word, "0123456789, "))
        return parse_unstated(parser, word, record);
    if (made_of(word, hex_digits))
        return parse_number(parser, word, 16, record);
    return FAIL_HERE(parser, word.text, "'%.*s' is not a board, such as 0x165A9 or x.o/.x./..o",
                     SHOWN(word));
}

enum key { GAME, TURN, MOVE, KEY_COUNT };

/* Finds the values of the keys that we know. The text of an absent one stays NULL. */
static bool find_fields(const struct hex_parser *parser, const char *text, struct hex_word *values)
{
    static const char *const keys[] = {[GAME] = "game=", [TURN] = "turn=", [MOVE] = "move="};
    for (struct hex_word word; (word = next_word(&text)).length;) {
        const char *start = word.text, *equals = memchr(start, '=', word.length);
        if (!equals && parser->defaults->notation == TTT_FROM_MOVES && text_is_digit(*start))
            return FAIL_HERE(parser, start,
                             "expected key=value, not '%.*s'; write moves as 4453 or 4,4,5,3",
                             SHOWN(word));
        if (!equals || equals == start)
            return FAIL_HERE(parser, start, "expected key=value, not '%.*s'", SHOWN(word));
        for (int key = 0; key < KEY_COUNT && word.text == start; key++) {
            if (!drop_prefix(&word, keys[key]))
                continue;
            if (values[key].text)
                return FAIL_HERE(parser, start, "%s is given twice", keys[key]);
            values[key] = word;
        }
    }
    return true;
}

static bool parse_game(const struct hex_parser *parser, struct hex_word word,
                       struct ttt_record *record)
{
    struct error cause;
    return ttt_game_parse(&record->game, word.text, word.length, &cause) ||
           FAIL_HERE(parser, word.text, "%s", cause.message);
}

static bool parse_turn(const struct hex_parser *parser, struct hex_word word,
                       struct ttt_record *record)
{
    if (word.length != 1 || !made_of(word, "xXoO"))
        return FAIL_HERE(parser, word.text, "turn= is x or o, not '%.*s'", SHOWN(word));
    record->board.turn = made_of(word, "xX") ? TTT_X : TTT_O;
    return true;
}

static bool parse_move(const struct hex_parser *parser, struct hex_word word,
                       struct ttt_record *record)
{
    const char *end = word.text;
    uint64_t cell;
    if (!bt_scan_unsigned(&end, &cell) || end != word.text + word.length || cell < 1 ||
        cell > record->game.cells)
        return FAIL_HERE(parser, word.text, "move= is a cell from 1 to %u, not '%.*s'",
                         record->game.cells, SHOWN(word));
    record->last_move = ttt_bit((unsigned)cell - 1);
    return record->last_move & ttt_occupied(record->board) ||
           FAIL_HERE(parser, word.text, "move= is the cell played last, but cell %u is empty",
                     (unsigned)cell);
}

bool ttt_hex_parse(const char *file, const struct bt_line *line,
                   const struct ttt_defaults *defaults, struct ttt_record *record,
                   struct error *error)
{
    struct hex_parser parser = {file, line, defaults, error};
    const char *text = line->text;
    struct hex_word board = board_word(&text), values[KEY_COUNT] = {0};
    *record = (struct ttt_record){.game = defaults->game};
    if (!find_fields(&parser, text, values) ||
        (values[GAME].text && !parse_game(&parser, values[GAME], record)) ||
        !parse_board(&parser, board, record))
        return false;
    record->board.turn = ttt_infer_turn(&record->game, record->board, defaults->first);
    return (!values[TURN].text || parse_turn(&parser, values[TURN], record)) &&
           (!values[MOVE].text || parse_move(&parser, values[MOVE], record));
}

void ttt_hex_write(struct output *output, const struct ttt_record *record)
{
    bt_output_printf(output, "%s game=%s turn=%c", ttt_hex_text(record->board).text,
                     ttt_game_name(&record->game).text, record->board.turn == TTT_X ? 'x' : 'o');
    if (record->last_move)
        bt_output_printf(output, " move=%u", ttt_first(record->last_move) + 1);
}
