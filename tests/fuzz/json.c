/* Whatever is read can be written, and then reads back to the same text. */
#include "base/json.h"

#include <string.h>

#include "check.h"

static bool rewrite(const void *bytes, size_t size, struct output *output)
{
    struct error error;
    struct input *input = input_from_memory("fuzz", bytes, size, &error);
    struct json_reader *reader = input ? bt_json_reader_new(input, &error) : NULL;
    const struct json *document;
    enum read_result result = READ_ERROR;
    while (reader && (result = bt_json_read(reader, &document, &error)) == READ_OK) {
        int64_t integer;
        CHECK(!bt_json_integer(document, &integer) || document->type == JSON_NUMBER);
        bt_json_write(document, 0, output);
        bt_output_char(output, '\n');
    }
    bt_json_reader_free(reader);
    input_close(input);
    return result == READ_END;
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    struct output *first = output_to_memory(&error), *second = output_to_memory(&error);
    CHECK(first && second);
    rewrite(data, size, first);
    const char *text = output_contents(first, &size);
    CHECK(rewrite(text, size, second) && strcmp(text, output_contents(second, NULL)) == 0);
    output_discard(first);
    output_discard(second);
    return 0;
}
