#include "ttt/hex.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"

static const char hex_digits[] = "0123456789abcdefABCDEF", picture_letters[] = "xXoO._-/";

struct word {
    const char *text;
    size_t length;
};

struct parser {
    const char *file;
    const struct line *line;
    struct error *error;
};

#define FAIL_HERE(parser, at, ...)                                   \
    FAIL_AT((parser)->error, (parser)->file, (parser)->line->number, \
            (unsigned long)((at) - (parser)->line->text) + 1, __VA_ARGS__)

/* For "%.*s" in a message, which has no room for a long word. */
#define SHOWN(word) (int)MIN((word).length, 40), (word).text

/* Empty at the end of the line, and at a comment. */
static struct word next_word(const char **text)
{
    struct word word = {text_skip_blanks(*text), 0};
    *text = word.text;
    while (*word.text != '#' && **text && text_skip_blanks(*text) == *text)
        ++*text;
    word.length = (size_t)(*text - word.text);
    return word;
}

static bool drop_prefix(struct word *word, const char *prefix)
{
    if (!text_starts_with(word->text, prefix))
        return false;
    word->text += strlen(prefix);
    word->length -= strlen(prefix);
    return true;
}

static bool made_of(struct word word, const char *letters)
{
    return word.length && strspn(word.text, letters) == word.length;
}

enum ttt_likeness ttt_hex_sniff(const char *text)
{
    struct word board = next_word(&text), field = next_word(&text);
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

uint64_t ttt_hex_encode(struct ttt_board board)
{
    uint64_t bits = 0;
    for (uint32_t rest = ttt_occupied(board); rest; rest &= rest - 1) {
        unsigned cell = ttt_first(rest);
        uint64_t x = board.stones[TTT_X] >> cell & 1, o = board.stones[TTT_O] >> cell & 1;
        bits |= (x * 2 + o) << cell * 2;
    }
    return bits;
}

struct ttt_board ttt_hex_decode(uint64_t bits)
{
    struct ttt_board board = {.turn = TTT_X};
    for (unsigned cell = 0; bits; cell++, bits >>= 2) {
        board.stones[TTT_O] |= (uint32_t)(bits & 1) << cell;
        board.stones[TTT_X] |= (uint32_t)(bits >> 1 & 1) << cell;
    }
    return board;
}

static bool parse_number(const struct parser *parser, struct word word, struct ttt_record *record)
{
    const struct ttt_game *game = &record->game;
    size_t digits = strspn(word.text, hex_digits);
    if (!word.length)
        return FAIL_HERE(parser, word.text, "expected hex digits");
    if (digits < word.length)
        return FAIL_HERE(parser, word.text + digits, "%s is not a hex digit",
                         character_name(word.text[digits]).text);
    record->board = ttt_hex_decode(strtoull(word.text, NULL, 16));
    if (digits - strspn(word.text, "0") > 16 || ttt_occupied(record->board) & ~game->all)
        return FAIL_HERE(parser, word.text,
                         "there are bits beyond the %u cells of %s; game= or --game names another",
                         game->cells, ttt_game_name(game).text);
    return true;
}

static bool parse_picture(const struct parser *parser, struct word word, struct ttt_record *record)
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

static bool parse_board(const struct parser *parser, struct word word, struct ttt_record *record)
{
    if (drop_prefix(&word, "0x") || made_of(word, hex_digits))
        return parse_number(parser, word, record);
    if (made_of(word, picture_letters))
        return parse_picture(parser, word, record);
    return FAIL_HERE(parser, word.text, "'%.*s' is not a board, such as 0x165A9 or x.o/.x./..o",
                     SHOWN(word));
}

enum key { GAME, TURN, MOVE, KEY_COUNT };

/* Finds the values of the keys that we know. The text of an absent one stays NULL. */
static bool find_fields(const struct parser *parser, const char *text, struct word *values)
{
    static const char *const keys[] = {[GAME] = "game=", [TURN] = "turn=", [MOVE] = "move="};
    for (struct word word; (word = next_word(&text)).length;) {
        const char *start = word.text, *equals = memchr(start, '=', word.length);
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

static bool parse_game(const struct parser *parser, struct word word, struct ttt_record *record)
{
    struct error cause;
    return ttt_game_parse(&record->game, word.text, word.length, &cause) ||
           FAIL_HERE(parser, word.text, "%s", cause.message);
}

static bool parse_turn(const struct parser *parser, struct word word, struct ttt_record *record)
{
    if (word.length != 1 || !made_of(word, "xXoO"))
        return FAIL_HERE(parser, word.text, "turn= is x or o, not '%.*s'", SHOWN(word));
    record->board.turn = made_of(word, "xX") ? TTT_X : TTT_O;
    return true;
}

static bool parse_move(const struct parser *parser, struct word word, struct ttt_record *record)
{
    const char *end = word.text;
    uint64_t cell;
    if (!scan_unsigned(&end, &cell) || end != word.text + word.length || cell < 1 ||
        cell > record->game.cells)
        return FAIL_HERE(parser, word.text, "move= is a cell from 1 to %u, not '%.*s'",
                         record->game.cells, SHOWN(word));
    record->last_move = ttt_bit((unsigned)cell - 1);
    return record->last_move & ttt_occupied(record->board) ||
           FAIL_HERE(parser, word.text, "move= is the cell played last, but cell %u is empty",
                     (unsigned)cell);
}

bool ttt_hex_parse(const char *file, const struct line *line, const struct ttt_defaults *defaults,
                   struct ttt_record *record, struct error *error)
{
    struct parser parser = {file, line, error};
    const char *text = line->text;
    struct word board = next_word(&text), values[KEY_COUNT] = {0};
    drop_prefix(&board, "board=");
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
    output_printf(output, "0x%" PRIX64 " game=%s turn=%c", ttt_hex_encode(record->board),
                  ttt_game_name(&record->game).text, record->board.turn == TTT_X ? 'x' : 'o');
    if (record->last_move)
        output_printf(output, " move=%u", ttt_first(record->last_move) + 1);
}
