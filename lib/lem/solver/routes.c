#include "lem/solver/routes.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "lem/solver/minimise.h"

enum { SUBPROBLEMS = 256, CLOSED_LIMIT = 3, FIRST_SLICE = 1000 };

struct subproblem {
    unsigned forbidden; /* skills */
    int closed_count;
    int closed[CLOSED_LIMIT]; /* regions, ascending */
    bool done;                /* It is solved, or proved to have no solution. */
};

struct route_search {
    const struct level *level;
    const struct lem_solver_settings *settings;
    struct lem_routes *routes;
    struct regions regions;
    struct subproblem subproblems[SUBPROBLEMS];
    int subproblem_count;
    unsigned kept_skills; /* which cannot be forbidden */
    double deadline;
};

/* The list of routes */

static void remove_route(struct lem_routes *routes, int index)
{
    plan_clear(&routes->items[index].plan);
    memmove(&routes->items[index], &routes->items[index + 1],
            (size_t)(--routes->count - index) * sizeof *routes->items);
}

static bool is_cheaper(const struct lem_route *a, const struct lem_route *b)
{
    return a->plan.count != b->plan.count ? a->plan.count < b->plan.count : a->saved > b->saved;
}

/* A route that only adds kinds of skill to another is a detour, unless it is shorter. */
static bool makes_redundant(const struct lem_route *a, const struct lem_route *b)
{
    bool same = a->signature.skills == b->signature.skills;
    return !b->is_own && lem_route_signature_includes(&b->signature, &a->signature) &&
           (!is_cheaper(b, a) || (same && a->is_own));
}

/* Takes over the route's plan. */
static void add_route(struct lem_routes *routes, struct lem_route route)
{
    for (int i = 0; i < routes->count; i++) {
        if (makes_redundant(&routes->items[i], &route)) {
            plan_clear(&route.plan);
            return;
        }
    }
    for (int i = routes->count; i--;)
        if (makes_redundant(&route, &routes->items[i]))
            remove_route(routes, i);
    int at = routes->count++;
    for (; at && is_cheaper(&route, &routes->items[at - 1]); at--)
        routes->items[at] = routes->items[at - 1];
    routes->items[at] = route;
    if (routes->count > ROUTE_LIMIT)
        remove_route(routes, ROUTE_LIMIT - routes->items[ROUTE_LIMIT].is_own);
}

static void contrast_routes(struct lem_routes *routes, const struct regions *regions)
{
    for (struct lem_route *route = routes->items; route < routes->items + routes->count; route++) {
        struct lem_route_signature other = route->signature;
        other.skills = 0;
        route->nearest = -1;
        for (int i = 0, least = INT_MAX; i < route - routes->items; i++) {
            int apart =
                lem_route_signature_distance(&route->signature, &routes->items[i].signature);
            if (apart < least) {
                least = apart;
                route->nearest = i;
                other = routes->items[i].signature;
            }
        }
        lem_route_signature_contrast(&route->signature, &other, regions, &route->contrast);
    }
}

/* Subproblems */

static void add_subproblem(struct route_search *search, struct subproblem new)
{
    for (int i = 0; i < search->subproblem_count; i++) {
        const struct subproblem *old = &search->subproblems[i];
        if (old->forbidden == new.forbidden &&
            old->closed_count ==
                new.closed_count &&memcmp(old->closed, new.closed, sizeof new.closed) == 0)
            return;
    }
    new.done = false;
    if (search->subproblem_count < SUBPROBLEMS)
        search->subproblems[search->subproblem_count++] = new;
}

static void close_region(struct route_search *search, struct subproblem new, int region)
{
    if (new.closed_count == CLOSED_LIMIT)
        return;
    int at = new.closed_count++;
    for (; at && new.closed[at - 1] > region; at--)
        new.closed[at] = new.closed[at - 1];
    new.closed[at] = region;
    add_subproblem(search, new);
}

/* With one entrance or one exit, every route has the same first or last region. */
static void branch(struct route_search *search, struct subproblem parent,
                   const struct lem_route_signature *signature)
{
    const struct lem_map *map = &search->level->map;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) {
        struct subproblem child = parent;
        child.forbidden |= 1u << skill;
        if ((signature->skills & ~search->kept_skills) >> skill & 1)
            add_subproblem(search, child);
    }
    bool one_exit = map->zone_count < 2 || map->zones[1].kind != ZONE_EXIT;
    for (int i = map->entrance_count == 1; i < signature->region_count - one_exit; i++)
        close_region(search, parent, signature->regions[i]);
}

/* The run of floor pixels at one height that starts at (x, y), which it moves on to the next. */
static struct box next_stretch(const struct regions *regions, int region, int *x, int *y)
{
    struct box stretch = {*x, *y, 0, 1};
    while (*y == stretch.y && ++*x <= regions->items[region].right->x)
        for (size_t i = regions->columns[*x]; i < regions->columns[*x + 1]; i++)
            if (regions->floors[i].region == region)
                *y = regions->floors[i].y;
    stretch.width = *x - stretch.x;
    return stretch;
}

/* Closes the regions by setting their floors on fire. `map` is a shallow copy of the level's; the
 * caller must free its `zones` and `zoned`, also on failure. */
static bool set_on_fire(struct lem_map *map, const struct route_search *search,
                        const struct subproblem *subproblem, struct error *error)
{
    const struct lem_map *original = &search->level->map;
    size_t capacity = 0;
    map->zones = NULL;
    map->zoned = (struct lem_layer){0};
    if (!lem_layer_init_copy(&map->zoned, &original->zoned, error) ||
        !RESERVE(map->zones, capacity, map->zone_count + 1, error))
        return false;
    memcpy(map->zones, original->zones, map->zone_count * sizeof *map->zones);
    for (int i = 0; i < subproblem->closed_count; i++) {
        const struct region *region = &search->regions.items[subproblem->closed[i]];
        for (int x = region->left->x, y = region->left->y; x <= region->right->x;) {
            struct box stretch = next_stretch(&search->regions, subproblem->closed[i], &x, &y);
            if (!RESERVE(map->zones, capacity, map->zone_count + 1, error))
                return false;
            map->zones[map->zone_count++] = (struct lem_zone){.kind = ZONE_FIRE, .box = stretch};
            lem_layer_fill(&map->zoned, stretch);
        }
    }
    return true;
}

/* Replays the plan on the real level. If it wins, it is a route and has subproblems. */
static bool consider(struct route_search *search, struct subproblem from, const struct plan *plan,
                     bool is_own, struct error *error)
{
    const struct level *level = search->level;
    size_t kept = search->settings->keep ? level->plan.count : 0;
    struct lem_route route = {.is_own = is_own};
    bool ok =
        lem_plan_copy(&route.plan, plan, error) &&
        (is_own || !from.closed_count ||
         lem_plan_minimise(&route.plan, kept, level, level->target,
                           search->deadline + SOLVER_GRACE_SECONDS, error)) &&
        lem_plan_count_saved(&route.plan, level, &route.saved, error) &&
        lem_route_signature_find(&route.signature, level, &search->regions, &route.plan, error);
    if (ok && route.saved >= level->target) {
        branch(search, from, &route.signature);
        add_route(search->routes, route);
    } else {
        plan_clear(&route.plan);
    }
    return ok;
}

static bool solve_subproblem(struct route_search *search, struct subproblem *subproblem,
                             uint64_t slice, struct error *error)
{
    const struct monitor *monitor = search->settings->monitor;
    const struct monitor silent = {.stop = monitor ? monitor->stop : NULL};
    struct lem_solver_settings settings = *search->settings;
    settings.seconds = search->deadline - bt_clock_seconds();
    settings.nodes = MIN(slice, settings.nodes - search->routes->nodes);
    settings.seed += search->routes->nodes;
    settings.forbidden |= subproblem->forbidden;
    settings.best = settings.keep_own_plan = false;
    settings.wins_only = true;
    settings.monitor = &silent;
    struct level level = *search->level;
    level.plan = settings.keep ? level.plan : (struct plan){0};
    struct lem_solution solution = {0};
    bool ok = set_on_fire(&level.map, search, subproblem, error) &&
              lem_level_solve(&level, &settings, &solution, error) &&
              (!solution.solved || consider(search, *subproblem, &solution.plan, false, error));
    subproblem->done = solution.solved || solution.proof.obstacle || !solution.nodes;
    search->routes->nodes += solution.nodes;
    plan_clear(&solution.plan);
    lem_layer_free(&level.map.zoned);
    free(level.map.zones);
    return ok;
}

static bool may_go_on(const struct route_search *search)
{
    const struct lem_solver_settings *settings = search->settings;
    double left = search->deadline - bt_clock_seconds();
    bt_monitor_report(settings->monitor, -1, "%s plans; %d routes",
                      decimal(search->routes->nodes).text, search->routes->count);
    return left > 0 && search->routes->nodes < settings->nodes &&
           !monitor_stopped(settings->monitor);
}

static bool solve_subproblems(struct route_search *search, struct error *error)
{
    bool ok = true, any = true;
    for (uint64_t slice = FIRST_SLICE; ok && any; slice *= 2) {
        any = false;
        for (int i = 0; ok && i < search->subproblem_count; i++) {
            if (!search->subproblems[i].done && may_go_on(search)) {
                any = true;
                ok = solve_subproblem(search, &search->subproblems[i], slice, error);
            }
        }
    }
    return ok;
}

/* The level's own plan, if it wins, is the first route, and is kept whatever else is found. */
static bool find_first(struct route_search *search, struct error *error)
{
    const struct level *level = search->level;
    struct lem_solver_settings settings = *search->settings;
    struct lem_solution *first = &search->routes->first;
    const struct subproblem whole = {0};
    if (level->plan.count && lem_plan_is_within_limits(&level->plan, &settings) &&
        !consider(search, whole, &level->plan, true, error))
        return false;
    if (search->routes->count) {
        add_subproblem(search, whole);
        return true;
    }
    settings.best = false;
    bool ok = lem_level_solve(level, &settings, first, error);
    search->routes->nodes = first->nodes;
    return ok && (!first->solved || consider(search, whole, &first->plan, false, error));
}

bool lem_routes_find(struct lem_routes *routes, const struct level *level,
                     const struct lem_solver_settings *settings, struct error *error)
{
    struct route_search search = {.level = level,
                                  .settings = settings,
                                  .routes = routes,
                                  .deadline = bt_clock_seconds() + settings->seconds};
    for (size_t i = 0; settings->keep && i < level->plan.count; i++)
        search.kept_skills |= 1u << level->plan.items[i].skill;
    bool ok = lem_regions_find(&search.regions, level, error) && find_first(&search, error) &&
              solve_subproblems(&search, error);
    contrast_routes(routes, &search.regions);
    lem_regions_clear(&search.regions);
    return ok;
}

void lem_routes_clear(struct lem_routes *routes)
{
    while (routes->count)
        remove_route(routes, routes->count - 1);
    plan_clear(&routes->first.plan);
}
