#include "life/cells/hashsoup.h"

#include <string.h>

#include "base/digest.h"
#include "life/cells/canvas_internal.h"

enum { DIGEST_BITS = 256, SQUARE_SIDE = 16 };

/* How a square takes its bits from the digest's matrix. */
enum hashsoup_source { AS_IT_IS, TRANSPOSED, UPPER_TRIANGLE, LOWER_TRIANGLE };
/* The copies of the first square: mirrored to its right, mirrored above it, and turned. */
enum { BESIDE = 1, ABOVE = 2, OPPOSITE = 4, ALL_COPIES = 7 };

static const struct hashsoup_layout {
    const char *name;
    int width; /* of the first rectangle */
    unsigned copies;
    int right, up; /* how far they are moved: by 15, they share a row or column with it */
    enum hashsoup_source own, mirrored;
} layouts[] = {
    {"C1", 16, 0, 0, 0, AS_IT_IS, AS_IT_IS},
    {"C2_1", 16, OPPOSITE, 15, 15, AS_IT_IS, AS_IT_IS},
    {"C2_2", 16, OPPOSITE, 16, 15, AS_IT_IS, AS_IT_IS},
    {"C2_2t", 16, OPPOSITE, 16, 15, TRANSPOSED, AS_IT_IS},
    {"C2_4", 16, OPPOSITE, 16, 16, AS_IT_IS, AS_IT_IS},
    {"C4_1", 16, ALL_COPIES, 15, 15, AS_IT_IS, TRANSPOSED},
    {"C4_4", 16, ALL_COPIES, 16, 16, AS_IT_IS, TRANSPOSED},
    {"D2_+1", 16, ABOVE, 0, 15, AS_IT_IS, AS_IT_IS},
    {"D2_+2", 16, ABOVE, 0, 16, AS_IT_IS, AS_IT_IS},
    {"D2_x", 16, 0, 0, 0, UPPER_TRIANGLE, AS_IT_IS},
    {"D4_+1", 16, ALL_COPIES, 15, 15, AS_IT_IS, AS_IT_IS},
    {"D4_+2", 16, ALL_COPIES, 16, 15, AS_IT_IS, AS_IT_IS},
    {"D4_+4", 16, ALL_COPIES, 16, 16, AS_IT_IS, AS_IT_IS},
    {"D4_x1", 16, ALL_COPIES, 15, 15, UPPER_TRIANGLE, LOWER_TRIANGLE},
    {"D4_x4", 16, ALL_COPIES, 16, 16, UPPER_TRIANGLE, LOWER_TRIANGLE},
    {"D8_1", 16, ALL_COPIES, 15, 15, UPPER_TRIANGLE, UPPER_TRIANGLE},
    {"D8_4", 16, ALL_COPIES, 16, 16, UPPER_TRIANGLE, UPPER_TRIANGLE},
    {"8x32", 32, 0, 0, 0, AS_IT_IS, AS_IT_IS},
    {"4x64", 64, 0, 0, 0, AS_IT_IS, AS_IT_IS},
    {"2x128", 128, 0, 0, 0, AS_IT_IS, AS_IT_IS},
    {"1x256", 256, 0, 0, 0, AS_IT_IS, AS_IT_IS},
};

const char *life_hashsoup_symmetry_name(size_t index)
{
    return index < COUNT_OF(layouts) ? layouts[index].name : NULL;
}

bool life_hashsoup_symmetry_parse(const char *name, struct life_hashsoup_symmetry *symmetry)
{
    size_t inflations = strspn(name, "i");
    for (size_t i = 0; i < COUNT_OF(layouts) && inflations <= HASHSOUP_INFLATION_LIMIT; i++)
        if (strcmp(name + inflations, layouts[i].name) == 0) {
            *symmetry = (struct life_hashsoup_symmetry){i, (unsigned)inflations};
            return true;
        }
    return false;
}

struct box life_hashsoup_box(struct life_hashsoup_symmetry symmetry)
{
    const struct hashsoup_layout *layout = &layouts[symmetry.index];
    int64_t width = (layout->width + layout->right) << symmetry.inflations;
    int64_t height = (DIGEST_BITS / layout->width + layout->up) << symmetry.inflations;
    return (struct box){-(width / 2), -(height / 2), width, height};
}

/* The digest is a matrix in reading order, high bits first, whose first column is the rightmost. */
static bool is_alive(const struct bt_sha256 *digest, int width, enum hashsoup_source source, int x,
                     int y)
{
    int row = y, column = width - 1 - x;
    bool swapped = source == TRANSPOSED || (source == UPPER_TRIANGLE && column < row) ||
                   (source == LOWER_TRIANGLE && column > row);
    int bit = swapped ? column * width + row : row * width + column;
    return digest->bytes[bit / 8] >> (7 - bit % 8) & 1;
}

static void draw_cell(struct canvas *canvas, struct box box, int scale, int x, int y)
{
    for (int row = 0; row < scale; row++)
        life_canvas_set_run(canvas, box.x + x * scale, box.y + y * scale + row, (uint64_t)scale);
}

struct cells *life_hashsoup(const char *text, struct life_hashsoup_symmetry symmetry,
                            struct error *error)
{
    const struct hashsoup_layout *layout = &layouts[symmetry.index];
    struct bt_sha256 digest = bt_sha256(text);
    struct box box = life_hashsoup_box(symmetry);
    struct canvas *canvas = canvas_new(error);
    int scale = 1 << symmetry.inflations;
    for (int i = 0; canvas && i < DIGEST_BITS; i++) {
        int x = i % layout->width, y = i / layout->width;
        int far_x = layout->right + SQUARE_SIDE - 1 - x, far_y = SQUARE_SIDE - 1 - y;
        bool own = is_alive(&digest, layout->width, layout->own, x, y);
        bool mirrored = is_alive(&digest, layout->width, layout->mirrored, x, y);
        if (own)
            draw_cell(canvas, box, scale, x, layout->up + y);
        if (own && layout->copies & OPPOSITE)
            draw_cell(canvas, box, scale, far_x, far_y);
        if (mirrored && layout->copies & ABOVE)
            draw_cell(canvas, box, scale, x, far_y);
        if (mirrored && layout->copies & BESIDE)
            draw_cell(canvas, box, scale, far_x, layout->up + y);
    }
    return canvas ? canvas_finish(canvas, error) : NULL;
}
