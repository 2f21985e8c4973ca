#include "ttt/game/rules.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/number_internal.h"
#include "base/text.h"

static void add_direction(struct ttt_game *game, int dx, int dy)
{
    int width = (int)game->width, height = (int)game->height, reach = (int)game->k - 1;
    uint64_t starts = 0;
    for (int y = 0; y + dy * reach < height; y++)
        for (int x = 0; x < width; x++)
            if (x + dx * reach >= 0 && x + dx * reach < width)
                starts |= ttt_bit(y * width + x);
    if (starts)
        game->directions[game->direction_count++] = (struct ttt_direction){dy * width + dx, starts};
}

bool ttt_game_make(struct ttt_game *game, unsigned width, unsigned height, unsigned k, bool misere,
                   bool gravity, struct error *error)
{
    if (!width || !height || !k)
        return FAIL(error, "a game's width, height and k are at least 1");
    if ((uint64_t)width * height > TTT_MAX_CELLS)
        return FAIL(error, "a game has at most %d cells, and %ux%u has more", TTT_MAX_CELLS, width,
                    height);
    if (k > MAX(width, height))
        return FAIL(error, "no line of %u fits on a %ux%u board", k, width, height);
    *game = (struct ttt_game){width, height, k, misere, gravity, .cells = width * height};
    game->all = UINT64_MAX >> (TTT_MAX_CELLS - game->cells);
    add_direction(game, 1, 0);
    if (k > 1) {
        add_direction(game, 0, 1);
        add_direction(game, 1, 1);
        add_direction(game, -1, 1);
    }
    return true;
}

static bool scan_word(const char **text, const char *word)
{
    bool found = bt_text_starts_with(*text, word);
    *text += found ? strlen(word) : 0;
    return found;
}

static bool scan_side(const char **text, unsigned *side)
{
    uint64_t value;
    if (!bt_scan_unsigned(text, &value) || value > UINT_MAX)
        return false;
    *side = (unsigned)value;
    return true;
}

bool ttt_game_parse(struct ttt_game *game, const char *name, size_t length, struct error *error)
{
    char copy[64];
    snprintf(copy, sizeof copy, "%.*s", (int)MIN(length, sizeof copy), name);
    const char *at = copy;
    unsigned width, height, k;
    if (scan_side(&at, &width) && scan_word(&at, "x") && scan_side(&at, &height) &&
        scan_word(&at, "k") && scan_side(&at, &k)) {
        bool misere = scan_word(&at, "-misere"), gravity = scan_word(&at, "-gravity");
        misere = misere || scan_word(&at, "-misere");
        if (at == copy + MIN(length, sizeof copy))
            return ttt_game_make(game, width, height, k, misere, gravity, error);
    }
    return FAIL(error, "'%s' is not a game, such as 3x3k3, 4x4k4-misere or 5x4k4-gravity", copy);
}

struct ttt_game ttt_game_default(void)
{
    struct ttt_game game = {0};
    struct error impossible;
    ttt_game_make(&game, 3, 3, 3, false, false, &impossible);
    return game;
}

bool ttt_game_equal(const struct ttt_game *a, const struct ttt_game *b)
{
    return a->width == b->width && a->height == b->height && a->k == b->k &&
           a->misere == b->misere && a->gravity == b->gravity;
}

struct ttt_game_name ttt_game_name(const struct ttt_game *game)
{
    struct ttt_game_name name;
    snprintf(name.text, sizeof name.text, "%ux%uk%u%s%s", game->width, game->height, game->k,
             game->misere ? "-misere" : "", game->gravity ? "-gravity" : "");
    return name;
}

unsigned ttt_list_lines(const struct ttt_game *game, uint64_t lines[TTT_MAX_LINES])
{
    unsigned count = 0;
    for (unsigned d = 0; d < game->direction_count; d++) {
        for (uint64_t starts = game->directions[d].starts; starts; starts &= starts - 1) {
            uint64_t line = 0;
            for (unsigned i = 0; i < game->k; i++)
                line |= ttt_bit(ttt_first(starts) + i * game->directions[d].step);
            lines[count++] = line;
        }
    }
    return count;
}

uint64_t ttt_lines(const struct ttt_game *game, uint64_t stones)
{
    uint64_t cells = 0;
    for (unsigned d = 0; d < game->direction_count; d++) {
        unsigned step = game->directions[d].step;
        uint64_t starts = ttt_line_starts(game, d, stones);
        for (unsigned i = 0; starts && i < game->k; i++)
            cells |= starts << i * step;
    }
    return cells;
}

uint64_t ttt_line_gaps(const struct ttt_game *game, uint64_t stones)
{
    uint64_t gaps = 0;
    for (unsigned d = 0; d < game->direction_count; d++) {
        unsigned step = game->directions[d].step;
        uint64_t whole = game->directions[d].starts, one_short = 0;
        for (unsigned i = 0; i < game->k; i++) {
            uint64_t held = stones >> i * step;
            one_short = (one_short & held) | (whole & ~held);
            whole &= held;
        }
        for (unsigned i = 0; one_short && i < game->k; i++)
            gaps |= one_short << i * step;
    }
    return gaps & ~stones;
}

uint64_t ttt_open_cells(const struct ttt_game *game, uint64_t occupied)
{
    uint64_t empty = game->all & ~occupied;
    return game->gravity ? empty & ~ttt_above(game, empty) : empty;
}

uint64_t ttt_top_cells(const struct ttt_game *game, uint64_t occupied)
{
    return game->gravity ? occupied & ~ttt_below(game, occupied) : occupied;
}

uint64_t ttt_column(const struct ttt_game *game, unsigned x)
{
    uint64_t cells = 0;
    for (unsigned cell = x; cell < game->cells; cell += game->width)
        cells |= ttt_bit(cell);
    return cells;
}

const char *ttt_move_noun(const struct ttt_game *game)
{
    return game->gravity ? "column" : "cell";
}

unsigned ttt_last_move_number(const struct ttt_game *game)
{
    return game->gravity ? game->width : game->cells;
}

unsigned ttt_move_number(const struct ttt_game *game, unsigned cell)
{
    return cell % ttt_last_move_number(game) + 1;
}

uint64_t ttt_move_numbers(const struct ttt_game *game, uint64_t moves)
{
    uint64_t numbers = 0;
    for (; moves; moves &= moves - 1)
        numbers |= ttt_bit(ttt_move_number(game, ttt_first(moves)) - 1);
    return numbers;
}

uint64_t ttt_numbered_cells(const struct ttt_game *game, uint64_t number)
{
    if (number < 1 || number > ttt_last_move_number(game))
        return 0;
    unsigned place = (unsigned)number - 1;
    return game->gravity ? ttt_column(game, place) : ttt_bit(place);
}
