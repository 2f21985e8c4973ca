#include "lem/level/layer.h"

#include <stdlib.h>

#include "base/memory.h"

static size_t layer_size(const struct lem_layer *layer)
{
    return (size_t)(layer->stride * (layer->width + 2 * LAYER_MARGIN));
}

static uint8_t *layer_start(const struct lem_layer *layer)
{
    return layer_byte(layer, -LAYER_MARGIN, -LAYER_MARGIN);
}

bool lem_layer_init(struct lem_layer *layer, int width, int height, struct error *error)
{
    ptrdiff_t words = (height + 2 * LAYER_MARGIN + 63) / 64;
    *layer = (struct lem_layer){.stride = 8 * words, .width = width, .height = height};
    /* A load at the very last byte reads a word. */
    uint8_t *start = bt_allocate(layer_size(layer) + sizeof(uint64_t), 1, error);
    if (start)
        layer->origin = start + LAYER_MARGIN * layer->stride + LAYER_MARGIN / 8;
    return start != NULL;
}

bool lem_layer_init_copy(struct lem_layer *layer, const struct lem_layer *from, struct error *error)
{
    if (!lem_layer_init(layer, from->width, from->height, error))
        return false;
    lem_layer_copy(layer, from);
    return true;
}

void lem_layer_copy(struct lem_layer *layer, const struct lem_layer *from)
{
    memcpy(layer_start(layer), layer_start(from), layer_size(from));
}

void lem_layer_free(struct lem_layer *layer)
{
    if (layer->origin)
        free(layer_start(layer));
    layer->origin = NULL;
}

static void paint(struct lem_layer *layer, struct box box, uint64_t ink)
{
    int bottom = (int)(box.y + box.height);
    for (int x = (int)box.x; x < box.x + box.width; x++) {
        for (int y = (int)box.y, count; y < bottom; y += count) {
            count = MIN(64 - (y & 7), bottom - y);
            uint8_t *byte = layer_byte(layer, x, y);
            uint64_t mask = UINT64_MAX >> (64 - count) << (y & 7);
            layer_store(byte, (layer_load(byte) & ~mask) | (ink & mask));
        }
    }
}

void lem_layer_fill(struct lem_layer *layer, struct box box)
{
    paint(layer, box, UINT64_MAX);
}

void lem_layer_erase(struct lem_layer *layer, struct box box)
{
    paint(layer, box, 0);
}

/* Clears the pixels of `other` in the layer if `erase`, and then flips them if `toggle`. */
static void combine(struct lem_layer *layer, const struct lem_layer *other, bool erase, bool toggle)
{
    uint8_t *to = layer_start(layer);
    const uint8_t *from = layer_start(other);
    for (size_t i = 0, size = layer_size(layer); i < size; i += 8) {
        uint64_t pixels = layer_load(from + i);
        layer_store(to + i, (layer_load(to + i) & ~(erase ? pixels : 0)) ^ (toggle ? pixels : 0));
    }
}

void lem_layer_add(struct lem_layer *layer, const struct lem_layer *more)
{
    combine(layer, more, true, true);
}

void lem_layer_subtract(struct lem_layer *layer, const struct lem_layer *less)
{
    combine(layer, less, true, false);
}

void lem_layer_toggle(struct lem_layer *layer, const struct lem_layer *pixels)
{
    combine(layer, pixels, false, true);
}

bool lem_layer_to_boxes(const struct lem_layer *layer, struct lem_boxes *boxes, struct error *error)
{
    /* For each row, the last box whose top it is, counted from 1. */
    size_t *latest = bt_allocate((size_t)layer->height, sizeof *latest, error);
    bool ok = latest != NULL;
    boxes->count = 0;
    for (int x = 0; ok && x < layer->width; x++) {
        for (int top, end = 0;
             ok && (top = lem_layer_next_row(layer, x, end, true)) < layer->height;) {
            end = lem_layer_next_row(layer, x, top, false);
            struct box *box = latest[top] ? &boxes->items[latest[top] - 1] : NULL;
            if (box && box->x + box->width == x && box->height == end - top) {
                box->width++;
            } else if ((ok = RESERVE(boxes->items, boxes->capacity, boxes->count + 1, error))) {
                boxes->items[boxes->count++] = (struct box){x, top, 1, end - top};
                latest[top] = boxes->count;
            }
        }
    }
    free(latest);
    return ok;
}

/* A run is marked by flipping its first pixel and the one after its last. Each column is then its
 * marks XOR the finished column to its left. */
void lem_layer_mark_run(struct lem_layer *layer, int x, int y, int length)
{
    *layer_byte(layer, x, y) ^= 1 << (y & 7);
    *layer_byte(layer, x + length, y) ^= 1 << (y & 7);
}

void lem_layer_fill_runs(struct lem_layer *layer)
{
    uint8_t *start = layer_start(layer), *end = start + layer_size(layer);
    for (uint8_t *at = start + layer->stride; at < end; at += 8)
        layer_store(at, layer_load(at) ^ layer_load(at - layer->stride));
}

int lem_layer_next_row(const struct lem_layer *layer, int x, int y, bool set)
{
    for (; y < layer->height; y += LAYER_WINDOW) {
        uint64_t bits = layer_column(layer, x, y, LAYER_WINDOW);
        if (!set)
            bits ^= (UINT64_C(1) << LAYER_WINDOW) - 1;
        if (bits)
            return MIN(y + __builtin_ctzll(bits), layer->height);
    }
    return layer->height;
}
