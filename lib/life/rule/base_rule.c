/* The two-state rule in `next`: its counts, its symmetries, and the emulation of B0. */
#include <string.h>

#include "life/cells/orientation.h"
#include "life/rule/family.h"
#include "life/rule/two_state.h"

static const uint64_t conway[NEIGHBOURHOODS / 64] = {
    0x177E16687EE86880, 0x01170116177E1668, 0x01170116177E1668, 0x0001000101170116,
    0x01170116177E1668, 0x0001000101170116, 0x0001000101170116, 0x0000000000010001,
};

struct rule rule_conway(void)
{
    struct rule rule = {0};
    memcpy(rule.next, conway, sizeof conway);
    return rule;
}

bool life_rule_is_conway(const struct rule *rule)
{
    return rule->family == LIFE_TWO_STATE && memcmp(rule->next, conway, sizeof conway) == 0;
}

struct rule life_rule_base(const struct rule *rule)
{
    struct rule base = {.shape = rule->shape, .grid = rule->grid};
    memcpy(base.next, rule->next, sizeof base.next);
    return base;
}

struct rule life_rule_from_counts(unsigned births, unsigned survivals)
{
    struct conditions conditions = {0};
    for (unsigned count = 0; count <= 8; count++) {
        conditions.letters[BIRTH][count] =
            births >> count & 1 ? life_all_letters(RULE_MOORE, count) : 0;
        conditions.letters[SURVIVAL][count] =
            survivals >> count & 1 ? life_all_letters(RULE_MOORE, count) : 0;
    }
    return life_rule_from_conditions(&conditions, RULE_MOORE);
}

bool life_rule_to_counts(const struct rule *rule, unsigned *births, unsigned *survivals)
{
    *births = *survivals = 0;
    for (unsigned count = 0; count <= 8; count++) {
        unsigned first = (1u << count) - 1, neighbours = (first & 0xF) | (first & 0xF0) << 1;
        *births |= (unsigned)rule_next(rule, neighbours) << count;
        *survivals |= (unsigned)rule_next(rule, neighbours | NEIGHBOURHOOD_CENTRE) << count;
    }
    struct rule counted = life_rule_from_counts(*births, *survivals);
    return rule->family == LIFE_TWO_STATE &&
           memcmp(counted.next, rule->next, sizeof rule->next) == 0;
}

static bool has_symmetry(const struct rule *rule, unsigned orientation)
{
    uint16_t images[NEIGHBOURHOODS] = {0};
    for (unsigned bit = 0; bit < 9; bit++) {
        int64_t x = 1 - (int)(bit % 3), y = 1 - (int)(bit / 3);
        orient_point(orientation, &x, &y);
        for (unsigned lower = 0; lower < 1u << bit; lower++) {
            unsigned cells = 1u << bit | lower;
            images[cells] = (uint16_t)(images[lower] | 1u << (4 - 3 * y - x));
            if (rule_next(rule, cells) != rule_next(rule, images[cells]))
                return false;
        }
    }
    return true;
}

unsigned life_base_symmetries(const struct rule *rule)
{
    unsigned symmetries = 0;
    for (unsigned orientation = 0; orientation < ORIENT_COUNT; orientation++)
        if (life_rule_is_conway(rule) || has_symmetry(rule, orientation))
            symmetries |= 1u << orientation;
    return symmetries;
}

struct rule life_rule_for_stored_cells(const struct rule *rule, uint64_t generation)
{
    if (!rule_next(rule, 0))
        return *rule;
    bool stays_alive = rule_next(rule, NEIGHBOURHOODS - 1);
    bool inverted_before = stays_alive || generation % 2 == 1;
    bool inverted_after = stays_alive || generation % 2 == 0;
    struct rule stored = *rule;
    memset(stored.next, 0, sizeof stored.next);
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        unsigned truth = inverted_before ? NEIGHBOURHOODS - 1 - cells : cells;
        rule_set_next(&stored, cells, rule_next(rule, truth) != inverted_after);
    }
    return stored;
}
