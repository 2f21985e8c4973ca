/* Population against generation, for a plot. However long a curve grows, it is kept in bounded
 * memory by min-max decimation, which loses no peak and no trough. */
#ifndef BOARDTOOLS_SHOW_SCENE_SERIES_H
#define BOARDTOOLS_SHOW_SCENE_SERIES_H

#include <stddef.h>

#include "base/fail.h"
#include "base/number_internal.h"

enum { CURVE_LIMIT = 256, NAMED_CURVES = 6, CURVE_NAME_ROOM = 32, BUCKET_LIMIT = 4096 };

struct show_plot_point {
    uint128 population;
    uint64_t generation;
    int curve;
};

struct show_plot { /* All that is drawn. Its samples go by curve, and then by generation. */
    struct show_plot_point *samples;
    size_t count;
    int curve_count;
    char names[NAMED_CURVES][CURVE_NAME_ROOM];
    bool logarithmic;
};

struct show_series { /* A zeroed one is empty. */
    struct show_curve {
        char name[CURVE_NAME_ROOM];
        struct show_plot_point first, last;
        struct show_bucket {
            struct show_plot_point low, high;
        } * buckets;
        size_t bucket_count, bucket_capacity;
        uint64_t count; /* of samples */
        int shift;      /* A bucket covers 2^shift of them. */
    } curves[CURVE_LIMIT];
    int curve_count;
    bool starts_new_curve; /* The next sample starts a curve. */
    uint64_t count;
};

/* A generation that is no later than the last starts a new curve, named after the file `name`. */
bool show_series_add(struct show_series *series, const char *name, uint64_t generation,
                     uint128 population, struct error *error);
/* Fills in a zeroed plot, whose samples the caller frees. The series must not be empty. */
bool show_series_plot(const struct show_series *series, struct show_plot *plot,
                      struct error *error);
void show_series_clear(struct show_series *series);

uint8_t show_curve_ink(int curve);
char show_curve_letter(int curve);

#endif
