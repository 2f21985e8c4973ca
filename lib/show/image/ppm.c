/* A stream of raw PPM pictures, each written as its scene arrives. */
#include <string.h>

#include "show/image/raster.h"

enum { LEAST_MARGIN = 16, PIXELS_A_WRITE = OUTPUT_RESERVE_LIMIT / sizeof(struct show_colour) };

static const struct show_size room = {960, 720};

struct ppm_writer {
    struct show_raster raster;
    enum show_world world;
    struct show_run_position latest;
};

static struct box with_room_to_grow(const struct show_scene *scene)
{
    struct box bounds = show_scene_bounds(scene);
    int64_t margin = MAX(LEAST_MARGIN, MAX(bounds.width, bounds.height) / 2);
    return show_view_widened(bounds, margin, scene->area);
}

static bool plan(struct ppm_writer *ppm, const struct show_renderer *renderer,
                 const struct show_scene *scene, struct error *error)
{
    struct show_summary guess = {
        .world = scene->world,
        .bounds = with_room_to_grow(scene),
        .area = scene->area,
        .titled = *scene->caption.title,
    };
    show_legend_add(&guess.legend, scene, renderer->settings, true);
    ppm->world = scene->world;
    return show_raster_plan(&ppm->raster, renderer->settings, &guess, room, error);
}

/* The view holds for as long as the boards fit. Within a run the picture's size holds even then,
 * because a video has only one. */
static bool keep_in_view(struct ppm_writer *ppm, const struct show_renderer *renderer,
                         const struct show_scene *scene, struct error *error)
{
    if (!renderer->drawn || scene->world != ppm->world)
        return plan(ppm, renderer, scene, error);
    bool chosen = renderer->settings->view.width && show_world_has_cells(scene->world);
    bool has_legend =
        ppm->raster.picture.height > ppm->raster.caption_height + ppm->raster.scene_height;
    if (scene->position.run != ppm->latest.run && (has_legend || scene->states))
        return plan(ppm, renderer, scene, error);
    if (chosen || box_encloses(show_camera_view(&ppm->raster.camera), show_scene_bounds(scene)))
        return true;
    if (!show_scene_follows(scene, ppm->latest))
        return plan(ppm, renderer, scene, error);
    show_raster_follow(&ppm->raster, renderer->settings, with_room_to_grow(scene));
    return true;
}

static void write_picture(struct output *output, const struct show_picture *picture,
                          const struct show_palette *palette)
{
    bt_output_printf(output, "P6\n%d %d\n255\n", picture->width, picture->height);
    for (size_t done = 0; done < show_picture_area(picture); done += PIXELS_A_WRITE) {
        size_t count = MIN(show_picture_area(picture) - done, PIXELS_A_WRITE);
        const uint8_t *inks = picture->inks + done;
        char *bytes = bt_output_reserve(output, count * sizeof(struct show_colour));
        for (size_t i = 0; i < count; i++)
            memcpy(bytes + i * sizeof(struct show_colour), &palette->colours[inks[i]],
                   sizeof(struct show_colour));
        bt_output_advance(output, count * sizeof(struct show_colour));
    }
}

static bool draw(struct show_renderer *renderer, struct show_scene *scene, struct error *error)
{
    struct ppm_writer *ppm = renderer->state;
    if (!show_prepare(renderer, scene, error) || !keep_in_view(ppm, renderer, scene, error) ||
        !show_raster_draw(&ppm->raster, scene, error))
        return false;
    ppm->latest = scene->position;
    write_picture(renderer->output, &ppm->raster.picture, &renderer->palette);
    return true;
}

static void release(void *state)
{
    show_raster_clear(&((struct ppm_writer *)state)->raster);
}

const struct show_back_end show_ppm_back_end = {
    .name = "ppm",
    .extensions = {"ppm", "pnm"},
    .binary = true,
    .state_size = sizeof(struct ppm_writer),
    .draw = draw,
    .release = release,
};
