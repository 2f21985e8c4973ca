/* Reading MCell's Weighted Life, General binary and Neumann binary. The first two are other ways to
 * give a two-state or Generations rule, and the third may need a table. */
#include "base/number_internal.h"
#include "base/text.h"
#include "life/rule/notation.h"
#include "life/rule/table.h"
#include "life/rule/two_state.h"

enum { WEIGHT_LIMIT = 256, SUM_LIMIT = 9 * WEIGHT_LIMIT };

struct weighted_life {
    int64_t weights[9], states; /* The weights are by the bits of a neighbourhood. */
    bool sums[2][SUM_LIMIT + 1];
};

static bool scan_weighted_item(const char **text, struct weighted_life *life, struct error *error)
{
    static const char keys[][3] = {"SE", "SS", "SW", "EE", "ME", "WW",
                                   "NE", "NN", "NW", "RB", "RS", "HI"};
    enum { FIRST_SUM = 9, STATES = 11 };
    size_t key = 0;
    while (key < COUNT_OF(keys) && !bt_text_starts_with(*text, keys[key]))
        key++;
    if (key == COUNT_OF(keys))
        return life_fail_unexpected(*text, error);
    *text += 2;
    int64_t value, least = key < FIRST_SUM ? -WEIGHT_LIMIT : 0;
    int64_t most = key < FIRST_SUM || key == STATES ? WEIGHT_LIMIT : SUM_LIMIT;
    if (!bt_scan_signed(text, &value) || value < least || value > most)
        return FAIL(error, "%s takes a number from %d to %d", keys[key], (int)least, (int)most);
    if (key < FIRST_SUM)
        life->weights[key] = value;
    else if (key == STATES)
        life->states = value;
    else
        life->sums[key - FIRST_SUM][value] = true;
    return true;
}

/* As in MCell, a sum below 0 counts as 0, and nothing is born of that. */
static bool parse_weighted_life(const char *text, struct life_rule_store *store, struct rule *rule,
                                struct error *error)
{
    struct weighted_life life = {.weights = {1, 1, 1, 1, 0, 1, 1, 1, 1}};
    (void)store;
    do {
        if (!scan_weighted_item(&text, &life, error))
            return false;
    } while (skip_one_of(&text, ","));
    if (*text)
        return life_fail_unexpected(text, error);
    life.sums[BIRTH][0] = false;
    bool hexagonal = !life.weights[2] && !life.weights[6];
    bool von_neumann = hexagonal && !life.weights[0] && !life.weights[8];
    *rule = (struct rule){.shape = von_neumann ? RULE_VON_NEUMANN
                                   : hexagonal ? RULE_HEXAGONAL
                                               : RULE_MOORE};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        int64_t sum = 0;
        for (int bit = 0; bit < 9; bit++)
            sum += cells >> bit & 1 ? life.weights[bit] : 0;
        rule_set_next(rule, cells, life.sums[(cells & NEIGHBOURHOOD_CENTRE) != 0][MAX(sum, 0)]);
    }
    return life_rule_set_states(rule, (uint64_t)life.states, error);
}

static bool sniff_weighted_life(const char *text)
{
    return bt_text_starts_with(text, "NW") && text_is_digit(text[2 + (text[2] == '-')]);
}

const struct life_notation life_weighted_life_notation = {sniff_weighted_life, parse_weighted_life};

/* Runs of 'a' for no and 'b' for yes. Those left out at the end are no. */
static bool scan_binary_runs(const char **text, bool *results, size_t room, struct error *error)
{
    for (size_t done = 0; **text && **text != ','; ++*text) {
        uint64_t count = 1;
        if (text_is_digit(**text) && !bt_scan_unsigned(text, &count))
            count = UINT64_MAX;
        if (count > room - done)
            return FAIL(error, "a list has more than %zu results", room);
        if (!is_one_of(**text, "ab"))
            return life_fail_unexpected(*text, error);
        while (count--)
            results[done++] = is_one_of(**text, "b");
    }
    return true;
}

/* The index into the lists has a bit for each neighbour, from the north clockwise. */
static bool parse_general_binary(const char *text, struct life_rule_store *store, struct rule *rule,
                                 struct error *error)
{
    static const unsigned clockwise[8] = {0200, 0100, 0010, 0001, 0002, 0004, 0040, 0400};
    bool results[2][256] = {{0}};
    uint64_t states;
    (void)store;
    text++;
    if (!bt_scan_unsigned(&text, &states) || !skip_one_of(&text, ",") || !skip_one_of(&text, "n"))
        return life_fail_unexpected(text, error);
    unsigned step = is_one_of(*text, "n") ? 2 : 1;
    if (!skip_one_of(&text, "mn"))
        return life_fail_unexpected(text, error);
    for (int state = SURVIVAL; state >= BIRTH; state--) {
        if (!skip_one_of(&text, ",") || !skip_one_of(&text, state == BIRTH ? "b" : "s"))
            return life_fail_unexpected(text, error);
        if (!scan_binary_runs(&text, results[state], 1u << 8 / step, error))
            return false;
    }
    *rule = (struct rule){.shape = step == 2 ? RULE_VON_NEUMANN : RULE_MOORE};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        unsigned index = 0;
        for (unsigned i = 0; i < 8; i += step)
            index |= (unsigned)((cells & clockwise[i]) != 0) << i / step;
        rule_set_next(rule, cells, results[(cells & NEIGHBOURHOOD_CENTRE) != 0][index]);
    }
    return (!*text || life_fail_unexpected(text, error)) &&
           life_rule_set_states(rule, states, error);
}

static bool sniff_general_binary(const char *text)
{
    return is_one_of(*text, "c") && text_is_digit(text[1]) && strchr(text, ',');
}

const struct life_notation life_general_binary_notation = {sniff_general_binary,
                                                           parse_general_binary};

/* The name is the count of states, and then a result for each centre, N, E, S and W. */
static unsigned neumann_binary_result(const char *name, const uint8_t cells[9])
{
    unsigned states = (unsigned)(*name - '0');
    unsigned index =
        (((cells[4] * states + cells[1]) * states + cells[5]) * states + cells[7]) * states +
        cells[3];
    return (unsigned)(name[1 + index] - '0');
}

static unsigned neumann_binary_next(const struct life_table *table, const uint8_t cells[9])
{
    return neumann_binary_result(table->name, cells);
}

static bool parse_neumann_binary(const char *text, struct life_rule_store *store, struct rule *rule,
                                 struct error *error)
{
    unsigned states = (unsigned)(*text - '0');
    if ((states != 2 && states != 3) || strlen(text) != 1 + (states == 2 ? 32u : 243u) ||
        text[1 + strspn(text + 1, states == 2 ? "01" : "012")])
        return FAIL(error, "Neumann binary is 2 and 32 results, or 3 and 243");
    if (states == 3)
        return life_store_built_in(store, text, 3, neumann_binary_next, NULL, rule, error);
    *rule = (struct rule){.shape = RULE_VON_NEUMANN};
    for (unsigned neighbourhood = 0; neighbourhood < NEIGHBOURHOODS; neighbourhood++) {
        uint8_t cells[9];
        for (int i = 0; i < 9; i++)
            cells[i] = neighbourhood >> (8 - i) & 1;
        rule_set_next(rule, neighbourhood, neumann_binary_result(text, cells));
    }
    return true;
}

static bool sniff_neumann_binary(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits > 18 && !text[digits];
}

const struct life_notation life_neumann_binary_notation = {sniff_neumann_binary,
                                                           parse_neumann_binary};
