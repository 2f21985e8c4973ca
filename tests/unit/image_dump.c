/* Writes the picture on standard input as raw red, green, blue and alpha, to be compared with what
 * another decoder makes of it. */
#include "base/image/image.h"
#include "check.h"

int main(void)
{
    struct error error;
    struct bt_image image = {.side_limit = 1000};
    struct input *input = input_open("-", &error);
    CHECK_THAT(input && bt_image_read(&image, input, &error), "%s", error.message);
    fwrite(image.pixels, sizeof *image.pixels, (size_t)image.width * (size_t)image.height, stdout);
    bt_image_clear(&image);
    input_close(input);
    return 0;
}
