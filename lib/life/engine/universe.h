/* Runs boards, under any rule on any grid. The result never depends on the settings. */
#ifndef BOARDTOOLS_LIFE_ENGINE_UNIVERSE_H
#define BOARDTOOLS_LIFE_ENGINE_UNIVERSE_H

#include "base/monitor.h"
#include "base/number.h"
#include "life/board.h"

enum engine_choice { ENGINE_AUTO, ENGINE_TILE, ENGINE_HASH };

struct universe_settings { /* Zeroed: the automatic engine, one thread, half of the memory. */
    enum engine_choice engine;
    unsigned threads;
    uint64_t memory; /* in bytes */
    const struct monitor *monitor;
};

/* One thread at a time. Load one board after another: a compiled rule and its caches are reused. */
struct universe;

struct universe *universe_new(const struct universe_settings *settings, struct error *error);
void universe_free(struct universe *universe); /* Accepts NULL. */

/* Copies the board's cells, rule and generation. */
bool universe_load(struct universe *universe, const struct board *board, struct error *error);
/* Tells the monitor that the steps to come will end at `generation`. */
void universe_aim(struct universe *universe, uint64_t generation);
/* Goes on for `generations`, or until the monitor stops it. After a failure, load it again. */
bool universe_step(struct universe *universe, uint64_t generations, struct error *error);

uint64_t universe_generation(const struct universe *universe);
bool universe_population(struct universe *universe, uint128 *population, struct error *error);
/* Replaces the board's cells and generation with the present ones. */
bool universe_store(struct universe *universe, struct board *board, struct error *error);

/* All of the above, for a board that is stepped once. */
bool board_step(struct board *board, uint64_t generations, struct error *error);

#endif
