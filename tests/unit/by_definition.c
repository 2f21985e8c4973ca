/* by_definition N [FOLDER]: steps the boards on standard input N generations, a cell at a time with
 * life_rule_next_state, and writes them as RLE. It lets the definitions be compared with another
 * program's, apart from any engine. FOLDER holds .rule files. */
#include <string.h>

#include "check.h"
#include "life/cells/canvas_internal.h"
#include "life/cells/states.h"
#include "life/format/format_internal.h"
#include "life/format/stream_internal.h"
#include "life/rule/store.h"

static const char *rule_folder;

static const char *folder_at(enum life_folder_kind kind, size_t index)
{
    return kind == LIFE_FOLDERS_INSTALLED && index == 0 ? rule_folder : NULL;
}

static struct box widened(struct box box, int64_t by)
{
    return (struct box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

/* Shows each place beyond the grid's edges what is seen there. */
static void fill_border(const struct board *board, struct box view, uint8_t *states)
{
    struct box grid = grid_box(&board->rule.grid);
    for (int64_t row = 0; row < view.height; row++)
        for (int64_t column = 0; column < view.width; column++) {
            int64_t x = view.x + column, y = view.y + row;
            if (!box_contains(grid, x, y) && life_grid_resolve(&board->rule.grid, &x, &y))
                states[row * view.width + column] = (uint8_t)life_cells_state(board->cells, x, y);
        }
}

static void step(struct board *board, struct error *error)
{
    const struct grid *grid = &board->rule.grid;
    int range = life_rule_range(&board->rule);
    struct box area =
        grid->width && grid->height ? grid_box(grid) : widened(cells_bounds(board->cells), range);
    struct box view = widened(area, range);
    uint8_t *states = calloc((size_t)view.width, (size_t)view.height);
    struct canvas *canvas = canvas_new(error);
    CHECK(states && canvas);
    life_cells_to_bytes(board->cells, view, states, (size_t)view.width);
    fill_border(board, view, states);
    for (int64_t y = area.y; y < area.y + area.height; y++)
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            const uint8_t *cell = states + (y - view.y) * view.width + (x - view.x);
            unsigned state =
                life_rule_next_state(&board->rule, cell, view.width, x, y, board->generation);
            life_canvas_set_state_run(canvas, x, y, 1, state);
        }
    CHECK(life_cells_replace(&board->cells, canvas_finish(canvas, error)));
    board->generation++;
    free(states);
}

struct job {
    long generations;
    struct output *output;
};

static bool run(struct board *board, void *context, struct error *error)
{
    const struct job *job = context;
    for (long i = 0; i < job->generations; i++)
        step(board, error);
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
