/* All that lifeinfo says about one board, and how it is written. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_REPORT_H
#define BOARDTOOLS_LIFE_ANALYSIS_REPORT_H

#include "life/analysis/classify.h"
#include "life/analysis/statistics.h"

enum life_kind {
    KIND_UNKNOWN,
    KIND_EMPTY,
    KIND_STILL_LIFE,
    KIND_OSCILLATOR,
    KIND_SPACESHIP,
    KIND_SETTLES,
    KIND_LINEAR_GROWTH,
};

struct life_report { /* A zeroed struct can be cleared. */
    enum life_kind kind;
    size_t symmetry;
    uint64_t generations_tried; /* if it is unknown or grows */
    const char *suspect;        /* why an unknown board was given up early, or NULL */
    const char *family;         /* of its rule, if that allows only part of the analysis; or NULL */

    /* If it is periodic: */
    struct motion motion;
    uint64_t mod;
    bool measured;    /* false if it is too large for the rest, or has more states */
    char *code;       /* or NULL */
    const char *name; /* or NULL */
    struct life_orbit_statistics statistics;
    struct life_rule_range rules;

    /* If it settles: */
    uint64_t lifespan, final_population;
    /* Its ash, or what it emits in a period if it grows. */
    bool counted;
    struct life_census census;

    /* If it grows: */
    uint64_t growth_period;
    double cells_per_period;
};

/* The census alone is for a board of any kind. The caller clears the report, also after a failure.
 */
bool life_report_make(struct life_report *report, struct life_classifier *classifier,
                      const struct board *board, bool census_only, struct error *error);
void life_report_clear(struct life_report *report);

const char *life_kind_key(size_t kind); /* as in JSON; NULL past the last */

struct life_speed {
    char text[72]; /* c/4, 2c/5 or (2,1)c/6 */
    const char *direction;
};
struct life_speed life_speed_of(struct motion motion, const struct rule *rule);

/* For people. */
void life_report_write(const struct life_report *report, const struct board *board,
                       const char *file, struct output *output);

#endif
