#include "show/paint/paint.h"

bool paint_scene(struct picture *samples, const struct scene *scene, const struct camera *camera,
                 enum finish finish, struct error *error)
{
    bool life = scene->world == WORLD_LIFE;
    if (!picture_resize(samples, camera->columns, camera->rows, error))
        return false;
    struct box ground = camera_samples(camera, scene->ground);
    if (!box_encloses(ground, picture_box(samples)))
        picture_fill(samples, picture_box(samples), INK_PANEL);
    picture_fill(samples, ground, life ? INK_DEAD : INK_AIR);
    if (!paint_cells(samples, scene->cells, camera, life ? INK_LIVE : INK_EARTH, error))
        return false;
    if (!life)
        paint_level(samples, scene, camera, finish);
    if (!life && finish == FINISH_FULL)
        paint_lemmings(samples, &scene->frame, camera);
    return true;
}
