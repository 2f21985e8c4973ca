#include "show/image/delta.h"

#include <string.h>

enum { STRIDE = 16 }; /* bytes that a compiler handles at once */

static int common_start(const uint8_t *a, const uint8_t *b, int limit)
{
    int n = 0;
    while (n + STRIDE <= limit && memcmp(a + n, b + n, STRIDE) == 0)
        n += STRIDE;
    while (n < limit && a[n] == b[n])
        n++;
    return n;
}

/* The least end, from `limit` up, past which the rows are the same. */
static int differing_end(const uint8_t *a, const uint8_t *b, int end, int limit)
{
    while (end - STRIDE >= limit && memcmp(a + end - STRIDE, b + end - STRIDE, STRIDE) == 0)
        end -= STRIDE;
    while (end > limit && a[end - 1] == b[end - 1])
        end--;
    return end;
}

static struct box changed_box(const struct show_picture *before, const struct show_picture *after,
                              struct box within)
{
    int width = (int)within.width, left = width, right = 0;
    int64_t top = after->height, bottom = 0;
    for (int64_t y = within.y; y < within.y + within.height; y++) {
        const uint8_t *old = show_picture_row(before, y) + within.x,
                      *new = show_picture_row(after, y) + within.x;
        if (memcmp(old, new, (size_t)width) == 0)
            continue;
        left = common_start(old, new, left);
        right = differing_end(old, new, width, right);
        top = MIN(top, y);
        bottom = y + 1;
    }
    return bottom ? (struct box){within.x + left, top, right - left, bottom - top}
                  : (struct box){0, 0, 1, 1};
}

static ALWAYS_INLINE void compare(uint8_t *restrict changes, const uint8_t *restrict old,
                                  const uint8_t *restrict new, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        changes[i] = old[i] == new[i] ? INK_NONE : new[i];
}

static void note_changes(struct show_delta *delta, const struct show_picture *picture)
{
    struct box box = delta->box;
    for (int64_t y = 0; y < box.height; y++) {
        uint8_t *changes = show_picture_row(&delta->changes, y);
        uint8_t *old = show_picture_row(&delta->before, box.y + y) + box.x;
        const uint8_t *new = show_picture_row(picture, box.y + y) + box.x;
        int64_t x = 0;
        for (; x + STRIDE <= box.width; x += STRIDE)
            compare(changes + x, old + x, new + x, STRIDE);
        compare(changes + x, old + x, new + x, box.width - x);
        memcpy(old, new, (size_t)box.width);
    }
}

bool show_delta_key_frame(struct show_delta *delta, const struct show_picture *picture,
                          int ink_bits, struct error *error)
{
    if (!show_picture_resize(&delta->before, picture->width, picture->height, error))
        return false;
    memcpy(delta->before.inks, picture->inks, show_picture_area(picture));
    delta->box = show_picture_box(picture);
    return show_lzw_encode(&delta->lzw, picture->inks, show_picture_area(picture), ink_bits,
                           picture->inks[show_picture_area(picture) - 1], error);
}

bool show_delta_next(struct show_delta *delta, const struct show_picture *picture,
                     struct box touched, int ink_bits, struct error *error)
{
    struct show_picture *changes = &delta->changes;
    delta->box = changed_box(&delta->before, picture, touched);
    if (!show_picture_resize(changes, (int)delta->box.width, (int)delta->box.height, error))
        return false;
    note_changes(delta, picture);
    return show_lzw_encode(&delta->lzw, changes->inks, show_picture_area(changes), ink_bits,
                           INK_NONE, error);
}

void show_delta_clear(struct show_delta *delta)
{
    show_lzw_clear(&delta->lzw);
    show_picture_clear(&delta->before);
    show_picture_clear(&delta->changes);
}
