/* Any text, through the readers of scenes and of plots, and into a back end that its length picks.
 */
#include "check.h"
#include "show/scene/reader.h"
#include "show/show.h"

enum { BACK_END_COUNT = 5, MOST_SCENES = 4 };

static int scene_count;

static void ignore(const struct error *error)
{
    (void)error;
}

static bool add(struct show_scene *scene, void *show, struct error *error)
{
    return ++scene_count > MOST_SCENES || show_add(show, scene, error);
}

static bool skip_levels(struct input *input, show_scene_handler *handle, void *context,
                        struct error *error)
{
    (void)input, (void)handle, (void)context, (void)error;
    return true;
}

static bool add_sample(uint64_t generation, uint128 population, void *series, struct error *error)
{
    return show_series_add(series, "fuzz", generation, population, error);
}

static void plot(const unsigned char *data, size_t size, struct show *show)
{
    static struct show_series series;
    struct error error;
    struct show_scene scene = {0};
    struct input *input = input_from_memory("fuzz", data, size, &error);
    CHECK(input);
    show_read_samples(input, &(struct read_settings){.warn = ignore}, add_sample, &series, &error);
    if (series.count && show_scene_from_series(&scene, &series, size % 3 == 0, &error))
        show_add(show, &scene, &error);
    show_scene_clear(&scene);
    show_series_clear(&series);
    input_close(input);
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
    size_t to = size % BACK_END_COUNT;
    bool extras = size / BACK_END_COUNT / 2 % 2;
    struct show_settings settings = {.ids = extras, .trails = extras, .track = extras};
    if (size / BACK_END_COUNT % 2)
        settings.view = (struct box){-20, -10, 90, 70};
    struct show_source source = {
        .boards.warn = ignore,
        .games.game = ttt_game_default(),
        .report = ignore,
        .read_levels = skip_levels,
    };
    struct input *input = input_from_memory("fuzz", data, size, &error);
    struct output *output = output_to_memory(&error);
    struct show *show = output ? show_new(show_back_end(to), &settings, output, &error) : NULL;
    CHECK(input && show);
    scene_count = 0;
    show_read_scenes(input, &source, add, show, &error);
    plot(data, size, show);
    show_finish(show, &error);
    if (to == 0)
        check_plain(output);
    show_free(show);
    output_discard(output);
    input_close(input);
    return 0;
}
