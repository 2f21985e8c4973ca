/* A main for the fuzz targets that needs no libFuzzer: it feeds them the files named. */
#include "check.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        CHECK_THAT(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", argv[i]);
        size_t size = (size_t)ftell(file);
        unsigned char *data = malloc(size ? size : 1);
        rewind(file);
        CHECK(data && fread(data, 1, size, file) == size);
        fclose(file);
        puts(argv[i]);
        fflush(stdout);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    return 0;
}
