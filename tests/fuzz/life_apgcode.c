#include "fuzz/life.h"

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    return fuzz_boards(&format_apgcode, data, size);
}
