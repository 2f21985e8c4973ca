/* Any text as a census. What is written from it must be accepted, with as many fields. */
#include <string.h>

#include "check.h"
#include "life/analysis/census.h"

/* The table as it would be written; NULL if the text is refused. */
static struct output *copy_table(const void *text, size_t size)
{
    struct error error;
    struct life_census census = {0};
    struct input *input = input_from_memory("fuzz", text, size, &error);
    struct output *output =
        input && life_census_read(&census, input, &error) ? output_to_memory(&error) : NULL;
    life_census_sort(&census);
    if (output)
        life_census_write(&census, true, output);
    life_census_clear(&census);
    input_close(input);
    return output;
}

static size_t count_tabs(struct output *output)
{
    size_t tabs = 0;
    for (const char *at = output_contents(output, NULL); (at = strchr(at, '\t')); at++)
        tabs++;
    return tabs;
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct output *first = copy_table(data, size);
    if (!first)
        return 0;
    const char *text = output_contents(first, &size);
    struct output *second = copy_table(text, size);
    CHECK(second && count_tabs(second) == count_tabs(first));
    output_discard(first);
    output_discard(second);
    return 0;
}
