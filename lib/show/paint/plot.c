#include "show/paint/plot.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "show/paint/font.h"

/* Axes */

/* A large round number is written as the tools read it: 2.5e6. */
static struct number_text tick_label(uint128 value, bool scientific)
{
    struct number_text plain = decimal(value), short_form;
    int length = (int)strlen(plain.text), digits = length;
    while (digits > 1 && plain.text[digits - 1] == '0')
        digits--;
    if (!scientific || !value || digits + 4 > length)
        return plain;
    snprintf(short_form.text, sizeof short_form.text, "%c%s%.*se%d", plain.text[0],
             digits > 1 ? "." : "", MIN(digits - 1, 20), plain.text + 1, (length - 1) % 100);
    return digits > 21 ? plain : short_form;
}

static void add_tick(struct show_axis *axis, uint128 value)
{
    enum { PLAIN_LIMIT = 1000000 };
    if (axis->tick_count == TICK_LIMIT)
        return;
    struct show_tick *tick = &axis->ticks[axis->tick_count++];
    *tick = (struct show_tick){value, tick_label(value, axis->high > PLAIN_LIMIT)};
    axis->label_length = MAX(axis->label_length, (int)strlen(tick->label.text));
}

/* The least of 1, 2, 5, 10, 20... that crosses `span` in so many steps. */
static uint128 round_step(uint128 span, int intervals)
{
    static const unsigned factors[] = {1, 2, 5};
    uint128 least = (span - 1) / (unsigned)intervals + 1;
    for (uint128 power = 1;; power *= 10)
        for (size_t i = 0; i < COUNT_OF(factors); i++)
            if (power * factors[i] >= least)
                return power * factors[i];
}

static void add_linear_ticks(struct show_axis *axis, uint128 step)
{
    axis->tick_count = axis->label_length = 0;
    for (uint128 i = (axis->low + step - 1) / step; i <= axis->high / step; i++)
        add_tick(axis, i * step);
}

/* From one power of ten to another, with ticks at 2 and 5 too where there is room. */
static void fit_logarithmic(struct show_axis *axis, uint128 least, uint128 most, int intervals)
{
    int decades = 1;
    for (axis->low = 1; axis->low <= least / 10;)
        axis->low *= 10;
    for (axis->high = 10 * axis->low; axis->high < most; axis->high *= 10)
        decades++;
    int stride = (decades + intervals - 1) / intervals;
    uint128 power = axis->low;
    for (int decade = 0; decade <= decades; power *= ++decade <= decades ? 10 : 1) {
        if (decade % stride == 0)
            add_tick(axis, power);
        if (decade < decades && 3 * decades <= intervals)
            add_tick(axis, 2 * power), add_tick(axis, 5 * power);
    }
}

void show_axis_fit_y(struct show_axis *axis, const struct show_plot *plot, int intervals)
{
    uint128 least = ~(uint128)0, most = 1;
    for (size_t i = 0; i < plot->count; i++) {
        least = MIN(least, plot->samples[i].population);
        most = MAX(most, plot->samples[i].population);
    }
    *axis = (struct show_axis){.logarithmic = plot->logarithmic};
    intervals = MAX(MIN(intervals, TICK_LIMIT / 2), 2);
    if (plot->logarithmic) {
        fit_logarithmic(axis, least, most, intervals);
        return;
    }
    uint128 step = round_step(most, intervals);
    axis->high = (most + step - 1) / step * step;
    add_linear_ticks(axis, step);
}

void show_axis_fit_x(struct show_axis *axis, const struct show_plot *plot, int letters)
{
    enum { LABEL_GAP = 3, MOST_INTERVALS = 12 };
    *axis = (struct show_axis){.low = UINT64_MAX};
    for (size_t i = 0; i < plot->count; i++) {
        axis->low = MIN(axis->low, plot->samples[i].generation);
        axis->high = MAX(axis->high, plot->samples[i].generation);
    }
    axis->high += axis->high == axis->low;
    uint128 span = axis->high - axis->low;
    for (int intervals = MOST_INTERVALS; intervals >= 2; intervals--) {
        uint128 step = round_step(span, intervals);
        add_linear_ticks(axis, step);
        if (step * (unsigned)MAX(letters, 0) >= span * (unsigned)(axis->label_length + LABEL_GAP))
            return;
    }
    axis->tick_count = MIN(axis->tick_count, 1);
}

int show_axis_place(const struct show_axis *axis, uint128 value, int length)
{
    value = MAX(value, axis->low);
    double part =
        axis->logarithmic
            ? log((double)value / (double)axis->low) / log((double)axis->high / (double)axis->low)
            : (double)(value - axis->low) / (double)(axis->high - axis->low);
    return (int)lround(part * (length - 1));
}

const char *show_plot_y_title(const struct show_plot *plot)
{
    return plot->logarithmic ? "population (log)" : "population";
}

/* Painting */

struct show_point show_plot_place(const struct show_plot_layout *layout,
                                  struct show_plot_point sample)
{
    struct box frame = layout->frame;
    int across = show_axis_place(&layout->axes.x, sample.generation, (int)frame.width);
    int up = show_axis_place(&layout->axes.y, sample.population, (int)frame.height);
    return (struct show_point){(int)frame.x + across, (int)(frame.y + frame.height) - 1 - up};
}

static bool ends_curve(const struct show_plot *plot, size_t i)
{
    return i + 1 == plot->count || plot->samples[i + 1].curve != plot->samples[i].curve;
}

void show_paint_curves(struct show_picture *picture, const struct show_plot *plot,
                       const struct show_plot_layout *layout, int width)
{
    for (size_t i = 0; i < plot->count; i++) {
        const struct show_plot_point *sample = &plot->samples[i];
        show_picture_line(picture, show_plot_place(layout, *sample),
                          show_plot_place(layout, sample[!ends_curve(plot, i)]),
                          (struct show_stroke){.ink = show_curve_ink(sample->curve), width});
    }
}

enum { LETTER_WIDTH = 6, GAP = 4, LINE = FONT_HEIGHT + GAP, TICK_LENGTH = 2 }; /* in dots */

void show_lay_out_plot(struct show_plot_layout *layout, const struct show_picture *picture,
                       const struct show_plot *plot, int font_scale)
{
    enum { TOP = LINE + 2 * GAP, BOTTOM = 2 * LINE + GAP, RIGHT = 3 * LETTER_WIDTH };
    int height = MAX(picture->height - (TOP + BOTTOM) * font_scale, 2);
    show_axis_fit_y(&layout->axes.y, plot, height / (2 * LINE * font_scale));
    int left = (layout->axes.y.label_length * LETTER_WIDTH + 2 * GAP + TICK_LENGTH) * font_scale;
    int width = MAX(picture->width - left - RIGHT * font_scale, 2);
    show_axis_fit_x(&layout->axes.x, plot, width / (LETTER_WIDTH * font_scale));
    layout->frame = (struct box){left, TOP * font_scale, width, height};
}

static void paint_y_ticks(struct show_picture *picture, const struct show_plot_layout *layout,
                          int font_scale)
{
    struct box frame = layout->frame;
    for (int i = 0; i < layout->axes.y.tick_count; i++) {
        const struct show_tick *tick = &layout->axes.y.ticks[i];
        int y = show_plot_place(layout, (struct show_plot_point){.population = tick->value}).y;
        int end = (int)frame.x - (TICK_LENGTH + 2) * font_scale;
        show_picture_fill(picture, (struct box){frame.x, y, frame.width, 1}, INK_PANEL);
        show_picture_fill(
            picture,
            (struct box){frame.x - TICK_LENGTH * font_scale, y, TICK_LENGTH * font_scale, 1},
            INK_LABEL);
        show_font_centre(
            picture,
            (struct show_point){end - show_font_width(tick->label.text, font_scale) / 2, y},
            tick->label.text, font_scale, INK_TEXT);
    }
}

static void paint_x_ticks(struct show_picture *picture, const struct show_plot_layout *layout,
                          int font_scale)
{
    struct box frame = layout->frame;
    int bottom = (int)(frame.y + frame.height);
    for (int i = 0; i < layout->axes.x.tick_count; i++) {
        const struct show_tick *tick = &layout->axes.x.ticks[i];
        int x = (int)frame.x + show_axis_place(&layout->axes.x, tick->value, (int)frame.width);
        int half = show_font_width(tick->label.text, font_scale) / 2 + font_scale;
        show_picture_fill(picture, (struct box){x, frame.y, 1, frame.height}, INK_PANEL);
        show_picture_fill(picture, (struct box){x, bottom, 1, TICK_LENGTH * font_scale}, INK_LABEL);
        show_font_centre(picture,
                         (struct show_point){MAX(MIN(x, picture->width - half), half),
                                             bottom + (LINE / 2 + TICK_LENGTH) * font_scale},
                         tick->label.text, font_scale, INK_TEXT);
    }
}

static void paint_axes(struct show_picture *picture, const struct show_plot *plot,
                       const struct show_plot_layout *layout, int font_scale)
{
    struct box frame = layout->frame;
    int bottom = (int)(frame.y + frame.height);
    paint_y_ticks(picture, layout, font_scale);
    paint_x_ticks(picture, layout, font_scale);
    show_picture_fill(picture, (struct box){frame.x, frame.y, 1, frame.height}, INK_LABEL);
    show_picture_fill(picture, (struct box){frame.x, bottom - 1, frame.width, 1}, INK_LABEL);
    show_font_write(picture,
                    &(struct show_pen){GAP * font_scale, GAP * font_scale, font_scale, INK_LABEL},
                    show_plot_y_title(plot), picture->width);
    show_font_centre(picture,
                     (struct show_point){(int)(frame.x + frame.width / 2),
                                         bottom + (LINE * 3 / 2 + TICK_LENGTH) * font_scale},
                     "generation", font_scale, INK_LABEL);
}

/* The lowest row from `y` up that is clear of the numbers written so far. */
static int clear_row(const int *rows, int count, int y, int font_scale)
{
    for (int i = 0; i < count; i++)
        if (abs(rows[i] - y) < FONT_HEIGHT * font_scale)
            return clear_row(rows, count, rows[i] - FONT_HEIGHT * font_scale, font_scale);
    return y;
}

/* Each curve ends in a dot, which shows one of a single sample too, and a few get their numbers. */
static void paint_ends(struct show_picture *picture, const struct show_plot *plot,
                       const struct show_plot_layout *layout, int font_scale)
{
    int rows[NAMED_CURVES] = {0};
    for (size_t i = 0; i < plot->count; i++) {
        if (!ends_curve(plot, i))
            continue;
        int curve = plot->samples[i].curve;
        struct show_point end = show_plot_place(layout, plot->samples[i]);
        show_picture_line(picture, end, end,
                          (struct show_stroke){.ink = show_curve_ink(curve), 3 * font_scale});
        if (plot->curve_count == 1 || plot->curve_count > NAMED_CURVES)
            continue;
        rows[curve] = clear_row(rows, curve, end.y, font_scale);
        show_font_centre(picture,
                         (struct show_point){end.x + (LETTER_WIDTH + 1) * font_scale, rows[curve]},
                         decimal((unsigned)curve + 1).text, font_scale, show_curve_ink(curve));
    }
}

void show_paint_plot(struct show_picture *picture, const struct show_plot *plot, int font_scale)
{
    struct show_plot_layout layout;
    show_lay_out_plot(&layout, picture, plot, font_scale);
    show_picture_fill(picture, show_picture_box(picture), INK_DEAD);
    paint_axes(picture, plot, &layout, font_scale);
    show_paint_curves(picture, plot, &layout, font_scale);
    paint_ends(picture, plot, &layout, font_scale);
}
