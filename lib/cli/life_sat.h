/* lifesolve's searches with a SAT solver: it asks, writes the answers, and explains a no. */
#ifndef BOARDTOOLS_CLI_LIFE_SAT_H
#define BOARDTOOLS_CLI_LIFE_SAT_H

#include "life/format/stream_internal.h"
#include "life/solver/box.h"

struct cli_sat_settings {
    const char *solver; /* a command, or NULL */
    uint64_t most_cells;
    double seconds; /* for each question */
    bool fewest, all, dimacs;
    struct board_writer *writer;
};

void cli_find_ancestors(const struct cli_sat_settings *settings, uint64_t generations,
                        uint64_t margin, char **paths, const struct read_settings *reading);
void cli_search_box(const struct cli_sat_settings *settings, const struct box_question *question);
/* The template gives the question its box. */
void cli_fill_template(const struct cli_sat_settings *settings, struct box_question question,
                       const char *path);

/* "spaceship", "oscillator", "still life", or "pattern" without a period. */
const char *cli_motion_name(struct motion motion);
/* Answers no, with the reason, if the motion breaks a speed limit. */
bool cli_refuse_speed(const struct rule *rule, struct motion motion);

#endif
