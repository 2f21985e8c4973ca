/* All that can be said about one board. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_PORTRAIT_H
#define BOARDTOOLS_LIFE_ANALYSIS_PORTRAIT_H

#include "life/analysis/fate.h"
#include "life/analysis/object.h"

enum pattern_kind {
    PATTERN_UNKNOWN,
    PATTERN_EMPTY,
    PATTERN_STILL_LIFE,
    PATTERN_OSCILLATOR,
    PATTERN_SPACESHIP,
    PATTERN_SETTLES,
    PATTERN_LINEAR_GROWTH,
};

struct portrait { /* A zeroed struct can be cleared. */
    enum pattern_kind kind;
    size_t symmetry;
    uint64_t generations_tried; /* if it is unknown or grows */

    /* If it comes back: */
    struct motion motion;
    char *code;       /* NULL if it is too large */
    const char *name; /* or NULL */
    struct vital_signs signs;

    /* If it settles: */
    uint64_t lifespan, final_population;
    struct tally census;

    struct growth growth;
};

/* The caller clears the portrait after either of these, also after a failure. */
bool life_portrait_take(struct portrait *portrait, struct analyst *analyst,
                        const struct board *board, struct error *error);
/* Fills in the census alone, for a board of any kind. One that grows or stays unknown counts as one
 * object. */
bool life_portrait_take_census(struct portrait *portrait, struct analyst *analyst,
                               const struct board *board, struct error *error);
void life_portrait_clear(struct portrait *portrait);

void life_portrait_write(const struct portrait *portrait, const struct board *board,
                         struct output *output);
void life_portrait_write_json(const struct portrait *portrait, const struct board *board,
                              struct output *output);

#endif
