#include "life/rule/family.h"

#include "life/rule/two_state.h"

bool life_site_lives(const struct rule *rule, const struct life_site *site, uint32_t live_states)
{
    unsigned cells = 0;
    for (int bit = 0; bit < 9; bit++) {
        unsigned state = site_state(site, bit);
        cells |= (unsigned)(state < 32 && live_states >> state & 1) << bit;
    }
    if (!rule_next(rule, 0))
        return rule_next(rule, cells);
    bool stays_alive = rule_next(rule, NEIGHBOURHOODS - 1), odd = site->generation % 2;
    return rule_next(rule, stays_alive || odd ? NEIGHBOURHOODS - 1 - cells : cells) !=
           (stays_alive || !odd);
}

uint32_t life_site_neighbour_states(const struct rule *rule, const struct life_site *site)
{
    uint32_t states = 0;
    for (unsigned rest = life_shape_neighbours(rule->shape); rest; rest &= rest - 1)
        states |= UINT32_C(1) << site_state(site, __builtin_ctz(rest)) % 32;
    return states;
}

uint32_t life_gradient_colour(uint32_t first, uint32_t last, unsigned state, unsigned states)
{
    if (state == 0)
        return LIFE_BACKGROUND_COLOUR;
    unsigned steps = MAX(states, 3) - 2, done = state - 1;
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = (first >> shift & 0xFF) * (steps - done) + (last >> shift & 0xFF) * done;
        colour |= (sum + steps / 2) / steps << shift;
    }
    return colour;
}
