/* Chooses a weighted sample of the lemmings, to make a rollout cheaper. Most of a crowd does the
 * same as its neighbours, so a few can represent the rest. A new best is verified with all the
 * lemmings. */
#ifndef BOARDTOOLS_LEM_SOLVER_SAMPLE_H
#define BOARDTOOLS_LEM_SOLVER_SAMPLE_H

#include "lem/sim/sim.h"

struct lem_sample {
    const struct level *level;
    int *ids; /* ascending */
    int size;
    int *weights; /* by id: how many it stands for, itself included; 0 if it is not played */
};

/* Fills in a zeroed sample, which the caller must clear, also on failure. It has nobody at first.
 */
bool lem_sample_init(struct lem_sample *sample, const struct level *level, struct error *error);
void lem_sample_clear(struct lem_sample *sample);

/* To choose a sample: begin, add any number of times, then apply, which resets the sim. If
 * `sampled`, it starts with the first few from each entrance and ever fewer of the later ones;
 * otherwise with everybody. */
void lem_sample_begin(struct lem_sample *sample, bool sampled);
void lem_sample_add(struct lem_sample *sample, int id);
void lem_sample_add_actors(struct lem_sample *sample, const struct plan *plan);
void lem_sample_apply(struct lem_sample *sample, struct lem_sim *sim);

/* Whether it has all the actors of `plan`. */
bool lem_sample_has_actors(const struct lem_sample *sample, const struct plan *plan);
/* Adds the weight of each unsampled lemming to the nearest sampled one from its entrance that has
 * no assignment in either plan. */
void lem_sample_weigh(struct lem_sample *sample, const struct plan *plan, const struct plan *other);

static inline bool sample_is_whole(const struct lem_sample *sample)
{
    return sample->size == sample->level->lemmings;
}

#endif
