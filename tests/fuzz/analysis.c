/* Whatever level is read can be analysed, and has no proof if its own plan wins. */
#include "check.h"
#include "lem/analysis/findings.h"
#include "lem/analysis/graph.h"

static bool analyse(struct level *level, const struct json *document, void *output,
                    struct error *error)
{
    (void)document;
    if (level->map.width * level->map.height > 1 << 13 || level->lemmings > 50)
        return true;
    level->time_limit = MIN(level->time_limit, 1500);
    struct proof proof;
    struct review review = {0};
    CHECK(lem_level_disprove(level, INT_MAX, &proof, error) &&
          lem_review_level(&review, level, 1, NULL, error));
    CHECK_THAT(!proof.obstacle || (!review.wins && review.saved_unaided < level->target), "%s",
               proof.why);
    CHECK(lem_findings_write(level, &proof, &review, &(struct findings_style){.file = "fuzz"},
                             output, error));
    lem_review_clear(&review);

    struct regions regions = {0};
    struct links links = {0};
    CHECK(lem_regions_find(&regions, level, error) &&
          lem_links_find(&links, level, &regions, error));
    lem_graph_write_dot(&regions, &links, output);
    lem_links_clear(&links);
    lem_regions_clear(&regions);
    return true;
}

static void ignore(const struct error *error)
{
    (void)error;
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    struct error error;
    struct output *output = output_to_memory(&error);
    struct input *input = input_from_memory("fuzz", data, size, &error);
    if (input && output)
        levels_each(input, &(struct level_stream){analyse, ignore, output, NULL}, &error);
    input_close(input);
    output_discard(output);
    return 0;
}
