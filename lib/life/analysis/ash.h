/* Divides a board into pieces, and finds which of them come back when they are alone.
 *
 * If all do, and no two will ever come close, the board is proved to have settled into ash. How the
 * cells are grouped is only a guess, and the proof does not depend on it. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_ASH_H
#define BOARDTOOLS_LIFE_ANALYSIS_ASH_H

#include "life/analysis/workspace.h"

struct life_ash { /* A zeroed struct can be cleared. Used again, it keeps its memory. */
    uint64_t generation;
    struct points cells;
    struct life_partition parts; /* of the cells, one for each piece */
    struct life_piece *pieces;
    size_t count, capacity;
    size_t unknown; /* pieces without an orbit */
    bool settled;
    uint64_t wait; /* If none is unknown: the generations before two come close, or UINT64_MAX. */
};

/* For both tests, the cache must be prepared for the rule. */

/* The quick test, which is enough for nearly every soup: groups the ash's own `cells` by contact,
 * and stops at the first unknown piece. On a bounded grid ships come round again, so the whole
 * board is one piece. */
bool life_ash_glance(struct life_ash *ash, struct life_workspace *work, const struct rule *rule,
                     uint64_t longest_period, struct error *error);

struct life_ash_search {
    uint64_t past;           /* The board is divided this many generations on. */
    uint64_t longest_view;   /* the most generations whose cells make an envelope */
    uint64_t longest_period; /* It also keeps within four times the view. */
    int distance;            /* at which cells are first grouped */
    /* If not 0, an unknown piece takes in all that it touches in a view this long. */
    uint64_t absorbing_view;
    bool spares_ships; /* from that */
};

/* The thorough test. The cells of an object need not touch in every phase, so each unknown piece
 * is tried again with all that its envelope touches, over ever longer views, until the budget is
 * spent. It loads the universe. A bounded grid is divided too, but never proved to have settled. */
bool life_ash_resolve(struct life_ash *ash, struct life_workspace *work, const struct board *board,
                      const struct life_ash_search *search, struct error *error);

/* The cells of a piece that comes back, at any generation, are these moved by `*shift`. */
const struct points *life_ash_phase(const struct life_ash *ash, size_t piece, uint64_t generation,
                                    struct point *shift);
/* Adds the objects of the pieces that come back, but for those flagged in `skip`, if any. */
bool life_ash_count(const struct life_ash *ash, struct life_cache *cache, const bool *skip,
                    struct life_census *census, struct error *error);
void life_ash_clear(struct life_ash *ash);

#endif
