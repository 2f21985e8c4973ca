/* A program that uses the installed library as boardtools(3) shows it, and has its own uses for
 * some likely names. It is both C and C++. Usage: guest LEVEL TABLE */
#include <boardtools.h>
#include <stdio.h>
#include <string.h>

enum { MIN = 1, MAX, FAIL };

struct line {
    int length;
};
struct world {
    struct line line;
};

int allocate = MIN, formats = MAX, map_get = FAIL;

static struct error error;

static bool run_blinker(void)
{
    static struct board board;
    static struct board_writer writer;
    struct canvas *canvas = canvas_new(&error);
    struct output *output = output_open("-", &error);
    if (!canvas || !output)
        return false;
    for (int x = 0; x < 3; x++)
        canvas_set(canvas, x, 0);
    board.cells = canvas_finish(canvas, &error);
    writer.to = &format_rle;
    bool done = board.cells && rule_parse("23/36", &board.rule, &error) &&
                board_step(&board, 1, &error) && board_write(&writer, &board, output, &error);
    board_clear(&board);
    return output_close(output, &error) && done;
}

static bool play_level(struct level *level, const struct json *document, void *context,
                       struct error *failure)
{
    static struct run run;
    (void)document, (void)context;
    bool done = run_init(&run, level, failure) && run_play(&run, &level->plan, failure);
    if (done)
        printf("won=%d saved=%d taken=%d\n", run_succeeded(&run), run.sim.tally.saved,
               run.rulings[0].verdict == VERDICT_TAKEN);
    run_clear(&run);
    return done;
}

static void report(const struct error *failure)
{
    puts(failure->message);
}

static bool play_levels(const char *path)
{
    struct level_stream stream = {play_level, report, NULL, NULL};
    struct input *input = input_open(path, &error);
    bool done = input && levels_each(input, &stream, &error);
    input_close(input);
    return done;
}

static bool answer_centre(const char *path)
{
    static struct ttt_board board;
    static struct ttt_player_settings settings;
    struct ttt_table *table = ttt_table_open(path, NULL, &error);
    struct ttt_player *player = table ? ttt_player_new(table, &settings, &error) : NULL;
    unsigned cell;
    bool done = player && ttt_player_choose(player, ttt_play(board, 4), &cell, &error);
    if (done)
        printf("cell=%u\n", cell);
    ttt_player_free(player);
    return done;
}

int main(int argc, char **argv)
{
    if (argc == 3 && run_blinker() && play_levels(argv[1]) && answer_centre(argv[2]))
        return 0;
    report(&error);
    return 2;
}
