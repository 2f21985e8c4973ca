/* Plays a plan as far as it takes to appraise it. */
#ifndef BOARDTOOLS_LEM_SOLVER_STAGE_H
#define BOARDTOOLS_LEM_SOLVER_STAGE_H

#include "lem/sim/run_internal.h"
#include "lem/solver/cast.h"
#include "lem/solver/echo.h"
#include "lem/solver/quest.h"

/* A run is looked at this often, so that no shrug is missed. */
enum { STAGE_STEP = 8 };

struct stage {
    const struct quest *quest;
    struct run run;
    struct cast cast;
    struct plan script;   /* what the run plays: some kept assignments, then some of a plan */
    int *kept_until;      /* the frame of the ruling on each kept one, or -1 */
    struct echoes echoes; /* for the next lem_stage_try */
    struct appraiser appraiser;
};

/* Fills in a zeroed stage, which the caller must clear, also on failure. */
bool lem_stage_init(struct stage *stage, const struct quest *quest, struct error *error);
void lem_stage_clear(struct stage *stage);

/* Goes back to before frame 0, with a cast for the candidate and `extras`, so many more ids. */
void lem_stage_set(struct stage *stage, const struct candidate *candidate, const int *extras,
                   int count);
/* Has the run go on with the assignments that are yet to come. Past frame 0, the kept ones among
 * them are told by the last lem_stage_note_kept. */
bool lem_stage_resume(struct stage *stage, const struct plan *plan, struct error *error);
void lem_stage_note_kept(struct stage *stage); /* for a run that began at frame 0 */

/* Resumes, plays until the world has settled, and fills in the outlook. Leaves in the plan only the
 * assignments that were taken, with the frames in which they were. */
bool lem_stage_try(struct stage *stage, struct candidate *candidate, struct error *error);

static inline bool stage_has_settled(const struct stage *stage)
{
    return sim_over(&stage->run.sim) || lem_run_is_settled(&stage->run);
}

#endif
