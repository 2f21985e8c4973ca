/* Counting, listing and ranking the ways to put stones on half of a board. index.h says why boards
 * are halved. */
#ifndef BOARDTOOLS_TTT_TABLE_INDEX_HALF_H
#define BOARDTOOLS_TTT_TABLE_INDEX_HALF_H

#include "ttt/game/symmetry.h"
#include "ttt/table/index/pair.h"

enum { TTT_COUNTS = TTT_TABLE_CELLS / 2 + 1 }; /* the numbers of stones that one side can have */

/* The patterns on a half that have the same numbers of stones, each the least of its images. */
struct ttt_family {
    unsigned stones[2]; /* by side */
    size_t count;
    bool used;             /* by some slice */
    ttt_pattern *patterns; /* ascending; NULL until ttt_family_list */
    ttt_pair *line_parts;  /* NULL until ttt_masks_prepare */
};

struct ttt_half {
    const struct ttt_game *game;
    const struct ttt_symmetries *symmetries;
    uint32_t cells;
    bool alternating; /* The half is a board of one column, whose stones can only lie in turns. */
    struct ttt_family families[TTT_COUNTS][TTT_COUNTS];
};

/* The cells for the smaller half: as near to half the board as symmetry and gravity allow. */
uint32_t ttt_half_choose(const struct ttt_game *game, const struct ttt_symmetries *symmetries);
/* Whether `cells` could be that half. */
bool ttt_half_is_sound(const struct ttt_game *game, const struct ttt_symmetries *symmetries,
                       uint32_t cells);

/* Counts the families without listing them. Borrows `game` and `symmetries`. */
void ttt_half_start(struct ttt_half *half, const struct ttt_game *game,
                    const struct ttt_symmetries *symmetries, uint32_t cells, bool alternating);
void ttt_half_end(struct ttt_half *half);

/* Does nothing the second time. */
bool ttt_family_list(const struct ttt_half *half, struct ttt_family *family, struct error *error);
/* Where a pattern is in its listed family. */
size_t ttt_family_find(const struct ttt_family *family, ttt_pattern pattern);

#endif
