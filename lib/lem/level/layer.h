/* A bit plane: a bit for each pixel of a map, and of a margin around it, so that no probe needs a
 * bounds check.
 *
 * The bits run down the columns. Lemmings look up and down from their feet far more than sideways,
 * so one unaligned load answers all that a step asks, and one store cuts a column of a tunnel. */
#ifndef BOARDTOOLS_LEM_LEVEL_LAYER_H
#define BOARDTOOLS_LEM_LEVEL_LAYER_H

#include <stddef.h>
#include <string.h>

#include "base/bytes.h"
#include "base/fail.h"
#include "base/geometry.h"
#include "lem/level/map.h"

enum { LAYER_MARGIN = 32, LAYER_WINDOW = 56 };

bool lem_layer_init(struct lem_layer *layer, int width, int height,
                    struct error *error); /* all clear */
bool lem_layer_init_copy(struct lem_layer *layer, const struct lem_layer *from,
                         struct error *error);
void lem_layer_free(struct lem_layer *layer);

/* The box may reach into the margin. */
void lem_layer_fill(struct lem_layer *layer, struct box box);
void lem_layer_erase(struct lem_layer *layer, struct box box);

/* These combine layers of one size. */
void lem_layer_copy(struct lem_layer *layer, const struct lem_layer *from);
void lem_layer_add(struct lem_layer *layer, const struct lem_layer *more);
void lem_layer_subtract(struct lem_layer *layer, const struct lem_layer *less);
void lem_layer_toggle(struct lem_layer *layer, const struct lem_layer *pixels);

/* Covers the set pixels, margin aside, with boxes that do not overlap: each run of a column starts
 * one, or widens the one that the same run started further left. Replaces what the list held. */
struct lem_boxes {
    struct box *items;
    size_t count, capacity;
};
bool lem_layer_to_boxes(const struct lem_layer *layer, struct lem_boxes *boxes,
                        struct error *error);

/* The first row from `y` on where the column is `set`, or else the layer's height. */
int lem_layer_next_row(const struct lem_layer *layer, int x, int y, bool set);

/* The quick way to draw by rows: mark runs that do not overlap in a clear layer, then fill them. */
void lem_layer_mark_run(struct lem_layer *layer, int x, int y, int length);
void lem_layer_fill_runs(struct lem_layer *layer);

static inline uint8_t *layer_byte(const struct lem_layer *layer, int x, int y)
{
    return layer->origin + x * layer->stride + (y >> 3);
}

static inline uint64_t layer_load(const uint8_t *byte)
{
    uint64_t word;
    memcpy(&word, byte, sizeof word);
    return little_endian(word);
}

static inline void layer_store(uint8_t *byte, uint64_t word)
{
    word = little_endian(word);
    memcpy(byte, &word, sizeof word);
}

static inline bool layer_get(const struct lem_layer *layer, int x, int y)
{
    return *layer_byte(layer, x, y) >> (y & 7) & 1;
}

/* Bit i is the pixel (x, y + i), for `count` pixels: LAYER_WINDOW at most. */
static inline uint64_t layer_column(const struct lem_layer *layer, int x, int y, int count)
{
    return layer_load(layer_byte(layer, x, y)) >> (y & 7) & ((UINT64_C(1) << count) - 1);
}

/* Flips the pixel (x, y + i) for each bit i below LAYER_WINDOW. */
static inline void lem_layer_toggle_column(struct lem_layer *layer, int x, int y, uint64_t pixels)
{
    uint8_t *byte = layer_byte(layer, x, y);
    layer_store(byte, layer_load(byte) ^ pixels << (y & 7));
}

#endif
