#include "show/show.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "show/scene/spool.h"
#include "show/scene/track.h"

struct show {
    const struct show_back_end *back_end;
    struct show_renderer renderer;
    struct show_spool spool;
    struct show_tracker tracker;
    struct show_run_position latest;
};

struct show *show_new(const struct show_back_end *back_end, const struct show_settings *settings,
                      struct output *output, struct error *error)
{
    if (back_end->binary && bt_output_is_terminal(output)) {
        error_set(error, "%s is binary and would garble the terminal; use -o FILE or a pipe",
                  back_end->name);
        return NULL;
    }
    struct show *show = bt_allocate(1, sizeof *show, error);
    if (!show || !(show->renderer.state = bt_allocate(1, back_end->state_size, error))) {
        free(show);
        return NULL;
    }
    show->back_end = back_end;
    show->renderer.settings = settings;
    show->renderer.output = output;
    show_palette_init(&show->renderer.palette, settings->theme);
    return show;
}

static bool draw(struct show *show, struct show_scene *scene, struct error *error)
{
    if (!show->back_end->draw(&show->renderer, scene, error))
        return false;
    show->renderer.drawn++;
    return bt_output_check(show->renderer.output, error);
}

static bool keep_for_later(struct show *show, struct show_scene *scene, struct error *error)
{
    const struct show_back_end *back_end = show->back_end;
    struct show_summary *summary = &show->renderer.summary;
    if (summary->count && scene->world != summary->world)
        return FAIL(error, "one %s file cannot hold both %s and %s", back_end->name,
                    show_world_name(summary->world), show_world_name(scene->world));
    if (summary->count && summary->count == back_end->scene_limit)
        return FAIL(error, "one %s file holds %" PRIu64 " boards at most; use gif, html or ppm",
                    back_end->name, back_end->scene_limit);
    if (scene->states)
        show_palette_add_states(&show->renderer.palette, scene->states);
    if (!show_spool_write(&show->spool, scene, error))
        return false;
    summary->one_run =
        !summary->count || (summary->one_run && show_scene_follows(scene, show->latest));
    summary->count++;
    summary->world = scene->world;
    summary->bounds = box_union(summary->bounds, show_scene_bounds(scene));
    summary->area = box_union(summary->area, scene->area);
    summary->titled |= *scene->caption.title != 0;
    show_legend_add(&summary->legend, scene, show->renderer.settings, false);
    show->latest = scene->position;
    return true;
}

bool show_add(struct show *show, struct show_scene *scene, struct error *error)
{
    if (show->renderer.quit)
        return FAIL(error, "quit");
    if (show->renderer.settings->track && !show_track(&show->tracker, scene, error))
        return false;
    if (show->back_end->two_pass)
        return keep_for_later(show, scene, error);
    return draw(show, scene, error);
}

bool show_wait_for_input(struct show *show, int descriptor, struct error *error)
{
    return output_flush(show->renderer.output, error) &&
           (!show->back_end->wait_for_input ||
            show->back_end->wait_for_input(&show->renderer, descriptor, error)) &&
           output_flush(show->renderer.output, error);
}

bool show_end_animation(struct show *show, struct error *error)
{
    struct show_renderer *renderer = &show->renderer;
    return (!show->back_end->end_animation || show->back_end->end_animation(renderer, error) ||
            renderer->quit) &&
           output_flush(show->renderer.output, error);
}

bool show_was_quit(const struct show *show)
{
    return show->renderer.quit;
}

bool show_is_empty(const struct show *show)
{
    return !show->renderer.drawn && !show->renderer.summary.count;
}

static bool draw_spooled(struct show *show, struct error *error)
{
    bool ok = show_spool_rewind(&show->spool, error);
    while (ok && show->renderer.drawn < show->renderer.summary.count) {
        struct show_scene scene;
        ok = show_spool_read(&show->spool, &scene, error) && draw(show, &scene, error);
        show_scene_clear(&scene);
    }
    return ok;
}

bool show_finish(struct show *show, struct error *error)
{
    const struct show_back_end *back_end = show->back_end;
    if (back_end->two_pass && !show->renderer.summary.count)
        return FAIL(error, "there is no board to draw");
    if (back_end->two_pass && !draw_spooled(show, error))
        return false;
    if (back_end->finish && show->renderer.drawn)
        back_end->finish(&show->renderer);
    return show_end_animation(show, error);
}

void show_free(struct show *show)
{
    if (!show)
        return;
    if (show->back_end->release)
        show->back_end->release(show->renderer.state);
    show_trails_clear(&show->renderer.trails);
    show_tracker_clear(&show->tracker);
    show_spool_close(&show->spool);
    free(show->renderer.state);
    free(show);
}
