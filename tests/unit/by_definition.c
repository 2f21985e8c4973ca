/* by_definition N [FOLDER]: steps the boards on standard input N generations, a cell at a time with
 * life_rule_next_state, and writes them as RLE. It lets the definitions be compared with another
 * program's, apart from any engine. FOLDER holds .rule files. */
#include <string.h>

#include "check.h"
#include "life/format/format_internal.h"
#include "life/format/stream_internal.h"
#include "life/rule/store.h"
#include "reference/life_states.h"

static const char *rule_folder;

static const char *folder_at(enum life_folder_kind kind, size_t index)
{
    return kind == LIFE_FOLDERS_INSTALLED && index == 0 ? rule_folder : NULL;
}

struct job {
    long generations;
    struct output *output;
};

static bool run(struct board *board, void *context, struct error *error)
{
    const struct job *job = context;
    CHECK(life_cells_replace(&board->cells, reference_life_states(board, (int)job->generations)));
    board->generation += (uint64_t)job->generations;
    return board_write(&(struct board_writer){.to = &format_rle}, board, job->output, error);
}

int main(int argc, char **argv)
{
    struct error error;
    struct life_rule_store store = {.folder = folder_at};
    CHECK(argc >= 2);
    rule_folder = argv[2];
    struct job job = {strtol(argv[1], NULL, 10), output_open("-", &error)};
    struct input *input = input_open("-", &error);
    CHECK(job.output && input);
    CHECK_THAT(boards_each(input, &(struct read_settings){.rules = &store}, run, &job, &error) &&
                   output_close(job.output, &error),
               "%lu: %s", error.line, error.message);
    input_close(input);
    life_rule_store_clear(&store);
    return 0;
}
