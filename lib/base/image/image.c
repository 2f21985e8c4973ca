#include "base/image/image.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/image/decoders.h"

typedef bool decoder(struct bt_image *image, struct input *input, struct error *error);

/* NULL if the input is no picture. If it cannot be read, the next read fails again. */
static decoder *choose_decoder(struct input *input)
{
    unsigned char magic[3];
    size_t size = sizeof magic;
    struct error ignored;
    struct bt_input_mark mark = bt_input_mark(input);
    bool ok = bt_input_bytes(input, magic, &size, &ignored) && size == sizeof magic;
    bt_input_rewind(input, mark);
    if (ok && memcmp(magic, PNG_SIGNATURE, sizeof magic) == 0)
        return bt_png_read;
    bool is_netpbm = ok && magic[0] == 'P' && magic[1] >= '1' && magic[1] <= '7' &&
                     (isspace(magic[2]) || magic[2] == '#');
    return is_netpbm ? bt_netpbm_read : NULL;
}

bool bt_image_sniff(struct input *input)
{
    return choose_decoder(input) != NULL;
}

bool bt_image_read(struct bt_image *image, struct input *input, struct error *error)
{
    decoder *decode = choose_decoder(input);
    bool ok =
        (decode ? decode(image, input, error) : FAIL(error, "this is no PNG or Netpbm picture")) &&
        (!choose_decoder(input) || FAIL(error, "a second picture follows the first"));
    if (!ok)
        bt_error_locate(error, input_name(input), 0, 0);
    return ok;
}

void bt_image_clear(struct bt_image *image)
{
    free(image->pixels);
    free(image->bits);
    free(image->text);
    *image = (struct bt_image){0};
}
