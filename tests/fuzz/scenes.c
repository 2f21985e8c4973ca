/* Any text, through the reader of scenes and into a back end that its length picks. */
#include "check.h"
#include "show/reader.h"
#include "show/show.h"

enum { BACK_END_COUNT = 5, MOST_SCENES = 4 };

static int scene_count;

static void ignore(const struct error *error)
{
    (void)error;
}

static bool add(struct scene *scene, void *show, struct error *error)
{
    return ++scene_count > MOST_SCENES || show_add(show, scene, error);
}

static void check_plain(struct output *output)
{
    size_t size;
    const char *text = output_contents(output, &size);
    for (size_t i = 0; i < size; i++)
        CHECK(text[i] == '\n' || (text[i] >= ' ' && text[i] <= '~'));
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    struct show_settings settings = {.to = size % BACK_END_COUNT};
    if (size / BACK_END_COUNT % 2)
        settings.view = (struct box){-20, -10, 90, 70};
    struct scene_source source = {
        .boards.warn = ignore,
        .games.game = ttt_game_default(),
        .report = ignore,
    };
    struct input *input = input_from_memory("fuzz", data, size, &error);
    struct output *output = output_to_memory(&error);
    struct show *show = output ? show_new(&settings, output, &error) : NULL;
    CHECK(input && show);
    scene_count = 0;
    show_scenes_each(input, &source, add, show, &error);
    show_finish(show, &error);
    if (settings.to == 0)
        check_plain(output);
    show_free(show);
    output_discard(output);
    input_close(input);
    return 0;
}
