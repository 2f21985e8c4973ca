#include "lem/solver/echo.h"

#include <limits.h>
#include <stdlib.h>

#include "lem/sim/measures.h"

/* How many frames early or late an echo may be. */
enum { HASTE = 40, PATIENCE = 400 };

void lem_echoes_add(struct echoes *echoes, struct assignment assignment,
                    const struct lem_lemming *found, int earliest)
{
    if (echoes->pending_count == ECHO_LIMIT)
        return;
    struct echo echo = {assignment, *found, .due = assignment.frame};
    for (int i = 0; i < echoes->pending_count; i++)
        echo.waits |= echoes->pending[i].assignment.lemming == assignment.lemming;
    if (found->state == STATE_WALK) {
        echo.anybody = !echo.waits;
        echo.due = earliest;
    }
    echoes->pending[echoes->pending_count++] = echo;
}

static bool is_in_place(const struct echo *echo, const struct lem_lemming *lemming)
{
    return lemming->x == echo->found.x && lemming->facing == echo->found.facing &&
           lemming->state == STATE_WALK && abs(lemming->y - echo->found.y) <= STEP_HEIGHT;
}

/* NULL if there is none just now. */
static const struct lem_lemming *find_taker(const struct echo *echo, const struct lem_sim *sim)
{
    const struct lem_lemming *owner = lem_sim_find(sim, echo->assignment.lemming);
    if (echo->found.state != STATE_WALK || (owner && is_in_place(echo, owner)))
        return owner;
    if (echo->anybody && sim->world.frame >= echo->assignment.frame)
        for (int i = 0; i < sim->count; i++)
            if (is_in_place(echo, &sim->lemmings[i]))
                return &sim->lemmings[i];
    return NULL;
}

/* The next echo of the same lemming goes to `taker`, as much later as this one was. With no taker,
 * all of them are given up. */
static void pass_on(struct echoes *echoes, int index, const struct lem_lemming *taker, int frame)
{
    struct assignment first = echoes->pending[index].assignment;
    int kept = index;
    bool next = true;
    for (int i = index + 1; i < echoes->pending_count; i++) {
        struct echo echo = echoes->pending[i];
        if (echo.waits && echo.assignment.lemming == first.lemming) {
            if (!taker)
                continue;
            echo.assignment.lemming = taker->id;
            echo.assignment.frame =
                (int)MIN((int64_t)echo.assignment.frame + frame - first.frame, FRAME_LIMIT);
            echo.due = MAX(frame + 1,
                           echo.assignment.frame - (echo.found.state == STATE_WALK ? HASTE : 0));
            echo.waits = !next;
            next = false;
        }
        echoes->pending[kept++] = echo;
    }
    echoes->pending_count = kept;
}

int lem_echoes_sound(struct echoes *echoes, struct lem_sim *sim)
{
    int frame = sim->world.frame, next = INT_MAX;
    lem_sim_release(sim);
    for (int i = 0; i < echoes->pending_count; i++) {
        const struct echo *echo = &echoes->pending[i];
        if (echo->waits)
            continue;
        const struct lem_lemming *taker = echo->due <= frame ? find_taker(echo, sim) : NULL;
        if (taker && lem_sim_assign(sim, taker->id, echo->assignment.skill) == VERDICT_TAKEN) {
            echoes->taken[echoes->taken_count++] =
                (struct assignment){taker->id, echo->assignment.skill, frame};
            pass_on(echoes, i--, taker, frame);
        } else if (frame > echo->assignment.frame + PATIENCE) {
            pass_on(echoes, i--, NULL, frame);
        } else {
            next = MIN(next, MAX(echo->due, frame + 1));
        }
    }
    return next;
}
