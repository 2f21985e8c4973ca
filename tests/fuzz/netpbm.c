/* Whatever picture is read fits a map of the largest size. */
#include "lem/format/netpbm.h"

#include "check.h"
#include "lem/frame/frame.h"

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    struct input *input = input_from_memory("fuzz", data, size, &error);
    bool is_netpbm = false;
    if (input && lem_netpbm_sniff(input, &is_netpbm, &error) && is_netpbm) {
        struct cells *cells = lem_netpbm_read(input, &error);
        struct box box = cells ? cells_bounds(cells) : (struct box){0};
        CHECK(box.x >= 0 && box.x + box.width <= MAP_SIZE_LIMIT);
        CHECK(box.y >= 0 && box.y + box.height <= MAP_SIZE_LIMIT);
        cells_free(cells);
    }
    input_close(input);
    return 0;
}
