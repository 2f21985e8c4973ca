/* The look-ahead of the row search: the candidates for a row that has not been chosen yet.
 *
 * Almost a whole period of rows have their candidates known before their turn comes. Each of them
 * is also the next generation of an earlier one, so they form chains. A candidate is kept only if
 * some candidate for the generation before supports it: with a row below it that it can have, that
 * one evolves into this. Each candidate in turn notes the rows that it can have below it. This is
 * dynamic programming over all the phases, where Eppstein's look-ahead spans three. */
#ifndef BOARDTOOLS_LIFE_SOLVER_ROWS_DOMAIN_H
#define BOARDTOOLS_LIFE_SOLVER_ROWS_DOMAIN_H

#include "life/solver/rows/successors.h"

/* Candidate i has bit i % 64 in every mask, so in a large domain several share their fate. That
 * only weakens the pruning. */
struct life_domain {
    uint64_t possible;          /* a mask */
    unsigned first, end;        /* the candidates; `first` is a multiple of 64 */
    life_row *rows;             /* in rising order */
    uint64_t *supports;         /* for each, a mask over `before`; 0 rules it out */
    uint64_t *below;            /* for each bit, the set of rows that can lie below */
    uint64_t known;             /* a mask of the sets that are filled in */
    life_row above;             /* the chosen row above it */
    struct life_domain *before; /* the same row a generation earlier, or NULL */
};

/* The chosen rows that a domain depends on. */
struct life_domain_context {
    life_row above, middle; /* the two rows above it */
    life_row result;        /* the next generation of `middle` */
};

/* Fills in a domain whose `before` is set, and whose `rows` and `below` have room for every row and
 * for 64 sets. The supports go to `*room`, which moves past them. Returns a measure of the work. */
typedef unsigned life_domain_builder(const struct life_successors *successors,
                                     struct life_domain_context context, struct life_domain *domain,
                                     uint64_t **room);
/* The fastest for this width and processor. */
life_domain_builder *life_domain_builder_for(int columns);

/* Goes through the candidates whose bit is possible:
 * for (struct life_candidates at = life_candidates(domain); life_next_candidate(&at);) */
struct life_candidates {
    uint64_t possible, left;
    unsigned base, end, index;
};

static ALWAYS_INLINE struct life_candidates life_candidates(const struct life_domain *domain)
{
    return (struct life_candidates){domain->possible, domain->possible, domain->first, domain->end,
                                    0};
}

static ALWAYS_INLINE bool life_next_candidate(struct life_candidates *at)
{
    if (!at->left) {
        if ((at->base += 64) >= at->end)
            return false;
        at->left = at->possible;
    }
    at->index = at->base + (unsigned)__builtin_ctzll(at->left);
    at->left &= at->left - 1;
    return at->index < at->end;
}

#endif
