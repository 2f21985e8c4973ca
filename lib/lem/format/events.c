#include "lem/format/events.h"

#include <stdlib.h>

#include "base/heap.h"

static void open_event(const struct lem_event *event, struct output *output)
{
    static const char *const names[] = {
        [LEM_EVENT_ASSIGN] = "taken", [LEM_EVENT_SAVED] = "exit", [LEM_EVENT_DEATH] = "death"};
    bt_output_printf(output, "{\"frame\":%d,\"event\":\"%s\",\"lemming_id\":%d,\"x\":%d,\"y\":%d",
                     event->frame, names[event->kind], event->id, event->x, event->y);
    if (event->kind == LEM_EVENT_ASSIGN)
        bt_output_printf(output, ",\"skill\":\"%s\"", lem_skill_name(event->skill));
    if (event->kind == LEM_EVENT_DEATH)
        bt_output_printf(output, ",\"cause\":\"%s\"", lem_fate_name(event->fate));
}

void lem_write_event(const struct lem_event *event, struct output *output)
{
    open_event(event, output);
    bt_output_char(output, '}');
}

/* Ends an event's line with the place of its level. */
static void close_event_line(const struct json *document, struct output *output)
{
    output_text(output, ",\"file\":");
    bt_json_write_text(output, document->file);
    bt_output_printf(output, ",\"line\":%lu}\n", document->line);
}

void lem_write_assignment(const struct assignment *item, const char *reason, struct output *output)
{
    bt_output_printf(output, "{\"lemming_id\":%d,\"skill\":\"%s\",\"frame\":%d", item->lemming,
                     lem_skill_name(item->skill), item->frame);
    if (reason)
        bt_output_printf(output, ",\"reason\":\"%s\"", reason);
    bt_output_char(output, '}');
}

/* Queues the rejected assignments, each for the frame in which its rejection became certain. */
static bool queue_rejections(const struct run *run, struct bt_heap *queue, struct error *error)
{
    const struct lem_sim *sim = &run->sim;
    int *gone_in = bt_allocate((size_t)sim->level->lemmings, sizeof *gone_in, error);
    bool ok = gone_in != NULL;
    for (int i = 0; ok && i < sim->tally.saved + sim->tally.dead; i++)
        gone_in[sim->departures[i].id] = sim->departures[i].frame;
    for (size_t i = 0; ok && i < run->plan->count; i++) {
        const struct assignment *item = &run->plan->items[i];
        struct ruling ruling = run->rulings[i];
        int frame = ruling.frame >= 0 ? ruling.frame : sim->world.frame - 1;
        if (ruling.verdict == VERDICT_GONE)
            frame = MIN(frame, MAX(item->frame, gone_in[item->lemming]));
        if (ruling.verdict != VERDICT_TAKEN)
            ok = bt_heap_push(queue, (uint32_t)frame, (uint32_t)i, error);
    }
    free(gone_in);
    return ok;
}

static void write_rejections(const struct run *run, struct bt_heap *queue, int before_frame,
                             const struct json *document, struct output *output)
{
    for (; queue->count && (int)bt_heap_cost(queue) < before_frame; bt_heap_pop(queue)) {
        const struct assignment *item = &run->plan->items[bt_heap_index(queue)];
        bt_output_printf(
            output,
            "{\"frame\":%u,\"event\":\"rejected\",\"lemming_id\":%d,\"skill\":\"%s\",\"planned_frame\":%d,\"reason\":\"%s\"",
            bt_heap_cost(queue), item->lemming, lem_skill_name(item->skill), item->frame,
            lem_verdict_name(run->rulings[bt_heap_index(queue)].verdict));
        close_event_line(document, output);
    }
}

bool lem_write_event_lines(const struct run *run, const struct json *document,
                           struct output *output, struct error *error)
{
    struct bt_heap rejections = {0};
    bool ok = queue_rejections(run, &rejections, error);
    for (size_t i = 0; ok && i < run->sim.event_count; i++) {
        write_rejections(run, &rejections, run->sim.events[i].frame, document, output);
        open_event(&run->sim.events[i], output);
        close_event_line(document, output);
    }
    if (ok)
        write_rejections(run, &rejections, run->sim.world.frame, document, output);
    free(rejections.entries);
    return ok;
}
