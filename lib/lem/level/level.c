#include "lem/level/level.h"

#include <stdlib.h>

#include "lem/level/private.h"

struct parts { /* NULL where absent */
    const struct json *title, *target, *skills, *assignments, *map, *map_level;
    int map_number;
};

static bool read_title(struct level *level, const struct json *title, struct error *error)
{
    if (strlen(title->text) < title->length)
        return FAIL_JSON(error, title, "\"title\" must not hold \\u0000");
    level->title = strdup(title->text);
    return level->title || FAIL_MEMORY(error);
}

static bool read_skills(struct level *level, const struct json *skills, struct error *error)
{
    bool seen[SKILL_COUNT] = {0};
    for (const struct json *member = skills->first; member; member = member->next) {
        enum skill skill;
        if (!lem_read_skill(member->key, &skill, error))
            return false;
        if (seen[skill])
            return FAIL_JSON(error, member->key, "duplicate key: \"%s\" is the skill \"%s\" again",
                             member->key->text, lem_skill_name(skill));
        seen[skill] = true;
        struct field count = {member->key->text, JSON_NUMBER, .number = &level->skills[skill],
                              .most = SKILL_LIMIT};
        if (!lem_read_field(member, &count, error))
            return false;
    }
    return true;
}

static bool read_map(struct level *level, const struct json *document, const struct parts *parts,
                     struct error *error)
{
    if (parts->map && parts->map_level)
        return FAIL_JSON(error, parts->map->key, "a level has \"map\" or \"map_level\", not both");
    if (parts->map)
        return lem_map_from_json(&level->map, parts->map, error);
    if (parts->map_level)
        return lem_map_built_in(&level->map, parts->map_number, error);
    return FAIL_JSON(error, document, "a level needs the key \"map\" or \"map_level\"");
}

bool lem_level_from_json(struct level *level, const struct json *document, struct error *error)
{
    struct parts parts = {0};
    const struct field fields[] = {
        {"title", JSON_STRING, .value = &parts.title},
        {"author", .type = JSON_STRING},
        {"license", .type = JSON_STRING},
        {"source", .type = JSON_STRING},
        {"lemmings", JSON_NUMBER, REQUIRED, .number = &level->lemmings, .least = 1,
         .most = LEMMING_LIMIT},
        {"target_saved", JSON_NUMBER, REQUIRED, .value = &parts.target},
        {"time_limit_frames", JSON_NUMBER, REQUIRED, .number = &level->time_limit, .least = 1,
         .most = FRAME_LIMIT},
        {"spawn_interval_frames", JSON_NUMBER, REQUIRED, .number = &level->spawn_interval,
         .most = FRAME_LIMIT},
        {"bomber_fuse_frames", JSON_NUMBER, .number = &level->fuse, .most = FRAME_LIMIT},
        {"skills", JSON_OBJECT, .value = &parts.skills},
        {"assignments", JSON_ARRAY, .value = &parts.assignments},
        {"map_level", JSON_NUMBER, .value = &parts.map_level, .number = &parts.map_number,
         .most = BUILT_IN_MAPS - 1},
        {"map", JSON_OBJECT, .value = &parts.map},
        {0},
    };
    if (!lem_read_fields(document, "a level", fields, error))
        return false;
    struct field target = {"target_saved", JSON_NUMBER, .number = &level->target,
                           .most = level->lemmings, .why_most = "there are no more \"lemmings\""};
    return (!parts.title || read_title(level, parts.title, error)) &&
           lem_read_field(parts.target, &target, error) &&
           (!parts.skills || read_skills(level, parts.skills, error)) &&
           (!parts.assignments ||
            lem_plan_from_json(&level->plan, parts.assignments, level->lemmings, error)) &&
           read_map(level, document, &parts, error);
}

void level_clear(struct level *level)
{
    free(level->title);
    plan_clear(&level->plan);
    lem_level_map_clear(&level->map);
    *level = (struct level){0};
}

static void write_assignments(const struct plan *plan, struct output *output)
{
    output_text(output, "  \"assignments\": [");
    for (size_t i = 0; i < plan->count; i++) {
        const struct assignment *item = &plan->items[i];
        bt_output_printf(output, "%s\n    {\"lemming_id\": %d, \"skill\": \"%s\", \"frame\": %d}",
                         i ? "," : "", item->lemming, lem_skill_name(item->skill), item->frame);
    }
    output_text(output, plan->count ? "\n  ]" : "]");
}

void lem_level_write(const struct json *document, const struct plan *plan, struct output *output)
{
    output_text(output, "{\n");
    for (const struct json *member = document->first; member; member = member->next) {
        if (bt_json_is(member->key, "assignments"))
            continue;
        bt_output_printf(output, "  \"%s\": ", member->key->text);
        bt_json_write(member, 2, output);
        output_text(output, ",\n");
    }
    write_assignments(plan, output);
    output_text(output, "\n}\n");
}

static void handle_document(const struct level_stream *stream, const struct json *document,
                            bool follows_another)
{
    struct error error;
    struct level level = {.follows_another = follows_another};
    if (!lem_level_from_json(&level, document, &error) ||
        !stream->handle(&level, document, stream->context, &error)) {
        bt_error_locate(&error, document->file, document->line, document->column);
        stream->report(&error);
    }
    level_clear(&level);
}

bool levels_each(struct input *input, const struct level_stream *stream, struct error *error)
{
    struct json_reader *reader = bt_json_reader_new(input, error);
    if (!reader)
        return false;
    const struct json *document;
    enum read_result result;
    bool any = false;
    while ((result = bt_json_read(reader, &document, error)) == READ_OK) {
        handle_document(stream, document, any);
        any = true;
        if (monitor_stopped(stream->monitor))
            break;
    }
    bt_json_reader_free(reader);
    return result != READ_ERROR && (any || FAIL(error, "there is no level in it"));
}
