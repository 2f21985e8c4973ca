#include "life/rule/family.h"

#include "life/rule/table.h"
#include "life/rule/two_state.h"

const struct life_family_type *const life_families[LIFE_FAMILY_COUNT] = {
    [LIFE_TWO_STATE] = &life_two_state_family,
    [LIFE_GENERATIONS] = &life_generations_family,
    [LIFE_HISTORY] = &life_history_family,
    [LIFE_SUPER] = &life_super_family,
    [LIFE_INVESTIGATOR] = &life_investigator_family,
    [LIFE_LARGER_THAN_LIFE] = &life_ltl_family,
    [LIFE_TABLE] = &life_table_family,
};

unsigned life_rule_states(const struct rule *rule)
{
    unsigned fixed = life_families[rule->family]->states;
    return fixed ? fixed : rule->table ? rule->table->states : 2 + rule->dying_states;
}

bool life_rule_has_marks(const struct rule *rule)
{
    return life_families[rule->family]->has_marks;
}

unsigned life_rule_symmetries(const struct rule *rule)
{
    return life_families[rule->family]->symmetries(rule);
}

unsigned life_rule_next_state(const struct rule *rule, const uint8_t *cell, ptrdiff_t stride,
                              int64_t x, int64_t y, uint64_t generation)
{
    struct life_site site = {cell, stride, x, y, generation};
    return life_families[rule->family]->next_state(rule, &site);
}

uint32_t life_state_colour(const struct rule *rule, unsigned state)
{
    return life_families[rule->family]->colour(rule, MIN(state, life_rule_states(rule) - 1));
}

bool life_rule_require(const struct rule *rule, unsigned families, const char *who,
                       struct error *error)
{
    return families >> rule->family & 1 ||
           FAIL(error, "%s cannot do %s rules, such as %.150s%s", who,
                life_families[rule->family]->name, rule_text(rule).text,
                life_rule_has_marks(rule) ? "; a two-state --rule drops the marks" : "");
}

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
