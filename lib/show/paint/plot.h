/* A plot's axes, with their ticks at round numbers, and the painting of its curves. */
#ifndef BOARDTOOLS_SHOW_PAINT_PLOT_H
#define BOARDTOOLS_SHOW_PAINT_PLOT_H

#include "show/paint/picture.h"
#include "show/scene/series.h"

enum { TICK_LIMIT = 48 };

struct show_axis {
    uint128 low, high;
    bool logarithmic;
    int tick_count;
    struct show_tick {
        uint128 value;
        struct number_text label;
    } ticks[TICK_LIMIT];
    int label_length; /* of the longest */
};

struct show_axes {
    struct show_axis x, y;
};

/* The vertical axis gets about `intervals` steps. */
void show_axis_fit_y(struct show_axis *axis, const struct show_plot *plot, int intervals);
/* The horizontal one gets as many as leave room for their labels in so many `letters`. */
void show_axis_fit_x(struct show_axis *axis, const struct show_plot *plot, int letters);
/* Where a value lies, from 0 to `length` - 1. A logarithmic axis puts 0 at its lower end. */
int show_axis_place(const struct show_axis *axis, uint128 value, int length);

struct show_plot_layout {
    struct show_axes axes;
    struct box frame; /* the pixels that the curves span */
};

struct show_point show_plot_place(const struct show_plot_layout *layout,
                                  struct show_plot_point sample);
void show_paint_curves(struct show_picture *picture, const struct show_plot *plot,
                       const struct show_plot_layout *layout, int width);

/* For a whole picture with axes, in letters of `font_scale` pixels a dot. */
void show_lay_out_plot(struct show_plot_layout *layout, const struct show_picture *picture,
                       const struct show_plot *plot, int font_scale);
void show_paint_plot(struct show_picture *picture, const struct show_plot *plot, int font_scale);

const char *show_plot_y_title(const struct show_plot *plot);

#endif
