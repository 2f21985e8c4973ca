#include "lem/analysis/census.h"

#include "lem/sim/measures.h"

enum { TEAM_LIMIT = 32 }; /* Beyond so many, entrances share a race. */

enum {
    CLIMBS = SKILL_BIT(SKILL_CLIMBER),
    FLOATS = SKILL_BIT(SKILL_FLOATER),
    BOTH = CLIMBS | FLOATS
};
_Static_assert(BOTH == 3, "a set of abilities is an index");

struct team {             /* the lemmings from every so-manyth entrance */
    int frames[BOTH + 1]; /* from release to rescue, by abilities; or NEVER */
    int last_id;
};

struct taker {
    struct census *census;
    struct survey *survey;
    const struct flood *course;
    unsigned skills;
    size_t entrances, team_count; /* in use */
    struct team teams[TEAM_LIMIT];
};

static bool is_in_time(const struct level *level, int id, int frames)
{
    return level_release_frame(level, id) + frames <= level->time_limit;
}

static bool race(struct taker *taker, size_t team, struct flood_rules rules, struct error *error)
{
    struct flood *flood = lem_flood_new(taker->survey, rules, error);
    if (!flood)
        return false;
    for (size_t i = team; i < taker->entrances; i += taker->team_count)
        lem_flood_add_entrance(flood, &taker->survey->level->map.entrances[i]);
    bool ok = lem_flood_run(flood, 0, !rules.timed, error);
    int frames = lem_flood_exit_frames(flood);
    taker->teams[team].frames[rules.skills & BOTH] = frames == NEVER ? NEVER : frames + EXIT_FRAMES;
    taker->census->landed |= !(rules.skills & BOTH) && lem_flood_has_landed(flood);
    lem_flood_free(flood);
    return ok;
}

/* The fewest frames matter only if a team may be late, so the quicker races come first. */
static bool race_well_enough(struct taker *taker, size_t team, unsigned abilities,
                             struct error *error)
{
    unsigned skills = (taker->skills & ~BOTH) | abilities;
    const struct flood_rules heats[] = {
        {skills & ~TERRAIN_SKILLS, .course = taker->course},
        {skills, .course = taker->course},
        {skills, .course = taker->course, .timed = true},
    };
    for (size_t i = skills & TERRAIN_SKILLS ? 0 : 1; i < COUNT_OF(heats); i++) {
        if (!race(taker, team, heats[i], error))
            return false;
        int frames = taker->teams[team].frames[abilities];
        if (frames == NEVER ? heats[i].skills == skills
                            : is_in_time(taker->survey->level, taker->teams[team].last_id, frames))
            break;
    }
    return true;
}

/* An ability is not tried if the level lacks it, or the whole team is in time without it. */
static bool time_team(struct taker *taker, size_t index, struct error *error)
{
    struct team *team = &taker->teams[index];
    for (unsigned abilities = 0; abilities <= BOTH; abilities++) {
        int without = NEVER;
        for (unsigned fewer = 0; fewer < abilities; fewer++)
            if (!(fewer & ~abilities))
                without = MIN(without, team->frames[fewer]);
        if (abilities & ~taker->skills || is_in_time(taker->survey->level, team->last_id, without))
            team->frames[abilities] = without;
        else if (!race_well_enough(taker, index, abilities, error))
            return false;
    }
    return true;
}

static struct team *team_of(struct taker *taker, int id)
{
    return &taker->teams[(size_t)id % taker->entrances % taker->team_count];
}

/* `enough` says for each set of abilities whether it may save the lemming. */
static void count_head(struct headcount *count, const bool enough[BOTH + 1])
{
    if (!enough[BOTH])
        return;
    count->hopeful++;
    count->need_floater += !enough[CLIMBS];
    count->need_climber += !enough[FLOATS];
    count->need_either += !enough[0];
}

bool lem_census_take(struct census *census, struct survey *survey, const struct flood *course,
                     unsigned skills, struct error *error)
{
    const struct level *level = survey->level;
    *census = (struct census){0};
    struct taker taker = {.census = census, .survey = survey, .course = course, .skills = skills};
    taker.entrances = MIN(level->map.entrance_count, (size_t)level->lemmings);
    taker.team_count = MIN(taker.entrances, TEAM_LIMIT);
    for (int id = 0; id < level->lemmings; id++)
        team_of(&taker, id)->last_id = id;
    for (size_t i = 0; i < taker.team_count; i++)
        if (!time_team(&taker, i, error))
            return false;
    for (int id = 0; id < level->lemmings; id++) {
        const int *frames = team_of(&taker, id)->frames;
        bool in_time[BOTH + 1], ever[BOTH + 1];
        for (int abilities = 0; abilities <= BOTH; abilities++) {
            in_time[abilities] = is_in_time(level, id, frames[abilities]);
            ever[abilities] = frames[abilities] != NEVER;
        }
        count_head(&census->in_time, in_time);
        count_head(&census->ever, ever);
        if (ever[BOTH] && !in_time[BOTH] && frames[BOTH] > census->late_frames) {
            census->late_frames = frames[BOTH];
            census->late_entrance = level_entrance(level, id);
        }
    }
    return true;
}

int lem_headcount_most_saved(const struct headcount *count, int floaters, int climbers)
{
    int lost = MAX(count->need_floater - floaters, count->need_climber - climbers);
    lost = MAX(lost, count->need_either - floaters - climbers);
    return count->hopeful - MAX(0, lost);
}
