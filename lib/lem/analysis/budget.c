#include "lem/analysis/budget.h"

int lem_budgets_list(const struct level *level, int max_skills,
                     struct skill_budget budgets[BUDGET_LIMIT])
{
    int uses[SKILL_COUNT];
    struct lem_reach_rules rules = {0};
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
        rules.limited = SKILL_BIT(skill);
        budgets[count++] = (struct skill_budget){rules, uses[skill], skill};
    }
    rules.limited = present;
    budgets[0] = (struct skill_budget){rules, (int)MIN(total, max_skills), SKILL_COUNT};
    return present & (present - 1) ? count : 1;
}

struct lem_reach *lem_budget_start(const struct skill_budget *budget,
                                   struct lem_reach_context *context, struct error *error)
{
    const struct level *level = context->level;
    struct lem_reach *reach = lem_reach_new(context, budget->rules, error);
    size_t used = MIN(level->map.entrance_count, (size_t)level->lemmings);
    for (size_t i = 0; reach && i < used; i++)
        lem_reach_add_entrance(reach, &level->map.entrances[i]);
    return reach;
}
