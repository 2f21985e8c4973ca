#include "cli/view/level.h"

#include "base/input_internal.h"
#include "base/json.h"
#include "cli/cli.h"
#include "lem/frame/recorder.h"

struct level_sink {
    show_scene_handler *handle;
    void *context;
    atomic_bool failed; /* The handler has, which ends the stream. */
    struct error *error;
};

static bool draw_level(struct level *level, const struct json *document, void *context,
                       struct error *error)
{
    struct level_sink *sink = context;
    struct lem_sim sim = {0};
    struct lem_recorder recorder = {0};
    struct show_scene scene = {0};
    bool ok = lem_sim_init(&sim, level, error) && lem_recorder_init(&recorder, level, error) &&
              lem_recorder_capture(&recorder, &sim, error) &&
              show_scene_from_level(&scene, &recorder.board, error);
    if (ok && !sink->handle(&scene, sink->context, sink->error)) {
        bt_error_locate(sink->error, document->file, document->line, 0);
        sink->failed = true;
    }
    show_scene_clear(&scene);
    lem_recorder_clear(&recorder);
    lem_sim_clear(&sim);
    return ok;
}

/* Whether the first document is sound JSON with none of a level's own keys, as the reports of
 * lemsim and lemcheck are. Any other fault is left for the reader of levels to name. */
static bool is_report(struct input *input)
{
    struct error ignored;
    struct bt_input_mark start = bt_input_mark(input);
    struct json_reader *reader = bt_json_reader_new(input, &ignored);
    const struct json *document = NULL;
    bool report = reader && bt_json_read(reader, &document, &ignored) == READ_OK &&
                  document->type == JSON_OBJECT;
    for (const struct json *member = report ? document->first : NULL; member; member = member->next)
        report &= !bt_json_is(member->key, "map") && !bt_json_is(member->key, "map_level") &&
                  !bt_json_is(member->key, "spawn_interval_frames");
    bt_json_reader_free(reader);
    bt_input_rewind(input, start);
    return report;
}

bool view_read_levels(struct input *input, show_scene_handler *handle, void *context,
                      struct error *error)
{
    struct level_sink sink = {handle, context, false, error};
    const struct level_stream stream = {.handle = draw_level,
                                        .report = cli_report,
                                        .context = &sink,
                                        .monitor = &(struct monitor){.stop = &sink.failed}};
    if (is_report(input))
        return FAIL(error, "this JSON is no level; to see a run, draw its frames: "
                           "lemsim --every 4 LEVEL | boardshow");
    return levels_each(input, &stream, error) && !sink.failed;
}
