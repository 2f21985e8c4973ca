#include "lem/solver/outlook.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "lem/solver/lore.h"

enum {
    GROUP_LIMIT = 48,
    /* On top of the way from where a lemming is, or from its entrance once it is dead: */
    STUCK_COST = SKILL_COST,
    DOOMED_COST = SKILL_COST * 5 / 2,
    DEAD_COST = SKILL_COST * 3,
    /* A place with no way out costs little more than being dead. */
    CROWD_MARGIN = 2 * SKILL_COST,
    LEAD_MARGIN = 4 * SKILL_COST,
    FRAMES_A_UNIT = 16, /* of cost */
};

struct prospect {          /* of a lemming that passes a waypoint */
    int crowd, lead;       /* the least costs on its way, by the two bearings */
    uint32_t nearest, end; /* hashes: of where it leads most, and of the way's loop or last pixel */
};

struct group { /* lemmings with the same prospects */
    int cost, size, first_id;
    uint32_t end;
};

struct muster {
    struct appraiser *appraiser;
    struct lem_sim *sim;
    const struct yardstick *yardstick;
    struct outlook *outlook;
    struct group groups[GROUP_LIMIT]; /* the cheapest first */
    int actor, group_count, dead, lost;
    int routes[TEAMS];
    struct prospect leaders[TEAMS];
};

static uint32_t hash_spot(const struct muster *muster, struct lem_lemming lemming)
{
    int coarse = -(1 << muster->yardstick->grain);
    lemming.x = (int16_t)(lemming.x & coarse);
    lemming.y = (int16_t)(lemming.y & coarse);
    return (uint32_t)hash_pair(spot_of(&lemming) | 1,
                               lemming.climber + 2u * lemming.floater + 4u * lemming.fate);
}

static unsigned abilities_of(bool climber, bool floater)
{
    return (unsigned)(climber << SKILL_CLIMBER | floater << SKILL_FLOATER);
}

/* As lem_compass_bearing takes them. No passage needs a blocker. */
static unsigned skills_at_hand(const struct lem_sim *sim, const struct lem_lemming *lemming)
{
    unsigned skills = abilities_of(lemming->climber, lemming->floater);
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        skills |= (sim->tally.skills[skill] && skill != SKILL_BLOCKER) << skill;
    return skills;
}

static bool can_free_blockers(const struct lem_sim *sim)
{
    const int *left = sim->tally.skills;
    return left[SKILL_BASHER] || left[SKILL_MINER] || left[SKILL_DIGGER];
}

static void pass(struct prospect *prospect, const struct muster *muster, const uint16_t *bearing,
                 const struct lem_lemming *lemming)
{
    if (lemming->fate > FATE_SAVED || lemming->state == STATE_FALL)
        return;
    int place = compass_place_of(muster->yardstick->compass, lemming);
    prospect->crowd = MIN(prospect->crowd, muster->yardstick->crowd_bearing[place]);
    if (bearing[place] < prospect->lead) {
        prospect->lead = bearing[place];
        prospect->nearest = hash_spot(muster, *lemming);
    }
}

/* A loop is known by the box around it, wherever it was entered. */
static uint32_t hash_loop(const struct muster *muster, const struct waypoint *first,
                          const struct waypoint *last)
{
    struct lem_lemming low = first->lemming, high = low;
    for (const struct waypoint *at = first; at <= last; at++) {
        low.x = MIN(low.x, at->lemming.x);
        low.y = MIN(low.y, at->lemming.y);
        high.x = MAX(high.x, at->lemming.x);
        high.y = MAX(high.y, at->lemming.y);
    }
    return hash_spot(muster, low) + 3 * hash_spot(muster, high);
}

/* Gives prospects to the waypoints that were just laid, from `first` on. */
static bool rate_way(struct muster *muster, int first, struct error *error)
{
    struct appraiser *appraiser = muster->appraiser;
    const struct waypoint *way = appraiser->forecast.waypoints;
    int last = (int)appraiser->forecast.count - 1, met = way[last].next;
    const uint16_t *bearing = lem_compass_bearing(
        muster->yardstick->compass, skills_at_hand(muster->sim, &way[first].lemming), error);
    if (!bearing || !RESERVE(appraiser->prospects, appraiser->prospect_capacity, last + 1, error))
        return false;
    struct prospect prospect = {UINT16_MAX, UINT16_MAX, 0, hash_spot(muster, way[last].lemming)};
    if (met >= first) {
        prospect.end = hash_loop(muster, &way[met], &way[last]);
        for (int i = met; i <= last; i++)
            pass(&prospect, muster, bearing, &way[i].lemming);
    } else if (met != WAYPOINT_NONE) {
        prospect = appraiser->prospects[met];
    }
    for (int i = last; i >= first; i--) {
        pass(&prospect, muster, bearing, &way[i].lemming);
        appraiser->prospects[i] = prospect;
    }
    return true;
}

/* `*way` is a waypoint that has its prospect, or WAYPOINT_NONE if the way is too long to follow. */
static bool follow(struct muster *muster, struct lem_lemming lemming, int *way, struct error *error)
{
    struct forecast *forecast = &muster->appraiser->forecast;
    int laid = (int)forecast->count;
    *way = lem_forecast_follow(forecast, &muster->sim->world, lemming);
    if (*way == WAYPOINT_NONE)
        lem_forecast_forget(forecast);
    return *way != laid || rate_way(muster, laid, error);
}

static void join_group(struct muster *muster, struct group new)
{
    struct group *groups = muster->groups;
    int at = 0;
    for (; at < muster->group_count && groups[at].cost <= new.cost; at++) {
        if (groups[at].cost == new.cost && groups[at].end == new.end) {
            groups[at].size += new.size;
            return;
        }
    }
    if (muster->group_count == GROUP_LIMIT) {
        groups[MIN(at, GROUP_LIMIT - 1)].size += new.size;
        return;
    }
    memmove(&groups[at + 1], &groups[at], (size_t)(muster->group_count++ - at) * sizeof *groups);
    groups[at] = new;
}

static void count_in(struct muster *muster, int id, int size, enum fate fate,
                     struct prospect prospect, int penalty, unsigned abilities)
{
    struct outlook *outlook = muster->outlook;
    int worst = lem_yardstick_cost_at_entrance(muster->yardstick, id) + DEAD_COST;
    if (id == muster->actor)
        outlook->features[FEATURE_ACTOR] = prospect.end;
    if (fate == FATE_SAVED) {
        outlook->saved += size;
        prospect = (struct prospect){0};
        penalty = 0;
    } else if (fate) {
        muster->lost += size;
        if (outlook->victim == NOBODY)
            outlook->victim = id;
    }
    join_group(muster, (struct group){MIN(prospect.crowd + penalty, worst + CROWD_MARGIN), size, id,
                                      prospect.end});
    int team = (int)((size_t)id % muster->sim->level->map.entrance_count % TEAMS);
    prospect.lead = MIN(prospect.lead, worst + LEAD_MARGIN);
    if (outlook->leaders[team] == NOBODY)
        muster->routes[team] = worst;
    if (!(abilities & ~muster->yardstick->crowd_abilities))
        muster->routes[team] = MIN(muster->routes[team], (prospect.crowd + prospect.lead) / 2);
    if (outlook->leaders[team] == NOBODY || prospect.lead < muster->leaders[team].lead) {
        outlook->leaders[team] = id;
        muster->leaders[team] = prospect;
    }
}

static void count_departed(struct muster *muster, const struct lem_departure *departure, int size)
{
    int cost = lem_yardstick_cost_at_entrance(muster->yardstick, departure->id);
    count_in(muster, departure->id, size, departure->fate,
             (struct prospect){.crowd = cost, .lead = UINT16_MAX}, DEAD_COST,
             abilities_of(departure->climber, departure->floater));
}

/* For `size` lemmings that will all do as this one does. */
static bool count_living(struct muster *muster, const struct lem_lemming *lemming, int size,
                         struct error *error)
{
    const struct forecast *forecast = &muster->appraiser->forecast;
    int way = WAYPOINT_NONE;
    if (!lemming->fate && !sim_over(muster->sim) && !follow(muster, *lemming, &way, error))
        return false;
    if (way == WAYPOINT_NONE) {
        struct lem_departure end = {.id = lemming->id,
                                    .fate = lemming->fate ? lemming->fate : FATE_EDGE,
                                    .climber = lemming->climber,
                                    .floater = lemming->floater};
        count_departed(muster, &end, size);
        return true;
    }
    enum fate fate = forecast->waypoints[way].fate;
    if (lemming->state == STATE_BLOCK && !can_free_blockers(muster->sim))
        muster->lost++;
    muster->outlook->trapped += fate == FATE_TRAP ? size : 0;
    count_in(muster, lemming->id, size, fate, muster->appraiser->prospects[way],
             fate || lemming->state == STATE_BLOCK ? DOOMED_COST : STUCK_COST,
             abilities_of(lemming->climber, lemming->floater));
    return true;
}

static bool count_everybody(struct muster *muster, struct error *error)
{
    const struct lem_sim *sim = muster->sim;
    const struct level *level = sim->level;
    const int *weights = muster->appraiser->cast->weights;
    for (int i = 0; i < sim->tally.saved + sim->tally.dead; i++)
        count_departed(muster, &sim->departures[i], weights[sim->departures[i].id]);
    muster->dead = muster->lost;
    bool ok = true;
    for (int i = 0; ok && i < sim->count; i++)
        ok = count_living(muster, &sim->lemmings[i], weights[sim->lemmings[i].id], error);
    for (int i = sim->tally.released; ok && i < sim->subset_size; i++) {
        struct lem_lemming newcomer = lem_lemming_new(level, sim_subset_id(sim, i));
        ok = count_living(muster, &newcomer, weights[newcomer.id], error);
    }
    return ok;
}

static void judge_crowd(const struct muster *muster)
{
    int target = muster->yardstick->target;
    struct outlook *outlook = muster->outlook;
    const struct level *level = muster->sim->level;
    int64_t total = 0;
    int needed = target, spare = level->lemmings - target;
    int too_many_lost = doublings((unsigned)MAX(0, muster->lost - spare) * 2 + 1);
    int too_many_dead = doublings((unsigned)MAX(0, muster->dead - spare) * 2 + 1);
    for (const struct group *group = muster->groups;
         needed > 0 && group < muster->groups + muster->group_count; group++) {
        total += (int64_t)group->cost * MIN(group->size, needed);
        needed -= group->size;
        outlook->follower = group->first_id;
        outlook->features[FEATURE_CROWD] =
            hash_pair(group->end, (uint64_t)too_many_lost / SKILL_COST);
    }
    int unsaved = doublings((unsigned)MAX(0, target - outlook->saved) + 1);
    /* The mean alone would make light of a few too many lost. */
    outlook->crowd =
        (int)(total / MAX(target, 1)) + (3 * too_many_lost + 3 * too_many_dead + 2 * unsaved) / 16;
}

/* A newcomer shows what the terrain is worth by now, even if all who could have used it are dead.
 */
static bool judge_teams(struct muster *muster, struct error *error)
{
    struct outlook *outlook = muster->outlook;
    const struct level *level = muster->sim->level;
    for (int team = 0, teams = team_count(level); team < teams; team++) {
        int way, newcomer = muster->routes[team];
        if (!follow(muster, lem_lemming_new(level, team), &way, error))
            return false;
        if (way != WAYPOINT_NONE) {
            enum fate fate = muster->appraiser->forecast.waypoints[way].fate;
            int stuck = fate == FATE_SAVED ? 0 : STUCK_COST;
            newcomer = MIN(muster->appraiser->prospects[way].crowd + stuck,
                           lem_yardstick_cost_at_entrance(muster->yardstick, team) + DEAD_COST);
        }
        outlook->lead += muster->leaders[team].lead / teams;
        outlook->route += (2 * MIN(muster->routes[team], newcomer) + newcomer) / (3 * teams);
        outlook->features[FEATURE_LEADERS] += hash_pair(muster->leaders[team].nearest, !newcomer);
    }
    return true;
}

static void judge_spending(const struct yardstick *yardstick, const struct lem_sim *sim,
                           struct outlook *outlook)
{
    outlook->spent = MIN(sim->world.frame / FRAMES_A_UNIT, 4 * SKILL_COST);
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) {
        int budget = sim->level->skills[skill], used = budget - sim->tally.skills[skill];
        outlook->left[skill] = (uint8_t)MIN(budget - used, UINT8_MAX);
        outlook->spent += used * yardstick->prices[skill];
        outlook->features[FEATURE_SKILLS] =
            hash_pair(outlook->features[FEATURE_SKILLS], (uint64_t)used);
    }
}

bool lem_appraise(struct appraiser *appraiser, struct lem_sim *sim, int actor,
                  struct outlook *outlook, struct error *error)
{
    *outlook = (struct outlook){.victim = NOBODY, .follower = NOBODY};
    for (int team = 0; team < TEAMS; team++)
        outlook->leaders[team] = NOBODY;
    struct muster muster = {.appraiser = appraiser,
                            .yardstick = appraiser->yardstick,
                            .sim = sim,
                            .outlook = outlook,
                            .actor = actor};
    lem_forecast_forget(&appraiser->forecast);
    if (!count_everybody(&muster, error) || !judge_teams(&muster, error))
        return false;
    judge_crowd(&muster);
    judge_spending(appraiser->yardstick, sim, outlook);
    return true;
}

void lem_appraiser_clear(struct appraiser *appraiser)
{
    lem_forecast_clear(&appraiser->forecast);
    free(appraiser->prospects);
}
