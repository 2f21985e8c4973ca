#include "lem/level/level_internal.h"

#include <stdlib.h>

#include "lem/level/fields.h"
#include "lem/level/map_read.h"

struct level_members { /* NULL where absent */
    const struct json *title, *author, *license, *source, *target, *skills, *assignments, *map,
        *map_level;
    int map_number;
};

/* Accepts a NULL string. */
static bool copy_text(char **text, const struct json *string, struct error *error)
{
    return !string || (*text = strdup(string->text)) || FAIL_MEMORY(error);
}

static bool read_texts(struct level *level, const struct level_members *members,
                       struct error *error)
{
    if (members->title && strlen(members->title->text) < members->title->length)
        return FAIL_JSON(error, members->title, "\"title\" must not hold \\u0000");
    return copy_text(&level->title, members->title, error) &&
           copy_text(&level->author, members->author, error) &&
           copy_text(&level->license, members->license, error) &&
           copy_text(&level->source, members->source, error);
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
        struct json_field count = {member->key->text, JSON_NUMBER, .number = &level->skills[skill],
                                   .most = SKILL_LIMIT};
        if (!lem_read_field(member, &count, error))
            return false;
    }
    return true;
}

static bool read_map(struct level *level, const struct json *document,
                     const struct level_members *members, struct error *error)
{
    if (members->map && members->map_level)
        return FAIL_JSON(error, members->map->key,
                         "a level has \"map\" or \"map_level\", not both");
    if (members->map)
        return lem_map_from_json(&level->map, members->map, error);
    if (members->map_level)
        return lem_map_built_in(&level->map, members->map_number, error);
    return FAIL_JSON(error, document, "a level needs the key \"map\" or \"map_level\"");
}

bool lem_level_from_json(struct level *level, const struct json *document, struct error *error)
{
    struct level_members members = {0};
    const struct json_field fields[] = {
        {"title", JSON_STRING, .value = &members.title},
        {"author", JSON_STRING, .value = &members.author},
        {"license", JSON_STRING, .value = &members.license},
        {"source", JSON_STRING, .value = &members.source},
        {"lemmings", JSON_NUMBER, REQUIRED, .number = &level->lemmings, .least = 1,
         .most = LEMMING_LIMIT},
        {"target_saved", JSON_NUMBER, REQUIRED, .value = &members.target},
        {"time_limit_frames", JSON_NUMBER, REQUIRED, .number = &level->time_limit, .least = 1,
         .most = FRAME_LIMIT},
        {"spawn_interval_frames", JSON_NUMBER, REQUIRED, .number = &level->spawn_interval,
         .most = FRAME_LIMIT},
        {"bomber_fuse_frames", JSON_NUMBER, .number = &level->fuse, .most = FRAME_LIMIT},
        {"skills", JSON_OBJECT, .value = &members.skills},
        {"assignments", JSON_ARRAY, .value = &members.assignments},
        {"map_level", JSON_NUMBER, .value = &members.map_level, .number = &members.map_number,
         .most = BUILT_IN_MAPS - 1},
        {"map", JSON_OBJECT, .value = &members.map},
        {0},
    };
    if (!lem_read_fields(document, "a level", fields, error))
        return false;
    struct json_field target = {"target_saved", JSON_NUMBER, .number = &level->target,
                                .most = level->lemmings,
                                .why_most = "there are no more \"lemmings\""};
    return read_texts(level, &members, error) && lem_read_field(members.target, &target, error) &&
           (!members.skills || read_skills(level, members.skills, error)) &&
           (!members.assignments ||
            lem_plan_from_json(&level->plan, members.assignments, level->lemmings, error)) &&
           read_map(level, document, &members, error);
}

bool lem_level_read(struct level *level, struct input *input, struct error *error)
{
    struct json_reader *reader = bt_json_reader_new(input, error);
    const struct json *document;
    enum read_result result = reader ? bt_json_read(reader, &document, error) : READ_ERROR;
    bool ok = result == READ_OK && lem_level_from_json(level, document, error);
    if (result == READ_END)
        error_set(error, "there is no level in it");
    if (ok && (result = bt_json_read(reader, &document, error)) != READ_END)
        ok = result == READ_OK &&
             FAIL_JSON(error, document, "one level is wanted, and this is a second");
    if (!ok)
        bt_error_locate(error, input_name(input), 0, 0);
    bt_json_reader_free(reader);
    return ok;
}

bool lem_level_load(struct level *level, const char *path, struct error *error)
{
    struct input *input = input_open(path, error);
    bool ok = input && lem_level_read(level, input, error);
    input_close(input);
    return ok;
}

void level_clear(struct level *level)
{
    free(level->title);
    free(level->author);
    free(level->license);
    free(level->source);
    plan_clear(&level->plan);
    lem_level_map_clear(&level->map);
    *level = (struct level){0};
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
    lem_plan_write(plan, output);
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
