/* Larger than Life and its generalisation, higher-range outer-totalistic (HROT) rules. A weighted
 * sum over a large neighbourhood decides births and survivals, and dying states are as in
 * Generations. The cell itself is always part of the sum, whatever the rulestring said. */
#ifndef BOARDTOOLS_LIFE_RULE_LTL_H
#define BOARDTOOLS_LIFE_RULE_LTL_H

#include "life/rule/rule_internal.h"

enum { LIFE_RANGE_LIMIT = 500 };

struct life_ltl {       /* It never changes once it is made. */
    int range;          /* in cells, so twice the rulestring's for NL */
    char neighbourhood; /* Golly's letter */
    bool triangular;    /* The weights are upside down for the cells of life_ltl_is_flipped. */
    unsigned states;
    bool has_state_weights;
    uint8_t state_weights[256]; /* without them, 1 for state 1 and 0 for the others */
    int32_t lowest_sum, highest_sum;

    /* With B0, the stored cells are the complement whenever the background is alive. */
    enum { LIFE_BACKGROUND_DEAD, LIFE_BACKGROUND_ALIVE, LIFE_BACKGROUND_FLASHES } background;
    int32_t total_weight;
    int8_t *weights;  /* for W and @, in reading order; else NULL */
    uint8_t *sums[2]; /* a bit for each sum from 0 up: the births, and then the survivals */
    char *rulestring;
    size_t bytes;
};

/* Reads any of its notations, with no blanks and no grid. NULL on failure. */
struct life_ltl *life_ltl_parse(const char *text, struct error *error);
void life_ltl_free(struct life_ltl *ltl); /* Accepts NULL. */

/* `dx` and `dy` are within the range. */
int life_ltl_weight(const struct life_ltl *ltl, int dx, int dy);
bool life_ltl_is_flipped(const struct rule *rule, int64_t x, int64_t y);
/* Whether a stored cell in state 0 or 1 is in state 1 next. `sum` adds up each cell's weight times
 * that of its state. */
bool life_ltl_lives(const struct life_ltl *ltl, bool alive, int32_t sum, uint64_t generation);
bool life_ltl_equal(const struct life_ltl *a, const struct life_ltl *b);

/* Whether the rulestring lists this sum, with no regard to the background. */
static inline bool ltl_lists(const struct life_ltl *ltl, bool alive, int32_t sum)
{
    return sum >= 0 && sum <= ltl->highest_sum && ltl->sums[alive][sum / 8] >> sum % 8 & 1;
}

#endif
