#include "ttt/table/index/half.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* A stack fills up in a fixed order: under gravity it is a column, and otherwise one cell. */
static uint32_t stack_of(const struct ttt_game *game, unsigned cell)
{
    return game->gravity ? ttt_column(game, cell % game->width) : ttt_bit(cell);
}

static uint32_t orbit_of(const struct ttt_game *game, const struct ttt_symmetries *symmetries,
                         unsigned cell)
{
    uint32_t orbit = 0;
    for (unsigned g = 0; g < symmetries->count; g++)
        orbit |= ttt_cells_image(symmetries, g, stack_of(game, cell));
    return orbit;
}

uint32_t ttt_half_choose(const struct ttt_game *game, const struct ttt_symmetries *symmetries)
{
    uint32_t of_size[TTT_TABLE_CELLS + 1] = {0}; /* a union of orbits with that many cells */
    for (uint32_t rest = game->all, orbit; rest; rest &= ~orbit) {
        orbit = orbit_of(game, symmetries, ttt_first(rest));
        unsigned size = ttt_count(orbit);
        for (unsigned total = game->cells; total >= size; total--)
            if (!of_size[total] && (total == size || of_size[total - size]))
                of_size[total] = of_size[total - size] | orbit;
    }
    unsigned size = game->cells / 2;
    while (size && !of_size[size])
        size--;
    return of_size[size];
}

bool ttt_half_is_sound(const struct ttt_game *game, const struct ttt_symmetries *symmetries,
                       uint32_t cells)
{
    if (cells & ~game->all || ttt_count(cells) > game->cells / 2)
        return false;
    for (uint32_t rest = cells; rest; rest &= rest - 1)
        if (orbit_of(game, symmetries, ttt_first(rest)) & ~cells)
            return false;
    return true;
}

/* Extends `ways`, which counts patterns by their stones, by `copies` stacks that are all alike. */
static void add_stacks(uint64_t ways[TTT_COUNTS][TTT_COUNTS], unsigned height, unsigned copies)
{
    uint64_t before[TTT_COUNTS][TTT_COUNTS], orders[TTT_COUNTS][TTT_COUNTS];
    memcpy(before, ways, sizeof before);
    memset(ways, 0, sizeof before);
    for (unsigned xs = 0; xs < TTT_COUNTS && xs <= height; xs++) {
        for (unsigned os = 0; os < TTT_COUNTS && xs + os <= height; os++) {
            orders[xs][os] = xs && os ? orders[xs - 1][os] + orders[xs][os - 1] : 1;
            for (unsigned x = xs * copies; x < TTT_COUNTS; x++)
                for (unsigned o = os * copies; o < TTT_COUNTS; o++)
                    ways[x][o] += orders[xs][os] * before[x - xs * copies][o - os * copies];
        }
    }
}

/* Adds to each family's count the patterns that symmetry `g` leaves as they are. */
static void count_fixed(struct ttt_half *half, unsigned g)
{
    uint64_t ways[TTT_COUNTS][TTT_COUNTS] = {{1}};
    for (uint32_t rest = half->cells; rest;) {
        uint32_t stack = stack_of(half->game, ttt_first(rest));
        unsigned copies = 0;
        for (; rest & stack; stack = ttt_cells_image(half->symmetries, g, stack), copies++)
            rest &= ~stack;
        add_stacks(ways, ttt_count(stack), copies);
    }
    for (unsigned x = 0; x < TTT_COUNTS; x++)
        for (unsigned o = 0; o < TTT_COUNTS; o++)
            half->families[x][o].count += ways[x][o];
}

/* By Burnside's lemma, a family's size is the mean number of patterns that a symmetry fixes. */
void ttt_half_start(struct ttt_half *half, const struct ttt_game *game,
                    const struct ttt_symmetries *symmetries, uint32_t cells, bool alternating)
{
    assert(symmetries->count > 0);
    *half = (struct ttt_half){game, symmetries, cells, .alternating = alternating};
    for (unsigned g = 0; g < symmetries->count; g++)
        count_fixed(half, g);
    for (unsigned x = 0; x < TTT_COUNTS; x++) {
        for (unsigned o = 0; o < TTT_COUNTS; o++) {
            struct ttt_family *family = &half->families[x][o];
            *family = (struct ttt_family){{x, o}, .count = family->count / symmetries->count};
            if (alternating)
                family->count = family->count && (x == o || x == o + 1);
        }
    }
}

void ttt_half_end(struct ttt_half *half)
{
    for (unsigned x = 0; x < TTT_COUNTS; x++) {
        for (unsigned o = 0; o < TTT_COUNTS; o++) {
            free(half->families[x][o].patterns);
            free(half->families[x][o].line_parts);
        }
    }
}

/* Both recursions decide the highest cell first, and leave it out before they take it, so that the
 * patterns come in ascending order. */
struct family_listing {
    const struct ttt_half *half;
    struct ttt_family *family;
    size_t count;
    uint32_t occupied;
    bool symmetric; /* so that some colourings of `occupied` are images of others */
};

static uint32_t highest(uint32_t cells)
{
    return ttt_bit(31 - (unsigned)__builtin_clz(cells));
}

static void list_colourings(struct family_listing *listing, uint32_t xs, uint32_t undecided,
                            unsigned more_xs, unsigned more_os)
{
    if (more_xs && more_os) {
        uint32_t cell = highest(undecided);
        list_colourings(listing, xs, undecided ^ cell, more_xs, more_os - 1);
        list_colourings(listing, xs | cell, undecided ^ cell, more_xs - 1, more_os);
        return;
    }
    ttt_pattern pattern = ttt_pattern_make(listing->occupied, more_xs ? xs | undecided : xs);
    if (!listing->symmetric || ttt_least_image(listing->half->symmetries, pattern, NULL) == pattern)
        listing->family->patterns[listing->count++] = pattern;
}

static void list_shape(struct family_listing *listing, uint32_t occupied)
{
    const struct ttt_symmetries *symmetries = listing->half->symmetries;
    const unsigned *stones = listing->family->stones;
    listing->occupied = occupied;
    listing->symmetric = false;
    for (unsigned g = 1; g < symmetries->count; g++) {
        uint32_t image = ttt_cells_image(symmetries, g, occupied);
        if (image < occupied)
            return;
        listing->symmetric |= image == occupied;
    }
    list_colourings(listing, 0, occupied, stones[TTT_X], stones[TTT_O]);
}

static void list_shapes(struct family_listing *listing, uint32_t occupied, uint32_t undecided,
                        unsigned more)
{
    if (!more) {
        list_shape(listing, occupied);
    } else if (more <= ttt_count(undecided)) {
        uint32_t cell = highest(undecided), stack = stack_of(listing->half->game, ttt_first(cell));
        list_shapes(listing, occupied, undecided & ~stack, more);
        list_shapes(listing, occupied | cell, undecided ^ cell, more - 1);
    }
}

static ttt_pattern alternating_pattern(const struct ttt_game *game, unsigned stones)
{
    struct ttt_board board = {.turn = TTT_X};
    for (unsigned i = 1; i <= stones; i++)
        board = ttt_play(board, game->cells - i);
    return ttt_pattern_of(board);
}

bool ttt_family_list(const struct ttt_half *half, struct ttt_family *family, struct error *error)
{
    if (family->patterns)
        return true;
    family->patterns = bt_allocate(family->count, sizeof *family->patterns, error);
    if (!family->patterns)
        return false;
    struct family_listing listing = {.half = half, .family = family};
    unsigned stones = family->stones[TTT_X] + family->stones[TTT_O];
    if (half->alternating)
        family->patterns[listing.count++] = alternating_pattern(half->game, stones);
    else
        list_shapes(&listing, 0, half->cells, stones);
    assert(listing.count == family->count);
    return true;
}

size_t ttt_family_find(const struct ttt_family *family, ttt_pattern pattern)
{
    size_t place = 0;
    for (size_t span = family->count; span > 1; span -= span / 2)
        place += family->patterns[place + span / 2] <= pattern ? span / 2 : 0;
    assert(family->patterns[place] == pattern);
    return place;
}
