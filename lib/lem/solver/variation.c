#include "lem/solver/variation.h"

#include <limits.h>

#include "lem/solver/idea.h"

enum { ECHO_PERCENT = 40 };

struct sketchpad {
    const struct variation *from;
    struct plan *plan;
    int used[SKILL_COUNT];
    struct novelty novelty;
};

static int left(const struct sketchpad *pad, enum skill skill)
{
    return pad->from->budget[skill] - pad->used[skill];
}

static void add(struct sketchpad *pad, struct assignment assignment)
{
    const struct level *level = pad->from->level;
    if (assignment.lemming < 0 || assignment.lemming >= level->lemmings ||
        left(pad, assignment.skill) <= 0 || pad->plan->count >= pad->from->most)
        return;
    int64_t frame = MAX(assignment.frame, level_release_frame(level, assignment.lemming));
    if (frame >= level->time_limit)
        return;
    assignment.frame = (int)frame;
    pad->plan->items[pad->plan->count++] = assignment;
    pad->used[assignment.skill]++;
    pad->novelty.frame = MIN(pad->novelty.frame, assignment.frame);
}

static struct assignment take_out(struct sketchpad *pad, size_t index)
{
    struct assignment *items = pad->plan->items, taken = items[index];
    memmove(&items[index], &items[index + 1], (--pad->plan->count - index) * sizeof *items);
    pad->used[taken.skill]--;
    pad->novelty.frame = MIN(pad->novelty.frame, taken.frame);
    return taken;
}

enum { EVERYBODY = -1, NO_OTHERS = -2 };

static void drop_jobs_from(struct sketchpad *pad, int id, int frame)
{
    for (size_t i = pad->plan->count; i--;) {
        const struct assignment *item = &pad->plan->items[i];
        if (item->frame >= frame && (id == EVERYBODY || item->lemming == id) &&
            !is_ability(item->skill))
            take_out(pad, i);
    }
}

static void echo_jobs_from(struct sketchpad *pad, int frame)
{
    size_t count = pad->plan->count;
    drop_jobs_from(pad, EVERYBODY, frame);
    pad->novelty.echoes = pad->plan->count < count;
    pad->novelty.cut = frame;
}

/* New assignments */

static bool has(const struct plan *plan, int id, enum skill skill)
{
    for (size_t i = 0; i < plan->count; i++)
        if (plan->items[i].lemming == id && plan->items[i].skill == skill)
            return true;
    return false;
}

/* To those who come after it, from its own entrance or from all. */
static void give_to_others(struct sketchpad *pad, struct assignment model)
{
    const struct level *level = pad->from->level;
    int stride = chance(pad->from, 50) ? 1 : (int)level->map.entrance_count;
    int count = chance(pad->from, 60) ? level->lemmings : roll(pad->from, 1, level->lemmings);
    int delay = chance(pad->from, 50) ? level->spawn_interval : 0;
    for (int i = stride; i < level->lemmings && count && left(pad, model.skill) &&
                         pad->plan->count < pad->from->most;
         i += stride) {
        int id = (model.lemming + i) % level->lemmings;
        int64_t frame = model.frame + (int64_t)(id - model.lemming) * delay;
        if (!has(pad->plan, id, model.skill)) {
            add(pad, (struct assignment){id, model.skill, (int)MAX(0, MIN(frame, FRAME_LIMIT))});
            count--;
        }
    }
}

/* Some skills show their worth only together. An assignment waits for its lemming, so builders for
 * the same frame make one long bridge. */
static void follow_up(struct sketchpad *pad, struct assignment last)
{
    struct assignment next = last;
    if (is_ability(last.skill)) {
        next.skill = last.skill == SKILL_CLIMBER ? SKILL_FLOATER : SKILL_CLIMBER;
        if (chance(pad->from, 30))
            add(pad, next);
        if (chance(pad->from, 2 * left(pad, last.skill) >= pad->from->level->target ? 40 : 10))
            give_to_others(pad, last);
    } else if (last.skill == SKILL_BUILDER && chance(pad->from, 35)) {
        do {
            add(pad, next);
            pad->novelty.deed.repeats++;
        } while (chance(pad->from, 55));
    } else if (last.skill != SKILL_BOMBER && chance(pad->from, 15)) {
        next.skill = last.skill == SKILL_BLOCKER
                         ? SKILL_BOMBER
                         : (enum skill)roll(pad->from, SKILL_BUILDER, SKILL_DIGGER);
        next.frame += roll(pad->from, 1, 200);
        add(pad, next);
    }
}

static void take_back_one(struct sketchpad *pad, enum skill skill)
{
    int skip = roll(pad->from, 0, pad->used[skill] - 1);
    for (size_t i = 0; i < pad->plan->count; i++) {
        if (pad->plan->items[i].skill == skill && !skip--) {
            take_out(pad, i);
            return;
        }
    }
}

static void insert(struct sketchpad *pad)
{
    struct idea idea = {0};
    if (!lem_idea_find(pad->from, pad->used, &idea))
        return;
    struct assignment new = idea.assignment;
    if (chance(pad->from, ECHO_PERCENT))
        echo_jobs_from(pad, new.frame + chance(pad->from, 50));
    else if (chance(pad->from, 20))
        drop_jobs_from(pad, EVERYBODY, new.frame);
    else if (chance(pad->from, is_ability(new.skill) ? 40 : 85))
        drop_jobs_from(pad, new.lemming, new.frame);
    if (!left(pad, new.skill))
        take_back_one(pad, new.skill);
    else if (pad->plan->count == pad->from->most)
        take_out(pad, (size_t)roll(pad->from, 0, (int)pad->plan->count - 1));
    add(pad, new);
    pad->novelty.actor = new.lemming;
    pad->novelty.deed = deed_of(&idea);
    if (!idea.trick || is_ability(new.skill) || chance(pad->from, 25))
        follow_up(pad, new);
    else
        for (; pad->novelty.deed.repeats < idea.trick->deed.repeats; pad->novelty.deed.repeats++)
            add(pad, new);
}

/* Changes to old assignments */

/* Moves the assignment at `index` and those of the `followers` after it, to other lemmings and
 * frames. */
static void move(struct sketchpad *pad, size_t index, int followers, int ids, int64_t frames)
{
    for (size_t at = index, next = index, end = pad->plan->count; next < end; next++) {
        if (next > index && followers != EVERYBODY && pad->plan->items[at].lemming != followers) {
            at++;
            continue;
        }
        struct assignment item = take_out(pad, at);
        item.lemming += ids;
        item.frame = (int)MAX(0, MIN(item.frame + frames, FRAME_LIMIT));
        add(pad, item);
    }
}

static int either_sign(const struct sketchpad *pad)
{
    return chance(pad->from, 50) ? 1 : -1;
}

static void nudge(struct sketchpad *pad, size_t index)
{
    const int choices[] = {pad->plan->items[index].lemming, pad->plan->items[index].lemming,
                           EVERYBODY, NO_OTHERS};
    int followers = choices[roll(pad->from, 0, COUNT_OF(choices) - 1)];
    int frames = roll(pad->from, 1, 2 << roll(pad->from, 0, 4));
    move(pad, index, followers, 0, frames * either_sign(pad));
}

/* To a lemming from the same entrance, when it is as far. */
static void hand_over(struct sketchpad *pad, size_t index)
{
    const struct level *level = pad->from->level;
    int entrances = (int)level->map.entrance_count;
    int places = chance(pad->from, 70) ? 1 : roll(pad->from, 1, level->lemmings / entrances + 1);
    int ids = places * entrances * either_sign(pad);
    int followers = chance(pad->from, 70) ? pad->plan->items[index].lemming : NO_OTHERS;
    move(pad, index, followers, ids, (int64_t)ids * level->spawn_interval);
}

static void omit(struct sketchpad *pad, size_t index)
{
    struct assignment item = take_out(pad, index);
    if (chance(pad->from, 30))
        drop_jobs_from(pad, item.lemming, item.frame);
}

static void swap_skill(struct sketchpad *pad, size_t index)
{
    struct assignment item = take_out(pad, index);
    item.skill = (enum skill)roll(pad->from, SKILL_BOMBER, SKILL_DIGGER);
    add(pad, item);
}

/* The same job in the same place, but long after, as when the crowd is let out too soon. Or before.
 */
static void reschedule(struct sketchpad *pad, struct assignment item)
{
    int delay = roll(pad->from, 1, 100 << roll(pad->from, 1, 4));
    if (chance(pad->from, 25))
        delay = -MIN(delay / 4, item.frame);
    echo_jobs_from(pad, item.frame);
    pad->novelty.delay = delay;
    pad->novelty.frame = MIN(pad->novelty.frame, item.frame + delay);
}

static void revise(struct sketchpad *pad)
{
    static void (*const revisions[])(struct sketchpad *, size_t) = {
        nudge, nudge, nudge, nudge, nudge, hand_over, hand_over, omit, omit, swap_skill};
    size_t index = (size_t)roll(pad->from, 0, (int)pad->plan->count - 1);
    struct assignment item = pad->plan->items[index];
    pad->novelty.actor = item.lemming;
    if (!is_ability(item.skill) && chance(pad->from, 20)) {
        reschedule(pad, item);
        return;
    }
    if (chance(pad->from, ECHO_PERCENT))
        echo_jobs_from(pad, item.frame + 1);
    revisions[roll(pad->from, 0, COUNT_OF(revisions) - 1)](pad, index);
}

void lem_plan_sort(struct plan *plan)
{
    for (size_t i = 1; i < plan->count; i++) {
        struct assignment item = plan->items[i];
        size_t at = i;
        for (; at && plan->items[at - 1].frame > item.frame; at--)
            plan->items[at] = plan->items[at - 1];
        plan->items[at] = item;
    }
}

static struct sketchpad copy_parent(const struct variation *variation, struct plan *plan)
{
    struct sketchpad pad = {.from = variation, .plan = plan, .novelty.frame = INT_MAX};
    plan->count = variation->parent->count;
    for (size_t i = 0; i < plan->count; i++) {
        plan->items[i] = variation->parent->items[i];
        pad.used[plan->items[i].skill]++;
    }
    return pad;
}

struct novelty lem_vary(const struct variation *variation, struct plan *plan)
{
    struct sketchpad pad = copy_parent(variation, plan);
    if (plan->count && chance(variation, variation->is_close ? 35 : 18))
        revise(&pad);
    else
        insert(&pad);
    lem_plan_sort(plan);
    return pad.novelty;
}

/* An ability goes with all later ones of its kind, and a job with all that its lemming does. */
static void take_out_fellows(struct sketchpad *pad, struct assignment item)
{
    for (size_t i = pad->plan->count; i--;) {
        const struct assignment *other = &pad->plan->items[i];
        if (is_ability(item.skill) ? other->skill == item.skill && other->frame >= item.frame
                                   : other->lemming == item.lemming)
            take_out(pad, i);
    }
}

struct novelty lem_vary_by_omission(const struct variation *variation, struct plan *plan)
{
    struct sketchpad pad = copy_parent(variation, plan);
    struct assignment item = take_out(&pad, (size_t)roll(variation, 0, (int)plan->count - 1));
    pad.novelty.actor = item.lemming;
    if (chance(variation, 30))
        take_out_fellows(&pad, item);
    else if (chance(variation, ECHO_PERCENT))
        echo_jobs_from(&pad, item.frame + 1);
    else if (!is_ability(item.skill))
        drop_jobs_from(&pad, item.lemming, item.frame);
    return pad.novelty;
}
