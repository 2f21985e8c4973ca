/* What surrounds the states: fuses, zones, fields and the taking of skills. */
#include "lem/sim/lemming.h"

#include <stdlib.h>

#include "lem/sim/constants.h"

const char *lem_verdict_name(enum verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_TAKEN] = "taken",     [VERDICT_BUSY] = "busy",       [VERDICT_ABSENT] = "late",
        [VERDICT_GONE] = "gone",       [VERDICT_BUDGET] = "budget",   [VERDICT_STEEL] = "steel",
        [VERDICT_OVERLAP] = "overlap", [VERDICT_CEILING] = "ceiling", [VERDICT_ALREADY] = "already",
    };
    return names[verdict];
}

struct lem_lemming lem_lemming_new(const struct level *level, int id)
{
    const struct lem_entrance *entrance = level_entrance(level, id);
    return (struct lem_lemming){.id = id,
                                .x = (int16_t)entrance->x,
                                .y = (int16_t)entrance->y,
                                .facing = (int8_t)entrance->facing,
                                .state = STATE_FALL};
}

static bool has_trait(const struct lem_lemming *lemming, enum state_trait trait)
{
    return lem_state_rows[lemming->state].traits & trait;
}

/* Says whether that stops the lemming: one in the exit is past harm. */
static bool burn_fuse(struct lem_lemming *lemming)
{
    if (lemming->fate == FATE_SAVED)
        return false;
    lemming_become(lemming, has_trait(lemming, TRAIT_NO_FLOOR) ? STATE_EXPLODE : STATE_BOMB);
    return true;
}

/* The first zone that acts on a lemming at (x, y), or NULL. */
static const struct lem_zone *zone_at(const struct lem_world *world, int x, int y, bool may_exit)
{
    const struct lem_map *map = world->map;
    for (size_t i = 0; i < map->zone_count; i++) {
        const struct lem_zone *zone = &map->zones[i];
        if (box_contains(zone->box, x, y) && (may_exit || zone->kind != ZONE_EXIT) &&
            world->ready_at[i] <= world->frame)
            return zone;
    }
    return NULL;
}

/* Says whether the pixel decides the lemming's fate, and if so stops it there. */
static bool meet_zone(struct lem_lemming *lemming, const struct lem_world *world, int x, int y,
                      bool may_exit)
{
    static const struct {
        enum fate fate;
        enum state state;
    } effects[ZONE_KIND_COUNT] = {
        [ZONE_EXIT] = {FATE_SAVED, STATE_EXIT},
        [ZONE_TRAP] = {FATE_TRAP, STATE_SPLAT},
        [ZONE_WATER] = {FATE_WATER, STATE_DROWN},
        [ZONE_FIRE] = {FATE_FIRE, STATE_BURN},
    };
    if (!box_contains(map_box(world->map), x, y)) {
        lemming->fate = FATE_EDGE;
    } else {
        const struct lem_zone *zone = zone_at(world, x, y, may_exit);
        if (!zone)
            return false;
        lemming->fate = (uint8_t)effects[zone->kind].fate;
        lemming_become(lemming, effects[zone->kind].state);
    }
    lemming->x = (int16_t)x;
    lemming->y = (int16_t)y;
    return true;
}

/* In the box between (x, y) and the foot, which moves two pixels across at most. */
static bool is_near_zone(const struct lem_lemming *lemming, const struct lem_layer *zoned, int x,
                         int y)
{
    int top = MIN(y, lemming->y), count = abs(y - lemming->y) + 1;
    return layer_column(zoned, x, top, count) | layer_column(zoned, lemming->x, top, count) |
           layer_column(zoned, (x + lemming->x) / 2, top, count);
}

/* Tests each pixel that the foot passed on its way from (x, y): up, then along, then down. It is
 * rare, and inlined it would make every update spill registers. */
static NEVER_INLINE void pass_zones(struct lem_lemming *lemming, const struct lem_world *world,
                                    int x, int y, bool was_falling)
{
    bool may_exit = lemming->state != STATE_FALL && lemming->state != STATE_SPLAT;
    for (bool arrived = false; !arrived;) {
        if (y > lemming->y)
            y--;
        else if (x != lemming->x)
            x += x < lemming->x ? 1 : -1;
        else if (y < lemming->y)
            y++;
        arrived = x == lemming->x && y == lemming->y;
        if (layer_get(&world->map->zoned, x, y) &&
            meet_zone(lemming, world, x, y, may_exit && (arrived || !was_falling)))
            return;
    }
}

/* One who is turning inside a wall is left alone, or the field would push it through. */
static void obey_fields(struct lem_lemming *lemming, const struct lem_world *world)
{
    if (layer_get(&world->turns[lemming->facing > 0], lemming->x, lemming->y) &&
        !has_trait(lemming, TRAIT_ON_WALL | TRAIT_LEAVING) &&
        !world_solid(world, lemming->x, lemming->y - 1))
        lemming->facing = (int8_t)-lemming->facing;
}

static bool act(struct lem_lemming *lemming, struct lem_world *world)
{
    const struct state_row *row = &lem_state_rows[lemming->state];
    int x = lemming->x, y = lemming->y;
    lemming->phase++;
    bool present = row->update(lemming, world);
    if (row->traits & TRAIT_LEAVING)
        return present;
    if (is_near_zone(lemming, &world->map->zoned, x, y))
        pass_zones(lemming, world, x, y, row == &lem_state_rows[STATE_FALL]);
    obey_fields(lemming, world);
    return lemming->fate != FATE_TRAP && lemming->fate != FATE_EDGE;
}

bool lem_lemming_update(struct lem_lemming *lemming, struct lem_world *world)
{
    if (lemming->fuse && --lemming->fuse == 0 && burn_fuse(lemming))
        return true;
    bool present = act(lemming, world);
    if (lemming->has_field && (lemming->fate || lemming->state == STATE_WALK)) {
        lem_world_toggle_field(world, lemming->x, lemming->field_y);
        lemming->has_field = false;
    }
    return present;
}

void lem_lemming_spring_trap(const struct lem_lemming *lemming, struct lem_world *world)
{
    const struct lem_zone *trap = zone_at(world, lemming->x, lemming->y, false);
    world->ready_at[trap - world->map->zones] = world->frame + trap->busy_frames;
}

enum verdict lem_lemming_consider(const struct lem_lemming *lemming, const struct lem_world *world,
                                  enum skill skill)
{
    if (!(lem_state_rows[lemming->state].accepts >> skill & 1))
        return VERDICT_BUSY;
    int x = lemming->x, y = lemming->y;
    bool steel_ahead = world_steel(world, x + 8 * lemming->facing, y - 8);
    switch (skill) {
    case SKILL_CLIMBER: return lemming->climber ? VERDICT_ALREADY : VERDICT_TAKEN;
    case SKILL_FLOATER: return lemming->floater ? VERDICT_ALREADY : VERDICT_TAKEN;
    case SKILL_BOMBER: return lemming->fuse ? VERDICT_ALREADY : VERDICT_TAKEN;
    case SKILL_BLOCKER: return lem_world_field_fits(world, x, y) ? VERDICT_TAKEN : VERDICT_OVERLAP;
    case SKILL_BUILDER: return y < BODY_HEIGHT ? VERDICT_CEILING : VERDICT_TAKEN;
    case SKILL_BASHER: return steel_ahead ? VERDICT_STEEL : VERDICT_TAKEN;
    case SKILL_MINER:
        return steel_ahead || world_steel(world, x, y) ? VERDICT_STEEL : VERDICT_TAKEN;
    default: return world_steel(world, x, y) ? VERDICT_STEEL : VERDICT_TAKEN;
    }
}

void lem_lemming_assign(struct lem_lemming *lemming, struct lem_world *world, enum skill skill,
                        int fuse)
{
    switch (skill) {
    case SKILL_CLIMBER: lemming->climber = true; break;
    case SKILL_FLOATER: lemming->floater = true; break;
    case SKILL_BOMBER:
        lemming->fuse = fuse;
        if (!fuse)
            burn_fuse(lemming);
        break;
    case SKILL_BLOCKER:
        lem_world_toggle_field(world, lemming->x, lemming->y);
        lemming->has_field = true;
        lemming->field_y = lemming->y;
        lemming_become(lemming, STATE_BLOCK);
        break;
    case SKILL_BUILDER: lemming_become(lemming, STATE_BUILD); break;
    case SKILL_BASHER: lemming_become(lemming, STATE_BASH); break;
    case SKILL_MINER: lemming_become(lemming, STATE_MINE); break;
    default: lemming_become(lemming, STATE_DIG); break;
    }
}

bool lem_lemming_is_passive(const struct lem_lemming *lemming, const struct lem_world *world)
{
    if (lemming->state == STATE_BLOCK && (!world_solid(world, lemming->x, lemming->y) ||
                                          layer_get(&world->map->zoned, lemming->x, lemming->y)))
        return false;
    return !lemming->fuse && !has_trait(lemming, TRAIT_CHANGES);
}
