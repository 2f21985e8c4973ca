/* lemcheck: find what is wrong with lemming levels, without solving them. */
#include "cli/folders.h"
#include "lem/analysis/findings.h"
#include "lem/analysis/graph.h"
#include "lem/frame/recorder.h"
#include "life/format/stream_internal.h"

static bool json, quiet, draw_regions, write_graph, slack_given;
static uint64_t slack;

static const struct cli_option options[] = {
    {"json", 0, NULL, "write one line of JSON a level", .parse = cli_flag, .value = &json},
    {"quiet", 'q', NULL, "leave out the notes", .parse = cli_flag, .value = &quiet},
    {"slack", 0, "N", "try each assignment up to N frames early and late (default 100)",
     .parse = cli_count, .value = &slack, .given = &slack_given, .max = FRAME_LIMIT},
    {"regions", 0, NULL, "write a frame that shows which floors can be reached", .parse = cli_flag,
     .value = &draw_regions},
    {"graph", 0, NULL, "write the regions and their links, for Graphviz or as --json",
     .parse = cli_flag, .value = &write_graph},
    {0},
};

static const struct cli_tool tool = {
    .name = "lemcheck",
    .operands = "[level | folder ...]",
    .summary = "Check lemming levels, and exit 1 if one is proved impossible.",
    .options = options,
    .examples = "lemcheck data/levels/*.json\n"
                "lemcheck --json data/levels | jq 'select(.impossible).file'\n"
                "lemcheck --regions data/levels/demo.json | boardshow -o regions.png\n"
                "lemcheck --graph data/levels/demo.json | dot -Tsvg > regions.svg\n",
    .always_answers = true,
};

static int slack_wanted(void)
{
    if (quiet && !json) /* It would be shown only in notes. */
        return 0;
    return slack_given ? (int)slack : SLACK_AUTOMATIC;
}

static bool show_findings(const struct level *level, const struct json *document,
                          const struct proof *proof, struct pool *pool, struct error *error)
{
    const struct findings_style style = {.file = document->file,
                                         .line = level->follows_another ? document->line : 0,
                                         .json = json,
                                         .no_notes = quiet,
                                         .colour = cli_wants_colour()};
    struct review review = {0};
    bool ok = lem_review_level(&review, level, slack_wanted(), pool, error) &&
              lem_findings_write(level, proof, &review, &style, cli_output(), error);
    lem_review_clear(&review);
    return ok;
}

static bool show_frame(const struct level *level, const struct regions *regions,
                       struct error *error)
{
    struct lem_sim sim = {0};
    struct lem_recorder recorder = {0};
    struct board_writer writer = {.warn = cli_warn};
    bool ok = lem_sim_init(&sim, level, error) && lem_recorder_init(&recorder, level, error) &&
              lem_regions_mark(regions, &recorder.frame, error) &&
              lem_recorder_capture(&recorder, &sim, error) &&
              board_write(&writer, &recorder.board, cli_output(), error);
    lem_recorder_clear(&recorder);
    lem_sim_clear(&sim);
    return ok;
}

static bool show_graph(const struct level *level, const struct regions *regions,
                       struct error *error)
{
    struct links links = {0};
    bool ok = lem_links_find(&links, level, regions, error);
    if (ok)
        (json ? lem_graph_write_json : lem_graph_write_dot)(regions, &links, cli_output());
    lem_links_clear(&links);
    return ok;
}

static bool show_regions(const struct level *level, const struct json *document,
                         const struct proof *proof, struct error *error)
{
    struct regions regions = {0};
    bool ok = lem_regions_find(&regions, level, error) &&
              (write_graph ? show_graph : show_frame)(level, &regions, error);
    lem_regions_clear(&regions);
    if (proof->obstacle)
        cli_note("%s:%lu: impossible: %s", document->file, document->line, proof->why);
    return ok;
}

static bool check_level(struct level *level, const struct json *document, void *pool,
                        struct error *error)
{
    struct proof proof;
    bool ok = lem_level_disprove(level, INT_MAX, &proof, error) &&
              (draw_regions || write_graph ? show_regions(level, document, &proof, error)
                                           : show_findings(level, document, &proof, pool, error));
    if (ok && proof.obstacle)
        cli_raise_status(CLI_NO);
    cli_flush();
    return ok;
}

static bool check_levels(struct input *input, void *pool, struct error *error)
{
    const struct level_stream stream = {check_level, cli_report, pool, NULL};
    return levels_each(input, &stream, error);
}

int main(int argc, char **argv)
{
    char **paths = cli_start(&tool, argc, argv);
    if (draw_regions && (json || write_graph))
        cli_usage_error("--regions writes a frame, and so excludes --json and --graph");
    struct error error;
    struct pool *pool = bt_pool_new(cli_threads(), &error);
    if (!pool)
        cli_fail(&error);
    cli_each_input_or_folder(paths, ".json", check_levels, pool);
    bt_pool_free(pool);
    return cli_finish();
}
