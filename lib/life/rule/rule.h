/* A two-state rule on the 3x3 neighbourhood, with its grid. It is a plain value. */
#ifndef BOARDTOOLS_LIFE_RULE_RULE_H
#define BOARDTOOLS_LIFE_RULE_RULE_H

#include "life/rule/grid.h"

/* A neighbourhood is nine bits in reading order: NW is 256, the cell itself 16 and SE 1. */
enum { NEIGHBOURHOODS = 512, NEIGHBOURHOOD_CENTRE = 16 };

struct rule {
    uint64_t next[NEIGHBOURHOODS / 64]; /* the whole truth, whatever the spelling was */
    enum rule_shape { RULE_MOORE, RULE_HEXAGONAL, RULE_VON_NEUMANN } shape; /* only for spelling */
    struct grid grid;
};

static inline bool rule_next(const struct rule *rule, unsigned neighbourhood)
{
    return rule->next[neighbourhood / 64] >> neighbourhood % 64 & 1;
}

/* On the plane. Bit n of a mask stands for n live neighbours of the eight. */
struct rule life_rule_from_counts(unsigned births, unsigned survivals);
struct rule rule_conway(void);
/* The inverse of life_rule_from_counts; false if the count alone does not decide. */
bool life_rule_to_counts(const struct rule *rule, unsigned *births, unsigned *survivals);

bool life_rule_is_conway(const struct rule *rule);                /* on any grid */
bool life_rule_equal(const struct rule *a, const struct rule *b); /* in table and grid */
/* The orientations under which the table stays the same: bit n for the orientation n of cells.h. */
unsigned life_rule_symmetries(const struct rule *rule);

/* A rule with B0 would fill the plane, so its boards hold the complement whenever the background is
 * alive. This is the rule, without B0, that takes the stored cells from `generation` to the next.
 * It depends only on the parity, and is `rule` itself if that has no B0. */
struct rule life_rule_for_stored_cells(const struct rule *rule, uint64_t generation);

/* Reads any spelling, with its grid. The error has no place. */
bool rule_parse(const char *text, struct rule *rule, struct error *error);
/* Whether a spelling ends in History. Its files have seven states, of which the odd ones are live.
 */
bool life_rule_names_history(const char *text);

/* The canonical spelling, as in B36/S23:T50,50. */
struct rule_text {
    char text[192];
};
struct rule_text rule_text(const struct rule *rule);
/* As in 23/36:T50,50, if counts alone decide the rule; else the canonical spelling. */
struct rule_text life_rule_text_survival_first(const struct rule *rule);

#endif
