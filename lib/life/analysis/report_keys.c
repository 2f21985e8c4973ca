#include "life/analysis/report_keys.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/json.h"
#include "base/number_internal.h"
#include "life/cells/symmetry.h"

struct value_sink {
    life_value_visitor *visit;
    void *context;
};

static void put(const struct value_sink *sink, struct life_report_value value)
{
    sink->visit(sink->context, &value);
}

/* NULL is JSON's null. */
static void put_text(const struct value_sink *sink, const char *key, const char *text)
{
    put(sink, (struct life_report_value){key, text ? VALUE_TEXT : VALUE_NULL, .text = text});
}

static void put_count(const struct value_sink *sink, const char *key, uint128 count)
{
    put(sink, (struct life_report_value){key, VALUE_NUMBER, .text = decimal(count).text});
}

static void put_real(const struct value_sink *sink, const char *key, bool known, double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.10g", value);
    put(sink, (struct life_report_value){key, known ? VALUE_NUMBER : VALUE_NULL, .text = text});
}

static void put_census(const struct value_sink *sink, const char *key,
                       const struct life_report *report)
{
    put(sink, (struct life_report_value){key, report->counted ? VALUE_CENSUS : VALUE_NULL,
                                         .census = &report->census});
}

static void put_statistics(const struct value_sink *sink, const struct life_report *report,
                           const struct rule *rule)
{
    const struct life_orbit_statistics *statistics = &report->statistics;
    bool known = report->measured;
    put_real(sink, "heat", known, statistics->heat);
    if (motion_moves(report->motion)) {
        struct life_speed speed = life_speed_of(report->motion, rule);
        put_text(sink, "speed", speed.text);
        put_text(sink, "direction", speed.direction);
    } else {
        put_real(sink, "volatility", known, known ? life_volatility(statistics) : 0);
        put_real(sink, "rotor", known, (double)statistics->rotor);
        put_real(sink, "stator", known, (double)statistics->stator);
    }
    put_real(sink, "min_population", known, (double)statistics->least_population);
    put_real(sink, "max_population", known, (double)statistics->most_population);
}

static void put_object(const struct value_sink *sink, const struct life_report *report,
                       const struct rule *rule)
{
    put_count(sink, "period", report->motion.period);
    put_count(sink, "mod", report->mod);
    put_real(sink, "dx", true, (double)report->motion.dx);
    put_real(sink, "dy", true, (double)report->motion.dy);
    put_text(sink, "apgcode", report->code);
    if (report->name)
        put_text(sink, "name", report->name);
    put_statistics(sink, report, rule);
    put_text(sink, "min_rule", report->rules.known ? rule_text(&report->rules.least).text : NULL);
    put_text(sink, "max_rule", report->rules.known ? rule_text(&report->rules.most).text : NULL);
}

static void put_analysis(const struct value_sink *sink, const struct life_report *report,
                         const struct rule *rule)
{
    if (report->kind != KIND_EMPTY)
        put_text(sink, "symmetry", life_any_symmetry_name(report->symmetry));
    put_text(sink, "kind", life_kind_key(report->kind));
    if (report->motion.period)
        put_object(sink, report, rule);
    if (report->kind == KIND_SETTLES) {
        put_count(sink, "lifespan", report->lifespan);
        put_count(sink, "final_population", report->final_population);
        put_census(sink, "census", report);
    }
    if (report->kind == KIND_LINEAR_GROWTH) {
        put_count(sink, "period", report->growth_period);
        put_real(sink, "cells_per_period", true, report->cells_per_period);
        put_census(sink, "emits", report);
    }
    if (report->suspect)
        put_text(sink, "suspect", report->suspect);
    if (report->kind == KIND_LINEAR_GROWTH || report->kind == KIND_UNKNOWN)
        put_count(sink, "generations_tried", report->generations_tried);
}

void life_report_each_value(const struct life_report *report, const struct board *board,
                            const char *file, life_value_visitor *visit, void *context)
{
    const struct value_sink sink = {visit, context};
    struct box box = cells_bounds(board->cells);
    char list[96];
    snprintf(list, sizeof list, "[%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 "]", box.x, box.y,
             box.width, box.height);
    put_count(&sink, "population", cells_population(board->cells));
    put_count(&sink, "generation", board->generation);
    put_text(&sink, "rule", rule_text(&board->rule).text);
    put(&sink, (struct life_report_value){"bbox", VALUE_LIST, .text = list});
    put_text(&sink, "file", file);
    if (board->name)
        put_text(&sink, "title", board->name);
    if (report)
        put_analysis(&sink, report, &board->rule);
}

struct json_line {
    struct output *output;
    char separator;
};

static void write_member(void *context, const struct life_report_value *value)
{
    struct json_line *line = context;
    struct output *output = line->output;
    bt_output_printf(output, "%c\"%s\":", line->separator, value->key);
    line->separator = ',';
    if (value->type == VALUE_TEXT) {
        bt_json_write_text(output, value->text);
    } else if (value->type == VALUE_CENSUS) {
        bt_output_char(output, '{');
        for (size_t i = 0; i < value->census->count; i++)
            bt_output_printf(output, "%s\"%s\":%" PRIu64, i ? "," : "", value->census->rows[i].code,
                             value->census->rows[i].count);
        bt_output_char(output, '}');
    } else {
        output_text(output, value->type == VALUE_NULL ? "null" : value->text);
    }
}

void life_report_write_json(const struct life_report *report, const struct board *board,
                            const char *file, struct output *output)
{
    life_report_each_value(report, board, file, write_member, &(struct json_line){output, '{'});
    output_text(output, "}\n");
}
