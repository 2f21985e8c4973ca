/* The maps that "map_level" picks. Stored levels depend on every pixel, so they never change. */
#include "lem/level/map_read.h"

#define JSON(...) #__VA_ARGS__

/* clang-format off */
static const char *const maps[BUILT_IN_MAPS] = {
    /* An open floor, one pixel thick. */
    JSON({"width": 480, "height": 320,
          "earth": [{"x": 0, "y": 300, "w": 480, "h": 1}, {"x": 120, "y": 200, "w": 40, "h": 30}],
          "entrances": [{"x": 240, "y": 280}],
          "exits": [{"x": 440, "y": 295, "w": 6, "h": 6}]}),
    /* A wall to climb or to tunnel through. */
    JSON({"width": 480, "height": 320,
          "earth": [{"x": 0, "y": 280, "w": 480, "h": 30}, {"x": 220, "y": 230, "w": 48, "h": 50}],
          "steel": [{"x": 0, "y": 310, "w": 480, "h": 10}],
          "entrances": [{"x": 80, "y": 250}],
          "exits": [{"x": 420, "y": 275, "w": 6, "h": 6}]}),
    /* Two banks, with water between them. */
    JSON({"width": 480, "height": 320,
          "earth": [{"x": 0, "y": 260, "w": 220, "h": 60}, {"x": 260, "y": 260, "w": 220, "h": 60}],
          "water": [{"x": 220, "y": 290, "w": 40, "h": 30}],
          "entrances": [{"x": 60, "y": 230}],
          "exits": [{"x": 420, "y": 255, "w": 6, "h": 6}]}),
    /* Four storeys, partly plated with steel. */
    JSON({"width": 480, "height": 320,
          "earth": [{"x": 0, "y": 140, "w": 480, "h": 12}, {"x": 0, "y": 190, "w": 480, "h": 12},
                    {"x": 0, "y": 240, "w": 480, "h": 12}],
          "steel": [{"x": 0, "y": 140, "w": 200, "h": 12}, {"x": 160, "y": 190, "w": 320, "h": 12},
                    {"x": 0, "y": 240, "w": 300, "h": 12}, {"x": 0, "y": 290, "w": 480, "h": 30}],
          "entrances": [{"x": 60, "y": 110}],
          "exits": [{"x": 60, "y": 285, "w": 6, "h": 6}]}),
    /* Two cliffs above a valley, with a trap on one side and fire on the other. */
    JSON({"width": 480, "height": 320,
          "earth": [{"x": 0, "y": 200, "w": 140, "h": 90}, {"x": 340, "y": 200, "w": 140, "h": 90},
                    {"x": 0, "y": 290, "w": 480, "h": 20}],
          "steel": [{"x": 0, "y": 310, "w": 480, "h": 10}],
          "traps": [{"x": 190, "y": 286, "w": 4, "h": 5, "busy_frames": 90}],
          "fire": [{"x": 284, "y": 288, "w": 8, "h": 3}],
          "entrances": [{"x": 30, "y": 170}, {"x": 449, "y": 170, "facing": "left"}],
          "exits": [{"x": 237, "y": 285, "w": 6, "h": 6}]}),
};
/* clang-format on */

bool lem_map_built_in(struct lem_map *map, int number, struct error *error)
{
    struct input *input = input_from_memory("<map>", maps[number], strlen(maps[number]), error);
    struct json_reader *reader = input ? bt_json_reader_new(input, error) : NULL;
    const struct json *object;
    bool ok = reader && bt_json_read(reader, &object, error) == READ_OK &&
              lem_map_from_json(map, object, error);
    bt_json_reader_free(reader);
    input_close(input);
    return ok;
}
