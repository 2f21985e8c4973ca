/* Generations: only state 1 is live, and a cell that dies passes through the other states before it
 * can be born again. A two-state rule is the case with no such states. */
#include "life/rule/family.h"

unsigned life_aged_state(const struct rule *rule, unsigned state, bool lives)
{
    if (state <= 1 && lives)
        return 1;
    return state > 0 && state <= rule->dying_states ? state + 1 : 0;
}

static unsigned next_state(const struct rule *rule, const struct life_site *site)
{
    return life_aged_state(rule, *site->cell, life_site_lives(rule, site, 1 << 1));
}

static uint32_t colour(const struct rule *rule, unsigned state)
{
    uint32_t first = rule->dying_states ? 0xFF0000 : 0xFFFFFF;
    return life_gradient_colour(first, 0xFFFF00, state, life_rule_states(rule));
}

const struct life_family_type life_two_state_family = {
    .name = "two-state",
    .states = 2,
    .next_state = next_state,
    .colour = colour,
    .symmetries = life_base_symmetries,
    .format = life_format_two_state,
};

const struct life_family_type life_generations_family = {
    .name = "Generations",
    .next_state = next_state,
    .colour = colour,
    .symmetries = life_base_symmetries,
    .format = life_format_generations,
};
