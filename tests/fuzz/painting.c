/* The bytes are the inks of a picture, after its width. Whatever map is read from it is written as
 * JSON that reads again. */
#include "check.h"
#include "lem/format/level_write.h"
#include "lem/format/overrides.h"
#include "lem/format/palette.h"
#include "lem/format/picture.h"

static void check_json(struct level *level, struct output *text)
{
    struct error error;
    struct level again = {0};
    size_t size;
    CHECK(lem_overrides_apply(&(struct lem_overrides){0}, level, &error));
    bt_output_clear(text);
    lem_write_level(level, true, text);
    const char *json = output_contents(text, &size);
    struct input *input = input_from_memory("json", json, size, &error);
    CHECK_THAT(input && lem_level_read(&again, input, &error), "%s", error.message);
    CHECK(again.map.zone_count == level->map.zone_count);
    level_clear(&again);
    input_close(input);
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    size_t width = size ? 1 + data[0] % 40 : 1, height = size / width;
    struct output *text = output_to_memory(&error);
    CHECK(text);
    bt_output_printf(text, "P7\nWIDTH %zu\nHEIGHT %zu\nDEPTH 4\nMAXVAL 255\nENDHDR\n", width,
                     height);
    for (size_t i = 0; i < width * height; i++) {
        uint32_t colour = data[i] < LEM_INK_COUNT ? lem_ink_colour(data[i]) : data[i];
        const uint8_t pixel[] = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour,
                                 data[i] ? UINT8_MAX : 0};
        output_write(text, pixel, sizeof pixel);
    }
    const char *picture = output_contents(text, &size);
    struct input *input = input_from_memory("fuzz", picture, size, &error);
    struct level level = {0};
    if (input && lem_picture_read(&level, input, &(struct lem_picture_settings){0}, &error))
        check_json(&level, text);
    level_clear(&level);
    input_close(input);
    output_discard(text);
    return 0;
}
