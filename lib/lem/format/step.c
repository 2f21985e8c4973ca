#include "lem/format/step.h"

#include <stdlib.h>

#include "base/memory.h"
#include "lem/format/events.h"
#include "lem/format/level_write.h"
#include "lem/level/fields.h"
#include "lem/sim/checkpoint.h"

enum { SLOT_LIMIT = 1000000, ABSENT = -1 };

struct step_request {
    int restore, frames, save; /* or ABSENT */
    bool reset, wants_terrain, wants_plan;
};

struct step_session {
    struct lem_sim sim;
    struct output *output;
    struct lem_checkpoint **slots; /* NULL where nothing is saved */
    size_t slot_count, slot_capacity;
    struct plan assignments; /* of the request */
    enum verdict *verdicts;
    size_t verdict_capacity;
};

/* Requests */

static bool is_true(const struct json *flag)
{
    return flag && *flag->text == 't';
}

static bool read_assignments(struct step_session *session, const struct json *list,
                             struct error *error)
{
    session->assignments.count = 0;
    for (const struct json *item = list ? list->first : NULL; item; item = item->next) {
        struct assignment assignment = {0};
        if (!lem_read_assignment(&assignment, item, session->sim.level->lemmings, false, error) ||
            !plan_add(&session->assignments, assignment, error))
            return false;
    }
    return RESERVE(session->verdicts, session->verdict_capacity, session->assignments.count, error);
}

static bool read_request(struct step_session *session, const struct json *document,
                         struct step_request *request, struct error *error)
{
    const struct json *assign = NULL, *restore = NULL, *reset = NULL, *terrain = NULL, *plan = NULL;
    *request = (struct step_request){.restore = ABSENT, .frames = ABSENT, .save = ABSENT};
    const struct json_field fields[] = {
        {"assign", JSON_ARRAY, .value = &assign},
        {"frames", JSON_NUMBER, .number = &request->frames, .most = FRAME_LIMIT},
        {"save", JSON_NUMBER, .number = &request->save, .most = SLOT_LIMIT - 1},
        {"restore", JSON_NUMBER, .value = &restore, .number = &request->restore,
         .most = SLOT_LIMIT - 1},
        {"reset", JSON_BOOLEAN, .value = &reset},
        {"terrain", JSON_BOOLEAN, .value = &terrain},
        {"plan", JSON_BOOLEAN, .value = &plan},
        {0},
    };
    if (!lem_read_fields(document, "a request", fields, error) ||
        !read_assignments(session, assign, error))
        return false;
    request->reset = is_true(reset);
    request->wants_terrain = is_true(terrain);
    request->wants_plan = is_true(plan);
    if (request->frames == ABSENT)
        request->frames = assign || !document->length;
    if (restore && request->reset)
        return FAIL_JSON(error, restore, "a request has \"reset\" or \"restore\", not both");
    return !restore ||
           ((size_t)request->restore < session->slot_count && session->slots[request->restore]) ||
           FAIL_JSON(error, restore, "nothing is saved in slot %d", request->restore);
}

static bool save(struct step_session *session, size_t slot, struct error *error)
{
    if (!RESERVE(session->slots, session->slot_capacity, slot + 1, error))
        return false;
    while (session->slot_count <= slot)
        session->slots[session->slot_count++] = NULL;
    if (session->slots[slot])
        lem_checkpoint_clear(session->slots[slot]);
    else if (!(session->slots[slot] = bt_allocate(1, sizeof **session->slots, error)))
        return false;
    return lem_checkpoint_save(session->slots[slot], &session->sim, error);
}

static void assign(struct step_session *session)
{
    struct lem_sim *sim = &session->sim;
    for (size_t i = 0; i < session->assignments.count; i++) {
        struct assignment *item = &session->assignments.items[i];
        item->frame = sim->world.frame;
        session->verdicts[i] = VERDICT_ABSENT;
        if (!sim_over(sim)) {
            lem_sim_release(sim);
            session->verdicts[i] = lem_sim_assign(sim, item->lemming, item->skill);
        }
    }
}

/* Replies. They are many and mostly numbers, so printf would take most of the time. */

static void put_number(struct output *output, const char *before, int number)
{
    char digits[12], *start = digits + sizeof digits;
    unsigned rest = number < 0 ? -(unsigned)number : (unsigned)number;
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--start = '-';
    output_text(output, before);
    output_write(output, start, (size_t)(digits + sizeof digits - start));
}

static void put_text(struct output *output, const char *before, const char *text)
{
    output_text(output, before);
    output_text(output, text);
}

static void put_flag(struct output *output, const char *before, bool flag)
{
    put_text(output, before, flag ? "true" : "false");
}

static void write_counts(const struct lem_sim *sim, struct output *output)
{
    put_number(output, "{\"frame\":", sim->world.frame - 1);
    put_number(output, ",\"saved\":", sim->tally.saved);
    put_number(output, ",\"dead\":", sim->tally.dead);
    put_number(output, ",\"out\":", sim->count);
    put_number(output, ",\"released\":", sim->tally.released);
    put_flag(output, ",\"success\":", sim->tally.success_frame >= 0);
    put_flag(output, ",\"over\":", sim_over(sim));
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++) {
        put_text(output, skill ? ",\"" : ",\"skills\":{\"", lem_skill_name(skill));
        put_number(output, "\":", sim->tally.skills[skill]);
    }
    bt_output_char(output, '}');
}

static void write_lemmings(const struct lem_sim *sim, struct output *output)
{
    output_text(output, ",\"lemmings\":[");
    for (int i = 0; i < sim->count; i++) {
        const struct lem_lemming *lemming = &sim->lemmings[i];
        put_number(output, i ? ",{\"lemming_id\":" : "{\"lemming_id\":", lemming->id);
        put_number(output, ",\"x\":", lemming->x);
        put_number(output, ",\"y\":", lemming->y);
        put_text(output, ",\"facing\":\"", lem_facing_name(lemming->facing));
        put_text(output, "\",\"state\":\"", lem_state_name(lemming->state));
        put_number(output, "\",\"t\":", lemming->phase);
        put_flag(output, ",\"climber\":", lemming->climber);
        put_flag(output, ",\"floater\":", lemming->floater);
        put_number(output, ",\"fuse\":", lemming->fuse);
        bt_output_char(output, '}');
    }
    bt_output_char(output, ']');
}

static void write_rejected(const struct step_session *session, bool was_over, struct output *output)
{
    const char *comma = "";
    output_text(output, ",\"rejected\":[");
    for (size_t i = 0; i < session->assignments.count; i++) {
        enum verdict verdict = session->verdicts[i];
        if (verdict == VERDICT_TAKEN)
            continue;
        output_text(output, comma);
        lem_write_assignment(&session->assignments.items[i],
                             verdict == VERDICT_ABSENT && !was_over ? "unreleased"
                                                                    : lem_verdict_name(verdict),
                             output);
        comma = ",";
    }
    bt_output_char(output, ']');
}

static void write_events(const struct lem_sim *sim, size_t first, struct output *output)
{
    output_text(output, ",\"events\":[");
    for (size_t i = first; i < sim->event_count; i++) {
        output_text(output, i > first ? "," : "");
        lem_write_event(&sim->events[i], output);
    }
    bt_output_char(output, ']');
}

static void write_plan(const struct lem_sim *sim, struct output *output)
{
    const char *comma = "";
    output_text(output, ",\"assignments\":[");
    for (size_t i = 0; i < sim->event_count; i++) {
        const struct lem_event *event = &sim->events[i];
        if (event->kind != LEM_EVENT_ASSIGN)
            continue;
        output_text(output, comma);
        lem_write_assignment(&(struct assignment){event->id, event->skill, event->frame}, NULL,
                             output);
        comma = ",";
    }
    bt_output_char(output, ']');
}

static void write_terrain(const struct lem_world *world, struct output *output)
{
    struct lem_map now = *world->map;
    now.solid = world->solid;
    now.sand = world->sand.grains;
    output_text(output, ",\"terrain\":");
    lem_write_map_line(&now, output);
}

static void write_error(const struct error *mistake, unsigned long line, struct output *output)
{
    output_text(output, "{\"error\":");
    bt_json_write_text(output, mistake->message);
    bt_output_printf(output, ",\"line\":%lu,\"column\":%lu}\n", line, mistake->column);
}

static bool carry_out(struct step_session *session, const struct step_request *request,
                      struct error *error)
{
    struct lem_sim *sim = &session->sim;
    if (request->reset)
        lem_sim_reset(sim);
    if (request->restore != ABSENT)
        lem_checkpoint_restore(session->slots[request->restore], sim);
    size_t first_event = sim->event_count;
    bool was_over = sim_over(sim);
    assign(session);
    lem_sim_advance(sim, sim->world.frame + request->frames);
    if (!lem_sim_check(sim, error) ||
        (request->save != ABSENT && !save(session, (size_t)request->save, error)))
        return false;

    write_counts(sim, session->output);
    write_lemmings(sim, session->output);
    write_rejected(session, was_over, session->output);
    write_events(sim, first_event, session->output);
    if (request->wants_plan)
        write_plan(sim, session->output);
    if (request->wants_terrain)
        write_terrain(&sim->world, session->output);
    output_text(session->output, "}\n");
    return true;
}

static bool serve(struct step_session *session, struct input *requests, struct json_reader *reader,
                  const struct lem_step_settings *settings, struct error *error)
{
    struct bt_line line;
    enum read_result result;
    while ((result = input_line(requests, &line, error)) == READ_OK) {
        const struct json *document;
        struct step_request request;
        struct error mistake;
        if (!bt_json_parse_line(reader, &line, &document, &mistake) ||
            !read_request(session, document, &request, &mistake))
            write_error(&mistake, line.number, session->output);
        else if (!carry_out(session, &request, error))
            return false;
        settings->replied(!bt_input_ready(requests));
    }
    if (result == READ_ERROR)
        write_error(error, error->line, session->output);
    return result == READ_END;
}

bool lem_step_serve(const struct level *level, struct input *requests,
                    const struct lem_step_settings *settings, int *saved, struct error *error)
{
    struct step_session session = {.sim.stop_at_target = settings->stop_at_target,
                                   .output = settings->output};
    struct json_reader *reader = bt_json_reader_new(requests, error);
    bool ok = reader && lem_sim_init(&session.sim, level, error) &&
              serve(&session, requests, reader, settings, error);
    *saved = session.sim.tally.saved;
    for (size_t i = 0; i < session.slot_count; i++) {
        if (session.slots[i])
            lem_checkpoint_clear(session.slots[i]);
        free(session.slots[i]);
    }
    free((void *)session.slots);
    free(session.verdicts);
    plan_clear(&session.assignments);
    lem_sim_clear(&session.sim);
    bt_json_reader_free(reader);
    return ok;
}
