/* Whatever Lix level is read has its entrances and zones on its map. The tiles are made once, in a
 * temporary folder. */
#include "lem/format/lix.h"

#include <unistd.h>

#include "check.h"

static const char *const files[][2] = {
    {"a.png", "P3 2 2 1 1 0 1 0 0 0 0 0 0 0 0 0"},
    {"b.S.png", "P1 3 1 000"},
    {"c.H.png", "P1 2 2 0000"},
    {"d.G.png", "P1 2 2 0000"},
    {"e.T.png", "P1 5 3 11111 10101 11111"},
    {"f.F.png", "P1 2 2 0000"},
    {"f.F.txt", "#TRIGGER_AREA_SIZE_X 9\n#TRIGGER_AREA_POSITION_FROM_CENTER_Y -3\n"},
};

static char folder[] = "/tmp/lix-fuzz-XXXXXX";

static const char *path_of(size_t file)
{
    static char path[sizeof folder + 16];
    snprintf(path, sizeof path, "%s/%s", folder, files[file][0]);
    return path;
}

static void remove_tiles(void)
{
    for (size_t i = 0; i < COUNT_OF(files); i++)
        unlink(path_of(i));
    rmdir(folder);
}

static void make_tiles(void)
{
    CHECK(mkdtemp(folder) && atexit(remove_tiles) == 0);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        FILE *file = fopen(path_of(i), "w");
        CHECK(file && fputs(files[i][1], file) >= 0 && fclose(file) == 0);
    }
}

static void ignore(const struct error *warning)
{
    (void)warning;
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    static bool ready;
    if (!ready)
        make_tiles();
    ready = true;
    struct error error;
    struct level level = {0};
    const char *const folders[] = {folder};
    const struct lem_lix_settings settings = {{folders, 1, NULL}, .drop = true, .warn = ignore};
    struct input *input = input_from_memory("fuzz", data, size, &error);
    if (input && lem_lix_sniff(input) && lem_lix_read(&level, input, &settings, &error)) {
        const struct lem_map *map = &level.map;
        CHECK(map->entrance_count && level.target <= level.lemmings);
        for (size_t i = 0; i < map->entrance_count; i++)
            CHECK(box_contains(map_box(map), map->entrances[i].x, map->entrances[i].y));
        for (size_t i = 0; i < map->zone_count; i++)
            CHECK(map->zones[i].box.height > 0 && box_encloses(map_box(map), map->zones[i].box));
    }
    level_clear(&level);
    input_close(input);
    return 0;
}
