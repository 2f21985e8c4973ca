/* A GIF that plays in a loop. After the first picture, each holds only what has changed. */
#include <math.h>

#include "show/image/film.h"
#include "show/image/patch.h"

enum {
    BLOCK_LIMIT = 255,
    SHORTEST_DELAY = 2, /* in hundredths of a second; browsers slow down anything shorter */
    CLOSING_DELAY = 200,
    HAS_PALETTE = 0xF0,
    LEAVE_IN_PLACE = 1 << 2,
    HAS_TRANSPARENCY = 1,
};

struct gif {
    struct film film;
    struct patch patch;
};

static void write_16(struct output *output, int64_t value)
{
    output_write(output, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

static void write_heading(struct stage *stage, const struct picture *picture, int ink_bits)
{
    static const char endless_loop[] = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0";
    struct output *output = stage->output;
    output_text(output, "GIF89a");
    write_16(output, picture->width);
    write_16(output, picture->height);
    output_write(output, (uint8_t[]){HAS_PALETTE | (ink_bits - 1), INK_PANEL, 0}, 3);
    output_write(output, &stage->palette, sizeof(struct colour) << ink_bits);
    if (stage->survey.count > 1)
        output_write(output, endless_loop, sizeof endless_loop);
}

/* Delays are rounded so that their sum keeps time. A story with an end rests on it. */
static int64_t delay(const struct stage *stage)
{
    const struct survey *survey = &stage->survey;
    if (stage->drawn + 1 == survey->count && survey->world != WORLD_LIFE && !stage->settings->fps)
        return CLOSING_DELAY;
    double each = MAX(100 / show_stage_fps(stage, survey->world, survey->one_run), SHORTEST_DELAY);
    return llround(each * (double)(stage->drawn + 1)) - llround(each * (double)stage->drawn);
}

static void write_control(struct stage *stage)
{
    uint8_t flags = LEAVE_IN_PLACE | (stage->drawn ? HAS_TRANSPARENCY : 0);
    output_write(stage->output, (uint8_t[]){0x21, 0xF9, 4, flags}, 4);
    write_16(stage->output, delay(stage));
    output_write(stage->output, (uint8_t[]){INK_NONE, 0}, 2);
}

static void write_patch(struct output *output, const struct patch *patch, int ink_bits)
{
    bt_output_char(output, ',');
    write_16(output, patch->box.x);
    write_16(output, patch->box.y);
    write_16(output, patch->box.width);
    write_16(output, patch->box.height);
    output_write(output, (uint8_t[]){0, (uint8_t)ink_bits}, 2);
    for (size_t done = 0; done < patch->lzw.size; done += BLOCK_LIMIT) {
        uint8_t size = (uint8_t)MIN(patch->lzw.size - done, BLOCK_LIMIT);
        output_write(output, &size, 1);
        output_write(output, patch->lzw.bytes + done, size);
    }
    bt_output_char(output, 0);
}

/* Much of a Life board changes in each generation, so its film is kept small. */
static struct extent room(const struct survey *survey)
{
    bool busy = survey->world == WORLD_LIFE && survey->count > 1;
    return busy ? (struct extent){480, 360} : (struct extent){960, 720};
}

static bool draw(struct stage *stage, struct scene *scene, struct error *error)
{
    struct gif *gif = stage->state;
    const struct survey *survey = &stage->survey;
    const struct picture *picture = &gif->film.picture;
    bool first = !stage->drawn;
    int ink_bits = show_world_ink_bits(survey->world);
    if ((first && !show_film_plan(&gif->film, stage->settings, survey, room(survey), error)) ||
        !show_film_shoot(&gif->film, scene, error) ||
        !(first ? show_patch_make_whole(&gif->patch, picture, ink_bits, error)
                : show_patch_make(&gif->patch, picture, picture_box(picture), ink_bits, error)))
        return false;
    if (first)
        write_heading(stage, picture, ink_bits);
    if (survey->count > 1)
        write_control(stage);
    write_patch(stage->output, &gif->patch, ink_bits);
    return true;
}

static void finish(struct stage *stage)
{
    bt_output_char(stage->output, ';');
}

static void release(void *state)
{
    struct gif *gif = state;
    show_film_clear(&gif->film);
    show_patch_clear(&gif->patch);
}

const struct back_end show_gif_back_end = {
    .name = "gif",
    .extensions = {"gif"},
    .binary = true,
    .plans_ahead = true,
    .state_size = sizeof(struct gif),
    .draw = draw,
    .finish = finish,
    .release = release,
};
