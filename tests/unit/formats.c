/* Seeded boards through every pair of formats, and the quick readers against plain ones. */
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/cells/canvas_internal.h"
#include "life/format/format_internal.h"
#include "life/format/stream_internal.h"

static struct error error;
static struct random dice;

static struct board read_text(struct output *text)
{
    size_t size;
    const char *bytes = output_contents(text, &size);
    struct read_settings settings = {0};
    struct input *input = input_from_memory("<test>", bytes, size, &error);
    struct board_reader *reader = board_reader_new(input, &settings, &error);
    struct board board, second;
    CHECK_THAT(board_read(reader, &board, &error) == READ_OK, "%s in\n%.999s", error.message,
               bytes);
    CHECK(board_read(reader, &second, &error) == READ_END);
    board_reader_free(reader);
    input_close(input);
    output_discard(text);
    return board;
}

static struct board through(const struct format *format, const struct board *board)
{
    struct output *text = output_to_memory(&error);
    struct board_writer writer = {.to = format, .crlf = random_below(&dice, 2)};
    CHECK_THAT(board_write(&writer, board, text, &error), "%s", error.message);
    return read_text(text);
}

static int64_t within(int bits)
{
    int64_t reach = INT64_C(1) << random_below(&dice, (uint64_t)bits);
    return random_between(&dice, -reach, reach);
}

/* Up to three clumps, within 2^`spread` of each other and anywhere on the plane. */
static struct cells *random_cells(int spread)
{
    struct canvas *canvas = canvas_new(&error);
    int64_t centre_x = within(60), centre_y = within(60);
    for (uint64_t clumps = random_below(&dice, 4); clumps > 0; clumps--) {
        int64_t x = centre_x + within(spread), y = centre_y + within(spread);
        for (uint64_t runs = random_below(&dice, 60); runs > 0; runs--)
            life_canvas_set_run(canvas, x + within(7), y + within(5),
                                1 + random_below(&dice, runs % 8 ? 4 : 150));
    }
    return canvas_finish(canvas, &error);
}

static struct board random_board(int spread)
{
    static const char *const rules[] = {
        "B3/S23",        "B36/S23",       "B2/S",         "B03/S23",         "B2/S34H",
        "B2/S013V",      "B2-a/S12",      "W110",         "B3/S23:T900,700", "B3/S23:P901,701",
        "B2e/S:T90,700", "B3/S23:K90*,7", "B3/S23:T0,70", "B3/S23:T90+3,70", "B3/S23:S40"};
    static const char *const comments[] = {"plain",        "  indented", "",      "x = 3, y = 1",
                                           "#Life 1.05",   "3o!",        "Gen=7", "End",
                                           "Bj\xC3\xB6rn", "1 2"};
    struct board board = {
        .cells = random_cells(spread),
        .generation = random_below(&dice, 2) ? random_next(&dice) : 0,
        .name = random_below(&dice, 2) ? strdup("A name") : NULL,
        .author = random_below(&dice, 2) ? strdup("An author") : NULL,
    };
    CHECK(rule_parse(rules[random_below(&dice, COUNT_OF(rules))], &board.rule, &error));
    for (uint64_t count = random_below(&dice, 4); count > 0; count--)
        CHECK(board_add_comment(&board, &error, "%s",
                                comments[random_below(&dice, COUNT_OF(comments))]));
    return board;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_remarks(const struct board *a, const struct board *b)
{
    bool same = same_text(a->name, b->name) && same_text(a->author, b->author) &&
                a->comment_count == b->comment_count;
    for (size_t i = 0; same && i < a->comment_count; i++)
        same = same_text(a->comments[i], b->comments[i]);
    return same;
}

static void check_pair(const struct format *first, const struct format *second)
{
    bool pictured = first == &format_plaintext || second == &format_plaintext;
    struct board board = random_board(pictured ? 8 : 60);
    struct board between = through(first, &board), after = through(second, &between);
    if (pictured || first == &format_mcell || second == &format_mcell) {
        struct box old = cells_bounds(board.cells), new = cells_bounds(after.cells);
        CHECK(life_cells_replace(&after.cells,
                                 cells_shifted(after.cells, old.x - new.x, old.y - new.y, &error)));
    }
    CHECK_THAT(life_cells_equal(board.cells, after.cells), "%s, %s", first->name, second->name);
    CHECK_THAT(pictured || life_rule_equal(&board.rule, &after.rule), "%s, %s", first->name,
               second->name);
    CHECK_THAT(board.generation == after.generation, "%s, %s", first->name, second->name);
    CHECK_THAT(same_remarks(&board, &after), "%s, %s", first->name, second->name);
    board_clear(&board);
    board_clear(&between);
    board_clear(&after);
}

/* Only periodic patterns have an apgcode, so that format has tests of its own. */
static void check_all_pairs(void)
{
    for (const struct format *const *first = life_formats; *first; first++)
        for (const struct format *const *second = life_formats; *second; second++)
            if ((*first)->write && (*second)->write && *first != &format_apgcode &&
                *second != &format_apgcode)
                for (int round = 0; round < 20; round++)
                    check_pair(*first, *second);
}

static void check_reads_as(struct output *text, struct canvas *plain)
{
    struct board board = read_text(text);
    struct cells *expected = canvas_finish(plain, &error);
    CHECK(life_cells_equal(board.cells, expected));
    cells_free(expected);
    board_clear(&board);
}

/* Runs as no tidy writer leaves them: with counts of 1, equal tags in a row and breaks anywhere. */
static void check_random_runs(void)
{
    struct output *text = output_to_memory(&error);
    struct canvas *plain = canvas_new(&error);
    int64_t left = within(60), x = left, y = 0;
    uint64_t calm = UINT64_C(2) << random_below(&dice, 11);
    bt_output_printf(text, "#CXRLE Pos=%lld,0\nx = 0, y = 0\n", (long long)left);
    for (int item = 0; item < 2000; item++) {
        int count = (int)random_below(&dice, random_below(&dice, calm) ? 10 : 200);
        char tag = "bo$"[random_below(&dice, calm) ? random_below(&dice, 2) : 2];
        if (count)
            bt_output_printf(text, "%d%s", count, random_below(&dice, calm) ? "" : "\n");
        bt_output_printf(text, "%c%s", tag, random_below(&dice, calm) ? "" : item % 2 ? " " : "\n");
        for (int i = 0; i < MAX(count, 1); i++) {
            if (tag == 'o')
                canvas_set(plain, x, y);
            x = tag == '$' ? left : x + 1;
            y += tag == '$';
        }
    }
    check_reads_as(text, plain);
}

static void check_random_rows(void)
{
    struct output *text = output_to_memory(&error);
    struct canvas *plain = canvas_new(&error);
    int64_t left = within(60);
    bt_output_printf(text, "#Life 1.05\n#P %lld 0\n", (long long)left);
    for (int y = 0; y < 200; y++) {
        for (int x = 0; x <= y; x++) {
            char cell = "...*Oo"[random_below(&dice, 6)];
            bt_output_char(text, cell);
            if (cell != '.')
                canvas_set(plain, left + x, y);
        }
        output_text(text, random_below(&dice, 2) ? "\n" : " \r");
    }
    check_reads_as(text, plain);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    if (strcmp(argv[1], "pairs") == 0) {
        check_all_pairs();
        return 0;
    }
    for (int round = 0; round < 200; round++)
        check_random_runs();
    for (int round = 0; round < 10; round++)
        check_random_rows();
    return 0;
}
