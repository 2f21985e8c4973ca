#include "ttt/game/symmetry.h"

#include <string.h>

enum { MIRROR_X = 1, MIRROR_Y = 2, TRANSPOSE = 4 };

static struct ttt_permutation permutation_for(const struct ttt_game *game, unsigned steps)
{
    struct ttt_permutation permutation = {0};
    for (unsigned cell = 0; cell < game->cells; cell++) {
        unsigned x = steps & TRANSPOSE ? cell / game->width : cell % game->width;
        unsigned y = steps & TRANSPOSE ? cell % game->width : cell / game->width;
        x = steps & MIRROR_X ? game->width - 1 - x : x;
        y = steps & MIRROR_Y ? game->height - 1 - y : y;
        permutation.of[cell] = (uint8_t)(y * game->width + x);
    }
    return permutation;
}

/* `count` if it is not among them. */
static unsigned place_among(const struct ttt_permutation *known, unsigned count,
                            const struct ttt_permutation *wanted)
{
    unsigned place = 0;
    while (place < count && memcmp(&known[place], wanted, sizeof *wanted) != 0)
        place++;
    return place;
}

unsigned ttt_list_symmetries(const struct ttt_game *game,
                             struct ttt_permutation list[TTT_MAX_SYMMETRIES])
{
    unsigned count = 0, candidates = game->gravity ? 2 : game->width == game->height ? 8 : 4;
    for (unsigned steps = 0; steps < candidates; steps++) {
        list[count] = permutation_for(game, steps);
        count += place_among(list, count, &list[count]) == count;
    }
    return count;
}

static void fill_images(uint32_t images[4][256], const struct ttt_permutation *permutation,
                        unsigned cells)
{
    for (unsigned cell = 0; cell < TTT_TABLE_CELLS; cell++) {
        uint32_t *of_byte = images[cell / 8], bit = ttt_bit(cell % 8);
        uint32_t image = cell < cells ? ttt_bit(permutation->of[cell]) : 0;
        of_byte[0] = 0;
        for (unsigned lower = 0; lower < bit; lower++)
            of_byte[bit | lower] = image | of_byte[lower];
    }
}

void ttt_symmetries_find(struct ttt_symmetries *symmetries, const struct ttt_game *game)
{
    struct ttt_permutation known[TTT_MAX_SYMMETRIES];
    unsigned count = ttt_list_symmetries(game, known);
    symmetries->count = count;
    for (unsigned g = 0; g < count; g++) {
        fill_images(symmetries->images[g], &known[g], game->cells);
        for (unsigned h = 0; h < count; h++) {
            struct ttt_permutation both = {0};
            for (unsigned cell = 0; cell < game->cells; cell++)
                both.of[cell] = known[g].of[known[h].of[cell]];
            symmetries->product[g][h] = (uint8_t)place_among(known, count, &both);
            if (symmetries->product[g][h] == 0)
                symmetries->inverse[g] = (uint8_t)h;
        }
    }
}

ttt_pattern ttt_least_image(const struct ttt_symmetries *symmetries, ttt_pattern pattern,
                            unsigned *g)
{
    ttt_pattern least = pattern;
    unsigned giver = 0;
    for (unsigned h = 1; h < symmetries->count; h++) {
        ttt_pattern image = ttt_image(symmetries, h, pattern);
        giver = image < least ? h : giver;
        least = MIN(image, least);
    }
    if (g)
        *g = giver;
    return least;
}

unsigned ttt_symmetry_between(const struct ttt_symmetries *symmetries, ttt_pattern from,
                              ttt_pattern to)
{
    unsigned g = 0;
    while (ttt_image(symmetries, g, from) != to)
        g++;
    return g;
}
