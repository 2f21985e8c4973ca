#include "cli/view/level.h"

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

bool view_read_levels(struct input *input, show_scene_handler *handle, void *context,
                      struct error *error)
{
    struct level_sink sink = {handle, context, false, error};
    const struct level_stream stream = {.handle = draw_level,
                                        .report = cli_report,
                                        .context = &sink,
                                        .monitor = &(struct monitor){.stop = &sink.failed}};
    return levels_each(input, &stream, error) && !sink.failed;
}
