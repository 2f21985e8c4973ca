#include "lem/solver/yardstick.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    JOB_COST =
        SKILL_COST * 4 / 3, /* about what the compass charges for one skill's worth of work */
    TOLL_RAISES = 3,
    SCARCE_TOLL = 8 * PLAIN_TOLL, /* for an ability that the crowd cannot have */
    LEAST_PRICE = SKILL_COST / 6,
    LAST_ONE_PRICE = SKILL_COST / 3, /* on top of that, divided by the budget */
};

int lem_yardstick_cost_at_entrance(const struct yardstick *yardstick, int id)
{
    const struct lem_entrance *entrance = level_entrance(yardstick->compass->level, id);
    return yardstick->crowd_bearing[compass_place(yardstick->compass, entrance->x, entrance->y,
                                                  entrance->facing)];
}

static void ration_abilities(struct yardstick *yardstick, int target)
{
    const struct level *level = yardstick->compass->level;
    yardstick->target = target;
    yardstick->crowd_abilities = 0;
    for (enum skill skill = SKILL_CLIMBER; skill <= SKILL_FLOATER; skill++) {
        bool enough = (int64_t)level->skills[skill] * team_count(level) >= target;
        yardstick->crowd_abilities |= (unsigned)enough << skill;
        yardstick->tolls[skill] = enough ? PLAIN_TOLL : SCARCE_TOLL;
    }
}

/* For the team that is worst off. */
static bool cost_of_way(struct yardstick *yardstick, int *cost, struct error *error)
{
    if (!lem_compass_find_costs(yardstick->compass, yardstick->tolls, yardstick->crowd_bearing,
                                error))
        return false;
    *cost = 0;
    for (int team = 0; team < team_count(yardstick->compass->level); team++)
        *cost = MAX(*cost, lem_yardstick_cost_at_entrance(yardstick, team));
    return true;
}

/* What a higher toll adds to the cost of the way tells how much of the skill it uses. The toll
 * stays up if that is more than there is. */
static bool raise_toll(struct yardstick *yardstick, enum skill skill, int *cost,
                       struct error *error)
{
    int64_t budget = yardstick->compass->level->skills[skill];
    for (int i = 0, dearer; budget && i < TOLL_RAISES; i++) {
        yardstick->tolls[skill] += PLAIN_TOLL / 2;
        if (!cost_of_way(yardstick, &dearer, error))
            return false;
        if (2 * (dearer - *cost) <= budget * JOB_COST) {
            yardstick->tolls[skill] -= PLAIN_TOLL / 2;
            break;
        }
        *cost = dearer;
        yardstick->prices[skill] += SKILL_COST / 3;
    }
    return true;
}

bool lem_yardstick_init(struct yardstick *yardstick, struct compass *compass, struct error *error)
{
    const struct level *level = compass->level;
    yardstick->compass = compass;
    for (int need = 0; need < NEEDS_COUNT; need++)
        yardstick->tolls[need] = PLAIN_TOLL;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        yardstick->prices[skill] = LEAST_PRICE + LAST_ONE_PRICE / MAX(level->skills[skill], 1);
    ration_abilities(yardstick, level->target);
    yardstick->crowd_bearing = bt_allocate(compass_places(compass), sizeof(uint16_t), error);
    int cost;
    bool ok = yardstick->crowd_bearing && cost_of_way(yardstick, &cost, error);
    for (enum skill skill = SKILL_BOMBER; ok && skill < SKILL_COUNT; skill++)
        ok = skill == SKILL_BLOCKER || raise_toll(yardstick, skill, &cost, error);
    return ok;
}

void lem_yardstick_clear(struct yardstick *yardstick)
{
    free(yardstick->crowd_bearing);
}

bool lem_yardstick_aim(struct yardstick *yardstick, int target, struct random *random,
                       struct error *error)
{
    static const int halves[] = {1, 2, 2, 2, 4};
    ration_abilities(yardstick, target);
    int tolls[NEEDS_COUNT];
    for (int need = 0; need < NEEDS_COUNT; need++) {
        bool shaken = random && need != NEEDS_NOTHING;
        tolls[need] = yardstick->tolls[need] *
                      (shaken ? halves[random_below(random, COUNT_OF(halves))] : 2) / 2;
    }
    return lem_compass_find_costs(yardstick->compass, tolls, yardstick->crowd_bearing, error);
}
