#include "lem/solver/trigger.h"

#include <limits.h>
#include <stdlib.h>

#include "lem/sim/constants.h"

/* How many frames early or late a trigger may fire. */
enum { EARLY_LIMIT = 40, LATE_LIMIT = 400 };

void lem_triggers_add(struct lem_triggers *triggers, struct assignment assignment,
                      const struct lem_lemming *found, int earliest)
{
    if (triggers->pending_count == TRIGGER_LIMIT)
        return;
    struct lem_trigger trigger = {assignment, *found, .due = assignment.frame};
    for (int i = 0; i < triggers->pending_count; i++)
        trigger.waits |= triggers->pending[i].assignment.lemming == assignment.lemming;
    if (found->state == STATE_WALK) {
        trigger.anybody = !trigger.waits;
        trigger.due = earliest;
    }
    triggers->pending[triggers->pending_count++] = trigger;
}

static bool is_in_place(const struct lem_trigger *trigger, const struct lem_lemming *lemming)
{
    return lemming->x == trigger->found.x && lemming->facing == trigger->found.facing &&
           lemming->state == STATE_WALK && abs(lemming->y - trigger->found.y) <= STEP_HEIGHT;
}

/* NULL if there is none just now. */
static const struct lem_lemming *find_taker(const struct lem_trigger *trigger,
                                            const struct lem_sim *sim)
{
    const struct lem_lemming *owner = lem_sim_find(sim, trigger->assignment.lemming);
    if (trigger->found.state != STATE_WALK || (owner && is_in_place(trigger, owner)))
        return owner;
    if (trigger->anybody && sim->world.frame >= trigger->assignment.frame)
        for (int i = 0; i < sim->count; i++)
            if (is_in_place(trigger, &sim->lemmings[i]))
                return &sim->lemmings[i];
    return NULL;
}

/* The next trigger of the same lemming goes to `taker`, as much later as this one was. With no
 * taker, all of them are given up. */
static void pass_on(struct lem_triggers *triggers, int index, const struct lem_lemming *taker,
                    int frame)
{
    struct assignment first = triggers->pending[index].assignment;
    int kept = index;
    bool next = true;
    for (int i = index + 1; i < triggers->pending_count; i++) {
        struct lem_trigger trigger = triggers->pending[i];
        if (trigger.waits && trigger.assignment.lemming == first.lemming) {
            if (!taker)
                continue;
            trigger.assignment.lemming = taker->id;
            trigger.assignment.frame =
                (int)MIN((int64_t)trigger.assignment.frame + frame - first.frame, FRAME_LIMIT);
            trigger.due = MAX(frame + 1, trigger.assignment.frame -
                                             (trigger.found.state == STATE_WALK ? EARLY_LIMIT : 0));
            trigger.waits = !next;
            next = false;
        }
        triggers->pending[kept++] = trigger;
    }
    triggers->pending_count = kept;
}

int lem_triggers_fire(struct lem_triggers *triggers, struct lem_sim *sim)
{
    int frame = sim->world.frame, next = INT_MAX;
    lem_sim_release(sim);
    for (int i = 0; i < triggers->pending_count; i++) {
        const struct lem_trigger *trigger = &triggers->pending[i];
        if (trigger->waits)
            continue;
        const struct lem_lemming *taker = trigger->due <= frame ? find_taker(trigger, sim) : NULL;
        if (taker && lem_sim_assign(sim, taker->id, trigger->assignment.skill) == VERDICT_TAKEN) {
            triggers->taken[triggers->taken_count++] =
                (struct assignment){taker->id, trigger->assignment.skill, frame};
            pass_on(triggers, i--, taker, frame);
        } else if (frame > trigger->assignment.frame + LATE_LIMIT) {
            pass_on(triggers, i--, NULL, frame);
        } else {
            next = MIN(next, MAX(trigger->due, frame + 1));
        }
    }
    return next;
}
