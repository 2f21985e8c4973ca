/* A rule of any family, with its grid. It is a plain value. What does not fit in it, a table or a
 * large neighbourhood, is borrowed from a rule store (store.h). */
#ifndef BOARDTOOLS_LIFE_RULE_RULE_H
#define BOARDTOOLS_LIFE_RULE_RULE_H

#include "base/error.h"
#include "life/rule/grid.h"

enum life_family {
    LIFE_TWO_STATE, /* on the 3x3 neighbourhood */
    LIFE_GENERATIONS,
    LIFE_HISTORY,
    LIFE_SUPER,
    LIFE_INVESTIGATOR,
    LIFE_LARGER_THAN_LIFE,
    LIFE_TABLE,
};

/* The kind of neighbourhood. */
enum rule_shape { RULE_MOORE, RULE_HEXAGONAL, RULE_VON_NEUMANN };

struct life_ltl;
struct life_table;

struct rule {
    /* A bit for each neighbourhood: the whole of a two-state rule, whatever its rulestring was, and
     * the rule under Generations, History, Super and Investigator. */
    uint64_t next[8];
    enum rule_shape shape; /* No cell outside it matters. */
    struct grid grid;
    enum life_family family;
    unsigned dying_states; /* of Generations and Larger than Life: those above 1 */
    const struct life_ltl *ltl;
    const struct life_table *table;
};

struct rule rule_conway(void);

unsigned life_rule_states(const struct rule *rule); /* from 2 to 256 */
/* As 0xRRGGBB. The colours are made to be seen against that of state 0. */
uint32_t life_state_colour(const struct rule *rule, unsigned state);

/* Reads a rulestring or a name, with its grid, of a rule that needs no store: all but Larger than
 * Life and tables. The error has no place. */
bool rule_parse(const char *text, struct rule *rule, struct error *error);

/* The canonical rulestring, as in B36/S23:T50,50. */
struct rule_text {
    char text[8192];
};
struct rule_text rule_text(const struct rule *rule);
#endif
