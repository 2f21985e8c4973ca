#include "life/engine/kernel/features.h"

enum { NORTH_WEST, NORTH, NORTH_EAST, WEST, CENTRE, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST };

struct bit_sum {
    xag_literal ones, carry;
};

static struct bit_sum add_three(struct xag *graph, xag_literal a, xag_literal b, xag_literal c)
{
    xag_literal odd = life_xag_xor(graph, a, b), both = life_xag_and(graph, a, b);
    xag_literal ones = life_xag_xor(graph, odd, c);
    return (struct bit_sum){ones, life_xag_or(graph, both, life_xag_and(graph, odd, c))};
}

/* It adds rows first, and then the lower two, so that neighbouring outputs share those gates. */
static xag_literal *add_total(struct xag *graph, xag_literal *feature)
{
    struct bit_sum rows[3];
    for (int y = 0; y < 3; y++)
        rows[y] = add_three(graph, xag_input(3 * y), xag_input(3 * y + 2), xag_input(3 * y + 1));
    struct bit_sum pair = add_three(graph, rows[1].ones, rows[2].ones, XAG_FALSE);
    struct bit_sum pair_twos = add_three(graph, rows[1].carry, rows[2].carry, pair.carry);
    struct bit_sum all = add_three(graph, pair.ones, rows[0].ones, XAG_FALSE);
    struct bit_sum twos = add_three(graph, pair_twos.ones, rows[0].carry, all.carry);
    *feature++ = xag_input(CENTRE);
    *feature++ = all.ones;
    *feature++ = twos.ones;
    *feature++ = life_xag_xor(graph, pair_twos.carry, twos.carry);
    *feature++ = life_xag_and(graph, pair_twos.carry, twos.carry);
    *feature++ = life_xag_or(graph, pair_twos.carry, twos.carry);
    return feature;
}

/* Of four cells in a ring, as two pairs of opposites. */
static xag_literal *add_ring(struct xag *graph, const int ring[4], xag_literal *feature)
{
    xag_literal one[2], both[2], any[2];
    for (int i = 0; i < 2; i++) {
        one[i] = life_xag_xor(graph, xag_input(ring[i]), xag_input(ring[i + 2]));
        both[i] = life_xag_and(graph, xag_input(ring[i]), xag_input(ring[i + 2]));
        any[i] = life_xag_or(graph, xag_input(ring[i]), xag_input(ring[i + 2]));
    }
    xag_literal two_adjacent = life_xag_and(graph, one[0], one[1]);
    *feature++ = two_adjacent;
    *feature++ = life_xag_xor(graph, one[0], one[1]);
    *feature++ = life_xag_or(graph, one[0], one[1]);
    *feature++ = life_xag_and(graph, both[0], both[1]);
    *feature++ = life_xag_or(graph, both[0], both[1]);
    *feature++ = life_xag_and(graph, any[0], any[1]);
    *feature++ = life_xag_or(graph, any[0], any[1]);
    *feature++ = life_xag_or(graph, two_adjacent, life_xag_xor(graph, both[0], both[1]));
    return feature;
}

/* Whether any cell of the ring is live (or dead) with so many live ones of the two beside it. */
static xag_literal *add_contacts(struct xag *graph, const int ring[4], const int between[4],
                                 xag_literal *feature)
{
    for (int kind = 0; kind < 10; kind++, feature++) {
        *feature = XAG_FALSE;
        for (int i = 0; i < 4; i++) {
            xag_literal a = xag_input(between[i]), b = xag_input(between[(i + 1) % 4]);
            xag_literal beside = kind >= 8  ? life_xag_xor(graph, a, b)
                                 : kind & 4 ? life_xag_and(graph, a, b)
                                            : life_xag_or(graph, a, b);
            xag_literal contact =
                life_xag_and(graph, xag_input(ring[i]) ^ (kind & 1), beside ^ (kind >> 1 & 1));
            *feature = life_xag_or(graph, *feature, contact);
        }
    }
    return feature;
}

void life_add_features(struct xag *graph, xag_literal features[FEATURES])
{
    static const int edges[] = {WEST, NORTH, EAST, SOUTH, WEST};
    static const int corners[] = {NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST};
    life_xag_init(graph, 9);
    features = add_total(graph, features);
    features = add_ring(graph, edges, features);
    features = add_ring(graph, corners, features);
    features = add_contacts(graph, edges + 1, corners, features);
    add_contacts(graph, corners, edges, features);
}
