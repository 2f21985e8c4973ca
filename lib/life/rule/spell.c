/* The canonical spelling of a rule. */
#include <stdio.h>
#include <string.h>

#include "life/rule/families.h"

/* Writes the letters, or a minus and the others if that is shorter. */
static char *spell_letters(char *at, unsigned count, unsigned letters)
{
    unsigned others = life_all_letters(count) & ~letters;
    if (!others)
        return at;
    if (__builtin_popcount(others) + 1 < __builtin_popcount(letters)) {
        *at++ = '-';
        letters = others;
    }
    for (; letters; letters &= letters - 1)
        *at++ = life_hensel_letters(count)[__builtin_ctz(letters)];
    return at;
}

static char *spell_half(char *at, const char *prefix, const uint16_t letters[9])
{
    at = stpcpy(at, prefix);
    for (unsigned count = 0; count <= 8; count++)
        if (letters[count]) {
            *at++ = (char)('0' + count);
            at = spell_letters(at, count, letters[count]);
        }
    return at;
}

static bool needs_letters(const struct conditions *conditions)
{
    for (unsigned state = BIRTH; state <= SURVIVAL; state++)
        for (unsigned count = 0; count <= 8; count++) {
            unsigned letters = conditions->letters[state][count];
            if (letters && letters != life_all_letters(count))
                return true;
        }
    return false;
}

static bool spell_conditions(const struct rule *rule, enum rule_shape shape, bool survival_first,
                             char *at)
{
    static const char *const suffixes[] = {
        [RULE_MOORE] = "", [RULE_HEXAGONAL] = "H", [RULE_VON_NEUMANN] = "V"};
    struct conditions conditions;
    if (!life_rule_to_conditions(rule, shape, &conditions))
        return false;
    const uint16_t *births = conditions.letters[BIRTH], *survivals = conditions.letters[SURVIVAL];
    if (survival_first && !needs_letters(&conditions))
        at = spell_half(spell_half(at, "", survivals), "/", births);
    else
        at = spell_half(spell_half(at, "B", births), "/S", survivals);
    stpcpy(at, suffixes[shape]);
    return true;
}

static struct rule_text spell(const struct rule *rule, bool survival_first)
{
    struct rule_text spelling;
    char *text = spelling.text, grid[GRID_TEXT_SIZE];
    unsigned number;
    if (!spell_conditions(rule, rule->shape, survival_first, text) &&
        !spell_conditions(rule, RULE_MOORE, survival_first, text)) {
        if (life_rule_to_wolfram(rule, &number))
            snprintf(text, sizeof spelling.text, "W%u", number);
        else
            life_rule_to_map(rule, stpcpy(text, "MAP"));
    }
    life_grid_spell(&rule->grid, grid);
    if (*grid)
        stpcpy(stpcpy(text + strlen(text), ":"), grid);
    return spelling;
}

struct rule_text rule_text(const struct rule *rule)
{
    return spell(rule, false);
}

struct rule_text life_rule_text_survival_first(const struct rule *rule)
{
    return spell(rule, true);
}
