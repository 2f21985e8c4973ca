#include "show/paint/paint.h"

bool show_paint_scene(struct picture *samples, const struct scene *scene,
                      const struct camera *camera, enum finish finish, struct error *error)
{
    bool life = scene->world == WORLD_LIFE;
    if (!show_picture_resize(samples, camera->columns, camera->rows, error))
        return false;
    struct box ground = show_camera_samples(camera, scene->ground);
    if (!box_encloses(ground, picture_box(samples)))
        show_picture_fill(samples, picture_box(samples), INK_PANEL);
    show_picture_fill(samples, ground, life ? INK_DEAD : INK_AIR);
    if (!show_paint_cells(samples, scene->cells, camera, life ? INK_LIVE : INK_EARTH, error))
        return false;
    if (!life)
        show_paint_level(samples, scene, camera, finish);
    if (!life && finish == FINISH_FULL)
        show_paint_lemmings(samples, &scene->frame, camera);
    return true;
}
