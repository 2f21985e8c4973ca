/* lifesolve's row search: it runs the search, keeps its checkpoint, and writes the result. */
#ifndef BOARDTOOLS_CLI_LIFE_ROWS_H
#define BOARDTOOLS_CLI_LIFE_ROWS_H

#include "cli/options.h"
#include "life/format/stream_internal.h"
#include "life/solver/ship.h"

struct cli_row_settings {
    const char *checkpoint; /* NULL for one in the user's state folder */
    double seconds, interval;
    uint64_t memory; /* 0 for half of what there is */
    bool partial;
    struct board_writer *writer;
};

cli_parser option_shard; /* struct life_ship_question: I/N */

void cli_search_rows(const struct cli_row_settings *settings,
                     const struct life_ship_question *question);

#endif
