/* What engines and analysis ask of a rule: its transitions, symmetries and family. */
#ifndef BOARDTOOLS_LIFE_RULE_RULE_INTERNAL_H
#define BOARDTOOLS_LIFE_RULE_RULE_INTERNAL_H

#include <stddef.h>

#include "life/rule/grid_internal.h"
#include "life/rule/rule.h"

/* A neighbourhood is nine bits in reading order: NW is 256, the cell itself 16 and SE 1. */
enum { NEIGHBOURHOODS = 512, NEIGHBOURHOOD_CENTRE = 16 };

static inline bool rule_next(const struct rule *rule, unsigned neighbourhood)
{
    return rule->next[neighbourhood / 64] >> neighbourhood % 64 & 1;
}

/* On the plane. Bit n of a mask stands for n live neighbours of the eight. */
struct rule life_rule_from_counts(unsigned births, unsigned survivals);
/* The inverse of life_rule_from_counts; false for any other rule. */
bool life_rule_to_counts(const struct rule *rule, unsigned *births, unsigned *survivals);

bool life_rule_is_conway(const struct rule *rule);                /* on any grid */
bool life_rule_equal(const struct rule *a, const struct rule *b); /* in behaviour and grid */
/* The orientations that the rule is known to respect: bit n for the orientation n of cells.h. */
unsigned life_rule_symmetries(const struct rule *rule);

/* A rule with B0 would fill the plane, so its boards hold the complement whenever the background is
 * alive. This is the rule, without B0, that takes the stored cells from `generation` to the next.
 * It depends only on the parity, and is `rule` itself if that has no B0. */
struct rule life_rule_for_stored_cells(const struct rule *rule, uint64_t generation);

/* Whether the generation's parity matters, as it does with B0 if a cell among live ones dies. */
bool life_rule_alternates(const struct rule *rule);

int life_rule_range(const struct rule *rule); /* how far a cell sees */
/* The rule in `next`, with its shape and grid, as a two-state one. */
struct rule life_rule_base(const struct rule *rule);
/* Whether it is History, Super or Investigator. */
bool life_rule_has_marks(const struct rule *rule);
/* Fails if a side is shorter than the rule's range. */
bool life_rule_set_grid(struct rule *rule, struct grid grid, struct error *error);
/* If so, a pattern changes when it is moved by an odd x + y. */
bool life_rule_is_triangular(const struct rule *rule);
/* Fails, naming `who` and the rule's family, unless that is among the bits of `families`. */
bool life_rule_require(const struct rule *rule, unsigned families, const char *who,
                       struct error *error);

/* The definition of every rule: the next stored state of the cell (x,y) at `generation`. `cell`
 * lies in a grid of bytes with life_rule_range cells around it. State 0 among 0s always stays 0. */
unsigned life_rule_next_state(const struct rule *rule, const uint8_t *cell, ptrdiff_t stride,
                              int64_t x, int64_t y, uint64_t generation);
/* As in 23/36:T50,50, if counts alone decide the rule; else the canonical rulestring. */
struct rule_text life_rule_text_survival_first(const struct rule *rule);

#endif
