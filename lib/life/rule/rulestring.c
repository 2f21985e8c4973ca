/* The canonical rulestrings of rules that have a two-state rule under them. */
#include <stdio.h>
#include <string.h>

#include "life/rule/family.h"
#include "life/rule/two_state.h"

enum order { BIRTH_FIRST, SURVIVAL_FIRST_IF_COUNTS, SURVIVAL_FIRST };

/* Writes the letters, or a minus and the others if that is shorter. Of two hexagonal letters,
 * LifeViewer and Catagolue write the minus. */
static char *format_letters(char *at, enum rule_shape shape, unsigned count, unsigned letters)
{
    unsigned others = life_all_letters(shape, count) & ~letters;
    if (!others)
        return at;
    if (__builtin_popcount(others) + (shape == RULE_MOORE) < __builtin_popcount(letters)) {
        *at++ = '-';
        letters = others;
    }
    for (; letters; letters &= letters - 1)
        *at++ = life_class_letters(shape, count)[__builtin_ctz(letters)];
    return at;
}

static char *format_half(char *at, const char *prefix, enum rule_shape shape,
                         const uint16_t letters[9])
{
    at = stpcpy(at, prefix);
    for (unsigned count = 0; count <= 8; count++)
        if (letters[count]) {
            *at++ = (char)('0' + count);
            at = format_letters(at, shape, count, letters[count]);
        }
    return at;
}

static bool needs_letters(const struct conditions *conditions, enum rule_shape shape)
{
    for (unsigned state = BIRTH; state <= SURVIVAL; state++)
        for (unsigned count = 0; count <= 8; count++) {
            unsigned letters = conditions->letters[state][count];
            if (letters && letters != life_all_letters(shape, count))
                return true;
        }
    return false;
}

static char *format_states(char *at, const struct rule *rule)
{
    *at = '\0';
    return rule->dying_states ? at + sprintf(at, "/%u", life_rule_states(rule)) : at;
}

/* Returns the end of the text, or NULL if the rule has no such rulestring. */
static char *format_conditions(char *at, const struct rule *rule, enum rule_shape shape,
                               enum order order)
{
    static const char *const suffixes[] = {
        [RULE_MOORE] = "", [RULE_HEXAGONAL] = "H", [RULE_VON_NEUMANN] = "V"};
    struct conditions conditions;
    if (!life_rule_to_conditions(rule, shape, &conditions))
        return NULL;
    const uint16_t *births = conditions.letters[BIRTH], *survivals = conditions.letters[SURVIVAL];
    if (order == SURVIVAL_FIRST || (order != BIRTH_FIRST && !needs_letters(&conditions, shape)))
        at = format_half(format_half(at, "", shape, survivals), "/", shape, births);
    else
        at = format_half(format_half(at, "B", shape, births), "/S", shape, survivals);
    return stpcpy(format_states(at, rule), suffixes[shape]);
}

static char *format_base(char *at, const struct rule *rule, enum order order)
{
    unsigned number;
    char *end = format_conditions(at, rule, rule->shape, order);
    if (end || (end = format_conditions(at, rule, RULE_MOORE, order)))
        return end;
    if (rule->family == LIFE_TWO_STATE && life_rule_to_wolfram(rule, &number))
        return at + sprintf(at, "W%u", number);
    life_rule_to_map(rule, stpcpy(at, "MAP"));
    return format_states(strchr(at, '\0'), rule);
}

char *life_format_two_state(char *at, const struct rule *rule)
{
    return format_base(at, rule, BIRTH_FIRST);
}

char *life_format_generations(char *at, const struct rule *rule)
{
    return format_base(at, rule, SURVIVAL_FIRST);
}

char *life_format_with_marks(char *at, const struct rule *rule)
{
    struct rule base = life_rule_base(rule);
    at = life_rule_is_conway(&base) ? stpcpy(at, "Life") : format_base(at, rule, BIRTH_FIRST);
    return stpcpy(at, life_families[rule->family]->name);
}

static void format_grid(char *at, const struct grid *grid)
{
    life_grid_spell(grid, at + 1);
    *at = at[1] ? ':' : '\0';
}

struct rule_text rule_text(const struct rule *rule)
{
    struct rule_text rulestring;
    format_grid(life_families[rule->family]->format(rulestring.text, rule), &rule->grid);
    return rulestring;
}

struct rule_text life_rule_text_survival_first(const struct rule *rule)
{
    if (rule->family != LIFE_TWO_STATE)
        return rule_text(rule);
    struct rule_text rulestring;
    format_grid(format_base(rulestring.text, rule, SURVIVAL_FIRST_IF_COUNTS), &rule->grid);
    return rulestring;
}
