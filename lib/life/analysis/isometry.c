#include "life/analysis/isometry.h"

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

unsigned life_grid_isometries(const struct rule *rule)
{
    unsigned inputs = life_rule_inputs(rule);
    return inputs & NW_AND_SE && !(inputs & NE_AND_SW) ? LIFE_HEXAGONAL_ISOMETRIES
                                                       : LIFE_SQUARE_ISOMETRIES;
}

static bool keeps_hexagonal_rule(unsigned isometry, const struct rule *rule)
{
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        if (!(cells & NE_AND_SW) &&
            rule_next(rule, cells) !=
                rule_next(rule, life_isometry_of_neighbourhood(isometry, cells)))
            return false;
    return true;
}

unsigned life_rule_isometries(const struct rule *rule)
{
    unsigned isometries = life_rule_symmetries(rule);
    if (life_grid_isometries(rule) == LIFE_HEXAGONAL_ISOMETRIES)
        for (unsigned isometry = ORIENT_COUNT; isometry < LIFE_ISOMETRY_COUNT; isometry++)
            isometries |= (unsigned)keeps_hexagonal_rule(isometry, rule) << isometry;
    return isometries;
}
