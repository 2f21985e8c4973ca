/* Retrograde analysis: a pass over all positions of a game, a tier (a number of stones) at a time,
 * with two tiers in memory. The same pass, run forward, finds the positions that play can reach. */
#ifndef BOARDTOOLS_TTT_TABLE_GENERATOR_SWEEP_H
#define BOARDTOOLS_TTT_TABLE_GENERATOR_SWEEP_H

#include "ttt/table/codec.h"
#include "ttt/table/generator/generator.h"
#include "ttt/table/generator/move_table.h"
#include "ttt/table/index/masks.h"

/* With TTT_TO_CHILDREN, a sweep goes from the full board to the empty one, and its pairs are
 * values. With TTT_TO_PARENTS, it starts from the empty board, and its pairs are these. */
enum { TTT_IS_REACHED, TTT_GOES_ON };

struct ttt_sweep {
    enum ttt_way way;
    const char *activity; /* for the progress line */
    /* Sees each block once, on any thread and in any order. */
    void (*visit)(void *context, const struct ttt_block *block, const ttt_pair *bits,
                  const ttt_pair *masks, unsigned worker);
    /* If not NULL, called now and then while no thread visits: the blocks seen since the last call
     * end before `end_block`. */
    bool (*collect)(void *context, uint64_t end_block, struct error *error);
    void *context;
    double share, share_before; /* of the whole job: this sweep's, and that of earlier ones */
};

/* Fails, with the amount, unless there is memory for sweeps and for `more_bytes` besides. */
bool ttt_sweep_fits(const struct ttt_index *index, const struct ttt_generator_settings *settings,
                    uint64_t more_bytes, struct error *error);
bool ttt_sweep_run(struct ttt_index *index, const struct ttt_generator_settings *settings,
                   const struct ttt_sweep *sweep, struct error *error);

#endif
