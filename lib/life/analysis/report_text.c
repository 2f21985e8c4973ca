/* A report for people. */
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/text.h"
#include "life/analysis/report.h"
#include "life/cells/symmetry.h"
#include "life/rule/isometry.h"

static const struct {
    const char *key, *words;
} kinds[] = {
    [KIND_UNKNOWN] = {"unknown", "unknown"},
    [KIND_EMPTY] = {"empty", "empty"},
    [KIND_STILL_LIFE] = {"still_life", "still life"},
    [KIND_OSCILLATOR] = {"oscillator", "oscillator"},
    [KIND_SPACESHIP] = {"spaceship", "spaceship"},
    [KIND_SETTLES] = {"settles", "settles"},
    [KIND_LINEAR_GROWTH] = {"linear_growth", "linear growth"},
};

const char *life_kind_key(size_t kind)
{
    return kind < COUNT_OF(kinds) ? kinds[kind].key : NULL;
}

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
    return b ? greatest_common_divisor(b, a % b) : a;
}

/* The displacement is turned to lie as near to the x axis as the grid's isometries allow. */
struct life_speed life_speed_of(struct motion motion, const struct rule *rule)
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
    struct life_speed speed = {.direction = !less      ? "orthogonal"
                                            : diagonal ? "diagonal"
                                                       : "oblique"};
    if (less && less != more) {
        snprintf(speed.text, sizeof speed.text, "(%" PRIu64 ",%" PRIu64 ")c/%" PRIu64, more, less,
                 period);
        return speed;
    }
    uint64_t divisor = greatest_common_divisor(more, period);
    assert(divisor); /* A ship has a period. */
    snprintf(speed.text, sizeof speed.text, "%.20sc%s%.20s",
             more == divisor ? "" : decimal(more / divisor).text, period == divisor ? "" : "/",
             period == divisor ? "" : decimal(period / divisor).text);
    return speed;
}

#define LINE(output, label, format, ...) \
    bt_output_printf(output, "%-18s" format "\n", label ":", __VA_ARGS__)

static void write_motion(const struct life_report *report, const struct rule *rule,
                         struct output *output)
{
    struct motion motion = report->motion;
    const struct life_orbit_statistics *statistics = &report->statistics;
    LINE(output, "period", "%" PRIu64, motion.period);
    LINE(output, "mod", "%" PRIu64, report->mod);
    if (motion_moves(motion)) {
        struct life_speed speed = life_speed_of(motion, rule);
        LINE(output, "displacement", "%" PRId64 ",%" PRId64, motion.dx, motion.dy);
        LINE(output, "speed", "%s %s", speed.text, speed.direction);
    }
    if (!report->measured)
        return;
    if (statistics->least_population < statistics->most_population)
        LINE(output, "population range", "%" PRIu64 " to %" PRIu64, statistics->least_population,
             statistics->most_population);
    LINE(output, "heat", "%.2f", statistics->heat);
    if (!motion_moves(motion))
        LINE(output, "volatility", "%.2f (rotor %" PRIu64 ", stator %" PRIu64 ")",
             life_volatility(statistics), statistics->rotor, statistics->stator);
}

static void write_object(const struct life_report *report, const struct rule *rule,
                         struct output *output)
{
    if (report->name)
        LINE(output, "name", "%s", report->name);
    if (report->code || !report->family)
        LINE(output, "apgcode", "%s", report->code ? report->code : "none, as it is too large");
    if (report->kind != KIND_STILL_LIFE)
        write_motion(report, rule, output);
    if (report->rules.known) {
        LINE(output, "min rule", "%s", rule_text(&report->rules.least).text);
        LINE(output, "max rule", "%s", rule_text(&report->rules.most).text);
    }
}

static void write_census(const char *label, const struct life_report *report, struct output *output)
{
    const struct life_census *census = &report->census;
    int width = census->count ? snprintf(NULL, 0, "%" PRIu64, census->rows->count) : 0;
    for (size_t i = 0; report->counted && i < census->count; i++) {
        const struct life_census_row *row = &census->rows[i];
        bt_output_printf(output, "%-18s%*" PRIu64 " %s", i ? "" : label, width, row->count,
                         row->code);
        if (row->name)
            bt_output_printf(output, " (%s)", row->name);
        bt_output_char(output, '\n');
    }
}

static void write_users_text(const char *label, const char *text, struct output *output)
{
    char plain[1024];
    bt_text_make_plain(plain, sizeof plain, text, false);
    bt_output_printf(output, "%-18s%s\n", label, plain);
}

void life_report_write(const struct life_report *report, const struct board *board,
                       const char *file, struct output *output)
{
    struct box box = cells_bounds(board->cells);
    write_users_text("file:", file, output);
    if (board->name)
        write_users_text("title:", board->name, output);
    LINE(output, "rule", "%s", rule_text(&board->rule).text);
    LINE(output, "generation", "%" PRIu64, board->generation);
    LINE(output, "population", "%s", decimal(cells_population(board->cells)).text);
    if (box.width) {
        LINE(output, "bounding box", "%" PRId64 "x%" PRId64 " at %" PRId64 ",%" PRId64, box.width,
             box.height, box.x, box.y);
        LINE(output, "symmetry", "%s", life_any_symmetry_name(report->symmetry));
    }
    LINE(output, "kind", "%s", kinds[report->kind].words);
    if (report->motion.period)
        write_object(report, &board->rule, output);
    if (report->kind == KIND_SETTLES) {
        LINE(output, "lifespan", "%" PRIu64, report->lifespan);
        LINE(output, "final population", "%" PRIu64, report->final_population);
        write_census("census:", report, output);
    }
    if (report->kind == KIND_LINEAR_GROWTH) {
        LINE(output, "period", "%" PRIu64, report->growth_period);
        LINE(output, "cells per period", "%.6g", report->cells_per_period);
        write_census("emits:", report, output);
    }
    if (report->suspect)
        LINE(output, "suspect", "%s", report->suspect);
    if (report->kind == KIND_LINEAR_GROWTH || report->kind == KIND_UNKNOWN)
        LINE(output, "tried", "%" PRIu64 " generations", report->generations_tried);
    if (report->family)
        LINE(output, "not sought", "objects, growth%s, in %s rules",
             life_rule_states(&board->rule) > 2 ? ", apgcode, heat and rule range"
                                                : " and rule range",
             report->family);
}
