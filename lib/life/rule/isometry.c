#include "life/rule/isometry.h"

#include <stdlib.h>

#include "life/rule/ltl.h"

/* In octal, a digit is a row of the neighbourhood. */
enum { NE_AND_SW = 0104, NW_AND_SE = 0401 };

unsigned life_rule_inputs(const struct rule *rule)
{
    unsigned inputs = NEIGHBOURHOOD_CENTRE;
    for (unsigned bit = 1; bit < NEIGHBOURHOODS; bit *= 2)
        for (unsigned cells = 0; cells < NEIGHBOURHOODS && !(inputs & bit); cells++)
            inputs |= rule_next(rule, cells) != rule_next(rule, cells ^ bit) ? bit : 0;
    return inputs;
}

unsigned life_isometry_of_neighbourhood(unsigned isometry, unsigned neighbourhood)
{
    unsigned image = 0;
    for (; neighbourhood; neighbourhood &= neighbourhood - 1) {
        int bit = __builtin_ctz(neighbourhood);
        int64_t x = 1 - bit % 3, y = 1 - bit / 3;
        life_isometry_apply(isometry, &x, &y);
        image |= 1u << (4 - 3 * y - x);
    }
    return image;
}

static bool keeps_table(unsigned isometry, const struct rule *rule)
{
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        if (!(cells & NE_AND_SW) &&
            rule_next(rule, cells) !=
                rule_next(rule, life_isometry_of_neighbourhood(isometry, cells)))
            return false;
    return true;
}

static bool keeps_weights(unsigned isometry, const struct life_ltl *ltl)
{
    for (int dy = -ltl->range; dy <= ltl->range; dy++)
        for (int dx = -ltl->range; dx <= ltl->range; dx++) {
            int64_t x = dx, y = dy;
            life_isometry_apply(isometry, &x, &y);
            bool within = MAX(llabs(x), llabs(y)) <= ltl->range;
            if (life_ltl_weight(ltl, dx, dy) != (within ? life_ltl_weight(ltl, (int)x, (int)y) : 0))
                return false;
        }
    return !ltl->triangular;
}

static bool is_hexagonal(const struct rule *rule)
{
    if (rule->family == LIFE_LARGER_THAN_LIFE)
        return keeps_weights(LIFE_TURN_120, rule->ltl);
    if (rule->family == LIFE_TABLE)
        return rule->shape == RULE_HEXAGONAL;
    unsigned inputs = life_rule_is_conway(rule) ? NE_AND_SW : life_rule_inputs(rule);
    return inputs & NW_AND_SE && !(inputs & NE_AND_SW);
}

unsigned life_grid_isometries(const struct rule *rule)
{
    return is_hexagonal(rule) ? LIFE_HEXAGONAL_ISOMETRIES : LIFE_SQUARE_ISOMETRIES;
}

unsigned life_rule_isometries(const struct rule *rule)
{
    unsigned isometries = life_rule_symmetries(rule);
    if (rule->family == LIFE_TABLE || !is_hexagonal(rule))
        return isometries;
    for (unsigned isometry = ORIENT_COUNT; isometry < LIFE_ISOMETRY_COUNT; isometry++)
        if (rule->family == LIFE_LARGER_THAN_LIFE ? keeps_weights(isometry, rule->ltl)
                                                  : keeps_table(isometry, rule))
            isometries |= 1u << isometry;
    return isometries;
}
