/* Whatever level is read can be played and photographed. */
#include "check.h"
#include "lem/format/report.h"
#include "lem/frame/recorder.h"

static bool play(struct level *level, const struct json *document, void *context,
                 struct error *error)
{
    (void)document;
    (void)context;
    if (level->map.width * level->map.height > 1 << 20 || level->lemmings > 500)
        return true;
    level->time_limit = MIN(level->time_limit, 1500);
    struct run run = {0};
    struct lem_recorder recorder = {0};
    struct frame frame = {0};
    CHECK(run_init(&run, level, error) && lem_run_start(&run, &level->plan, error));
    lem_run_until(&run, level->time_limit / 8);
    CHECK(lem_recorder_init(&recorder, level, error) &&
          lem_recorder_capture(&recorder, &run.sim, error));
    CHECK_THAT(lem_frame_read(&frame, &recorder.board, error), "%s", error->message);
    CHECK(lem_run_finish(&run, error) &&
          run.sim.tally.saved + run.sim.tally.dead <= level->lemmings);
    lem_frame_clear(&frame);
    lem_recorder_clear(&recorder);
    run_clear(&run);
    return true;
}

static void check_has_place(const struct error *error)
{
    CHECK_THAT(error->line && error->column, "%s", error->message);
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    struct input *input = input_from_memory("fuzz", data, size, &error);
    if (input)
        levels_each(input, &(struct level_stream){.handle = play, .report = check_has_place},
                    &error);
    input_close(input);
    return 0;
}
