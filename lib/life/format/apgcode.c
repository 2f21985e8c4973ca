#include "life/format/apgcode.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/rule/isometry.h"

enum { STRIP_HEIGHT = 5, LONGEST_GAP = 39 };

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

struct apgcode_encoder {
    const struct point *cells;
    /* Each cell's strip, column and bit, so that sorting gives the code's order. */
    uint64_t *places, *spare_places;
    size_t count;
    char *text;
    size_t length, capacity;
};

/* One pass of a radix sort. With qsort, sorting is most of the time that a large object takes. */
static void sort_by_byte(struct apgcode_encoder *encoder, unsigned shift)
{
    uint64_t *from = encoder->places, *to = encoder->spare_places;
    uint32_t starts[UINT8_MAX + 2] = {0};
    for (size_t i = 0; i < encoder->count; i++)
        starts[(from[i] >> shift & UINT8_MAX) + 1]++;
    for (size_t byte = 1; byte <= UINT8_MAX; byte++)
        starts[byte] += starts[byte - 1];
    for (size_t i = 0; i < encoder->count; i++)
        to[starts[from[i] >> shift & UINT8_MAX]++] = from[i];
    encoder->places = to;
    encoder->spare_places = from;
}

static void place_cells(struct apgcode_encoder *encoder, unsigned orientation)
{
    int64_t left = INT64_MAX, top = INT64_MAX;
    for (size_t i = 0; i < encoder->count; i++) {
        int64_t x = encoder->cells[i].x - encoder->cells->x,
                y = encoder->cells[i].y - encoder->cells->y;
        life_isometry_apply(orientation, &x, &y);
        left = MIN(left, x);
        top = MIN(top, y);
    }
    uint64_t bits_used = 0;
    for (size_t i = 0; i < encoder->count; i++) {
        int64_t x = encoder->cells[i].x - encoder->cells->x,
                y = encoder->cells[i].y - encoder->cells->y;
        life_isometry_apply(orientation, &x, &y);
        uint64_t column = (uint64_t)(x - left), row = (uint64_t)(y - top);
        encoder->places[i] = row / STRIP_HEIGHT << 32 | column << 8 | 1u << row % STRIP_HEIGHT;
        bits_used |= encoder->places[i];
    }
    for (unsigned shift = 8; shift < 64; shift += 8)
        if (bits_used >> shift & UINT8_MAX)
            sort_by_byte(encoder, shift);
}

static char *put_gap(char *at, uint32_t columns)
{
    while (columns >= 4) {
        uint32_t part = MIN(columns, LONGEST_GAP);
        *at++ = 'y';
        *at++ = digits[part - 4];
        columns -= part;
    }
    if (columns)
        *at++ = "0wx"[columns - 1];
    return at;
}

/* Gives up once the text is longer than `longest`. */
static bool encode(struct apgcode_encoder *encoder, size_t longest, struct error *error)
{
    uint32_t strip = 0, column = 0;
    encoder->length = 0;
    for (size_t i = 0; i < encoder->count && encoder->length <= longest;) {
        uint64_t place = encoder->places[i++];
        while (i < encoder->count && encoder->places[i] >> 8 == place >> 8)
            place |= encoder->places[i++];
        uint32_t strips = (uint32_t)(place >> 32) - strip;
        uint32_t gap = ((uint32_t)place >> 8) - (strips ? 0 : column);
        size_t room = strips + 2 * (gap / LONGEST_GAP + 1) + 1;
        if (!RESERVE(encoder->text, encoder->capacity, encoder->length + room, error))
            return false;
        char *at = memset(encoder->text + encoder->length, 'z', strips);
        at = put_gap(at + strips, gap);
        *at++ = digits[place & 0xFF];
        encoder->length = (size_t)(at - encoder->text);
        strip += strips;
        column = ((uint32_t)place >> 8) + 1;
    }
    return true;
}

static bool keep_if_better(struct apgcode *best, const char *text, size_t length,
                           struct error *error)
{
    if (length > (best->text ? best->length : APGCODE_LIMIT) ||
        (best->text && length == best->length && memcmp(text, best->text, length) >= 0))
        return true;
    if (!best->text && !(best->text = bt_allocate(length + 1, 1, error)))
        return false;
    memcpy(best->text, text, length);
    best->text[best->length = length] = '\0';
    return true;
}

static bool try_orientations(struct apgcode *best, struct apgcode_encoder *encoder,
                             unsigned orientations, struct error *error)
{
    for (unsigned orientation = 0; orientation < LIFE_ISOMETRY_COUNT; orientation++) {
        if (!(orientations >> orientation & 1))
            continue;
        place_cells(encoder, orientation);
        if (!encode(encoder, best->text ? best->length : APGCODE_LIMIT, error) ||
            !keep_if_better(best, encoder->text, encoder->length, error))
            return false;
    }
    return best->text || FAIL(error, "the apgcode would be longer than %d", APGCODE_LIMIT);
}

bool life_apgcode_consider(struct apgcode *best, const struct points *cells, unsigned orientations,
                           struct error *error)
{
    struct apgcode_encoder encoder = {.cells = cells->at, .count = cells->count};
    bool done = (encoder.places = bt_allocate(cells->count, sizeof *encoder.places, error)) &&
                (encoder.spare_places = bt_allocate(cells->count, sizeof *encoder.places, error)) &&
                try_orientations(best, &encoder, orientations, error);
    free(encoder.places);
    free(encoder.spare_places);
    free(encoder.text);
    return done;
}

/* -1 if it is no digit. */
static int digit_value(char c)
{
    return c >= '0' && c <= '9' ? c - '0' : c >= 'a' && c <= 'z' ? c - 'a' + 10 : -1;
}

const char *life_apgcode_draw(const char *code, struct canvas *canvas)
{
    int64_t x = 0, top = 0;
    for (int value; (value = digit_value(*code)) >= 0; code++) {
        if (*code == 'z') {
            x = 0;
            top += STRIP_HEIGHT;
        } else if (*code == 'y') {
            if (digit_value(code[1]) < 0)
                break;
            x += 4 + digit_value(*++code);
        } else if (*code >= 'w') {
            x += 2 + (*code == 'x');
        } else {
            for (; value; value &= value - 1)
                canvas_set(canvas, x, top + __builtin_ctz((unsigned)value));
            x++;
        }
    }
    return code;
}
