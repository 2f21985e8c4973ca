/* The families of rules that have a spelling, and their way to and from a table. Each `rule_to`
 * function returns false if the rule is not of its family. */
#ifndef BOARDTOOLS_LIFE_RULE_FAMILIES_H
#define BOARDTOOLS_LIFE_RULE_FAMILIES_H

#include "life/rule/rule.h"

static inline void rule_set_next(struct rule *rule, unsigned neighbourhood, bool alive)
{
    rule->next[neighbourhood / 64] |= (uint64_t)alive << neighbourhood % 64;
}

/* The bits of a neighbourhood that a shape counts. */
unsigned life_shape_neighbours(enum rule_shape shape);

/* B/S rules. Up to rotation and reflection, the ways to have some count of live neighbours fall
 * into 13 classes at most, which Alan Hensel named with letters. A set of classes is a mask over
 * life_hensel_letters(count). The counts 0 and 8 have one class and no letter. Other shapes than
 * Moore's take all the classes of a count, or none. */
enum { BIRTH, SURVIVAL };
struct conditions {
    uint16_t letters[2][9];
};

const char *life_hensel_letters(unsigned count); /* in alphabetical order */
uint16_t life_all_letters(unsigned count);
struct rule life_rule_from_conditions(const struct conditions *conditions, enum rule_shape shape);
bool life_rule_to_conditions(const struct rule *rule, enum rule_shape shape,
                             struct conditions *conditions);

/* Wolfram's rules: nothing dies, and the three cells above decide a birth. */
struct rule life_rule_from_wolfram(unsigned number);
bool life_rule_to_wolfram(const struct rule *rule, unsigned *number);

/* MAP rules: a table in base 64, over the cells of a shape. */
enum { MAP_DIGIT_LIMIT = 86 };
bool life_rule_from_map(const char *digits, struct rule *rule, struct error *error);
void life_rule_to_map(const struct rule *rule, char digits[MAP_DIGIT_LIMIT + 1]);

/* The B/S spelling of a rule's common name, or NULL. */
const char *life_rule_named(const char *name);

/* A grid, as it is written after the colon. The plane has no text. */
enum { GRID_TEXT_SIZE = 96 };
bool life_grid_parse(const char *text, struct grid *grid, struct error *error);
void life_grid_spell(const struct grid *grid, char text[GRID_TEXT_SIZE]);

#endif
