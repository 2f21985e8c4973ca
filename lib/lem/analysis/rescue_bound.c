#include "lem/analysis/rescue_bound.h"

#include "lem/sim/constants.h"

enum { GROUP_LIMIT = 32 }; /* Beyond so many, entrances share a search. */

enum {
    CLIMBS = SKILL_BIT(SKILL_CLIMBER),
    FLOATS = SKILL_BIT(SKILL_FLOATER),
    BOTH = CLIMBS | FLOATS
};
_Static_assert(BOTH == 3, "a set of abilities is an index");

struct entrance_group {   /* the lemmings from every so-manyth entrance */
    int frames[BOTH + 1]; /* from release to rescue, by abilities; or NEVER */
    int last_id;
};

struct bound_finder {
    struct rescue_bound *bound;
    struct lem_reach_context *context;
    const struct lem_reach *within;
    unsigned skills;
    size_t entrances, group_count; /* in use */
    struct entrance_group groups[GROUP_LIMIT];
};

static bool is_in_time(const struct level *level, int id, int frames)
{
    return level_release_frame(level, id) + frames <= level->time_limit;
}

static bool search_exit(struct bound_finder *finder, size_t group, struct lem_reach_rules rules,
                        struct error *error)
{
    struct lem_reach *reach = lem_reach_new(finder->context, rules, error);
    if (!reach)
        return false;
    for (size_t i = group; i < finder->entrances; i += finder->group_count)
        lem_reach_add_entrance(reach, &finder->context->level->map.entrances[i]);
    bool ok = lem_reach_run(reach, 0, !rules.timed, error);
    int frames = lem_reach_exit_frames(reach);
    finder->groups[group].frames[rules.skills & BOTH] =
        frames == NEVER ? NEVER : frames + EXIT_FRAMES;
    finder->bound->landed |= !(rules.skills & BOTH) && lem_reach_has_landed(reach);
    lem_reach_free(reach);
    return ok;
}

/* The fewest frames matter only if a group may be late, so the cheaper searches come first. */
static bool search_until_decided(struct bound_finder *finder, size_t group, unsigned abilities,
                                 struct error *error)
{
    unsigned skills = (finder->skills & ~BOTH) | abilities;
    const struct lem_reach_rules attempts[] = {
        {skills & ~TERRAIN_SKILLS, .within = finder->within},
        {skills, .within = finder->within},
        {skills, .within = finder->within, .timed = true},
    };
    for (size_t i = skills & TERRAIN_SKILLS ? 0 : 1; i < COUNT_OF(attempts); i++) {
        if (!search_exit(finder, group, attempts[i], error))
            return false;
        int frames = finder->groups[group].frames[abilities];
        if (frames == NEVER
                ? attempts[i].skills == skills
                : is_in_time(finder->context->level, finder->groups[group].last_id, frames))
            break;
    }
    return true;
}

/* An ability is not tried if the level lacks it, or the whole group is in time without it. */
static bool time_group(struct bound_finder *finder, size_t index, struct error *error)
{
    struct entrance_group *group = &finder->groups[index];
    for (unsigned abilities = 0; abilities <= BOTH; abilities++) {
        int without = NEVER;
        for (unsigned fewer = 0; fewer < abilities; fewer++)
            if (!(fewer & ~abilities))
                without = MIN(without, group->frames[fewer]);
        if (abilities & ~finder->skills ||
            is_in_time(finder->context->level, group->last_id, without))
            group->frames[abilities] = without;
        else if (!search_until_decided(finder, index, abilities, error))
            return false;
    }
    return true;
}

static struct entrance_group *group_of(struct bound_finder *finder, int id)
{
    return &finder->groups[(size_t)id % finder->entrances % finder->group_count];
}

/* `enough` says for each set of abilities whether it may save the lemming. */
static void count_lemming(struct rescue_counts *count, const bool enough[BOTH + 1])
{
    if (!enough[BOTH])
        return;
    count->possible++;
    count->need_floater += !enough[CLIMBS];
    count->need_climber += !enough[FLOATS];
    count->need_either += !enough[0];
}

bool lem_rescue_bound_find(struct rescue_bound *bound, struct lem_reach_context *context,
                           const struct lem_reach *within, unsigned skills, struct error *error)
{
    const struct level *level = context->level;
    *bound = (struct rescue_bound){0};
    struct bound_finder finder = {
        .bound = bound, .context = context, .within = within, .skills = skills};
    finder.entrances = MIN(level->map.entrance_count, (size_t)level->lemmings);
    finder.group_count = MIN(finder.entrances, GROUP_LIMIT);
    for (int id = 0; id < level->lemmings; id++)
        group_of(&finder, id)->last_id = id;
    for (size_t i = 0; i < finder.group_count; i++)
        if (!time_group(&finder, i, error))
            return false;
    for (int id = 0; id < level->lemmings; id++) {
        const int *frames = group_of(&finder, id)->frames;
        bool in_time[BOTH + 1], ever[BOTH + 1];
        for (int abilities = 0; abilities <= BOTH; abilities++) {
            in_time[abilities] = is_in_time(level, id, frames[abilities]);
            ever[abilities] = frames[abilities] != NEVER;
        }
        count_lemming(&bound->in_time, in_time);
        count_lemming(&bound->ever, ever);
        if (ever[BOTH] && !in_time[BOTH] && frames[BOTH] > bound->late_frames) {
            bound->late_frames = frames[BOTH];
            bound->late_entrance = level_entrance(level, id);
        }
    }
    return true;
}

int lem_rescue_counts_most_saved(const struct rescue_counts *count, int floaters, int climbers)
{
    int lost = MAX(count->need_floater - floaters, count->need_climber - climbers);
    lost = MAX(lost, count->need_either - floaters - climbers);
    return count->possible - MAX(0, lost);
}
