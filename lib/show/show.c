#include "show/show.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "show/back_end.h"
#include "show/spool.h"

static const struct back_end *const back_ends[] = {
    &show_plain_back_end, &show_png_back_end,  &show_gif_back_end,
    &show_ppm_back_end,   &show_html_back_end, NULL,
};

struct show {
    const struct back_end *back_end;
    struct stage stage;
    struct spool spool;
    struct moment latest;
};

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

int show_world_ink_bits(enum world world)
{
    static_assert(INK_AIR <= 1 << 4 && INK_LAYER <= 1 << 6, "the inks fit their bits");
    return world == WORLD_LIFE ? 4 : world == WORLD_LEMMINGS ? 6 : 8;
}

double show_stage_fps(const struct stage *stage, enum world world, bool one_run)
{
    if (stage->settings->fps > 0)
        return stage->settings->fps;
    return !one_run ? 1 : world == WORLD_LEMMINGS ? 25 : 20;
}

struct show *show_new(const struct show_settings *settings, struct output *output,
                      struct error *error)
{
    const struct back_end *back_end = back_ends[settings->to];
    if (back_end == &show_plain_back_end && settings->on_terminal)
        back_end = &show_terminal_back_end;
    if (back_end->binary && bt_output_is_terminal(output)) {
        error_set(error, "%s is binary and would garble the terminal; use -o FILE or a pipe",
                  back_end->name);
        return NULL;
    }
    struct show *show = bt_allocate(1, sizeof *show, error);
    if (!show || !(show->stage.state = bt_allocate(1, back_end->state_size, error))) {
        free(show);
        return NULL;
    }
    show->back_end = back_end;
    show->stage.settings = settings;
    show->stage.output = output;
    show_theme_palette(settings->theme, &show->stage.palette);
    return show;
}

static bool draw(struct show *show, struct scene *scene, struct error *error)
{
    if (!show->back_end->draw(&show->stage, scene, error))
        return false;
    show->stage.drawn++;
    return bt_output_check(show->stage.output, error);
}

static bool keep_for_later(struct show *show, const struct scene *scene, struct error *error)
{
    const struct back_end *back_end = show->back_end;
    struct survey *survey = &show->stage.survey;
    if (survey->count && scene->world != survey->world)
        return FAIL(error, "one %s file cannot hold both %s and %s", back_end->name,
                    show_world_name(survey->world), show_world_name(scene->world));
    if (survey->count && survey->count == back_end->scene_limit)
        return FAIL(error, "one %s file holds %" PRIu64 " boards at most; use gif, html or ppm",
                    back_end->name, back_end->scene_limit);
    if (!show_spool_write(&show->spool, scene, error))
        return false;
    *survey = (struct survey){
        .count = survey->count + 1,
        .world = scene->world,
        .subject = box_union(survey->subject, show_scene_subject(scene)),
        .ground = box_union(survey->ground, scene->ground),
        .one_run = !survey->count || (survey->one_run && show_scene_follows(scene, show->latest)),
        .titled = survey->titled || *scene->caption.title,
    };
    show->latest = show_scene_moment(scene);
    return true;
}

bool show_add(struct show *show, struct scene *scene, struct error *error)
{
    if (show->stage.quit)
        return FAIL(error, "quit");
    if (show->back_end->plans_ahead)
        return keep_for_later(show, scene, error);
    return draw(show, scene, error);
}

bool show_await(struct show *show, int descriptor, struct error *error)
{
    return output_flush(show->stage.output, error) &&
           (!show->back_end->await || show->back_end->await(&show->stage, descriptor, error)) &&
           output_flush(show->stage.output, error);
}

bool show_rest(struct show *show, struct error *error)
{
    struct stage *stage = &show->stage;
    return (!show->back_end->rest || show->back_end->rest(stage, error) || stage->quit) &&
           output_flush(show->stage.output, error);
}

bool show_was_quit(const struct show *show)
{
    return show->stage.quit;
}

bool show_is_empty(const struct show *show)
{
    return !show->stage.drawn && !show->stage.survey.count;
}

static bool draw_spooled(struct show *show, struct error *error)
{
    bool ok = show_spool_rewind(&show->spool, error);
    while (ok && show->stage.drawn < show->stage.survey.count) {
        struct scene scene;
        ok = show_spool_read(&show->spool, &scene, error) && draw(show, &scene, error);
        show_scene_clear(&scene);
    }
    return ok;
}

bool show_finish(struct show *show, struct error *error)
{
    const struct back_end *back_end = show->back_end;
    if (back_end->plans_ahead && !show->stage.survey.count)
        return FAIL(error, "there is no board to draw");
    if (back_end->plans_ahead && !draw_spooled(show, error))
        return false;
    if (back_end->finish && show->stage.drawn)
        back_end->finish(&show->stage);
    return show_rest(show, error);
}

void show_free(struct show *show)
{
    if (!show)
        return;
    if (show->back_end->release)
        show->back_end->release(show->stage.state);
    show_spool_close(&show->spool);
    free(show->stage.state);
    free(show);
}
