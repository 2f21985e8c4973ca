/* Any text as the body of a checkpoint. A search can go on from the nodes, even where the checksum
 * was wrong. */
#include <math.h>

#include "check.h"
#include "life/solver/rows/checkpoint.h"

enum { WIDTH = 4 };

static struct error error;

static bool read_back(struct output *text, struct life_row_progress *progress)
{
    size_t size;
    const char *bytes = output_contents(text, &size);
    struct input *input = input_from_memory("checkpoint", bytes, size, &error);
    bool done = input && life_checkpoint_read("title", WIDTH, input, progress, &error);
    input_close(input);
    output_discard(text);
    return done;
}

static void go_on(const struct life_row_progress *progress)
{
    struct life_row_problem problem = {{rule_conway(), WIDTH, LIFE_AXIS_ODD}, 4, 2, 0, 1};
    struct life_row_search *search = life_row_search_new(&problem, 1, 1 << 22, &error);
    struct output *text = output_to_memory(&error);
    CHECK(search && text);
    life_checkpoint_write("title", progress, text);
    enum life_row_outcome outcome;
    if (read_back(text, life_row_search_progress(search)))
        CHECK(life_row_search_run(search, &(struct life_row_limits){0, INFINITY, NULL}, &outcome,
                                  &error));
    life_row_search_free(search);
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct output *text = output_to_memory(&error);
    CHECK(text);
    output_text(text, size && *data == 'l' ? "" : "lifesolve checkpoint 1\ntitle\n");
    output_write(text, data, size);
    struct life_row_progress progress = {0};
    if (read_back(text, &progress) || progress.frontier.count)
        go_on(&progress);
    life_row_progress_clear(&progress);
    return 0;
}
