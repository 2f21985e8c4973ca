#include "life/soup.h"
#include "life/board_internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/cells/canvas_internal.h"
#include "life/cells/states.h"
#include "life/cells/symmetry.h"
#include "life/rule/isometry.h"

#define SOUP_AREA_LIMIT (INT64_C(1) << 32)

/* MT19937, by Matsumoto and Nishimura. */
enum { STATE_WORDS = 624, MIDDLE_WORD = 397 };
struct mersenne_twister {
    uint32_t state[STATE_WORDS], output[STATE_WORDS];
    int next;
};

static void twister_seed(struct mersenne_twister *twister, uint32_t seed)
{
    for (uint32_t i = 0; i < STATE_WORDS; i++) {
        twister->state[i] = seed;
        seed = 1812433253u * (seed ^ seed >> 30) + i + 1;
    }
    twister->next = STATE_WORDS;
}

static uint32_t twist(uint32_t own, uint32_t after, uint32_t middle)
{
    uint32_t joined = (own & 0x80000000u) | (after & 0x7FFFFFFFu);
    return middle ^ joined >> 1 ^ (-(joined & 1) & 0x9908B0DFu);
}

static void twister_refill(struct mersenne_twister *twister)
{
    enum { TURN = STATE_WORDS - MIDDLE_WORD, LAST = STATE_WORDS - 1 };
    uint32_t *state = twister->state;
    for (int i = 0; i < TURN; i++)
        state[i] = twist(state[i], state[i + 1], state[i + MIDDLE_WORD]);
    for (int i = TURN; i < LAST; i++)
        state[i] = twist(state[i], state[i + 1], state[i - TURN]);
    state[LAST] = twist(state[LAST], state[0], state[LAST - TURN]);
    for (int i = 0; i < STATE_WORDS; i++) {
        uint32_t word = state[i] ^ state[i] >> 11;
        word ^= word << 7 & 0x9D2C5680u;
        word ^= word << 15 & 0xEFC60000u;
        twister->output[i] = word ^ word >> 18;
    }
    twister->next = 0;
}

/* A number from 0 to 1, times 2^53. */
static uint64_t twister_fraction(struct mersenne_twister *twister)
{
    if (twister->next == STATE_WORDS)
        twister_refill(twister);
    const uint32_t *pair = &twister->output[twister->next];
    twister->next += 2;
    return (uint64_t)(pair[0] >> 5) << 26 | pair[1] >> 6;
}

static bool is_hexagon(const struct soup *soup)
{
    return life_symmetry_orientations(soup->symmetry) & ~LIFE_SQUARE_ISOMETRIES;
}

/* The value of the cell's first image, or `drawn` if that is the cell itself. A cell with an image
 * outside the soup is dead. Coordinates are doubled, as the centre may lie between cells. */
static bool symmetric_value(const struct soup *soup, unsigned isometries, const uint64_t *bits,
                            int64_t stride, int64_t x, int64_t y, bool drawn)
{
    int64_t centre_x = soup->width - 1, centre_y = soup->height - 1;
    if (isometries & ~LIFE_SQUARE_ISOMETRIES)
        centre_x = centre_y = soup->width / 2 * 2;
    for (; isometries; isometries &= isometries - 1) {
        int64_t column = 2 * x - centre_x, row = 2 * y - centre_y;
        life_isometry_apply((unsigned)__builtin_ctz(isometries), &column, &row);
        column = (column + centre_x) / 2;
        row = (row + centre_y) / 2;
        if (!box_contains((struct box){0, 0, soup->width, soup->height}, column, row))
            return false;
        if (row < y || (row == y && column < x))
            return bits[row * stride + column / 64] >> column % 64 & 1;
    }
    return drawn;
}

/* Draws one bit of the states. The fractions that make a cell live are shared out among them. */
static void draw(const struct soup *soup, unsigned plane, uint64_t *bits, int64_t stride)
{
    uint64_t least_alive = (uint64_t)ceil(ldexp(1 - soup->density, 53));
    unsigned orientations = life_symmetry_orientations(soup->symmetry);
    struct mersenne_twister twister;
    twister_seed(&twister, soup->seed);
    for (int64_t y = 0; y < soup->height; y++)
        for (int64_t x = 0; x < soup->width; x++) {
            uint64_t fraction = twister_fraction(&twister), state = fraction >= least_alive;
            if (soup->states > 2 && state)
                state += (fraction - least_alive) * (soup->states - 1) /
                         ((UINT64_C(1) << 53) - least_alive);
            bool drawn = state >> plane & 1;
            uint64_t alive = orientations
                                 ? symmetric_value(soup, orientations, bits, stride, x, y, drawn)
                                 : drawn;
            bits[y * stride + x / 64] |= alive << x % 64;
        }
}

static bool check_shape(const struct soup *soup, struct error *error)
{
    if (MIN(soup->width, soup->height) < 1 || MAX(soup->width, soup->height) > SOUP_SIDE_LIMIT ||
        soup->width * soup->height > SOUP_AREA_LIMIT)
        return FAIL(error, "a soup has from 1 to 2^24 cells a side, and at most 2^32 in all");
    if ((life_symmetry_swaps_axes(soup->symmetry) || is_hexagon(soup)) &&
        soup->width != soup->height)
        return FAIL(error, "symmetry %s needs a square", life_any_symmetry_name(soup->symmetry));
    return soup->states <= LIFE_STATE_LIMIT ||
           FAIL(error, "a soup has at most %d states", LIFE_STATE_LIMIT);
}

struct cells *soup_cells(const struct soup *soup, struct error *error)
{
    if (!check_shape(soup, error))
        return NULL;
    int64_t stride = (soup->width + 63) / 64;
    uint64_t *bits = bt_allocate((size_t)(stride * soup->height), sizeof *bits, error);
    struct canvas *canvas = bits ? canvas_new(error) : NULL;
    if (canvas) {
        struct box box = {-(soup->width / 2), -(soup->height / 2), soup->width, soup->height};
        for (unsigned plane = 0; !plane || 1u << plane < soup->states; plane++) {
            if (plane)
                memset(bits, 0, (size_t)(stride * soup->height) * sizeof *bits);
            draw(soup, plane, bits, stride);
            life_canvas_set_bitmap(life_canvas_plane(canvas, plane), box, bits, (size_t)stride);
        }
    }
    free(bits);
    return canvas ? canvas_finish(canvas, error) : NULL;
}
