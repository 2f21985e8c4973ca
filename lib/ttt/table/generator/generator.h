/* Solving a game: writing its table, and counting its positions. */
#ifndef BOARDTOOLS_TTT_TABLE_GENERATOR_GENERATOR_H
#define BOARDTOOLS_TTT_TABLE_GENERATOR_GENERATOR_H

#include "base/monitor_internal.h"
#include "base/number_internal.h"
#include "base/output_internal.h"
#include "ttt/game/value.h"

struct ttt_generator_settings {
    unsigned threads; /* at least 1 */
    uint64_t memory;  /* a game that needs more is refused at once; 0 for all that there is */
    const struct monitor *monitor;
};

/* Writes the file that ttttable(5) describes. Borrows `output`. */
bool ttt_generate(const struct ttt_game *game, const struct ttt_generator_settings *settings,
                  struct output *output, struct error *error);

/* Positions that play can reach, X having begun. */
struct ttt_tally {
    uint64_t all, distinct; /* the second takes mirrored and turned boards as one */
};

struct ttt_counts {
    struct ttt_tally positions, finished;
    struct ttt_tally values[3];  /* by enum ttt_value, for the side to move */
    struct ttt_tally results[3]; /* by enum ttt_result */
};

struct ttt_stats {
    struct ttt_game game;
    enum ttt_value value;
    struct ttt_counts total, plies[TTT_TABLE_CELLS + 1];
    bool games_counted; /* only up to TTT_GAMES_LIMIT distinct positions */
    uint128 games[3];   /* by enum ttt_result */
};

enum { TTT_GAMES_LIMIT = 2000000 };

bool ttt_stats_find(const struct ttt_game *game, const struct ttt_generator_settings *settings,
                    struct ttt_stats *stats, struct error *error);
void ttt_stats_write(const struct ttt_stats *stats, struct output *output);
void ttt_stats_write_json(const struct ttt_stats *stats, struct output *output);

#endif
