#include "lem/format/netpbm.h"

#include <ctype.h>
#include <stdio.h>

#include "lem/level/names.h"
#include "life/cells/canvas_internal.h"

struct picture {
    struct input *input;
    struct error *error;
    bool failed; /* After a failure, every byte is EOF and every number 0. */
    unsigned char bytes[4096];
    size_t at, size;
    bool plain, bitmap;
    int channels, width, height, brightest;
    int bits; /* the byte of a raw bitmap that is being read */
};

bool lem_netpbm_sniff(struct input *input, bool *is_netpbm, struct error *error)
{
    unsigned char magic[3];
    size_t size = sizeof magic;
    struct bt_input_mark mark = bt_input_mark(input);
    bool ok = bt_input_bytes(input, magic, &size, error);
    bt_input_rewind(input, mark);
    *is_netpbm = ok && size == sizeof magic && magic[0] == 'P' && magic[1] >= '1' &&
                 magic[1] <= '7' && (isspace(magic[2]) || magic[2] == '#');
    return ok;
}

static int next_byte(struct picture *picture)
{
    if (!picture->failed && picture->at == picture->size) {
        picture->at = 0;
        picture->size = sizeof picture->bytes;
        picture->failed =
            !bt_input_bytes(picture->input, picture->bytes, &picture->size, picture->error);
    }
    return picture->failed || !picture->size ? EOF : picture->bytes[picture->at++];
}

/* Only the first failure counts. */
static int fail(struct picture *picture, const char *what, const char *why)
{
    if (!picture->failed)
        error_set(picture->error, "the picture%s %s", what, why);
    picture->failed = true;
    return 0;
}

static int needed_byte(struct picture *picture)
{
    int c = next_byte(picture);
    return c == EOF ? fail(picture, "", "is cut short") : c;
}

/* A comment reads as the line end that ends it. */
static int next_character(struct picture *picture)
{
    int c = next_byte(picture);
    if (c == '#')
        while (c != '\n' && c != '\r' && c != EOF)
            c = next_byte(picture);
    return c;
}

static int first_digit(struct picture *picture, const char *what)
{
    int c;
    do
        c = next_character(picture);
    while (c != EOF && isspace(c));
    if (c == EOF)
        return fail(picture, "", "is cut short");
    return isdigit(c) ? c - '0' : fail(picture, what, "is not a number");
}

/* Takes the one blank after it too. */
static int plain_number(struct picture *picture, const char *what)
{
    int number = first_digit(picture, what), c;
    while ((c = next_character(picture)) != EOF && isdigit(c))
        number = MIN(number * 10 + c - '0', 1 << 20);
    return c == EOF || isspace(c) ? number : fail(picture, what, "is not a number");
}

static int header_number(struct picture *picture, const char *what, int most)
{
    int number = plain_number(picture, what);
    char why[40];
    snprintf(why, sizeof why, "must be from 1 to %d", most);
    return number >= 1 && number <= most ? number : fail(picture, what, why);
}

static void read_header(struct picture *picture)
{
    bool magic = needed_byte(picture) == 'P';
    int kind = needed_byte(picture) - '0';
    if (!magic || kind < 1 || kind > 6)
        fail(picture, "", "must be a PBM, PGM or PPM; pamtopnm converts a PAM");
    picture->plain = kind <= 3;
    picture->bitmap = kind % 3 == 1;
    picture->channels = kind % 3 == 0 ? 3 : 1;
    picture->width = header_number(picture, "'s width", MAP_SIZE_LIMIT);
    picture->height = header_number(picture, "'s height", MAP_SIZE_LIMIT);
    picture->brightest = picture->bitmap ? 1 : header_number(picture, "'s maxval", UINT16_MAX);
}

static int read_sample(struct picture *picture, int x)
{
    static const char what[] = " has a pixel that";
    int sample;
    if (picture->plain) {
        sample = picture->bitmap ? first_digit(picture, what) : plain_number(picture, what);
    } else if (picture->bitmap) {
        if (x % 8 == 0)
            picture->bits = needed_byte(picture);
        sample = picture->bits >> (7 - x % 8) & 1;
    } else {
        sample = needed_byte(picture);
        if (picture->brightest > UINT8_MAX)
            sample = sample << 8 | needed_byte(picture);
    }
    return sample <= picture->brightest ? sample : fail(picture, what, "is above the maxval");
}

static bool read_is_dark(struct picture *picture, int x)
{
    int sum = 0;
    for (int i = 0; i < picture->channels; i++)
        sum += read_sample(picture, x);
    return picture->bitmap ? sum : 2 * sum < picture->channels * picture->brightest;
}

static void read_end(struct picture *picture)
{
    int c;
    do
        c = next_character(picture);
    while (c != EOF && isspace(c));
    if (c != EOF)
        fail(picture, "", "has more after its last row");
}

struct cells *lem_netpbm_read(struct input *input, struct error *error)
{
    struct picture picture = {.input = input, .error = error};
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return NULL;
    read_header(&picture);
    for (int y = 0; y < picture.height && !picture.failed; y++) {
        for (int left = 0; left < picture.width; left += 64) {
            uint64_t dark = 0;
            for (int x = left; x < MIN(left + 64, picture.width); x++)
                dark |= (uint64_t)read_is_dark(&picture, x) << (x - left);
            life_canvas_set_bits(canvas, left, y, dark);
        }
    }
    read_end(&picture);
    if (!picture.failed)
        return canvas_finish(canvas, error);
    canvas_free(canvas);
    return NULL;
}
