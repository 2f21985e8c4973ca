/* Reachability analysis: finds every pixel that a lemming's foot could get to under any plan, and
 * some more. What it does not cover is out of every plan's reach.
 *
 * It is an abstract interpretation that forgets the order of events, with three-valued pixels:
 * solid, air or either. A pixel that could be cut, built on or reached by sand becomes either. Any
 * worker may stop, and with a blocker in the level anyone may turn.
 *
 * Rounds keep it from using a skill more often than the level allows. Round n starts the limited
 * skills wherever round n - 1 has been, and lets all work go on to its end. By induction, a run
 * that has used n of them, in any order and by any lemmings, is still inside round n. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_REACH_H
#define BOARDTOOLS_LEM_ANALYSIS_REACH_H

#include "lem/analysis/context.h"

struct lem_reach;

/* Borrows `context`. NULL on failure. */
struct lem_reach *lem_reach_new(struct lem_reach_context *context, struct lem_reach_rules rules,
                                struct error *error);
void lem_reach_free(struct lem_reach *reach); /* Accepts NULL. */

/* Before it is run. */
void lem_reach_add_entrance(struct lem_reach *reach, const struct lem_entrance *entrance);
/* Goes on to the end of that round, or if `until_exit` only until an exit has been reached. */
bool lem_reach_run(struct lem_reach *reach, int last_round, bool until_exit, struct error *error);
int lem_reach_round(const struct lem_reach *reach); /* the latest that has begun */
/* The last round that is complete: -1 before round 0 is, INT_MAX once none would add anything. */
int lem_reach_rounds_done(const struct lem_reach *reach);

bool lem_reach_covers(const struct lem_reach *reach, int x, int y);
bool lem_reach_has_landed(const struct lem_reach *reach);
/* NEVER if no exit is reached. If `timed`, the fewest updates that take a lemming into one;
 * otherwise no fewer than that. */
int lem_reach_exit_frames(const struct lem_reach *reach);

#endif
