/* The probes of a relaxed plan's jobs against the same questions asked pixel by pixel. */
#include "check.h"
#include "lem/solver/relaxed_probe.h"
#include "reference/sketch.h"

enum { LEVELS = 100, PLACES = 2000, MOST = NODE_SPACING };

struct place {
    const struct lem_world *world;
    struct lem_relaxed_node at;
};

static bool has(const struct lem_layer *layer, struct place place, int ahead, int down)
{
    return layer_get(layer, place.at.x + ahead * place.at.facing, place.at.y + down);
}

#define SOLID(ahead, down) has(&place.world->solid, place, ahead, down)
#define STEEL(ahead, down) has(&place.world->map->steel, place, ahead, down)
#define ZONED(ahead, down) has(&place.world->map->zoned, place, ahead, down)

static int count_bricks(struct place place)
{
    int n = 1;
    while (n < BRICKS && !ZONED(2 * n, -n) && !SOLID(2 * n - 1, -n - 1) && !SOLID(2 * n, -n - 1) &&
           !SOLID(2 * n + 2, -n - (BODY_HEIGHT - 1)))
        n++;
    return n - 1;
}

static int count_tunnel(struct place place)
{
    int n = 0;
    while (n < MOST && SOLID(n + 1, 0) && !ZONED(n + 1, 0) && !STEEL(n + 1, -1) &&
           !STEEL(n + TUNNEL_LENGTH, -HEAD))
        n++;
    return n;
}

static bool mines_on(struct place place)
{
    for (int ahead = 1; ahead <= MINE_STROKE; ahead++) {
        int down = MIN(ahead, MINE_STROKE / 2);
        if (!SOLID(ahead, down) || STEEL(ahead, down) || ZONED(ahead, down))
            return false;
    }
    return true;
}

static int count_shaft(struct place place)
{
    int n = 0;
    while (n < MOST && (SOLID(-4, n) || SOLID(0, n) || SOLID(4, n)) && !STEEL(0, n) &&
           !ZONED(0, n + 1))
        n++;
    return n;
}

/* Says whether a job was stopped part of the way. */
static bool check_place(struct place place)
{
    struct lem_probe probe = probe_at(place.world, &place.at);
    int tunnel = count_tunnel(place);
    CHECK(plain_bricks(probe) == count_bricks(place));
    CHECK(plain_tunnel(probe, MOST) == tunnel);
    CHECK(is_plain_mine_stroke(probe) == mines_on(place));
    CHECK(plain_shaft(probe, MOST) == count_shaft(place));
    return tunnel % MOST;
}

int main(void)
{
    struct random random = {5};
    struct error error;
    int stopped = 0;
    for (int i = 0; i < LEVELS; i++) {
        struct sketch sketch = sketch_random(&random);
        struct level level = sketch_level(&sketch);
        struct lem_world world = {0};
        CHECK(lem_world_init(&world, &level.map, &error));
        for (int j = 0; j < PLACES; j++) {
            struct place place = {.world = &world};
            place.at.x = (int16_t)random_between(&random, 0, sketch.width - 1);
            place.at.y = (int16_t)random_between(&random, 0, sketch.height - 1);
            place.at.facing = j % 2 ? 1 : -1;
            stopped += check_place(place);
        }
        lem_world_clear(&world);
        level_clear(&level);
    }
    CHECK(stopped > LEVELS);
    return 0;
}
