/* Random rules of every family. With no argument, each must survive being spelt and read again.
 * With a count, that many are printed, for other programs to be compared with. With "colours" and
 * some rules, it prints the colours of their states. */
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/rule/store.h"
#include "life/rule/two_state.h"

static struct error error;
static struct random dice;

static struct rule random_conditions(enum rule_shape shape, bool lettered)
{
    struct conditions conditions = {{{0}}};
    unsigned most = (unsigned)__builtin_popcount(life_shape_neighbours(shape));
    for (unsigned state = BIRTH; state <= SURVIVAL; state++)
        for (unsigned count = 0; count <= most; count++) {
            uint64_t chosen = lettered ? random_next(&dice) : -random_below(&dice, 2);
            conditions.letters[state][count] = life_all_letters(shape, count) & chosen;
        }
    return life_rule_from_conditions(&conditions, shape);
}

static struct rule random_map(enum rule_shape shape)
{
    struct rule rule = {.shape = shape};
    uint64_t salt = random_next(&dice);
    unsigned seen = life_shape_neighbours(shape) | NEIGHBOURHOOD_CENTRE;
    for (unsigned neighbourhood = 0; neighbourhood < NEIGHBOURHOODS; neighbourhood++)
        rule_set_next(&rule, neighbourhood, hash_pair(salt, neighbourhood & seen) & 1);
    return rule;
}

static struct rule random_rule(unsigned index)
{
    enum rule_shape shape = (enum rule_shape)(index / 4 % 3);
    switch (index % 4) {
    case 0: return random_conditions(shape, false);
    case 1: return random_conditions(RULE_MOORE, true);
    case 2: return random_map(shape);
    default: return life_rule_from_wolfram(2 * (unsigned)random_below(&dice, 128));
    }
}

static void check_spelling(const struct rule *rule, struct rule_text spelling)
{
    struct rule again;
    CHECK_THAT(rule_parse(spelling.text, &again, &error), "%s", error.message);
    CHECK_THAT(life_rule_equal(rule, &again), "%s", spelling.text);
}

/* Each of the 256 neighbourhoods has one letter, and each letter has all eight symmetries. */
static void check_letters(void)
{
    int claims[NEIGHBOURHOODS] = {0};
    for (unsigned count = 0; count <= 8; count++)
        for (uint16_t letter = 1; letter & life_all_letters(RULE_MOORE, count); letter <<= 1) {
            struct conditions conditions = {{{0}}};
            conditions.letters[BIRTH][count] = conditions.letters[SURVIVAL][count] = letter;
            struct rule rule = life_rule_from_conditions(&conditions, RULE_MOORE);
            CHECK(life_rule_symmetries(&rule) == 0xFF);
            for (unsigned neighbourhood = 0; neighbourhood < NEIGHBOURHOODS; neighbourhood++)
                claims[neighbourhood] += rule_next(&rule, neighbourhood);
        }
    for (unsigned neighbourhood = 0; neighbourhood < NEIGHBOURHOODS; neighbourhood++)
        CHECK_THAT(claims[neighbourhood] == 1, "neighbourhood %u", neighbourhood);
}

static void check_families(struct rule base)
{
    for (enum life_family family = LIFE_GENERATIONS; family <= LIFE_INVESTIGATOR; family++) {
        struct rule rule = base;
        rule.family = family;
        rule.dying_states =
            family == LIFE_GENERATIONS ? (unsigned)random_between(&dice, 1, 254) : 0;
        if (!rule_next(&base, 0))
            check_spelling(&rule, rule_text(&rule));
        CHECK(!life_rule_equal(&rule, &base));
    }
}

static void print_colours(char **texts)
{
    struct life_rule_store store = {0};
    for (struct rule rule; *texts; texts++) {
        CHECK_THAT(life_rule_find(&store, *texts, NULL, &rule, &error), "%s", error.message);
        for (unsigned state = 0; state < life_rule_states(&rule); state++)
            printf("%06X%c", (unsigned)life_state_colour(&rule, state),
                   state + 1 < life_rule_states(&rule) ? ' ' : '\n');
    }
    life_rule_store_clear(&store);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "colours") == 0) {
        print_colours(argv + 2);
        return 0;
    }
    if (argc > 1) {
        for (unsigned i = 0; i < strtoul(argv[1], NULL, 10); i++) {
            struct rule rule = random_rule(i);
            puts(rule_text(&rule).text);
        }
        return 0;
    }
    check_letters();
    for (unsigned i = 0; i < 1200; i++) {
        struct rule rule = random_rule(i);
        check_spelling(&rule, rule_text(&rule));
        check_spelling(&rule, life_rule_text_survival_first(&rule));
        check_families(rule);
        rule = random_conditions(RULE_HEXAGONAL, true);
        check_spelling(&rule, rule_text(&rule));
        CHECK(!strstr(rule_text(&rule).text, "MAP") &&
              (life_rule_symmetries(&rule) & 0x99) == 0x99);
    }
    return 0;
}
