#include "lem/analysis/ration.h"

int lem_rations_list(const struct level *level, int max_skills, struct ration rations[RATION_LIMIT])
{
    int uses[SKILL_COUNT];
    struct flood_rules rules = {0};
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) {
        uses[skill] = MIN(level->skills[skill], max_skills);
        rules.skills |= uses[skill] ? SKILL_BIT(skill) : 0;
    }
    if (level->lemmings == 1) /* There is no one to turn. */
        rules.skills &= ~SKILL_BIT(SKILL_BLOCKER);
    uses[SKILL_BOMBER] = MIN(uses[SKILL_BOMBER], level->lemmings - level->target);
    rules.no_blasts = !uses[SKILL_BOMBER];

    int count = 1;
    int64_t total = 0;
    unsigned present = 0;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) {
        if (!uses[skill] || !(TERRAIN_SKILLS & SKILL_BIT(skill)))
            continue;
        total += uses[skill];
        present |= SKILL_BIT(skill);
        rules.rationed = SKILL_BIT(skill);
        rations[count++] = (struct ration){rules, uses[skill], skill};
    }
    rules.rationed = present;
    rations[0] = (struct ration){rules, (int)MIN(total, max_skills), SKILL_COUNT};
    return present & (present - 1) ? count : 1;
}

struct flood *lem_ration_start(const struct ration *ration, struct survey *survey,
                               struct error *error)
{
    const struct level *level = survey->level;
    struct flood *flood = lem_flood_new(survey, ration->rules, error);
    size_t used = MIN(level->map.entrance_count, (size_t)level->lemmings);
    for (size_t i = 0; flood && i < used; i++)
        lem_flood_add_entrance(flood, &level->map.entrances[i]);
    return flood;
}
