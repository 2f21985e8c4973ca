/* Divides a board into pieces, and finds which of them are periodic in isolation.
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
bool life_ash_quick_test(struct life_ash *ash, struct life_workspace *work, const struct rule *rule,
                         uint64_t longest_period, struct error *error);

struct life_ash_search {
    uint64_t lead;           /* The board is divided this many generations on. */
    uint64_t max_window;     /* the most generations whose cells make an envelope */
    uint64_t longest_period; /* It also keeps within four times the window. */
    int distance;            /* at which cells are first grouped */
    /* If not 0, an unknown piece takes in all that it touches in a window this long. */
    uint64_t merge_window;
    bool keeps_ships_separate; /* Ships are not taken in. */
};

/* The thorough test. The cells of an object need not touch in every phase, so each unknown piece
 * is tried again with all that its envelope touches, over ever longer windows, until the budget is
 * spent. It overwrites the universe. A bounded grid is divided too, but never proved to have
 * settled. */
bool life_ash_full_test(struct life_ash *ash, struct life_workspace *work,
                        const struct board *board, const struct life_ash_search *search,
                        struct error *error);

/* The cells of a piece that is periodic, at any generation, are these moved by `*shift`. */
const struct points *life_ash_phase(const struct life_ash *ash, size_t piece, uint64_t generation,
                                    struct point *shift);
/* Adds the objects of the pieces that are periodic, but for those flagged in `skip`, if any. */
bool life_ash_count(const struct life_ash *ash, struct life_cache *cache, const bool *skip,
                    struct life_census *census, struct error *error);
void life_ash_clear(struct life_ash *ash);

#endif
