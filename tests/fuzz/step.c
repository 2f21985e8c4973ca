/* Every line of requests gets one line in reply, and that is JSON. */
#include "lem/format/step.h"

#include "check.h"
#include "reference/sketch.h"

static size_t replies;

static void count_reply(bool must_flush)
{
    (void)must_flush;
    replies++;
}

static size_t count_documents(struct output *output)
{
    struct error error;
    size_t size, count = 0;
    const char *text = output_contents(output, &size);
    struct input *input = input_from_memory("replies", text, size, &error);
    struct json_reader *reader = input ? bt_json_reader_new(input, &error) : NULL;
    CHECK(reader);
    const struct json *document;
    for (struct bt_line line; input_line(input, &line, &error) == READ_OK; count++)
        CHECK_THAT(bt_json_parse_line(reader, &line, &document, &error), "%s", error.message);
    bt_json_reader_free(reader);
    input_close(input);
    return count;
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    static const struct sketch sketch = {.width = 40,
                                         .height = 30,
                                         .lemmings = 4,
                                         .target = 1,
                                         .time_limit = 300,
                                         .interval = 9,
                                         .skills = {2, 2, 2, 2, 2, 2, 2, 2},
                                         .entrances = {{5, 9, 1}},
                                         .earth = {{0, 16, 40, 9}},
                                         .sand = {{9, 14, 12, 6}},
                                         .exits = {{38, 12, 2, 6}}};
    struct error error;
    struct level level = sketch_level(&sketch);
    struct input *input = input_from_memory("fuzz", data, size, &error);
    const struct lem_step_settings settings = {output_to_memory(&error), .replied = count_reply};
    CHECK(input && settings.output);
    int saved;
    replies = 0;
    bool ok = lem_step_serve(&level, input, &settings, &saved, &error);
    CHECK(count_documents(settings.output) == replies + !ok);
    output_discard(settings.output);
    input_close(input);
    level_clear(&level);
    return 0;
}
