#include "show/paint/paint.h"

#include "show/paint/plot.h"

bool show_paint_scene(struct show_picture *samples, const struct show_scene *scene,
                      const struct show_camera *camera, enum show_detail detail,
                      struct error *error)
{
    bool life = scene->world == WORLD_LIFE;
    if (!show_picture_resize(samples, camera->columns, camera->rows, error))
        return false;
    struct box area = show_camera_samples(camera, scene->area);
    if (!box_encloses(area, show_picture_box(samples)))
        show_picture_fill(samples, show_picture_box(samples), INK_PANEL);
    if (scene->states) {
        show_paint_states(samples, scene->cells, camera, area, scene->states->inks);
        return true;
    }
    show_picture_fill(samples, area, show_scene_background(scene));
    if (!show_paint_cells(samples, scene->cells, camera, life ? INK_LIVE : INK_EARTH, error))
        return false;
    if (!life)
        show_paint_level(samples, &scene->frame, camera, detail);
    if (!life && detail == DETAIL_FULL)
        show_paint_lemmings(samples, &scene->frame, camera);
    return true;
}

void show_paint_diagram(struct show_picture *picture, const struct show_scene *scene, int scale)
{
    if (scene->game)
        show_paint_game(picture, scene->game, scale);
    else
        show_paint_plot(picture, &scene->plot, scale);
}
