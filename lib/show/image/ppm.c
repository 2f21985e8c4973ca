/* A stream of raw PPM pictures, each written as its scene arrives. */
#include <string.h>

#include "show/image/film.h"

enum { LEAST_MARGIN = 16, PIXELS_A_WRITE = OUTPUT_RESERVE_LIMIT / sizeof(struct colour) };

static const struct extent room = {960, 720};

struct ppm {
    struct film film;
    enum world world;
    struct moment latest;
};

static struct box with_room_to_grow(const struct scene *scene)
{
    struct box subject = show_scene_subject(scene);
    int64_t margin = MAX(LEAST_MARGIN, MAX(subject.width, subject.height) / 2);
    return show_view_widened(subject, margin, scene->ground);
}

static bool plan(struct ppm *ppm, const struct stage *stage, const struct scene *scene,
                 struct error *error)
{
    struct survey guess = {
        .world = scene->world,
        .subject = with_room_to_grow(scene),
        .ground = scene->ground,
        .titled = *scene->caption.title,
    };
    ppm->world = scene->world;
    return show_film_plan(&ppm->film, stage->settings, &guess, room, error);
}

/* The view holds for as long as the boards fit. Within a run the picture's size holds even then,
 * because a video has only one. */
static bool keep_in_view(struct ppm *ppm, const struct stage *stage, const struct scene *scene,
                         struct error *error)
{
    if (!stage->drawn || scene->world != ppm->world)
        return plan(ppm, stage, scene, error);
    bool chosen = stage->settings->view.width && scene->world != WORLD_GAME;
    if (chosen || box_encloses(show_camera_view(&ppm->film.camera), show_scene_subject(scene)))
        return true;
    if (!show_scene_follows(scene, ppm->latest))
        return plan(ppm, stage, scene, error);
    show_film_follow(&ppm->film, stage->settings, with_room_to_grow(scene));
    return true;
}

static void write_picture(struct output *output, const struct picture *picture,
                          const struct palette *palette)
{
    bt_output_printf(output, "P6\n%d %d\n255\n", picture->width, picture->height);
    for (size_t done = 0; done < picture_area(picture); done += PIXELS_A_WRITE) {
        size_t count = MIN(picture_area(picture) - done, PIXELS_A_WRITE);
        const uint8_t *inks = picture->inks + done;
        char *bytes = bt_output_reserve(output, count * sizeof(struct colour));
        for (size_t i = 0; i < count; i++)
            memcpy(bytes + i * sizeof(struct colour), &palette->colours[inks[i]],
                   sizeof(struct colour));
        bt_output_advance(output, count * sizeof(struct colour));
    }
}

static bool draw(struct stage *stage, struct scene *scene, struct error *error)
{
    struct ppm *ppm = stage->state;
    if (!keep_in_view(ppm, stage, scene, error) || !show_film_shoot(&ppm->film, scene, error))
        return false;
    ppm->latest = show_scene_moment(scene);
    write_picture(stage->output, &ppm->film.picture, &stage->palette);
    return true;
}

static void release(void *state)
{
    show_film_clear(&((struct ppm *)state)->film);
}

const struct back_end show_ppm_back_end = {
    .name = "ppm",
    .extensions = {"ppm", "pnm"},
    .binary = true,
    .state_size = sizeof(struct ppm),
    .draw = draw,
    .release = release,
};
