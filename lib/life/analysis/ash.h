/* A board as pieces that each come back and will never meet, which proves that it has settled.
 *
 * The cells are dealt into groups, and each group is run alone. Pieces of one velocity that come
 * close are joined and run again. Pieces of different velocities are boxes on straight courses; if
 * any two will come close, the board has not yet been shown to settle. On a bounded grid ships come
 * round again, so the whole board is one piece. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_ASH_H
#define BOARDTOOLS_LIFE_ANALYSIS_ASH_H

#include "life/analysis/forms.h"

struct ash {       /* A zeroed struct can be cleared. */
    bool periodic; /* Every piece comes back. */
    bool settled;  /* And no two will meet. */
    uint64_t wait; /* generations before two come close, if they will */
    uint64_t generation;
    struct piece *pieces;
    size_t count;
};

/* Replaces the ash. Cells are in one group if a chain of cells of `envelope` links them. That must
 * hold the board's cells, and is best their union over a period. Periods go up to `limit`. */
bool life_ash_sift(struct ash *ash, struct forms *forms, const struct board *board,
                   const struct cells *envelope, uint64_t limit, struct error *error);
void life_ash_clear(struct ash *ash);

/* The first generation, from that of `start`, since which the board has been nothing but the pieces
 * of its ash; and its population then. It loads `universe`. */
bool life_ash_find_onset(const struct ash *ash, struct universe *universe,
                         const struct board *start, uint64_t *generation, uint64_t *population,
                         struct error *error);

#endif
