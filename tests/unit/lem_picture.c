/* Seeded random levels, whose zones and terrain overlap in every way, go through a picture and come
 * back the same. Without the picture's text, each pixel still has its material and its mark. */
#include "check.h"
#include "lem/format/level_write.h"
#include "lem/format/palette.h"
#include "lem/format/picture.h"
#include "reference/sketch.h"

enum { LEVELS = 300 };

static struct error error;

static char *json_of(const struct level *level)
{
    struct output *text = output_to_memory(&error);
    CHECK(text);
    lem_write_level(level, true, text);
    char *json = strdup(output_contents(text, NULL));
    output_discard(text);
    return json;
}

static struct level read_picture(const char *bytes, size_t size)
{
    struct level level = {0};
    struct input *input = input_from_memory("picture", bytes, size, &error);
    CHECK_THAT(input && lem_picture_read(&level, input, &(struct lem_picture_settings){0}, &error),
               "%s", error.message);
    input_close(input);
    return level;
}

static void check_with_text(const struct level *level, const char *png, size_t size)
{
    struct level again = read_picture(png, size);
    char *before = json_of(level), *after = json_of(&again);
    CHECK_THAT(strcmp(before, after) == 0, "\n%s%s", before, after);
    free(before);
    free(after);
    level_clear(&again);
}

static void check_without_text(const struct level *level, const char *png, size_t size)
{
    const char *start = (const char *)memmem(png, size, "iTXt", 4) - 4;
    const char *end = (const char *)memmem(png, size, "IDAT", 4) - 4;
    char *bare = malloc(size);
    CHECK(bare);
    memcpy(mempcpy(bare, png, (size_t)(start - png)), end, (size_t)(png + size - end));
    struct level again = read_picture(bare, size - (size_t)(end - start));
    uint8_t *before = lem_map_inks(&level->map, &error), *after = lem_map_inks(&again.map, &error);
    CHECK(before && after && !again.lemmings);
    /* Entrances that touch become one. */
    if (again.map.entrance_count == level->map.entrance_count)
        CHECK(memcmp(before, after, (size_t)level->map.width * (size_t)level->map.height) == 0);
    free(before);
    free(after);
    free(bare);
    level_clear(&again);
}

int main(void)
{
    struct random random = {8};
    for (int i = 0; i < LEVELS; i++) {
        struct sketch sketch = sketch_random(&random);
        sketch_add_sand(&sketch, &random);
        if (i % 50 == 0) /* With no air, the picture has no transparency. */
            sketch.earth[0] = (struct box){0, 0, sketch.width, sketch.height};
        struct level level = sketch_level(&sketch);
        sketch_random_plan(&level, &random, &level.plan);
        struct output *output = output_to_memory(&error);
        CHECK(output && lem_picture_write(&level, output, &error));
        size_t size;
        const char *png = output_contents(output, &size);
        check_with_text(&level, png, size);
        check_without_text(&level, png, size);
        output_discard(output);
        level_clear(&level);
    }
    return 0;
}
