/* The notations of two-state rules, and their way to and from the table `next`. Each `rule_to`
 * function returns false if the notation cannot express the rule. */
#ifndef BOARDTOOLS_LIFE_RULE_TWO_STATE_H
#define BOARDTOOLS_LIFE_RULE_TWO_STATE_H

#include "life/rule/rule_internal.h"

static inline void rule_set_next(struct rule *rule, unsigned neighbourhood, bool alive)
{
    rule->next[neighbourhood / 64] |= (uint64_t)alive << neighbourhood % 64;
}

/* The bits of a neighbourhood that a shape counts. */
unsigned life_shape_neighbours(enum rule_shape shape);

/* B/S rules. Up to rotation and reflection, the ways to have some count of live neighbours fall
 * into classes: up to 13 with Alan Hensel's letters, and on hexagons up to 3, with Paul Callahan's
 * o, m and p. A set of classes is a mask over life_class_letters. A count that has no letters has
 * one class, and so has every count of the von Neumann neighbourhood. */
enum { BIRTH, SURVIVAL };
struct conditions {
    uint16_t letters[2][9];
};

const char *life_class_letters(enum rule_shape shape, unsigned count); /* in the canonical order */
uint16_t life_all_letters(enum rule_shape shape, unsigned count);
struct rule life_rule_from_conditions(const struct conditions *conditions, enum rule_shape shape);
bool life_rule_to_conditions(const struct rule *rule, enum rule_shape shape,
                             struct conditions *conditions);

/* Wolfram's rules: nothing dies, and the three cells above decide a birth. */
struct rule life_rule_from_wolfram(unsigned number);
bool life_rule_to_wolfram(const struct rule *rule, unsigned *number);

/* MAP rules: a table in base 64, over the cells of a shape. */
enum { MAP_DIGIT_LIMIT = 86 };
bool life_rule_from_map(const char *digits, size_t length, struct rule *rule, struct error *error);
void life_rule_to_map(const struct rule *rule, char digits[MAP_DIGIT_LIMIT + 1]);

#endif
