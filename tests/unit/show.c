/* The fast paths of drawing, against plain ones: show cells, states, series or lzw. */
#include <inttypes.h>
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/cells/canvas_internal.h"
#include "show/image/lzw.h"
#include "show/paint/paint.h"

enum { SPREAD = 300, MOST_CELLS = 4000, MOST_INKS = 300000 };

static struct random generator = {1};
static struct error error;

static int64_t between(int64_t low, int64_t high)
{
    return random_between(&generator, low, high);
}

static void check_camera(const struct cells *cells, const struct box *live, int count,
                         const struct show_camera *camera)
{
    struct show_picture samples = {0};
    struct show_scene scene = {.area = BOX_EVERYWHERE, .cells = (struct cells *)cells};
    CHECK(show_paint_scene(&samples, &scene, camera, DETAIL_FULL, &error));
    int *counts = calloc(show_picture_area(&samples), sizeof *counts);
    CHECK(counts);
    int64_t shrink = camera->zoom.shrink;
    for (int i = 0; i < count; i++) {
        int64_t x = floor_divide((int64_t)(live[i].x - camera->x), shrink);
        int64_t y = floor_divide((int64_t)(live[i].y - camera->y), shrink);
        if (box_contains(show_picture_box(&samples), x, y))
            counts[y * samples.width + x]++;
    }
    for (size_t i = 0, last = 0; i < show_picture_area(&samples); i++) {
        CHECK_THAT((samples.inks[i] != INK_DEAD) == (counts[i] > 0), "sample %zu at 1/%" PRId64, i,
                   shrink);
        if (counts[i] >= counts[last])
            CHECK(samples.inks[i] >= samples.inks[last]);
        if (counts[i] <= counts[last])
            CHECK(samples.inks[i] <= samples.inks[last]);
        last = counts[i] ? i : last;
    }
    free(counts);
    show_picture_clear(&samples);
}

static void check_cells(void)
{
    static const int64_t shrinks[] = {1, 2, 3, 5, 7, 13, 16, 32, 64, 256};
    static struct box live[MOST_CELLS];
    for (int round = 0; round < 300; round++) {
        int64_t far = round % 2 ? COORDINATE_LIMIT / 2 : SPREAD, spread = between(1, SPREAD);
        int64_t x = between(-far, far), y = between(-far, far);
        struct canvas *canvas = canvas_new(&error);
        CHECK(canvas);
        int count = 0;
        for (int64_t i = 0; i < spread * spread && count < MOST_CELLS; i += between(1, spread)) {
            live[count++] = (struct box){x + i % spread, y + i / spread, 1, 1};
            canvas_set(canvas, x + i % spread, y + i / spread);
        }
        struct cells *cells = canvas_finish(canvas, &error);
        struct box view = {x + between(-spread, spread), y + between(-spread, spread),
                           between(1, 2 * spread), between(1, 2 * spread)};
        struct show_zoom zoom = {1, shrinks[between(0, COUNT_OF(shrinks) - 1)]};
        struct show_camera camera;
        CHECK(cells && show_camera_cover(&camera, view, zoom, &error));
        CHECK(box_encloses(show_camera_view(&camera), view));
        check_camera(cells, live, count, &camera);
        cells_free(cells);
    }
}

/* A sample shows a state that it holds: an odd one if it holds any, and 0 only if it holds none. */
static void check_states(void)
{
    enum { SIDE = 200 };
    static const int64_t shrinks[] = {1, 1, 2, 3, 7, 16, 64, 128};
    static uint8_t states[SIDE][SIDE];
    uint8_t inks[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++)
        inks[i] = (uint8_t)i;
    for (int round = 0; round < 60; round++) {
        struct box box = {between(-999, 999), between(-999, 999), SIDE, SIDE};
        int64_t rarity = INT64_C(1) << between(0, 12), shrink = shrinks[round % COUNT_OF(shrinks)];
        for (int i = 0; i < SIDE * SIDE; i++)
            states[i / SIDE][i % SIDE] = between(1, rarity) == 1 ? (uint8_t)between(1, 255) : 0;
        struct canvas *canvas = canvas_new(&error);
        CHECK(canvas);
        life_canvas_set_bytes(canvas, box, (const uint8_t *)states, SIDE);
        struct cells *cells = canvas_finish(canvas, &error);
        struct show_camera camera;
        struct show_picture samples = {0};
        CHECK(cells && show_camera_cover(&camera, box, (struct show_zoom){1, shrink}, &error) &&
              show_picture_resize(&samples, camera.columns, camera.rows, &error));
        show_paint_states(&samples, cells, &camera, show_picture_box(&samples), inks);
        bool *seen = calloc(show_picture_area(&samples), sizeof *seen);
        CHECK(seen);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int64_t at = (int64_t)(box.y + i / SIDE - camera.y) / shrink * samples.width +
                         (int64_t)(box.x + i % SIDE - camera.x) / shrink;
            uint8_t state = states[i / SIDE][i % SIDE];
            CHECK((!state || samples.inks[at]) && state % 2 <= samples.inks[at] % 2);
            seen[at] |= state == samples.inks[at];
        }
        for (size_t i = 0; i < show_picture_area(&samples); i++)
            CHECK(seen[i]);
        free(seen);
        show_picture_clear(&samples);
        cells_free(cells);
    }
}

/* Every stretch keeps its extremes, and nothing is kept that was not given. */
static void check_thinning(const struct show_plot *plot, const uint8_t *populations, size_t count)
{
    size_t stretch = 1, at = 0;
    while ((count - 1) / stretch >= BUCKET_LIMIT)
        stretch *= 2;
    CHECK(plot->samples[0].generation == 0 &&
          plot->samples[plot->count - 1].generation == count - 1);
    for (size_t first = 0; first < count; first += stretch) {
        uint128 low = UINT8_MAX, high = 0, kept_low = UINT8_MAX, kept_high = 0;
        for (size_t i = first; i < MIN(first + stretch, count); i++)
            low = MIN(low, populations[i]), high = MAX(high, populations[i]);
        for (; at < plot->count && plot->samples[at].generation < first + stretch; at++) {
            struct show_plot_point sample = plot->samples[at];
            CHECK(sample.population == populations[sample.generation]);
            CHECK(!at || sample.generation > plot->samples[at - 1].generation);
            kept_low = MIN(kept_low, sample.population),
            kept_high = MAX(kept_high, sample.population);
        }
        CHECK_THAT(kept_low == low && kept_high == high, "from %zu of %zu", first, count);
    }
}

static void check_series(void)
{
    static const size_t counts[] = {1,    2, BUCKET_LIMIT, BUCKET_LIMIT + 1, 2 * BUCKET_LIMIT + 1,
                                    99999};
    static uint8_t populations[99999];
    static struct show_series series;
    for (size_t round = 0; round < COUNT_OF(counts); round++) {
        struct show_plot plot = {0};
        for (size_t i = 0; i < counts[round]; i++)
            CHECK(
                show_series_add(&series, "", i, populations[i] = (uint8_t)between(0, 255), &error));
        CHECK(show_series_plot(&series, &plot, &error));
        check_thinning(&plot, populations, counts[round]);
        free(plot.samples);
        show_series_clear(&series);
    }
}

struct code_reader {
    const struct show_lzw *lzw;
    size_t bit;
    int width;
};

static void expect_code(struct code_reader *reader, int expected)
{
    int code = 0;
    for (int i = 0; i < reader->width; i++, reader->bit++) {
        CHECK(reader->bit / 8 < reader->lzw->size);
        code |= (reader->lzw->bytes[reader->bit / 8] >> reader->bit % 8 & 1) << i;
    }
    CHECK_THAT(code == expected, "%d is not %d, before bit %zu", code, expected, reader->bit);
}

/* The textbook's coder, an ink at a time. */
static void check_codes(const struct show_lzw *lzw, const uint8_t *inks, size_t count, int ink_bits)
{
    static int16_t longer[LZW_CODE_LIMIT][PALETTE_SIZE];
    struct code_reader reader = {lzw, 0, ink_bits + 1};
    int clear = 1 << ink_bits, next = LZW_CODE_LIMIT;
    for (size_t i = 0; i < count;) {
        if (next >= LZW_CODE_LIMIT + !!i) {
            expect_code(&reader, clear);
            memset(longer, 0, sizeof longer);
            next = clear + 2;
            reader.width = ink_bits + 1;
        }
        int code = inks[i++];
        while (i < count && longer[code][inks[i]])
            code = longer[code][inks[i++]];
        expect_code(&reader, code);
        if (i < count && next < LZW_CODE_LIMIT)
            longer[code][inks[i]] = (int16_t)next;
        reader.width += next < LZW_CODE_LIMIT && next == 1 << reader.width;
        next++;
    }
    if (next > LZW_CODE_LIMIT) {
        expect_code(&reader, clear);
        reader.width = ink_bits + 1;
    }
    expect_code(&reader, clear + 1);
    CHECK((reader.bit + 7) / 8 == lzw->size);
}

static void check_lzw(int ink_bits)
{
    static uint8_t inks[MOST_INKS];
    struct show_lzw lzw = {0};
    for (int round = 0; round < 60; round++) {
        size_t count = (size_t)between(1, round % 3 ? 300 : MOST_INKS);
        int64_t longest_run = INT64_C(1) << between(0, 12);
        memset(inks, INK_NONE, count);
        for (size_t i = (size_t)between(0, 2); i < count; i += (size_t)between(1, longest_run))
            inks[i] = (uint8_t)between(0, (1 << ink_bits) - 1);
        CHECK(
            show_lzw_encode(&lzw, inks, count, ink_bits, round % 5 ? INK_NONE : INK_DEAD, &error));
        check_codes(&lzw, inks, count, ink_bits);
    }
    show_lzw_clear(&lzw);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    if (strcmp(argv[1], "cells") == 0)
        check_cells();
    else if (strcmp(argv[1], "states") == 0)
        check_states();
    else if (strcmp(argv[1], "series") == 0)
        check_series();
    else
        for (int ink_bits = 4; ink_bits <= 8; ink_bits++)
            check_lzw(ink_bits);
    return 0;
}
