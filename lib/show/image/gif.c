/* A GIF that plays in a loop. After the first picture, each holds only what has changed. */
#include <math.h>

#include "show/image/delta.h"
#include "show/image/raster.h"

enum {
    BLOCK_LIMIT = 255,
    SHORTEST_DELAY = 2, /* in hundredths of a second; browsers slow down anything shorter */
    CLOSING_DELAY = 200,
    HAS_PALETTE = 0xF0,
    LEAVE_IN_PLACE = 1 << 2,
    HAS_TRANSPARENCY = 1,
};

struct gif_writer {
    struct show_raster raster;
    struct show_delta delta;
};

static void write_16(struct output *output, int64_t value)
{
    output_write(output, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

static void write_heading(struct show_renderer *renderer, const struct show_picture *picture,
                          int ink_bits)
{
    static const char endless_loop[] = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0";
    struct output *output = renderer->output;
    output_text(output, "GIF89a");
    write_16(output, picture->width);
    write_16(output, picture->height);
    output_write(output, (uint8_t[]){HAS_PALETTE | (ink_bits - 1), INK_PANEL, 0}, 3);
    output_write(output, renderer->palette.colours, sizeof(struct show_colour) << ink_bits);
    if (renderer->summary.count > 1)
        output_write(output, endless_loop, sizeof endless_loop);
}

/* Delays are rounded so that their sum keeps time. A level or a game rests on its end. */
static int64_t delay(const struct show_renderer *renderer)
{
    const struct show_summary *summary = &renderer->summary;
    if (renderer->drawn + 1 == summary->count && summary->world != WORLD_LIFE &&
        !renderer->settings->fps)
        return CLOSING_DELAY;
    double each = MAX(100 / show_fps(renderer, summary->world, summary->one_run), SHORTEST_DELAY);
    return llround(each * (double)(renderer->drawn + 1)) - llround(each * (double)renderer->drawn);
}

static void write_control(struct show_renderer *renderer)
{
    uint8_t flags = LEAVE_IN_PLACE | (renderer->drawn ? HAS_TRANSPARENCY : 0);
    output_write(renderer->output, (uint8_t[]){0x21, 0xF9, 4, flags}, 4);
    write_16(renderer->output, delay(renderer));
    output_write(renderer->output, (uint8_t[]){INK_NONE, 0}, 2);
}

static void write_image(struct output *output, const struct show_delta *delta, int ink_bits)
{
    bt_output_char(output, ',');
    write_16(output, delta->box.x);
    write_16(output, delta->box.y);
    write_16(output, delta->box.width);
    write_16(output, delta->box.height);
    output_write(output, (uint8_t[]){0, (uint8_t)ink_bits}, 2);
    for (size_t done = 0; done < delta->lzw.size; done += BLOCK_LIMIT) {
        uint8_t size = (uint8_t)MIN(delta->lzw.size - done, BLOCK_LIMIT);
        output_write(output, &size, 1);
        output_write(output, delta->lzw.bytes + done, size);
    }
    bt_output_char(output, 0);
}

/* Much of a Life board changes in each generation, so its animation is kept small. */
static struct show_size room(const struct show_summary *summary)
{
    bool busy = summary->world == WORLD_LIFE && summary->count > 1;
    return busy ? (struct show_size){480, 360} : (struct show_size){960, 720};
}

static bool draw(struct show_renderer *renderer, struct show_scene *scene, struct error *error)
{
    struct gif_writer *gif = renderer->state;
    const struct show_summary *summary = &renderer->summary;
    const struct show_picture *picture = &gif->raster.picture;
    bool first = !renderer->drawn;
    int ink_bits = show_ink_bits(renderer);
    if ((first &&
         !show_raster_plan(&gif->raster, renderer->settings, summary, room(summary), error)) ||
        !show_prepare(renderer, scene, error) || !show_raster_draw(&gif->raster, scene, error) ||
        !(first
              ? show_delta_key_frame(&gif->delta, picture, ink_bits, error)
              : show_delta_next(&gif->delta, picture, show_picture_box(picture), ink_bits, error)))
        return false;
    if (first)
        write_heading(renderer, picture, ink_bits);
    if (summary->count > 1)
        write_control(renderer);
    write_image(renderer->output, &gif->delta, ink_bits);
    return true;
}

static void finish(struct show_renderer *renderer)
{
    bt_output_char(renderer->output, ';');
}

static void release(void *state)
{
    struct gif_writer *gif = state;
    show_raster_clear(&gif->raster);
    show_delta_clear(&gif->delta);
}

const struct show_back_end show_gif_back_end = {
    .name = "gif",
    .extensions = {"gif"},
    .binary = true,
    .two_pass = true,
    .state_size = sizeof(struct gif_writer),
    .draw = draw,
    .finish = finish,
    .release = release,
};
