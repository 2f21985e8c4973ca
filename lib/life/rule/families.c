/* The table of rule families, and the questions that it answers about any rule. */
#include <string.h>

#include "life/rule/family.h"
#include "life/rule/ltl.h"
#include "life/rule/table.h"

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

bool life_rule_equal(const struct rule *a, const struct rule *b)
{
    return a->family == b->family && memcmp(a->next, b->next, sizeof a->next) == 0 &&
           life_grid_equal(&a->grid, &b->grid) && a->dying_states == b->dying_states &&
           (a->shape == b->shape || !life_rule_has_marks(a)) && a->table == b->table &&
           (a->ltl == b->ltl || life_ltl_equal(a->ltl, b->ltl));
}

bool life_rule_alternates(const struct rule *rule)
{
    if (rule->ltl)
        return rule->ltl->background == LIFE_BACKGROUND_FLASHES;
    return rule_next(rule, 0) && !rule_next(rule, NEIGHBOURHOODS - 1);
}

bool life_rule_is_triangular(const struct rule *rule)
{
    return rule->ltl && rule->ltl->triangular;
}

int life_rule_range(const struct rule *rule)
{
    return rule->ltl ? rule->ltl->range : 1;
}
