#include "lem/format/report.h"

#include "lem/format/events.h"

#include "base/json.h"

static void report_deaths(const struct lem_sim *sim, struct output *output)
{
    const char *comma = "";
    for (int i = 0; i < sim->tally.saved + sim->tally.dead; i++) {
        const struct lem_departure *death = &sim->departures[i];
        if (death->fate == FATE_SAVED)
            continue;
        bt_output_printf(
            output, "%s{\"lemming_id\":%d,\"frame\":%d,\"x\":%d,\"y\":%d,\"cause\":\"%s\"}", comma,
            death->id, death->frame, death->x, death->y, lem_fate_name(death->fate));
        comma = ",";
    }
}

static void report_rejected(const struct run *run, struct output *output)
{
    const char *comma = "";
    for (size_t i = 0; i < run->plan->count; i++) {
        const struct assignment *item = &run->plan->items[i];
        if (run->rulings[i].verdict == VERDICT_TAKEN)
            continue;
        output_text(output, comma);
        lem_write_assignment(item, lem_verdict_name(run->rulings[i].verdict), output);
        comma = ",";
    }
}

void lem_report_result(const struct run *run, unsigned long plan_line, struct output *output)
{
    const struct lem_sim *sim = &run->sim;
    bt_output_char(output, '{');
    if (sim->level->title) {
        output_text(output, "\"title\":");
        bt_json_write_text(output, sim->level->title);
        bt_output_char(output, ',');
    }
    if (plan_line)
        bt_output_printf(output, "\"plan\":%lu,", plan_line);
    bt_output_printf(output, "\"saved\":%d,\"dead\":%d,\"frame\":%d,", sim->tally.saved,
                     sim->tally.dead, sim->world.frame - 1);
    if (run_succeeded(run))
        bt_output_printf(output, "\"success\":true,\"success_frame\":%d", sim->tally.success_frame);
    else
        output_text(output, "\"success\":false,\"success_frame\":null");
    output_text(output, ",\"deaths\":[");
    report_deaths(sim, output);
    output_text(output, "],\"rejected\":[");
    report_rejected(run, output);
    output_text(output, "]}\n");
}

void lem_report_trace(const struct lem_sim *sim, struct output *output)
{
    for (int i = 0; i < sim->count; i++) {
        const struct lem_lemming *lemming = &sim->lemmings[i];
        bt_output_printf(output, "%d %d %d %d %s %s\n", sim->world.frame - 1, lemming->id,
                         lemming->x, lemming->y, lem_facing_name(lemming->facing),
                         lem_state_name(lemming->state));
    }
}
