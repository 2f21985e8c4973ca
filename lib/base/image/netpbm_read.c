/* Decodes Netpbm: PBM, PGM and PPM, plain or raw, and PAM. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/image/decoders.h"

/* A file is refused beyond this size, so that endless comments or blanks come to an end. */
enum { SPARE_BYTES = 16 << 20, BYTES_PER_SAMPLE = 16 };

struct netpbm_decoder {
    struct bt_image *image;
    struct input *input;
    struct error *error;
    bool failed; /* After a failure, every byte is EOF and every number 0. */
    unsigned char bytes[4096];
    size_t at, size;
    int64_t bytes_left;
    bool plain, bitmap;
    int channels, brightest;
    int bits; /* the byte of a raw bitmap that is being read */
};

/* Only the first failure counts. */
static int fail(struct netpbm_decoder *netpbm, const char *what, const char *why)
{
    if (!netpbm->failed)
        error_set(netpbm->error, "the picture%s %s", what, why);
    netpbm->failed = true;
    return 0;
}

static void refill(struct netpbm_decoder *netpbm)
{
    netpbm->at = 0;
    netpbm->size = sizeof netpbm->bytes;
    netpbm->failed = !bt_input_bytes(netpbm->input, netpbm->bytes, &netpbm->size, netpbm->error);
    if ((netpbm->bytes_left -= (int64_t)netpbm->size) < 0)
        fail(netpbm, "", "has more than 16 MiB of comments and padding");
}

static int next_byte(struct netpbm_decoder *netpbm)
{
    if (!netpbm->failed && netpbm->at == netpbm->size)
        refill(netpbm);
    return netpbm->failed || !netpbm->size ? EOF : netpbm->bytes[netpbm->at++];
}

static int needed_byte(struct netpbm_decoder *netpbm)
{
    int c = next_byte(netpbm);
    return c == EOF ? fail(netpbm, "", "is cut short") : c;
}

/* A comment reads as the line end that ends it. */
static int next_character(struct netpbm_decoder *netpbm)
{
    int c = next_byte(netpbm);
    if (c == '#')
        while (c != '\n' && c != '\r' && c != EOF)
            c = next_byte(netpbm);
    return c;
}

static int first_digit(struct netpbm_decoder *netpbm, const char *what)
{
    int c;
    do
        c = next_character(netpbm);
    while (c != EOF && isspace(c));
    if (c == EOF)
        return fail(netpbm, "", "is cut short");
    return isdigit(c) ? c - '0' : fail(netpbm, what, "is not a number");
}

/* Takes the one blank after it too. */
static int plain_number(struct netpbm_decoder *netpbm, const char *what)
{
    int number = first_digit(netpbm, what), c;
    while ((c = next_character(netpbm)) != EOF && isdigit(c))
        number = MIN(number * 10 + c - '0', 1 << 20);
    return c == EOF || isspace(c) ? number : fail(netpbm, what, "is not a number");
}

static int header_number(struct netpbm_decoder *netpbm, const char *what, int most)
{
    int number = plain_number(netpbm, what);
    char why[40];
    snprintf(why, sizeof why, "must be from 1 to %d", most);
    return number >= 1 && number <= most ? number : fail(netpbm, what, why);
}

/* Reads the word that starts a line of a PAM's header, and returns the blank after it. */
static int read_keyword(struct netpbm_decoder *netpbm, char *word, size_t room)
{
    size_t length = 0;
    int c;
    while ((c = next_character(netpbm)) != EOF && (!length || !isspace(c)))
        if (!isspace(c) && length + 1 < room)
            word[length++] = (char)c;
    word[length] = '\0';
    return c == EOF ? fail(netpbm, "", "is cut short") : c;
}

static void read_pam_header(struct netpbm_decoder *netpbm)
{
    struct bt_image *image = netpbm->image;
    char word[10];
    for (int c; (c = read_keyword(netpbm, word, sizeof word)) && strcmp(word, "ENDHDR") != 0;) {
        if (strcmp(word, "WIDTH") == 0)
            image->width = header_number(netpbm, "'s width", image->side_limit);
        else if (strcmp(word, "HEIGHT") == 0)
            image->height = header_number(netpbm, "'s height", image->side_limit);
        else if (strcmp(word, "DEPTH") == 0)
            netpbm->channels = header_number(netpbm, "'s depth", 4);
        else if (strcmp(word, "MAXVAL") == 0)
            netpbm->brightest = header_number(netpbm, "'s maxval", UINT16_MAX);
        else /* The depth tells all that TUPLTYPE would. */
            while (c != '\n' && c != EOF)
                c = next_byte(netpbm);
    }
    if (!image->width || !image->height || !netpbm->channels || !netpbm->brightest)
        fail(netpbm, "'s header", "needs WIDTH, HEIGHT, DEPTH and MAXVAL");
}

static void read_header(struct netpbm_decoder *netpbm)
{
    struct bt_image *image = netpbm->image;
    needed_byte(netpbm);
    int kind = needed_byte(netpbm) - '0';
    if (kind == 7) {
        read_pam_header(netpbm);
        return;
    }
    netpbm->plain = kind <= 3;
    netpbm->bitmap = kind % 3 == 1;
    netpbm->channels = kind % 3 == 0 ? 3 : 1;
    image->width = header_number(netpbm, "'s width", image->side_limit);
    image->height = header_number(netpbm, "'s height", image->side_limit);
    netpbm->brightest = netpbm->bitmap ? 1 : header_number(netpbm, "'s maxval", UINT16_MAX);
}

static int read_sample(struct netpbm_decoder *netpbm, int x)
{
    static const char what[] = " has a pixel that";
    int sample;
    if (netpbm->plain) {
        sample = netpbm->bitmap ? first_digit(netpbm, what) : plain_number(netpbm, what);
    } else if (netpbm->bitmap) {
        if (x % 8 == 0)
            netpbm->bits = needed_byte(netpbm);
        sample = netpbm->bits >> (7 - x % 8) & 1;
    } else {
        sample = needed_byte(netpbm);
        if (netpbm->brightest > UINT8_MAX)
            sample = sample << 8 | needed_byte(netpbm);
    }
    return sample <= netpbm->brightest ? sample : fail(netpbm, what, "is above the maxval");
}

static struct bt_pixel read_pixel(struct netpbm_decoder *netpbm, int x)
{
    unsigned samples[4] = {0};
    for (int i = 0; i < netpbm->channels; i++)
        samples[i] = (unsigned)read_sample(netpbm, x);
    samples[0] ^= netpbm->bitmap; /* In a bitmap, 1 is black. */
    return bt_pixel_from_samples(samples, netpbm->channels, (unsigned)netpbm->brightest);
}

static void read_end(struct netpbm_decoder *netpbm)
{
    int c;
    do
        c = next_character(netpbm);
    while (c != EOF && isspace(c));
    if (c != EOF)
        fail(netpbm, "", "has more after its last row");
}

bool bt_netpbm_read(struct bt_image *image, struct input *input, struct error *error)
{
    struct netpbm_decoder netpbm = {
        .image = image, .input = input, .error = error, .bytes_left = SPARE_BYTES};
    read_header(&netpbm);
    if (netpbm.failed || !bt_image_allocate(image, error))
        return false;
    for (int y = 0; y < image->height && !netpbm.failed; y++) {
        netpbm.bytes_left += (int64_t)image->width * netpbm.channels * BYTES_PER_SAMPLE;
        for (int x = 0; x < image->width; x++)
            bt_image_put(image, x, y, read_pixel(&netpbm, x));
    }
    read_end(&netpbm);
    return !netpbm.failed;
}
