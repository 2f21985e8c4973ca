/* Whatever picture is read fits its limit. Checksums are mended first, or no change to a PNG would
 * get past them. */
#include "base/image/image.h"

#include <string.h>
#include <zlib.h>

#include "check.h"

enum { SIDE_LIMIT = 300 };

static void mend_checksums(unsigned char *bytes, size_t size)
{
    for (size_t at = 8, length; *bytes == 0x89 && at + 12 <= size; at += length + 12) {
        length = (size_t)bytes[at + 2] << 8 | bytes[at + 3];
        if (at + length + 12 > size)
            break;
        unsigned long sum = crc32(0, bytes + at + 4, (uInt)length + 4);
        for (int i = 0; i < 4; i++)
            bytes[at + 8 + length + i] = (unsigned char)(sum >> (24 - 8 * i));
    }
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    unsigned char *bytes = calloc(size + 1, 1);
    CHECK(bytes);
    mend_checksums(memcpy(bytes, data, size), size);
    struct input *input = input_from_memory("fuzz", bytes, size, &error);
    struct bt_image image = {.side_limit = SIDE_LIMIT, .keyword = "lemlevel"};
    if (input && bt_image_read(&image, input, &error))
        CHECK(image.pixels && MIN(image.width, image.height) >= 1 &&
              MAX(image.width, image.height) <= SIDE_LIMIT);
    bt_image_clear(&image);
    input_close(input);
    free(bytes);
    return 0;
}
