#include "show/image/patch.h"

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

static struct box changed_box(const struct picture *before, const struct picture *after,
                              struct box within)
{
    int width = (int)within.width, left = width, right = 0;
    int64_t top = after->height, bottom = 0;
    for (int64_t y = within.y; y < within.y + within.height; y++) {
        const uint8_t *old = picture_row(before, y) + within.x,
                      *new = picture_row(after, y) + within.x;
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

static void note_changes(struct patch *patch, const struct picture *picture)
{
    struct box box = patch->box;
    for (int64_t y = 0; y < box.height; y++) {
        uint8_t *changes = picture_row(&patch->changes, y);
        uint8_t *old = picture_row(&patch->before, box.y + y) + box.x;
        const uint8_t *new = picture_row(picture, box.y + y) + box.x;
        int64_t x = 0;
        for (; x + STRIDE <= box.width; x += STRIDE)
            compare(changes + x, old + x, new + x, STRIDE);
        compare(changes + x, old + x, new + x, box.width - x);
        memcpy(old, new, (size_t)box.width);
    }
}

bool show_patch_make_whole(struct patch *patch, const struct picture *picture, int ink_bits,
                           struct error *error)
{
    if (!show_picture_resize(&patch->before, picture->width, picture->height, error))
        return false;
    memcpy(patch->before.inks, picture->inks, picture_area(picture));
    patch->box = picture_box(picture);
    return show_lzw_encode(&patch->lzw, picture->inks, picture_area(picture), ink_bits,
                           picture->inks[picture_area(picture) - 1], error);
}

bool show_patch_make(struct patch *patch, const struct picture *picture, struct box touched,
                     int ink_bits, struct error *error)
{
    struct picture *changes = &patch->changes;
    patch->box = changed_box(&patch->before, picture, touched);
    if (!show_picture_resize(changes, (int)patch->box.width, (int)patch->box.height, error))
        return false;
    note_changes(patch, picture);
    return show_lzw_encode(&patch->lzw, changes->inks, picture_area(changes), ink_bits, INK_NONE,
                           error);
}

void show_patch_clear(struct patch *patch)
{
    show_lzw_clear(&patch->lzw);
    show_picture_clear(&patch->before);
    show_picture_clear(&patch->changes);
}
