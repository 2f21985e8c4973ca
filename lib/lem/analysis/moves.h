/* Between a flood, which keeps track of where lemmings may be, and the moves, which say where they
 * may go from there. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_MOVES_H
#define BOARDTOOLS_LEM_ANALYSIS_MOVES_H

#include "lem/analysis/flood.h"
#include "lem/analysis/ledger.h"

struct scene { /* What the moves read. A pixel may be both solid and air. */
    struct flood *flood;
    struct flood_rules rules;
    struct layer maybe_solid, surely_solid, steel;
    struct layer covered, zoned;
    bool has_sand;
    struct ledger ledger;
};

/* Tells the flood of all that the party may do next. */
void lem_pose_move(const struct scene *scene, enum pose pose, struct party party);

void lem_flood_enter(struct flood *flood, enum pose pose, struct party party);
/* The same for the start of a skill, which may have to wait for the next round. */
void lem_flood_offer(struct flood *flood, enum skill skill, enum pose pose, struct party party);
/* For each pixel that a foot passes, if it is new or in a zone. Returns those who go on. */
uint32_t lem_flood_pass(struct flood *flood, struct party party, bool may_exit);
/* Bit i of `pixels` is (x, y + i). */
void lem_flood_cut(struct flood *flood, int x, int y, uint64_t pixels);
void lem_flood_lay(struct flood *flood, int x, int y, uint64_t pixels);

#endif
