/* Reading B/S, MAP and Wolfram's notations. The first two may add a count of states, which makes
 * the rule one of Generations. */
#include "base/number_internal.h"
#include "base/text.h"
#include "life/rule/notation.h"
#include "life/rule/two_state.h"

enum { UNNAMED = -1 };

bool life_rule_set_states(struct rule *rule, uint64_t states, struct error *error)
{
    if (states > 256)
        return FAIL(error, "a rule has at most 256 states");
    if (states <= 2)
        return true;
    rule->family = LIFE_GENERATIONS;
    rule->dying_states = (unsigned)states - 2;
    return !rule_next(rule, 0) || FAIL(error, "B0 does not go with more than two states");
}

/* What follows a count: nothing, letters, or a minus and letters. */
static bool scan_letters(const char **text, enum rule_shape shape, unsigned count,
                         uint16_t *letters, struct error *error)
{
    const char *names = life_class_letters(shape, count);
    bool negated = skip_one_of(text, "-");
    unsigned named = 0;
    for (; is_one_of(**text, "aceijknqrtwyzomp"); ++*text) {
        const char *name = strchr(names, tolower((unsigned char)**text));
        if (!name && shape != RULE_MOORE && !is_one_of(**text, "omp"))
            return FAIL(error, "Hensel's letters do not go with H or V");
        if (!name)
            return FAIL(error, "'%c' is no letter for %u neighbours", **text, count);
        named |= 1u << (name - names);
    }
    if (negated && !named)
        return FAIL(error, "letters must follow '-'");
    *letters |= negated || !named ? life_all_letters(shape, count) & ~named : named;
    return true;
}

struct half {  /* of a B/S rule */
    int state; /* BIRTH, SURVIVAL or UNNAMED */
    uint16_t letters[9];
};

static bool scan_half(const char **text, enum rule_shape shape, struct half *half,
                      struct error *error)
{
    unsigned most = (unsigned)__builtin_popcount(life_shape_neighbours(shape));
    *half = (struct half){.state = UNNAMED};
    if (skip_one_of(text, "b"))
        half->state = BIRTH;
    else if (skip_one_of(text, "s"))
        half->state = SURVIVAL;
    while (text_is_digit(**text)) {
        unsigned count = (unsigned)(*(*text)++ - '0');
        if (count > 8)
            return FAIL(error, "a cell cannot have 9 neighbours");
        if (count > most)
            return FAIL(error, "a cell has only %u neighbours there, not %u", most, count);
        if (!scan_letters(text, shape, count, &half->letters[count], error))
            return false;
    }
    return true;
}

/* As "4", "C4" or "G4". */
static bool scan_states(const char **text, uint64_t *states, struct error *error)
{
    skip_one_of(text, "cg");
    return (!*states && bt_scan_unsigned(text, states) && *states >= 2) ||
           FAIL(error, "it must give one count of states, from 2 to 256");
}

/* The shape's letter and the count of states, in either order. */
static bool scan_ending(const char *text, uint64_t *states, struct error *error)
{
    bool shaped = skip_one_of(&text, "hv");
    if ((skip_one_of(&text, "/_") || is_one_of(*text, "g")) && !scan_states(&text, states, error))
        return false;
    if (!shaped)
        skip_one_of(&text, "hv");
    return !*text || life_fail_unexpected(text, error);
}

static bool parse_conditions(const char *text, struct life_rule_store *store, struct rule *rule,
                             struct error *error)
{
    enum rule_shape shape = strpbrk(text, "Hh")   ? RULE_HEXAGONAL
                            : strpbrk(text, "Vv") ? RULE_VON_NEUMANN
                                                  : RULE_MOORE;
    struct half first, second;
    uint64_t states = 0;
    (void)store;
    if (strpbrk(text, "Ll") || bt_text_ends_with(text, "HT"))
        return FAIL(error, "LifeViewer's triangular and tripod suffixes are not supported");
    if (is_one_of(*text, "g")) {
        if (!scan_states(&text, &states, error))
            return false;
        skip_one_of(&text, "/");
    }
    if (!scan_half(&text, shape, &first, error))
        return false;
    bool divided = skip_one_of(&text, "/_");
    if (!scan_half(&text, shape, &second, error) || !scan_ending(text, &states, error))
        return false;
    if (first.state == second.state && (first.state != UNNAMED || !divided))
        return FAIL(error, "it must give births and survivals, as B3/S23 does");

    bool births_first = first.state == BIRTH || second.state == SURVIVAL;
    struct conditions conditions;
    memcpy(conditions.letters[BIRTH], (births_first ? first : second).letters,
           sizeof first.letters);
    memcpy(conditions.letters[SURVIVAL], (births_first ? second : first).letters,
           sizeof first.letters);
    *rule = life_rule_from_conditions(&conditions, shape);
    return life_rule_set_states(rule, states, error);
}

static bool sniff_conditions(const char *text)
{
    skip_one_of(&text, "bsg");
    return !*text || text_is_digit(*text) || is_one_of(*text, "/_") ||
           (is_one_of(*text, "bs") && !isalpha((unsigned char)text[1]));
}

const struct life_notation life_conditions_notation = {sniff_conditions, parse_conditions};

/* A slash is also a digit of base 64, so the table's length decides whether states follow. */
static bool parse_map(const char *text, struct life_rule_store *store, struct rule *rule,
                      struct error *error)
{
    const char *digits = text + strlen("MAP"), *slash = strrchr(digits, '/');
    uint64_t states = 0;
    (void)store;
    if (life_rule_from_map(digits, strlen(digits), rule, error))
        return true;
    struct error ignored;
    if (!slash || !life_rule_from_map(digits, (size_t)(slash++ - digits), rule, &ignored))
        return false;
    return scan_states(&slash, &states, error) && (!*slash || life_fail_unexpected(slash, error)) &&
           life_rule_set_states(rule, states, error);
}

static bool sniff_map(const char *text)
{
    return bt_text_starts_with(text, "MAP");
}

const struct life_notation life_map_notation = {sniff_map, parse_map};

static bool parse_wolfram(const char *text, struct life_rule_store *store, struct rule *rule,
                          struct error *error)
{
    uint64_t number;
    (void)store;
    text++;
    if (!bt_scan_unsigned(&text, &number) || *text || number > 254 || number % 2)
        return FAIL(error, "W takes an even number from 0 to 254");
    *rule = life_rule_from_wolfram((unsigned)number);
    return true;
}

static bool sniff_wolfram(const char *text)
{
    return is_one_of(*text, "w") && text_is_digit(text[1]);
}

const struct life_notation life_wolfram_notation = {sniff_wolfram, parse_wolfram};
