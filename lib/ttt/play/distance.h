/* Distance to the end, for a player with a table. A table holds only win, draw or loss, so the
 * plies come from a depth-limited search, which the table's values keep narrow. */
#ifndef BOARDTOOLS_TTT_PLAY_DISTANCE_H
#define BOARDTOOLS_TTT_PLAY_DISTANCE_H

#include "base/map.h"
#include "ttt/game/symmetry.h"
#include "ttt/table/table_internal.h"

struct ttt_distance {
    struct ttt_table *table;
    const struct ttt_game *game;
    struct ttt_symmetries symmetries;
    struct map bounds; /* what is known of each position's plies */
    uint8_t
        killers[TTT_TABLE_CELLS + 1]; /* by stones on the board: the move that last settled one */
    /* Once a look-up or an allocation fails, answers mean nothing until the caller clears this. */
    bool failed;
    struct error error;
};

void ttt_distance_start(struct ttt_distance *search,
                        struct ttt_table *table); /* Borrows `table`. */
void ttt_distance_end(struct ttt_distance *search);

enum ttt_value ttt_distance_value(struct ttt_distance *search, struct ttt_board board);
/* Whether the side to move comes to `end`, a win or a loss, in at most so many plies, when the
 * winner hurries and the loser delays. */
bool ttt_ends_within(struct ttt_distance *search, struct ttt_board board, enum ttt_value end,
                     unsigned plies);

#endif
