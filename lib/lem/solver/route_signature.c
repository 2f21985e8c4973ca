#include "lem/solver/route_signature.h"

#include <stdlib.h>

#include "base/memory.h"
#include "lem/sim/run_internal.h"

enum {
    NARROWEST = 12,  /* A region of fewer pixels is passed or missed by chance. */
    LOOK_FRAMES = 4, /* between looks at the lemmings */
    FOLLOWED = 256,  /* the most lemmings whose paths are compared */
    NAMED_REGIONS = 2,
};

struct region_path {
    int id, count;
    int regions[SIGNATURE_REGIONS];
};

static int index_of(const int *regions, int count, int region)
{
    for (int i = 0; i < count; i++)
        if (regions[i] == region)
            return i;
    return -1;
}

static bool passes(const struct lem_route_signature *signature, int region)
{
    return index_of(signature->regions, signature->region_count, region) >= 0;
}

/* Loops are erased, since how long a lemming wanders is a matter of timing. */
static void extend_path(struct region_path *path, const struct lem_sim *sim,
                        const struct regions *regions)
{
    const struct lem_lemming *lemming = lem_sim_find(sim, path->id);
    if (!lemming || (lemming->state != STATE_WALK && lemming->state != STATE_EXIT))
        return;
    const struct floor *floor = lem_regions_floor_at(regions, lemming->x, lemming->y);
    if (!floor || floor->region == NO_REGION)
        return;
    const struct region *region = &regions->items[floor->region];
    if (region->right->x - region->left->x < NARROWEST)
        return;
    int earlier = index_of(path->regions, path->count, floor->region);
    if (earlier >= 0)
        path->count = earlier + 1;
    else if (path->count < SIGNATURE_REGIONS)
        path->regions[path->count++] = floor->region;
}

/* Chooses among those that the finished run saved. Returns how many. */
static int choose_saved(const struct lem_sim *sim, struct region_path *paths, int *last_frame)
{
    int count = 0, saved = 0, stride = sim->tally.saved / FOLLOWED + 1;
    for (int i = 0; i < sim->tally.saved + sim->tally.dead; i++) {
        if (sim->departures[i].fate == FATE_SAVED && saved++ % stride == 0) {
            paths[count++].id = sim->departures[i].id;
            *last_frame = sim->departures[i].frame;
        }
    }
    return count;
}

static bool is_same_path(const struct region_path *a, const struct region_path *b)
{
    return a->count == b->count &&
           memcmp(a->regions, b->regions, (size_t)a->count * sizeof *a->regions) == 0;
}

/* The crowd's path is the one that most take. NULL if none is saved from this entrance. */
static const struct region_path *commonest_path(const struct region_path *paths, int count,
                                                int entrance, int entrances)
{
    const struct region_path *best = NULL;
    int most = 0;
    for (int i = 0; i < count; i++) {
        int same = 0;
        for (int j = i; paths[i].id % entrances == entrance && j < count; j++)
            same += paths[j].id % entrances == entrance && is_same_path(&paths[i], &paths[j]);
        if (same > most) {
            most = same;
            best = &paths[i];
        }
    }
    return best;
}

static void add_regions(struct lem_route_signature *signature, const struct region_path *path)
{
    for (int i = 0; path && i < path->count && signature->region_count < SIGNATURE_REGIONS; i++)
        if (!passes(signature, path->regions[i]))
            signature->regions[signature->region_count++] = path->regions[i];
}

bool lem_route_signature_find(struct lem_route_signature *signature, const struct level *level,
                              const struct regions *regions, const struct plan *plan,
                              struct error *error)
{
    struct run run = {0};
    struct region_path *paths = bt_allocate(FOLLOWED, sizeof *paths, error);
    bool ok = paths && run_init(&run, level, error) && run_play(&run, plan, error);
    int last_frame = 0, count = ok ? choose_saved(&run.sim, paths, &last_frame) : 0;
    for (size_t i = 0; ok && i < plan->count; i++)
        signature->skills |= (unsigned)(run.rulings[i].verdict == VERDICT_TAKEN)
                             << plan->items[i].skill;
    ok = ok && lem_run_start(&run, plan, error);
    while (ok && run.sim.world.frame < last_frame && !sim_over(&run.sim)) {
        lem_run_until(&run, run.sim.world.frame + LOOK_FRAMES);
        for (int i = 0; i < count; i++)
            extend_path(&paths[i], &run.sim, regions);
    }
    int entrances = (int)level->map.entrance_count;
    for (int entrance = 0; entrance < entrances; entrance++)
        add_regions(signature, commonest_path(paths, count, entrance, entrances));
    run_clear(&run);
    free(paths);
    return ok;
}

static int regions_only_in(const struct lem_route_signature *a, const struct lem_route_signature *b)
{
    int count = 0;
    for (int i = 0; i < a->region_count; i++)
        count += !passes(b, a->regions[i]);
    return count;
}

bool lem_route_signature_includes(const struct lem_route_signature *a,
                                  const struct lem_route_signature *b)
{
    return !(b->skills & ~a->skills) && !regions_only_in(a, b) && !regions_only_in(b, a);
}

int lem_route_signature_distance(const struct lem_route_signature *a,
                                 const struct lem_route_signature *b)
{
    return __builtin_popcount(a->skills ^ b->skills) + regions_only_in(a, b) +
           regions_only_in(b, a);
}

static void name_skills(struct lem_text_buffer *buffer, const char *preposition, unsigned skills)
{
    if (skills)
        lem_text_buffer_add(buffer, "%s%s", separator_if_needed(buffer, "; "), preposition);
    for (; skills; skills &= skills - 1)
        lem_text_buffer_add(buffer, " %s%s", lem_skill_name((enum skill)__builtin_ctz(skills)),
                            skills & (skills - 1) ? "," : "");
}

static void name_regions(struct lem_text_buffer *buffer, const char *preposition,
                         const struct lem_route_signature *a, const struct lem_route_signature *b,
                         const struct regions *regions)
{
    int count = regions_only_in(a, b);
    if (count)
        lem_text_buffer_add(buffer, "%s%s the floor%s", separator_if_needed(buffer, "; "),
                            preposition, count > 1 ? "s" : "");
    for (int i = 0, named = 0; i < a->region_count && named < NAMED_REGIONS; i++) {
        const struct region *region = &regions->items[a->regions[i]];
        if (!passes(b, a->regions[i]))
            lem_text_buffer_add(buffer, "%s (%d,%d)-(%d,%d)", named++ ? "," : "", region->left->x,
                                region->left->y, region->right->x, region->right->y);
    }
    if (count > NAMED_REGIONS)
        lem_text_buffer_add(buffer, " and %d more", count - NAMED_REGIONS);
}

void lem_route_signature_contrast(const struct lem_route_signature *a,
                                  const struct lem_route_signature *b,
                                  const struct regions *regions, struct lem_text_buffer *buffer)
{
    name_skills(buffer, "with", a->skills & ~b->skills);
    name_skills(buffer, "without", b->skills & ~a->skills);
    name_regions(buffer, "over", a, b, regions);
    name_regions(buffer, "not over", b, a, regions);
}
