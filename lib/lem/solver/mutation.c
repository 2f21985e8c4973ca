#include "lem/solver/mutation.h"

#include <limits.h>

enum {
    TRIGGER_PERCENT = 35,
    PAIR_PERCENT = 35,
    HOLD_PERCENT = 30,
    CROSSOVER_PERCENT = 8,
    ENTRANCE_CROSSOVER_PERCENT = 12,
    REVISE_PERCENT = 22,
    CLOSE_REVISE_PERCENT = 35,
};

struct plan_editor {
    const struct lem_mutation_context *from;
    struct plan *plan;
    int used[SKILL_COUNT];
    struct lem_mutation mutation;
};

static int left(const struct plan_editor *editor, enum skill skill)
{
    return editor->from->budget[skill] - editor->used[skill];
}

static void add(struct plan_editor *editor, struct assignment assignment)
{
    const struct level *level = editor->from->level;
    if (assignment.lemming < 0 || assignment.lemming >= level->lemmings ||
        left(editor, assignment.skill) <= 0 || editor->plan->count >= editor->from->most)
        return;
    int64_t frame = MAX(assignment.frame, level_release_frame(level, assignment.lemming));
    frame = MAX(frame, editor->from->first_frame);
    if (frame >= level->time_limit)
        return;
    assignment.frame = (int)frame;
    editor->plan->items[editor->plan->count++] = assignment;
    editor->used[assignment.skill]++;
    editor->mutation.frame = MIN(editor->mutation.frame, assignment.frame);
}

static struct assignment take_out(struct plan_editor *editor, size_t index)
{
    struct assignment *items = editor->plan->items, taken = items[index];
    memmove(&items[index], &items[index + 1], (--editor->plan->count - index) * sizeof *items);
    editor->used[taken.skill]--;
    editor->mutation.frame = MIN(editor->mutation.frame, taken.frame);
    return taken;
}

enum { EVERYBODY = -1, NO_OTHERS = -2 };

static void drop_jobs_from(struct plan_editor *editor, int id, int frame)
{
    for (size_t i = editor->plan->count; i--;) {
        const struct assignment *item = &editor->plan->items[i];
        if (item->frame >= frame && (id == EVERYBODY || item->lemming == id) &&
            !is_ability(item->skill))
            take_out(editor, i);
    }
}

static void trigger_jobs_from(struct plan_editor *editor, int frame)
{
    size_t count = editor->plan->count;
    drop_jobs_from(editor, EVERYBODY, frame);
    editor->mutation.triggers = editor->plan->count < count;
    editor->mutation.cut = frame;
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
static void give_to_others(struct plan_editor *editor, struct assignment model)
{
    const struct level *level = editor->from->level;
    int stride = chance(editor->from, 50) ? 1 : (int)level->map.entrance_count;
    int count = chance(editor->from, 60) ? level->lemmings : roll(editor->from, 1, level->lemmings);
    int delay = chance(editor->from, 50) ? level->spawn_interval : 0;
    for (int i = stride; i < level->lemmings && count && left(editor, model.skill) &&
                         editor->plan->count < editor->from->most;
         i += stride) {
        int id = (model.lemming + i) % level->lemmings;
        int64_t frame = model.frame + (int64_t)(id - model.lemming) * delay;
        if (!has(editor->plan, id, model.skill)) {
            add(editor, (struct assignment){id, model.skill, (int)MAX(0, MIN(frame, FRAME_LIMIT))});
            count--;
        }
    }
}

/* Some skills show their worth only together. An assignment waits for its lemming, so builders for
 * the same frame make one long bridge. */
static void add_paired_skill(struct plan_editor *editor, struct assignment last)
{
    struct assignment next = last;
    if (is_ability(last.skill)) {
        next.skill = last.skill == SKILL_CLIMBER ? SKILL_FLOATER : SKILL_CLIMBER;
        if (chance(editor->from, 30))
            add(editor, next);
        if (chance(editor->from,
                   2 * left(editor, last.skill) >= editor->from->level->target ? 40 : 10))
            give_to_others(editor, last);
    } else if (last.skill == SKILL_BUILDER && chance(editor->from, 35)) {
        do {
            add(editor, next);
            editor->mutation.move.repeats++;
        } while (chance(editor->from, 55));
    } else if (last.skill == SKILL_BLOCKER && chance(editor->from, HOLD_PERCENT)) {
        next.skill = SKILL_BOMBER; /* Hold the crowd until the work is done. */
        next.frame = MAX(next.frame + 1, editor->from->world->frame - roll(editor->from, 0, 100));
        add(editor, next);
    } else if (last.skill != SKILL_BOMBER && chance(editor->from, PAIR_PERCENT)) {
        next.skill = last.skill == SKILL_BLOCKER
                         ? SKILL_BOMBER
                         : (enum skill)roll(editor->from, SKILL_BUILDER, SKILL_DIGGER);
        next.frame += roll(editor->from, 1, 32 << roll(editor->from, 0, 3));
        add(editor, next);
    }
}

static void take_back_one(struct plan_editor *editor, enum skill skill)
{
    int skip = roll(editor->from, 0, editor->used[skill] - 1);
    for (size_t i = 0; i < editor->plan->count; i++) {
        if (editor->plan->items[i].skill == skill && !skip--) {
            take_out(editor, i);
            return;
        }
    }
}

static void insert(struct plan_editor *editor)
{
    struct lem_proposal proposal = {0};
    if (!lem_propose_move(editor->from, editor->used, &proposal))
        return;
    struct assignment new = proposal.assignment;
    if (chance(editor->from, TRIGGER_PERCENT))
        trigger_jobs_from(editor, new.frame + chance(editor->from, 50));
    else if (chance(editor->from, 20))
        drop_jobs_from(editor, EVERYBODY, new.frame);
    else if (chance(editor->from, is_ability(new.skill) ? 40 : 85))
        drop_jobs_from(editor, new.lemming, new.frame);
    if (!left(editor, new.skill))
        take_back_one(editor, new.skill);
    else if (editor->plan->count == editor->from->most)
        take_out(editor, (size_t)roll(editor->from, 0, (int)editor->plan->count - 1));
    add(editor, new);
    editor->mutation.actor = new.lemming;
    editor->mutation.move = move_of(&proposal);
    if (!proposal.killer || is_ability(new.skill) || chance(editor->from, 25))
        add_paired_skill(editor, new);
    else
        for (; editor->mutation.move.repeats < proposal.killer->move.repeats;
             editor->mutation.move.repeats++)
            add(editor, new);
}

/* Changes to old assignments */

/* Moves the assignment at `index` and those of the `followers` after it, to other lemmings and
 * frames. */
static void move(struct plan_editor *editor, size_t index, int followers, int ids, int64_t frames)
{
    for (size_t at = index, next = index, end = editor->plan->count; next < end; next++) {
        if (next > index && followers != EVERYBODY &&
            editor->plan->items[at].lemming != followers) {
            at++;
            continue;
        }
        struct assignment item = take_out(editor, at);
        item.lemming += ids;
        item.frame = (int)MAX(0, MIN(item.frame + frames, FRAME_LIMIT));
        add(editor, item);
    }
}

static int either_sign(const struct plan_editor *editor)
{
    return chance(editor->from, 50) ? 1 : -1;
}

static void shift_frame(struct plan_editor *editor, size_t index)
{
    const int choices[] = {editor->plan->items[index].lemming, editor->plan->items[index].lemming,
                           EVERYBODY, NO_OTHERS};
    int followers = choices[roll(editor->from, 0, COUNT_OF(choices) - 1)];
    int frames = roll(editor->from, 1, 2 << roll(editor->from, 0, 4));
    move(editor, index, followers, 0, frames * either_sign(editor));
}

/* Moves the assignment to another lemming of the same entrance, shifted by the difference of their
 * release times. */
static void change_lemming(struct plan_editor *editor, size_t index)
{
    const struct level *level = editor->from->level;
    int entrances = (int)level->map.entrance_count;
    int places =
        chance(editor->from, 70) ? 1 : roll(editor->from, 1, level->lemmings / entrances + 1);
    int ids = places * entrances * either_sign(editor);
    int followers = chance(editor->from, 70) ? editor->plan->items[index].lemming : NO_OTHERS;
    move(editor, index, followers, ids, (int64_t)ids * level->spawn_interval);
}

static void omit(struct plan_editor *editor, size_t index)
{
    struct assignment item = take_out(editor, index);
    if (chance(editor->from, 30))
        drop_jobs_from(editor, item.lemming, item.frame);
}

static void swap_skill(struct plan_editor *editor, size_t index)
{
    struct assignment item = take_out(editor, index);
    item.skill = (enum skill)roll(editor->from, SKILL_BOMBER, SKILL_DIGGER);
    add(editor, item);
}

/* The same job in the same place, but long after, as when the crowd is let out too soon. Or before.
 */
static void reschedule(struct plan_editor *editor, struct assignment item)
{
    int delay = roll(editor->from, 1, 100 << roll(editor->from, 1, 4));
    if (chance(editor->from, 25))
        delay = -MIN(delay / 4, item.frame);
    trigger_jobs_from(editor, item.frame);
    editor->mutation.delay = delay;
    editor->mutation.frame = MIN(editor->mutation.frame, item.frame + delay);
}

static void mutate_assignment(struct plan_editor *editor)
{
    static void (*const revisions[])(struct plan_editor *, size_t) = {
        shift_frame,    shift_frame,    shift_frame, shift_frame, shift_frame,
        change_lemming, change_lemming, omit,        omit,        swap_skill};
    size_t index = (size_t)roll(editor->from, 0, (int)editor->plan->count - 1);
    struct assignment item = editor->plan->items[index];
    editor->mutation.actor = item.lemming;
    if (!is_ability(item.skill) && chance(editor->from, 20)) {
        reschedule(editor, item);
        return;
    }
    if (chance(editor->from, TRIGGER_PERCENT))
        trigger_jobs_from(editor, item.frame + 1);
    revisions[roll(editor->from, 0, COUNT_OF(revisions) - 1)](editor, index);
}

/* Takes the part of one lemming, or of one entrance, from the donor. So crowds that were solved
 * apart come together. */
static void cross_over(struct plan_editor *editor)
{
    const struct plan *donor = editor->from->donor;
    const struct level *level = editor->from->level;
    int id = donor->items[roll(editor->from, 0, (int)donor->count - 1)].lemming;
    int entrances = (int)level->map.entrance_count;
    int period = entrances > 1 && chance(editor->from, 70) ? entrances : level->lemmings;
    for (size_t i = editor->plan->count; i--;)
        if (editor->plan->items[i].lemming % period == id % period)
            take_out(editor, i);
    for (size_t i = 0; i < donor->count; i++)
        if (donor->items[i].lemming % period == id % period)
            add(editor, donor->items[i]);
    editor->mutation.actor = id;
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

static struct plan_editor copy_parent(const struct lem_mutation_context *context, struct plan *plan)
{
    struct plan_editor editor = {.from = context, .plan = plan, .mutation.frame = INT_MAX};
    plan->count = context->parent->count;
    for (size_t i = 0; i < plan->count; i++) {
        plan->items[i] = context->parent->items[i];
        editor.used[plan->items[i].skill]++;
    }
    return editor;
}

struct lem_mutation lem_mutate(const struct lem_mutation_context *context, struct plan *plan)
{
    struct plan_editor editor = copy_parent(context, plan);
    bool has_several_entrances = context->level->map.entrance_count > 1;
    if (plan->count && context->donor->count &&
        chance(context, has_several_entrances ? ENTRANCE_CROSSOVER_PERCENT : CROSSOVER_PERCENT))
        cross_over(&editor);
    else if (plan->count &&
             chance(context, context->is_close ? CLOSE_REVISE_PERCENT : REVISE_PERCENT))
        mutate_assignment(&editor);
    else
        insert(&editor);
    lem_plan_sort(plan);
    return editor.mutation;
}

static void give_to_entrance(struct plan_editor *editor, struct assignment ability)
{
    const struct level *level = editor->from->level;
    int entrances = (int)level->map.entrance_count;
    for (ability.lemming %= entrances;
         ability.lemming < level->lemmings && left(editor, ability.skill) &&
         editor->plan->count < editor->from->most;
         ability.lemming += entrances)
        if (!has(editor->plan, ability.lemming, ability.skill))
            add(editor, ability);
}

struct lem_mutation lem_mutate_by_macro(const struct lem_mutation_context *context,
                                        const struct lem_macro_move *macro, struct plan *plan)
{
    struct plan_editor editor = copy_parent(context, plan);
    drop_jobs_from(&editor, macro->lemming, macro->frame);
    for (int i = 0; i < macro->route.count; i++) {
        struct assignment ability = {macro->lemming, macro->route.steps[i].skill, macro->frame};
        if (!is_ability(ability.skill))
            continue;
        add(&editor, ability);
        if (macro->for_entrance)
            give_to_entrance(&editor, ability);
    }
    lem_plan_sort(plan);
    editor.mutation.frame = MIN(editor.mutation.frame, macro->frame);
    editor.mutation.actor = macro->lemming;
    editor.mutation.macro = macro;
    return editor.mutation;
}

/* An ability goes with all later ones of its kind, and a job with all that its lemming does. */
static void take_out_related(struct plan_editor *editor, struct assignment item)
{
    for (size_t i = editor->plan->count; i--;) {
        const struct assignment *other = &editor->plan->items[i];
        if (is_ability(item.skill) ? other->skill == item.skill && other->frame >= item.frame
                                   : other->lemming == item.lemming)
            take_out(editor, i);
    }
}

struct lem_mutation lem_mutate_by_omission(const struct lem_mutation_context *context, size_t index,
                                           struct plan *plan)
{
    struct plan_editor editor = copy_parent(context, plan);
    struct assignment item = take_out(&editor, index);
    editor.mutation.actor = item.lemming;
    if (chance(context, 20))
        take_out_related(&editor, item);
    else if (chance(context, 60))
        trigger_jobs_from(&editor, item.frame + 1);
    else if (!is_ability(item.skill))
        drop_jobs_from(&editor, item.lemming, item.frame);
    return editor.mutation;
}
