#include "show/back_end.h"

#include <stdio.h>

#include "base/text.h"

static const struct show_back_end *const back_ends[] = {
    &show_plain_back_end, &show_png_back_end,  &show_gif_back_end,
    &show_ppm_back_end,   &show_html_back_end, NULL,
};

const struct show_back_end *show_back_end(size_t index)
{
    return back_ends[index];
}

const char *show_back_end_name(size_t index)
{
    return back_ends[index] ? back_ends[index]->name : NULL;
}

static bool has_extension(const char *path, const char *extension)
{
    char ending[16], packed_ending[16];
    if (!extension)
        return false;
    snprintf(ending, sizeof ending, ".%s", extension);
    snprintf(packed_ending, sizeof packed_ending, ".%s.gz", extension);
    return bt_text_ends_with(path, ending) || bt_text_ends_with(path, packed_ending);
}

bool show_back_end_for_path(const char *path, size_t *index, struct error *error)
{
    /* Whoever names one of these does not expect text in it. */
    static const char *const foreign[] = {"apng", "bmp", "jpeg", "jpg",  "mkv",
                                          "mov",  "mp4", "pbm",  "pdf",  "pgm",
                                          "svg",  "tif", "tiff", "webm", "webp"};
    for (*index = 0; back_ends[*index]; ++*index)
        for (size_t i = 0; i < COUNT_OF(back_ends[*index]->extensions); i++)
            if (has_extension(path, back_ends[*index]->extensions[i]))
                return true;
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        if (has_extension(path, foreign[i]))
            return FAIL(error, "cannot write .%s files; use .png, .gif, .ppm, .html or .txt",
                        foreign[i]);
    *index = 0;
    return true;
}

bool show_prepare(struct show_renderer *renderer, struct show_scene *scene, struct error *error)
{
    const struct show_settings *settings = renderer->settings;
    if (!renderer->summary.count && renderer->palette.state_ink_count)
        show_palette_init(&renderer->palette, settings->theme);
    if (!renderer->summary.count && scene->states)
        show_palette_add_states(&renderer->palette, scene->states);
    if (scene->world != WORLD_LEMMINGS)
        return true;
    scene->ids = settings->ids;
    scene->trails = settings->trails ? &renderer->trails : NULL;
    return !scene->trails || show_trails_add(&renderer->trails, scene, error);
}

int show_ink_bits(const struct show_renderer *renderer)
{
    enum show_world world = renderer->summary.world;
    int bits = 1, count = world == WORLD_GAME ? INK_COUNT : INK_GAME;
    if (world == WORLD_LIFE)
        count = INK_FIRST_STATE + renderer->palette.state_ink_count;
    while (1 << bits < count)
        bits++;
    return bits;
}

double show_fps(const struct show_renderer *renderer, enum show_world world, bool one_run)
{
    if (renderer->settings->fps > 0)
        return renderer->settings->fps;
    return !one_run ? 1 : world == WORLD_LEMMINGS ? 25 : 20;
}
