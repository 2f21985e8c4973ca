/* Reading a rule in any spelling. */
#include <ctype.h>
#include <string.h>

#include "base/number_internal.h"
#include "base/text.h"
#include "life/rule/families.h"

enum { SPELLING_LIMIT = 400, UNNAMED = -1 };

static const char history[] = "History";

struct spelling { /* without blanks */
    char rule[SPELLING_LIMIT + 1];
    const char *grid; /* what followed the colon, or NULL */
    bool history;     /* The suffix has been taken off. */
};

static bool split(const char *text, struct spelling *spelling)
{
    size_t length = 0;
    for (text = bt_text_skip_blanks(text); *text && length < SPELLING_LIMIT;
         text = bt_text_skip_blanks(text + 1))
        spelling->rule[length++] = *text;
    spelling->rule[length - (length && spelling->rule[length - 1] == ',')] = '\0';
    char *colon = strchr(spelling->rule, ':');
    spelling->grid = colon ? colon + 1 : NULL;
    if (colon)
        *colon = '\0';
    spelling->history = bt_text_ends_with(spelling->rule, history);
    if (spelling->history)
        spelling->rule[strlen(spelling->rule) - strlen(history)] = '\0';
    return !*text;
}

static char lower(char c)
{
    return (char)tolower((unsigned char)c);
}

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, lower(c));
}

/* What follows a count: nothing, letters, or a minus and letters. */
static bool scan_letters(const char **text, unsigned count, uint16_t *letters, struct error *error)
{
    const char *names = life_hensel_letters(count);
    bool negated = **text == '-';
    unsigned named = 0;
    for (*text += negated; is_one_of(**text, life_hensel_letters(4)); ++*text) {
        const char *name = strchr(names, lower(**text));
        if (!name)
            return FAIL(error, "'%c' is no letter for %u neighbours", **text, count);
        named |= 1u << (name - names);
    }
    if (negated && !named)
        return FAIL(error, "letters must follow '-'");
    *letters |= negated || !named ? life_all_letters(count) & ~named : named;
    return true;
}

struct half {  /* of a B/S rule */
    int state; /* BIRTH, SURVIVAL or UNNAMED */
    uint16_t letters[9];
};

static bool scan_half(const char **text, struct half *half, struct error *error)
{
    *half = (struct half){.state = UNNAMED};
    if (is_one_of(**text, "bs"))
        half->state = lower(*(*text)++) == 'b' ? BIRTH : SURVIVAL;
    while (text_is_digit(**text)) {
        unsigned count = (unsigned)(*(*text)++ - '0');
        if (count > 8)
            return FAIL(error, "a cell cannot have 9 neighbours");
        if (!scan_letters(text, count, &half->letters[count], error))
            return false;
    }
    return true;
}

/* The count of states that makes a rule one of Generations: "4", "C4" or "G4". */
static bool scan_states(const char **text, struct error *error)
{
    uint64_t states;
    *text += is_one_of(**text, "cg");
    if (!bt_scan_unsigned(text, &states) || states < 2)
        return FAIL(error, "its third part is not a count of states");
    return states == 2 || FAIL(error, "Generations rules are not supported: it has %s states",
                               decimal(states).text);
}

static bool suits_shape(const struct conditions *conditions, enum rule_shape shape,
                        struct error *error)
{
    unsigned most = (unsigned)__builtin_popcount(life_shape_neighbours(shape));
    for (unsigned state = BIRTH; state <= SURVIVAL; state++)
        for (unsigned count = 0; count <= 8; count++) {
            unsigned letters = conditions->letters[state][count];
            if (letters && count > most)
                return FAIL(error, "a cell has only %u neighbours there, not %u", most, count);
            if (letters && shape != RULE_MOORE && letters != life_all_letters(count))
                return FAIL(error, "Hensel's letters do not go with H or V");
        }
    return true;
}

static bool parse_conditions(const char *text, struct rule *rule, struct error *error)
{
    struct half first, second;
    if ((lower(*text) == 'g' && !scan_states(&text, error)) || !scan_half(&text, &first, error))
        return false;
    bool divided = is_one_of(*text, "/_");
    text += divided;
    if (!scan_half(&text, &second, error))
        return false;
    if (is_one_of(*text, "/_")) {
        text++;
        if (!scan_states(&text, error))
            return false;
    }
    enum rule_shape shape = RULE_MOORE;
    if (is_one_of(*text, "hv"))
        shape = lower(*text++) == 'h' ? RULE_HEXAGONAL : RULE_VON_NEUMANN;
    if (*text)
        return FAIL(error, "unexpected %s", bt_character_name(*text).text);
    if (first.state == second.state && (first.state != UNNAMED || !divided))
        return FAIL(error, "it must give births and survivals, as B3/S23 does");

    bool births_first = first.state == BIRTH || second.state == SURVIVAL;
    struct conditions conditions;
    memcpy(conditions.letters[births_first ? BIRTH : SURVIVAL], first.letters,
           sizeof first.letters);
    memcpy(conditions.letters[births_first ? SURVIVAL : BIRTH], second.letters,
           sizeof second.letters);
    *rule = life_rule_from_conditions(&conditions, shape);
    return suits_shape(&conditions, shape, error);
}

static bool parse_wolfram(const char *text, struct rule *rule, struct error *error)
{
    uint64_t number;
    if (!bt_scan_unsigned(&text, &number) || *text || number > 254 || number % 2)
        return FAIL(error, "W takes an even number from 0 to 254");
    *rule = life_rule_from_wolfram((unsigned)number);
    return true;
}

/* Whether it is meant as B/S, if badly, and is no name. */
static bool starts_as_conditions(const char *text)
{
    if (is_one_of(*text, "bsg"))
        text++;
    return !*text || text_is_digit(*text) || is_one_of(*text, "/_") ||
           (is_one_of(*text, "bs") && !isalpha((unsigned char)text[1]));
}

static bool parse_family(const char *text, struct rule *rule, struct error *error)
{
    const char *named = life_rule_named(text);
    if (named || starts_as_conditions(text))
        return parse_conditions(named ? named : text, rule, error);
    if (bt_text_starts_with(text, "MAP"))
        return life_rule_from_map(text + strlen("MAP"), rule, error);
    if (lower(*text) == 'w' && text_is_digit(text[1]))
        return parse_wolfram(text + 1, rule, error);
    if (lower(*text) == 'r' && text_is_digit(text[1]))
        return FAIL(error, "Larger than Life rules are not supported");
    return FAIL(error, "no two-state rule has this name, and rule tables are not supported");
}

static bool parse_spelling(const char *text, struct rule *rule, struct error *error)
{
    struct spelling spelling;
    if (!split(text, &spelling))
        return FAIL(error, "it is longer than %d characters", SPELLING_LIMIT);
    if (strchr(spelling.rule, ',') && text_is_digit(*spelling.rule))
        return FAIL(error, "Larger than Life rules are not supported");
    return parse_family(spelling.rule, rule, error) &&
           (!spelling.grid || life_grid_parse(spelling.grid, &rule->grid, error));
}

bool rule_parse(const char *text, struct rule *rule, struct error *error)
{
    struct rule parsed;
    if (!parse_spelling(text, &parsed, error))
        return FAIL(error, "rule '%.150s': %s", bt_text_skip_blanks(text), error->message);
    *rule = parsed;
    return true;
}

bool life_rule_names_history(const char *text)
{
    struct spelling spelling;
    return split(text, &spelling) && spelling.history;
}
