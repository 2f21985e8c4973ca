/* Tiles or HashLife, by turns. What tiles cost for a generation is known as soon as they run, and
 * changes slowly. What HashLife costs is known only afterwards, since it starts slowly and may then
 * gain without bound. So HashLife gets a budget: it may fall behind the tiles by a part of what the
 * whole run would cost on them, extrapolated from their growth. It spends that in growing turns,
 * and keeps the board for as long as it is ahead. Between its turns the tiles get a share of the
 * time. HashLife learns little from chaos, so the tiles keep a pattern that is dying down, and the
 * budget is smaller while their cost goes up and down. */
#include "life/cells/quadtree.h"
#include "life/engine/engine.h"

#define BUDGET 0.25
#define CHAOS_BUDGET 0.08
#define CHAOS 0.03 /* the mean fall of the tiles' rate, from slice to slice */
#define TILES_SHARE 0.2
#define TRUST 0.5 /* in the tiles' cost while they do not run: it falls as a pattern settles */
#define DYING_DOWN 0.98 /* of the population, or the tiles' rate, at the last review */

/* Costs. */
enum {
    LEAST_TURN = 500 * 1000,
    TURN_A_CELL = 200, /* Less would go on moving the board, and show nothing. */
    GUESSED_RATE = 1,  /* of a cell for a generation, until the tiles have run */
};

enum { FIRST_TILE_RUN = 8 /* generations */, TURNS = 4 /* the least ones, in a turn at most */ };

struct auto_engine {
    struct engine engine;
    struct engine *tiles, *hash, *running;
    bool tiles_too_large, hash_too_large;
    bool tile_run_ended;
    double first_population;
    double population;   /* when last counted */
    uint64_t counted_at; /* the generation */
    double growth;       /* of the population since the count before, in each generation */
    double rate;         /* the cost of a generation on tiles, for that population */
    double rate_at_review;
    double mean_fall; /* of that rate, as a share of it, over the last slices */
    double spent;     /* over all the boards loaded */
    double lost;      /* by HashLife, in its turns so far */
    double turn;      /* what the tiles are to spend, or HashLife may lose, before a review */
    uint64_t loaded_at, turn_began;
};

static bool hand_over(struct auto_engine *self, struct engine **next,
                      const struct engine_type *type, const struct cells *cells,
                      struct error *error)
{
    self->turn_began = self->counted_at = self->engine.generation;
    self->tile_run_ended = false;
    self->population = (double)cells_population(cells);
    bool done =
        life_engine_load(next, type, self->engine.setup, cells, self->engine.generation, error);
    self->running = *next;
    return done;
}

static bool start_tiles(struct auto_engine *self, const struct cells *cells, struct error *error)
{
    return hand_over(self, &self->tiles, self->engine.setup->tiles, cells, error);
}

static bool start_hash(struct auto_engine *self, const struct cells *cells, struct error *error)
{
    life_engine_free(&self->tiles);
    return hand_over(self, &self->hash, &life_hash_engine, cells, error);
}

/* Starts the one wanted; or, if the board does not fit in that, the other. */
static bool start(struct auto_engine *self, bool on_hash, const struct cells *cells,
                  struct error *error)
{
    if (on_hash && start_hash(self, cells, error))
        return true;
    self->hash_too_large |= on_hash;
    if (on_hash || (self->hash && self->hash->bytes > self->engine.setup->memory / 4))
        life_engine_free(&self->hash);
    if (start_tiles(self, cells, error))
        return true;
    self->tiles_too_large = true;
    return !self->hash_too_large && start_hash(self, cells, error);
}

static bool change_engine(struct auto_engine *self, struct error *error)
{
    struct cells *cells = self->running->type->cells(self->running, error);
    bool done = cells && start(self, self->running == self->tiles, cells, error);
    cells_free(cells);
    return done;
}

static bool load(struct engine *engine, const struct cells *cells, struct error *error)
{
    struct auto_engine *self = (struct auto_engine *)engine;
    bool shares_parts = life_tree_shares_much(cells);
    self->tiles_too_large = self->hash_too_large = false;
    self->loaded_at = engine->generation;
    self->rate_at_review = self->mean_fall = 0;
    self->first_population = (double)cells_population(cells);
    self->rate = GUESSED_RATE * (double)cells_population(cells);
    self->turn = shares_parts ? TURN_A_CELL * (double)cells_population(cells) : 0;
    return start(self, shares_parts, cells, error);
}

/* Recounts, and takes the tiles' rate to follow the population. A tiny pattern's rate is mostly
 * overhead, which new cells do not add to. */
static bool recount(struct auto_engine *self, struct error *error)
{
    uint128 population;
    if (!self->running->type->population(self->running, &population, error))
        return false;
    double change = (double)population - self->population,
           a_cell = self->rate / (self->population + 1);
    if (self->running == self->hash)
        self->rate += change * (change > 0 ? MIN(a_cell, GUESSED_RATE) : a_cell);
    self->growth = change / (double)MAX(self->engine.generation - self->counted_at, 1);
    self->population = (double)population;
    self->counted_at = self->engine.generation;
    return true;
}

/* A population that has grown for long is taken to go on at the same pace, for some time. */
static double hash_budget(const struct auto_engine *self, uint64_t goal)
{
    enum { LEAST_GENERATIONS = 100, HORIZON = 16 };
    double done = (double)(self->engine.generation - self->loaded_at);
    double left = (double)(goal - self->engine.generation);
    if (self->mean_fall > CHAOS)
        return CHAOS_BUDGET * (self->spent + self->rate * left) - self->lost;
    double pace = MIN(self->growth, (self->population - self->first_population) / done);
    double growth = done < LEAST_GENERATIONS || left > HORIZON * done
                        ? 0
                        : MAX(pace, 0) * left / 2 / (self->population + 1);
    return BUDGET * (self->spent + self->rate * (1 + growth) * left) - self->lost;
}

static bool maybe_switch_to_hash(struct auto_engine *self, uint64_t goal, struct error *error)
{
    double before = self->population;
    bool is_calming = self->rate < DYING_DOWN * self->rate_at_review;
    self->turn = (double)self->tiles->cost * 1.5 + LEAST_TURN * TILES_SHARE;
    self->rate_at_review = self->rate;
    if (self->hash_too_large || is_calming)
        return true;
    if (!recount(self, error))
        return false;
    double budget = hash_budget(self, goal);
    double least = LEAST_TURN + TURN_A_CELL * self->population + self->lost;
    if (budget < least || self->population < DYING_DOWN * before)
        return true;
    self->turn = MIN(budget, TURNS * least);
    return change_engine(self, error);
}

/* Tile runs end on round generations, from which HashLife meets more squares that it knows. */
static uint64_t rest_of_tile_run(const struct auto_engine *self)
{
    uint64_t now = self->engine.generation, done = now - self->loaded_at;
    uint64_t unit = FIRST_TILE_RUN;
    while (unit <= done / 8)
        unit *= 2;
    return unit - now % unit;
}

static bool advance_tiles(struct auto_engine *self, uint64_t goal, struct error *error)
{
    struct engine *tiles = self->tiles;
    uint64_t rest = rest_of_tile_run(self), memory = self->engine.setup->memory;
    uint64_t generation = tiles->generation, cost = tiles->cost, bytes = tiles->bytes;
    if (!tiles->type->advance(tiles, generation + MIN(rest, goal - generation), error))
        return false;
    self->engine.generation = tiles->generation;
    self->tile_run_ended = tiles->generation - generation == rest;
    double rate = (double)(tiles->cost - cost) / (double)(tiles->generation - generation);
    if (cost)
        self->mean_fall += (MAX(self->rate - rate, 0) / (self->rate + 1) - self->mean_fall) / 16;
    self->rate = rate;
    self->spent += (double)(tiles->cost - cost);
    if (tiles->bytes > memory / 2)
        life_engine_free(&self->hash);
    /* Tiles that run out within a slice lose the board, so it must move while the next still fits.
     */
    uint64_t bytes_soon = tiles->bytes + 2 * (tiles->bytes - bytes);
    if (bytes_soon > memory / 8 * 7 && !self->hash_too_large) {
        self->tiles_too_large = true;
        return change_engine(self, error);
    }
    return true;
}

static double hash_regret(const struct auto_engine *self)
{
    return (double)self->hash->cost -
           TRUST * self->rate * (double)(self->engine.generation - self->turn_began);
}

static bool maybe_switch_to_tiles(struct auto_engine *self, struct error *error)
{
    if (!recount(self, error))
        return false;
    double loss = hash_regret(self);
    if (loss <= self->turn) {
        self->turn *= 1.5;
        return true;
    }
    self->lost += loss;
    self->turn = TILES_SHARE * loss;
    return change_engine(self, error);
}

static bool advance_hash(struct auto_engine *self, uint64_t goal, struct error *error)
{
    struct engine *hash = self->hash;
    uint64_t cost = hash->cost;
    if (!hash->type->advance(hash, goal, error)) {
        self->hash_too_large = true;
        return change_engine(self, error);
    }
    self->engine.generation = hash->generation;
    self->spent += (double)(hash->cost - cost);
    return true;
}

/* It comes before a slice, so that none is wasted on a run that is over, and none is missed because
 * the caller asks for a few generations at a time. */
static bool review_if_due(struct auto_engine *self, uint64_t goal, struct error *error)
{
    if (self->running == self->tiles)
        return !self->tile_run_ended || (double)self->tiles->cost < self->turn ||
               maybe_switch_to_hash(self, goal, error);
    return self->tiles_too_large || hash_regret(self) <= self->turn ||
           maybe_switch_to_tiles(self, error);
}

static bool advance(struct engine *engine, uint64_t goal, struct error *error)
{
    struct auto_engine *self = (struct auto_engine *)engine;
    double spent = self->spent;
    bool done = review_if_due(self, goal, error) &&
                (self->running == self->tiles ? advance_tiles : advance_hash)(self, goal, error);
    engine->cost += (uint64_t)(self->spent - spent);
    engine->bytes = (self->tiles ? self->tiles->bytes : 0) + (self->hash ? self->hash->bytes : 0);
    return done;
}

static struct cells *cells(struct engine *engine, struct error *error)
{
    struct engine *running = ((struct auto_engine *)engine)->running;
    return running->type->cells(running, error);
}

static bool population(struct engine *engine, uint128 *count, struct error *error)
{
    struct engine *running = ((struct auto_engine *)engine)->running;
    return running->type->population(running, count, error);
}

static void release(struct engine *engine)
{
    life_engine_free(&((struct auto_engine *)engine)->tiles);
    life_engine_free(&((struct auto_engine *)engine)->hash);
}

const struct engine_type life_auto_engine = {
    .size = sizeof(struct auto_engine),
    .load = load,
    .advance = advance,
    .cells = cells,
    .population = population,
    .release = release,
};
