#include "lem/sim/forecast.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"

enum { FIRST_SLOTS = 1 << 10, WAYPOINT_LIMIT = 1 << 20 };

struct forecast_slot {
    uint64_t key; /* 0 if empty */
    int waypoint;
};

bool lem_sim_is_still(const struct lem_sim *sim)
{
    for (int i = 0; i < sim->count; i++)
        if (!lem_lemming_is_passive(&sim->lemmings[i], &sim->world))
            return false;
    return !sim->world.sand.active;
}

/* All that decides a passive lemming's future. */
static uint64_t key_of(const struct lem_lemming *lemming)
{
    bool timeless = lemming->state == STATE_WALK || lemming->state == STATE_BLOCK;
    uint64_t key = timeless ? 0 : (uint64_t)lemming->phase;
    key = key << 16 | (uint16_t)lemming->x;
    key = key << 16 | (uint16_t)lemming->y;
    key = key << 5 | lemming->state;
    key = key << 3 | lemming->fate;
    return key << 4 | (lemming->facing > 0) << 3 | lemming->climber << 2 | lemming->floater << 1 |
           1;
}

static struct forecast_slot *find_slot(const struct forecast *forecast, uint64_t key)
{
    size_t mask = forecast->slot_count - 1, at = key * 0x9E3779B97F4A7C15u >> 40;
    while (forecast->slots[at & mask].key && forecast->slots[at & mask].key != key)
        at++;
    return &forecast->slots[at & mask];
}

static void fill_slot(struct forecast *forecast, struct forecast_slot *slot, uint64_t key,
                      int index)
{
    *slot = (struct forecast_slot){key, index};
    forecast->waypoints[index].slot = (int)(slot - forecast->slots);
}

static bool make_room(struct forecast *forecast)
{
    if (4 * forecast->count < forecast->slot_count)
        return true;
    struct error ignored;
    size_t slot_count = MAX(FIRST_SLOTS, 2 * forecast->slot_count);
    if (forecast->count >= WAYPOINT_LIMIT ||
        !RESERVE(forecast->waypoints, forecast->capacity, slot_count / 4, &ignored))
        return false;
    struct forecast_slot *slots = bt_allocate(slot_count, sizeof *slots, &ignored);
    if (!slots)
        return false;
    free(forecast->slots);
    forecast->slots = slots;
    forecast->slot_count = slot_count;
    for (size_t i = 0; i < forecast->count; i++) {
        uint64_t key = key_of(&forecast->waypoints[i].lemming);
        fill_slot(forecast, find_slot(forecast, key), key, (int)i);
    }
    return true;
}

/* Every loop has a turn or a change of state in it, or is a blocker's. A turn alone would not do:
 * a field can undo that of a climber who lets go, in the same frame. */
static void go_to_next_waypoint(struct lem_lemming *lemming, struct lem_world *world)
{
    const struct world_view view = world_view_of(world);
    const struct lem_lemming start = *lemming;
    while (lemming->state != STATE_BLOCK) {
        if (!lemming_step_fast(lemming, &view)) {
            lem_lemming_update(lemming, world);
            if (lemming->fate || lemming->facing != start.facing || lemming->state != start.state)
                return;
        }
        if (lemming->x % WAYPOINT_SPACING == 0 && lemming->state == STATE_WALK)
            return;
    }
}

/* Lays waypoints until the way ends or meets one. Returns false if there is no room. */
static bool trace_path(struct forecast *forecast, struct lem_world *world,
                       struct lem_lemming *lemming, int *met)
{
    while (make_room(forecast)) {
        uint64_t key = key_of(lemming);
        struct forecast_slot *slot = find_slot(forecast, key);
        if (slot->key) {
            *met = slot->waypoint;
            return true;
        }
        int index = (int)forecast->count++;
        forecast->waypoints[index] = (struct waypoint){.lemming = *lemming, .next = index + 1};
        fill_slot(forecast, slot, key, index);
        if (lemming->fate)
            return true;
        go_to_next_waypoint(lemming, world);
    }
    return false;
}

int lem_forecast_follow(struct forecast *forecast, struct lem_world *world,
                        struct lem_lemming lemming)
{
    int first = (int)forecast->count, met = WAYPOINT_NONE, frame = world->frame;
    world->frame = forecast->deadline ? forecast->deadline - 1 : INT_MAX; /* for the traps */
    bool ok = trace_path(forecast, world, &lemming, &met);
    world->frame = frame;
    if (!ok || first == (int)forecast->count)
        return met;

    enum fate fate = met == WAYPOINT_NONE ? lemming.fate : forecast->waypoints[met].fate;
    for (size_t i = (size_t)first; i < forecast->count; i++)
        forecast->waypoints[i].fate = fate;
    forecast->waypoints[forecast->count - 1].next = met;
    return first;
}

void lem_forecast_forget(struct forecast *forecast)
{
    while (forecast->count)
        forecast->slots[forecast->waypoints[--forecast->count].slot].key = 0;
}

void lem_forecast_clear(struct forecast *forecast)
{
    free(forecast->waypoints);
    free(forecast->slots);
    *forecast = (struct forecast){0};
}
