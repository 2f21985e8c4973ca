#include "lem/analysis/proof.h"

#include <stdarg.h>
#include <stdio.h>

#include "lem/analysis/census.h"
#include "lem/analysis/ration.h"
#include "lem/analysis/seal.h"

enum { WORK_LIMIT = 1 << 23 };

struct inquiry {
    const struct level *level;
    int floaters, climbers;
    struct survey survey;
    struct census census;
    struct proof *proof;
};

const char *lem_obstacle_name(enum obstacle obstacle)
{
    static const char *const names[OBSTACLE_COUNT] = {
        [OBSTACLE_NONE] = "none",         [OBSTACLE_UNREACHABLE] = "unreachable",
        [OBSTACLE_SEALED] = "sealed",     [OBSTACLE_DROP] = "fatal_drops",
        [OBSTACLE_STRANDED] = "stranded", [OBSTACLE_ABILITIES] = "abilities",
        [OBSTACLE_TIME] = "time",
    };
    return names[obstacle];
}

PRINTF_LIKE(3)
static void conclude(struct proof *proof, enum obstacle obstacle, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(proof->why, sizeof proof->why, format, arguments);
    va_end(arguments);
    proof->obstacle = obstacle;
}

/* What needs no look at the terrain. */
static void check_counts(const struct level *level, struct proof *proof)
{
    int64_t release = level_release_frame(level, level->target - 1);
    if (!level->map.zone_count || level->map.zones[0].kind != ZONE_EXIT)
        conclude(proof, OBSTACLE_UNREACHABLE, "the map has no exit");
    else if (release >= level->time_limit)
        conclude(proof, OBSTACLE_TIME,
                 "the time is too short: it releases only %d of the %d lemmings needed",
                 (level->time_limit - 1) / level->spawn_interval + 1, level->target);
}

static int most_saved(const struct inquiry *inquiry, const struct headcount *count)
{
    return lem_headcount_most_saved(count, inquiry->floaters, inquiry->climbers);
}

static void explain_shortfall(const struct inquiry *inquiry)
{
    const struct census *census = &inquiry->census;
    const struct headcount *ever = &census->ever;
    struct proof *proof = inquiry->proof;
    int target = inquiry->level->target, most = most_saved(inquiry, ever);
    if (most >= target) {
        char way[100] = "";
        if (census->late_entrance)
            snprintf(way, sizeof way, ": the way out from (%d, %d) takes at least %d frames",
                     census->late_entrance->x, census->late_entrance->y, census->late_frames);
        conclude(proof, OBSTACLE_TIME,
                 "the time is too short%s, so at most %d can be saved of the %d needed", way,
                 most_saved(inquiry, &census->in_time), target);
    } else if (ever->hopeful < target) {
        conclude(proof, OBSTACLE_STRANDED,
                 "some entrances lead to no exit, so at most %d can be saved of the %d needed",
                 most, target);
    } else {
        const char *lacking = "floaters and climbers";
        if (lem_headcount_most_saved(ever, inquiry->floaters, SKILL_LIMIT) < target)
            lacking = "floaters";
        else if (lem_headcount_most_saved(ever, SKILL_LIMIT, inquiry->climbers) < target)
            lacking = "climbers";
        conclude(proof, OBSTACLE_ABILITIES,
                 "there are too few %s, so at most %d can be saved of the %d needed", lacking, most,
                 target);
    }
}

static void explain(const struct inquiry *inquiry, const struct ration *ration)
{
    const struct level *level = inquiry->level;
    struct proof *proof = inquiry->proof;
    if (proof->sealed && !inquiry->census.ever.hopeful)
        conclude(proof, OBSTACLE_SEALED, "steel seals every exit off from every entrance");
    else if (!inquiry->census.landed && inquiry->floaters < level->target)
        conclude(proof, OBSTACLE_DROP,
                 "every entrance drop is fatal, and floaters are too few: %d for the %d needed",
                 inquiry->floaters, level->target);
    else if (inquiry->census.ever.hopeful)
        explain_shortfall(inquiry);
    else if (ration->skill == SKILL_COUNT)
        conclude(proof, OBSTACLE_UNREACHABLE, "no exit can be reached with these skills");
    else
        conclude(proof, OBSTACLE_UNREACHABLE,
                 "no exit can be reached with these skills: %d %s%s too few", ration->rounds,
                 lem_skill_name(ration->skill), ration->rounds == 1 ? " is" : "s are");
}

struct outlook {
    bool hopeful;         /* Enough lemmings may be saved, */
    int earliest, latest; /* first in a round between these. */
};

/* A flood only grows, so hope in a part of it spares the rest. */
static bool seek_hope(struct inquiry *inquiry, const struct ration *ration, struct outlook *outlook,
                      struct error *error)
{
    struct survey *survey = &inquiry->survey;
    struct flood *flood = lem_ration_start(ration, survey, error);
    bool ok = flood && lem_flood_run(flood, ration->rounds, true, error);
    *outlook = (struct outlook){.earliest = ok ? lem_flood_round(flood) : 0};
    for (int stride = 1; ok; stride++) {
        ok = lem_census_take(&inquiry->census, survey, flood, ration->rules.skills, error);
        int done = lem_flood_rounds_done(flood);
        outlook->hopeful = most_saved(inquiry, &inquiry->census.in_time) >= inquiry->level->target;
        outlook->latest = lem_flood_round(flood);
        if (outlook->hopeful || done >= ration->rounds || survey->gave_up)
            break;
        outlook->earliest = MAX(outlook->earliest, done + 1);
        ok = ok && lem_flood_run(flood, MIN(done + 1 + stride / 4, ration->rounds), false, error);
    }
    lem_flood_free(flood);
    return ok;
}

static bool try_rations(struct inquiry *inquiry, int max_skills, struct error *error)
{
    struct ration rations[RATION_LIMIT];
    int count = lem_rations_list(inquiry->level, max_skills, rations), enough = 0;
    for (int i = 0; i < count; i++) {
        struct outlook outlook;
        if (i && rations[i].rounds >= enough) /* It would cover all that the first flood has. */
            continue;
        if (!seek_hope(inquiry, &rations[i], &outlook, error))
            return false;
        if (inquiry->survey.gave_up)
            return true;
        if (!outlook.hopeful) {
            explain(inquiry, &rations[i]);
            return true;
        }
        if (i == 0) {
            enough = outlook.latest;
            inquiry->proof->least_skills = outlook.earliest;
        }
    }
    return true;
}

bool lem_level_disprove(const struct level *level, int max_skills, struct proof *proof,
                        struct error *error)
{
    *proof = (struct proof){0};
    if (level->target)
        check_counts(level, proof);
    if (!level->target || proof->obstacle)
        return true;
    struct inquiry inquiry = {.level = level,
                              .floaters = MIN(level->skills[SKILL_FLOATER], max_skills),
                              .climbers = MIN(level->skills[SKILL_CLIMBER], max_skills),
                              .proof = proof};
    bool ok = lem_survey_init(&inquiry.survey, level, WORK_LIMIT, error) &&
              lem_survey_is_sealed(&inquiry.survey, &proof->sealed, error) &&
              try_rations(&inquiry, max_skills, error);
    proof->gave_up = inquiry.survey.gave_up;
    lem_survey_clear(&inquiry.survey);
    return ok;
}
