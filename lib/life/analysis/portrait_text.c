/* A portrait for people, and as JSON. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/text.h"
#include "life/analysis/isometry.h"
#include "life/analysis/portrait.h"
#include "life/cells/symmetry.h"

static const struct {
    const char *key, *words;
} kinds[] = {
    [PATTERN_UNKNOWN] = {"unknown", "unknown"},
    [PATTERN_EMPTY] = {"empty", "empty"},
    [PATTERN_STILL_LIFE] = {"still_life", "still life"},
    [PATTERN_OSCILLATOR] = {"oscillator", "oscillator"},
    [PATTERN_SPACESHIP] = {"spaceship", "spaceship"},
    [PATTERN_SETTLES] = {"settles", "settles"},
    [PATTERN_LINEAR_GROWTH] = {"linear_growth", "linear growth"},
};

struct speed {
    char text[72]; /* c/4, 2c/5 or (2,1)c/6 */
    const char *direction;
};

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
    return b ? greatest_common_divisor(b, a % b) : a;
}

/* The displacement is turned to lie as near to the x axis as the grid's isometries allow. */
static struct speed speed_of(struct motion motion, const struct rule *rule)
{
    unsigned isometries = life_grid_isometries(rule);
    uint64_t more = 0, less = UINT64_MAX, period = motion.period;
    for (unsigned rest = isometries; rest; rest &= rest - 1) {
        int64_t x = motion.dx, y = motion.dy;
        life_isometry_apply((unsigned)__builtin_ctz(rest), &x, &y);
        more = MAX(more, (uint64_t)llabs(x));
        less = MIN(less, (uint64_t)llabs(y));
    }
    bool diagonal = more == (isometries == LIFE_SQUARE_ISOMETRIES ? less : 2 * less);
    struct speed speed = {.direction = !less ? "orthogonal" : diagonal ? "diagonal" : "oblique"};
    if (less && less != more) {
        snprintf(speed.text, sizeof speed.text, "(%" PRIu64 ",%" PRIu64 ")c/%" PRIu64, more, less,
                 period);
        return speed;
    }
    uint64_t divisor = greatest_common_divisor(more, period);
    snprintf(speed.text, sizeof speed.text, "%.20sc%s%.20s",
             more == divisor ? "" : decimal(more / divisor).text, period == divisor ? "" : "/",
             period == divisor ? "" : decimal(period / divisor).text);
    return speed;
}

static double volatility(const struct vital_signs *signs)
{
    return (double)signs->rotor / (double)(signs->rotor + signs->stator);
}

#define LINE(output, label, format, ...) \
    bt_output_printf(output, "%-18s" format "\n", label ":", __VA_ARGS__)

static void write_object(const struct portrait *portrait, const struct rule *rule,
                         struct output *output)
{
    struct motion motion = portrait->motion;
    const struct vital_signs *signs = &portrait->signs;
    if (portrait->name)
        LINE(output, "name", "%s", portrait->name);
    LINE(output, "apgcode", "%s", portrait->code ? portrait->code : "none, as it is too large");
    if (portrait->kind == PATTERN_STILL_LIFE)
        return;
    LINE(output, "period", "%" PRIu64, motion.period);
    if (motion_moves(motion)) {
        struct speed speed = speed_of(motion, rule);
        LINE(output, "displacement", "%" PRId64 ",%" PRId64, motion.dx, motion.dy);
        LINE(output, "speed", "%s %s", speed.text, speed.direction);
    }
    if (!signs->known)
        return;
    if (signs->least_population < signs->most_population)
        LINE(output, "population range", "%" PRIu64 " to %" PRIu64, signs->least_population,
             signs->most_population);
    LINE(output, "heat", "%.2f", signs->heat);
    if (!motion_moves(motion))
        LINE(output, "volatility", "%.2f (rotor %" PRIu64 ", stator %" PRIu64 ")",
             volatility(signs), signs->rotor, signs->stator);
}

static void write_ash(const struct portrait *portrait, struct output *output)
{
    const struct tally *census = &portrait->census;
    LINE(output, "lifespan", "%" PRIu64, portrait->lifespan);
    LINE(output, "final population", "%" PRIu64, portrait->final_population);
    int width = census->count ? snprintf(NULL, 0, "%" PRIu64, census->rows->count) : 0;
    for (size_t i = 0; i < census->count; i++) {
        const struct tally_row *row = &census->rows[i];
        bt_output_printf(output, "%-18s%*" PRIu64 " %s", i ? "" : "census:", width, row->count,
                         row->code);
        if (row->name)
            bt_output_printf(output, " (%s)", row->name);
        bt_output_char(output, '\n');
    }
}

void life_portrait_write(const struct portrait *portrait, const struct board *board,
                         struct output *output)
{
    struct box box = cells_bounds(board->cells);
    if (board->name) {
        char title[256];
        bt_text_make_plain(title, sizeof title, board->name, false);
        LINE(output, "title", "%s", title);
    }
    LINE(output, "rule", "%s", rule_text(&board->rule).text);
    LINE(output, "generation", "%" PRIu64, board->generation);
    LINE(output, "population", "%s", decimal(cells_population(board->cells)).text);
    if (box.width) {
        LINE(output, "bounding box", "%" PRId64 "x%" PRId64 " at %" PRId64 ",%" PRId64, box.width,
             box.height, box.x, box.y);
        LINE(output, "symmetry", "%s", life_any_symmetry_name(portrait->symmetry));
    }
    LINE(output, "kind", "%s", kinds[portrait->kind].words);
    if (portrait->motion.period)
        write_object(portrait, &board->rule, output);
    if (portrait->kind == PATTERN_SETTLES)
        write_ash(portrait, output);
    if (portrait->kind == PATTERN_LINEAR_GROWTH) {
        LINE(output, "period", "%" PRIu64, portrait->growth.period);
        LINE(output, "cells per period", "%.6g", portrait->growth.cells);
    }
    if (portrait->kind == PATTERN_LINEAR_GROWTH || portrait->kind == PATTERN_UNKNOWN)
        LINE(output, "tried", "%" PRIu64 " generations", portrait->generations_tried);
}

/* Every member but the first. */
static void life_put_number(struct output *output, const char *key, uint64_t value)
{
    bt_output_printf(output, ",\"%s\":%" PRIu64, key, value);
}

static void put_text(struct output *output, const char *key, const char *text)
{
    bt_output_printf(output, ",\"%s\":", key);
    if (text)
        bt_json_write_text(output, text);
    else
        output_text(output, "null");
}

static void put_measure(struct output *output, const char *key, bool known, double value)
{
    if (known)
        bt_output_printf(output, ",\"%s\":%.10g", key, value);
    else
        put_text(output, key, NULL);
}

static void put_object(const struct portrait *portrait, const struct rule *rule,
                       struct output *output)
{
    struct motion motion = portrait->motion;
    const struct vital_signs *signs = &portrait->signs;
    life_put_number(output, "period", motion.period);
    bt_output_printf(output, ",\"dx\":%" PRId64 ",\"dy\":%" PRId64, motion.dx, motion.dy);
    put_text(output, "apgcode", portrait->code);
    if (portrait->name)
        put_text(output, "name", portrait->name);
    put_measure(output, "heat", signs->known, signs->heat);
    if (motion_moves(motion)) {
        struct speed speed = speed_of(motion, rule);
        put_text(output, "speed", speed.text);
        put_text(output, "direction", speed.direction);
    } else {
        put_measure(output, "volatility", signs->known, signs->known ? volatility(signs) : 0);
        put_measure(output, "rotor", signs->known, (double)signs->rotor);
        put_measure(output, "stator", signs->known, (double)signs->stator);
    }
    put_measure(output, "min_population", signs->known, (double)signs->least_population);
    put_measure(output, "max_population", signs->known, (double)signs->most_population);
}

static void put_ash(const struct portrait *portrait, struct output *output)
{
    life_put_number(output, "lifespan", portrait->lifespan);
    life_put_number(output, "final_population", portrait->final_population);
    output_text(output, ",\"census\":{");
    for (size_t i = 0; i < portrait->census.count; i++) {
        const struct tally_row *row = &portrait->census.rows[i];
        bt_output_printf(output, "%s\"%s\":%" PRIu64, i ? "," : "", row->code, row->count);
    }
    bt_output_char(output, '}');
}

void life_portrait_write_json(const struct portrait *portrait, const struct board *board,
                              struct output *output)
{
    struct box box = cells_bounds(board->cells);
    bt_output_printf(output, "{\"population\":%s", decimal(cells_population(board->cells)).text);
    life_put_number(output, "generation", board->generation);
    put_text(output, "rule", rule_text(&board->rule).text);
    bt_output_printf(output, ",\"bbox\":[%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 "]", box.x,
                     box.y, box.width, box.height);
    if (board->name)
        put_text(output, "title", board->name);
    if (box.width)
        put_text(output, "symmetry", life_any_symmetry_name(portrait->symmetry));
    put_text(output, "kind", kinds[portrait->kind].key);
    if (portrait->motion.period)
        put_object(portrait, &board->rule, output);
    if (portrait->kind == PATTERN_SETTLES)
        put_ash(portrait, output);
    if (portrait->kind == PATTERN_LINEAR_GROWTH) {
        life_put_number(output, "period", portrait->growth.period);
        put_measure(output, "cells_per_period", true, portrait->growth.cells);
    }
    if (portrait->kind == PATTERN_LINEAR_GROWTH || portrait->kind == PATTERN_UNKNOWN)
        life_put_number(output, "generations_tried", portrait->generations_tried);
    output_text(output, "}\n");
}
