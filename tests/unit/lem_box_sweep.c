/* The sweep line against painting its boxes one by one. */
#include "base/random.h"
#include "check.h"
#include "lem/level/box_sweep.h"

static struct error error;

static struct box random_box(struct random *random, const struct lem_layer *layer)
{
    int x = (int)random_below(random, layer->width), y = (int)random_below(random, layer->height);
    return (struct box){x, y, 1 + (int)random_below(random, layer->width - x),
                        1 + (int)random_below(random, layer->height - y)};
}

static void paint_both(struct random *random, struct lem_layer *swept, struct lem_layer *plain,
                       bool fill)
{
    struct box_sweep sweep = {0};
    for (int i = (int)random_below(random, 6); i > 0; i--) {
        struct box box = random_box(random, plain);
        (fill ? lem_layer_fill : lem_layer_erase)(plain, box);
        CHECK(lem_box_sweep_add(&sweep, box, &error));
    }
    CHECK((fill ? lem_box_sweep_fill : lem_box_sweep_erase)(&sweep, swept, &error));
    lem_box_sweep_clear(&sweep);
    for (int x = -LAYER_MARGIN; x < plain->width + LAYER_MARGIN; x++)
        CHECK(!memcmp(layer_byte(swept, x, -LAYER_MARGIN), layer_byte(plain, x, -LAYER_MARGIN),
                      (size_t)plain->stride));
}

int main(void)
{
    struct random random = {7};
    for (int i = 0; i < 1000; i++) {
        struct lem_layer swept, plain;
        CHECK(lem_layer_init(&swept, 1 + i % 23, 1 + i % 200, &error) &&
              lem_layer_init_copy(&plain, &swept, &error));
        for (int round = 0; round < 4; round++)
            paint_both(&random, &swept, &plain, round % 2 == 0);
        lem_layer_free(&swept);
        lem_layer_free(&plain);
    }
    return 0;
}
