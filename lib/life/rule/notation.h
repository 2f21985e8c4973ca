/* The table of notations: the ways to spell a rule, as opposed to naming it. Each gets its text
 * with no blanks and no grid. To add one, write its parser and give it a row in parse.c. */
#ifndef BOARDTOOLS_LIFE_RULE_NOTATION_H
#define BOARDTOOLS_LIFE_RULE_NOTATION_H

#include <ctype.h>
#include <string.h>

#include "life/rule/store_internal.h"

struct life_notation {
    bool (*sniff)(const char *text); /* whether it looks like this notation, valid or not */
    /* The store may be NULL. */
    bool (*parse)(const char *text, struct life_rule_store *store, struct rule *rule,
                  struct error *error);
};

extern const struct life_notation life_conditions_notation, life_map_notation,
    life_wolfram_notation, life_ltl_notation, life_weighted_life_notation,
    life_general_binary_notation, life_neumann_binary_notation, life_von_neumann_notation;

/* Makes a two-state rule one of Generations, if the count is above 2. */
bool life_rule_set_states(struct rule *rule, uint64_t states, struct error *error);

/* Writes the rulestring that a rule's common name stands for. Blanks and letter case only count
 * where they tell two rules apart. */
enum { LIFE_ALIAS_ROOM = 512 };
enum life_alias_result { LIFE_NO_ALIAS, LIFE_ALIAS_FOUND, LIFE_ALIAS_AMBIGUOUS };
enum life_alias_result life_rule_alias(const char *name, char rulestring[LIFE_ALIAS_ROOM],
                                       struct error *error);

/* `set` is in lower case, and either case matches. */
static inline bool is_one_of(char c, const char *set)
{
    return c && strchr(set, tolower((unsigned char)c));
}

/* Moves past a character of the set, if one is there. */
static inline bool skip_one_of(const char **text, const char *set)
{
    bool found = is_one_of(**text, set);
    *text += found;
    return found;
}

bool life_fail_unexpected(const char *at, struct error *error); /* Always false. */

#endif
