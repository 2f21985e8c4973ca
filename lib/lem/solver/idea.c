#include "lem/solver/idea.h"

#include <limits.h>

#include "lem/sim/measures.h"

enum { HEAVIEST = 20 };

/* Where a skill is worth trying: from `least` to `most` frames before a moment. */
static const struct opening {
    enum skill skill;
    enum moment moment;
    int least, most, weight;
} openings[] = {
    {SKILL_CLIMBER, MOMENT_WALL, 0, 0, 16},  {SKILL_FLOATER, MOMENT_DROP, 0, 0, 12},
    {SKILL_FLOATER, MOMENT_LEDGE, 0, 0, 1},  {SKILL_BOMBER, MOMENT_WALL, -1, 2, 10},
    {SKILL_BOMBER, MOMENT_WALK, 0, 0, 10},   {SKILL_BOMBER, MOMENT_WORK, 0, 0, 3},
    {SKILL_BOMBER, MOMENT_ALOFT, 0, 0, 4},   {SKILL_BOMBER, MOMENT_POST, 0, 0, 16},
    {SKILL_BOMBER, MOMENT_POST, -400, 0, 8}, {SKILL_BLOCKER, MOMENT_WALK, 0, 0, 10},
    {SKILL_BLOCKER, MOMENT_LEDGE, 0, 12, 6}, {SKILL_BLOCKER, MOMENT_WORK, 0, 0, 2},
    {SKILL_BUILDER, MOMENT_LEDGE, 0, 0, 10}, {SKILL_BUILDER, MOMENT_LEDGE, 0, 4, 5},
    {SKILL_BUILDER, MOMENT_LEDGE, 0, 30, 6}, {SKILL_BUILDER, MOMENT_ARRIVAL, 0, 0, 6},
    {SKILL_BUILDER, MOMENT_WALL, 0, 50, 8},  {SKILL_BUILDER, MOMENT_WALK, 0, 0, 14},
    {SKILL_BUILDER, MOMENT_WORK, 0, 0, 5},   {SKILL_BASHER, MOMENT_WALL, 0, 7, 14},
    {SKILL_BASHER, MOMENT_WORK, 0, 0, 7},    {SKILL_BASHER, MOMENT_WALK, 0, 0, 12},
    {SKILL_MINER, MOMENT_WALK, 0, 0, 20},    {SKILL_MINER, MOMENT_WALL, 0, 10, 5},
    {SKILL_MINER, MOMENT_LEDGE, 0, 40, 3},   {SKILL_MINER, MOMENT_WORK, 0, 0, 4},
    {SKILL_MINER, MOMENT_ARRIVAL, 0, 0, 2},  {SKILL_DIGGER, MOMENT_WALK, 0, 0, 16},
    {SKILL_DIGGER, MOMENT_WALL, -1, 4, 3},   {SKILL_DIGGER, MOMENT_LEDGE, 0, 6, 4},
    {SKILL_DIGGER, MOMENT_WORK, 0, 0, 3},    {SKILL_DIGGER, MOMENT_ARRIVAL, 0, 0, 2},
};

static const struct opening *pick_opening(const struct variation *from)
{
    for (;;) {
        const struct opening *opening = &openings[roll(from, 0, COUNT_OF(openings) - 1)];
        if (roll(from, 1, HEAVIEST) <= opening->weight)
            return opening;
    }
}

static bool has_earth_ahead(const struct lem_world *world, const struct lem_lemming *lemming)
{
    for (int ahead = 1; ahead < TUNNEL_LENGTH + 4; ahead += 2)
        if (world_solid(world, lemming->x + ahead * lemming->facing, lemming->y - 4))
            return true;
    return false;
}

static bool is_sensible(const struct variation *from, const struct idea *idea)
{
    enum skill skill = idea->assignment.skill;
    if (skill == SKILL_BASHER && idea->lemming->state == STATE_WALK &&
        !has_earth_ahead(from->world, idea->lemming) && chance(from, 90))
        return false;
    enum verdict verdict = lem_lemming_consider(idea->lemming, from->world, skill);
    return verdict == VERDICT_TAKEN || verdict == VERDICT_OVERLAP;
}

/* From the `latest` stretch of the trail, or from all of it; a `known` trick, or any opening. */
static bool try_idea(const struct variation *from, const int *used, const struct trail *trail,
                     bool latest, bool known, struct idea *idea)
{
    static const struct opening from_lore = {.moment = MOMENT_TRICK};
    const struct opening *opening = known ? &from_lore : pick_opening(from);
    int first = latest ? trail->moments[opening->moment].old : 0;
    int count = trail->moments[opening->moment].count;
    if (first == count)
        return false;
    int step = trail->moments[opening->moment].steps[roll(from, first, count - 1)] -
               roll(from, opening->least, opening->most);
    if (step < 0)
        return false;
    const struct lem_lemming *lemming = &trail->steps[MIN(step, trail->length - 1)];
    const struct trick *trick = known ? lore_trick(from->lore, spot_of(lemming)) : NULL;
    enum skill skill = trick ? trick->deed.skill : opening->skill;
    if (!from->budget[skill] || (used[skill] >= from->budget[skill] && chance(from, 75)))
        return false;
    int frame = trail->start + step - (skill == SKILL_BOMBER ? from->level->fuse : 0);
    *idea = (struct idea){{trail->id, skill, frame}, lemming, trick};
    return is_sensible(from, idea);
}

/* The least cost on a stretch of the line that the job would follow. */
static int promise(const struct variation *from, const struct idea *idea)
{
    static const struct {
        int ahead, down;
    } strides[SKILL_COUNT] = {
        [SKILL_CLIMBER] = {1, -12}, [SKILL_FLOATER] = {0, 16}, [SKILL_BOMBER] = {3, 3},
        [SKILL_BUILDER] = {8, -4},  [SKILL_BASHER] = {8, 0},   [SKILL_MINER] = {8, 4},
        [SKILL_DIGGER] = {0, 6},
    };
    const struct lem_lemming *lemming = idea->lemming;
    int least = INT_MAX;
    for (int i = 1; i <= 3; i++) {
        int x = lemming->x + i * strides[idea->assignment.skill].ahead * lemming->facing;
        int y = lemming->y + i * strides[idea->assignment.skill].down;
        least = MIN(least, from->bearing[compass_place(from->compass, x, y, lemming->facing)]);
    }
    return least;
}

enum guide { BY_CHANCE, BY_TRICK, BY_COMPASS, BY_SITE };

/* Lower is better. */
static int rate_idea(const struct variation *from, const struct idea *idea, enum guide guide)
{
    if (idea->trick)
        return -score_rate(idea->trick->score);
    if (guide == BY_COMPASS)
        return promise(from, idea);
    return -score_rate(from->lore->sites[lore_slot(deed_site(deed_of(idea)))]);
}

/* The best of a few, by one guide or another. */
bool lem_idea_find(const struct variation *from, const int used[SKILL_COUNT], struct idea *best)
{
    static const enum guide guides[] = {BY_CHANCE,  BY_TRICK, BY_TRICK, BY_COMPASS,
                                        BY_COMPASS, BY_SITE,  BY_SITE,  BY_SITE};
    static const int rivals[] = {[BY_CHANCE] = 1, [BY_TRICK] = 3, [BY_COMPASS] = 4, [BY_SITE] = 4};
    const struct trail *trail = &from->trails[roll(from, 0, from->trail_count - 1)];
    enum guide guide = guides[roll(from, 0, COUNT_OF(guides) - 1)];
    bool latest = chance(from, 65);
    int wanted = rivals[guide], least = INT_MAX;
    for (int tries = 12 * wanted; tries && wanted; tries--) {
        struct idea idea;
        if (!try_idea(from, used, trail, latest, guide == BY_TRICK, &idea))
            continue;
        wanted--;
        int cost = rate_idea(from, &idea, guide);
        if (cost < least) {
            least = cost;
            *best = idea;
        }
    }
    return least < INT_MAX;
}
