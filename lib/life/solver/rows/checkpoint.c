#include "life/solver/rows/checkpoint.h"

#include <inttypes.h>
#include <string.h>

#include "base/input_internal.h"
#include "base/number_internal.h"
#include "base/output_internal.h"
#include "base/random.h"

#define SIGNATURE "lifesolve checkpoint 1"

/* A lost or altered node would turn into a false proof, so a checksum covers every number. */
struct checkpoint_writer {
    struct output *output;
    uint64_t checksum;
};

static void write_number(struct checkpoint_writer *writer, uint64_t number)
{
    writer->checksum = hash_pair(writer->checksum + 1, number);
    bt_output_char(writer->output, ' ');
    output_text(writer->output, decimal(number).text);
}

static void write_nodes(struct checkpoint_writer *writer, const char *keyword,
                        const struct life_row_nodes *nodes)
{
    for (size_t i = 0; i < nodes->count; i++) {
        const struct life_row_node *node = &nodes->at[i];
        output_text(writer->output, keyword);
        write_number(writer, (uint64_t)node->depth);
        write_number(writer, (uint64_t)node->length);
        for (int row = 0; row < node->length; row++)
            write_number(writer, node->rows[row]);
    }
}

void life_checkpoint_write(const char *title, const struct life_row_progress *progress,
                           struct output *output)
{
    struct checkpoint_writer writer = {output, 0};
    bt_output_printf(output, SIGNATURE "\n%s\nprogress", title);
    write_number(&writer, progress->has_ship);
    write_number(&writer, (uint64_t)progress->target);
    write_number(&writer, progress->work);
    write_number(&writer, progress->longest.count);
    write_nodes(&writer, "\nlongest", &progress->longest);
    if (!progress->has_ship)
        write_nodes(&writer, "\nnode", &progress->frontier);
    bt_output_printf(output, "\nend %" PRIu64 "\n", writer.checksum);
}

struct checkpoint_reader {
    struct input *input;
    struct bt_line line;
    const char *at;
    uint64_t checksum;
    int width;
};

#define FAIL_HERE(reader, error, ...) \
    FAIL_IN(error, (reader)->input, &(reader)->line, (reader)->at, __VA_ARGS__)

static bool next_line(struct checkpoint_reader *reader, struct error *error)
{
    if (reader->at && *reader->at)
        return FAIL_HERE(reader, error, "the checkpoint is damaged: the line should end here");
    unsigned long number = reader->line.number;
    enum read_result result = input_line(reader->input, &reader->line, error);
    if (result == READ_END)
        return FAIL_AT(error, input_name(reader->input), number + 1, 0,
                       "the checkpoint is cut short");
    reader->at = reader->line.text;
    return result == READ_OK;
}

static bool take(struct checkpoint_reader *reader, const char *text)
{
    size_t length = strlen(text);
    bool found = strncmp(reader->at, text, length) == 0;
    reader->at += found ? length : 0;
    return found;
}

static bool start_line(struct checkpoint_reader *reader, const char *keyword, struct error *error)
{
    return next_line(reader, error) &&
           (take(reader, keyword) ||
            FAIL_HERE(reader, error, "the checkpoint is damaged: expected '%s'", keyword));
}

static bool read_number(struct checkpoint_reader *reader, uint64_t least, uint64_t most,
                        uint64_t *number, struct error *error)
{
    const char *end = reader->at + 1;
    if (!take(reader, " ") || !bt_scan_unsigned(&end, number) || *number < least || *number > most)
        return FAIL_HERE(reader, error,
                         "the checkpoint is damaged: expected a number from %" PRIu64
                         " to %" PRIu64,
                         least, most);
    reader->at = end;
    reader->checksum = hash_pair(reader->checksum + 1, *number);
    return true;
}

static bool read_node(struct checkpoint_reader *reader, struct life_row_nodes *nodes,
                      struct error *error)
{
    uint64_t depth, length, row, most = MIN(LIFE_CHECKPOINT_LENGTH_LIMIT, reader->line.length / 2);
    struct life_row_node *node;
    if (!read_number(reader, 0, most, &depth, error) ||
        !read_number(reader, MAX(depth, 1), most, &length, error) ||
        !(node = life_row_nodes_add(nodes, (int)depth, (int)length, error)))
        return false;
    for (uint64_t i = 0; i < length; i++) {
        if (!read_number(reader, i == 0, (1u << reader->width) - 1, &row, error))
            return false;
        node->rows[i] = (life_row)row;
    }
    return true;
}

static bool read_header(struct checkpoint_reader *reader, const char *title, struct error *error)
{
    if (!next_line(reader, error))
        return false;
    if (!take(reader, SIGNATURE) || *reader->at)
        return FAIL_HERE(reader, error, "this is not a checkpoint of lifesolve");
    return next_line(reader, error) &&
           ((take(reader, title) && !*reader->at) ||
            FAIL_HERE(reader, error, "the checkpoint is of another search: %.300s",
                      reader->line.text));
}

static bool read_counts(struct checkpoint_reader *reader, struct life_row_progress *progress,
                        struct error *error)
{
    uint64_t has_ship, target, has_longest;
    if (!start_line(reader, "progress", error) || !read_number(reader, 0, 1, &has_ship, error) ||
        !read_number(reader, 0, LIFE_CHECKPOINT_LENGTH_LIMIT, &target, error) ||
        !read_number(reader, 0, UINT64_MAX, &progress->work, error) ||
        !read_number(reader, has_ship, 1, &has_longest, error))
        return false;
    progress->has_ship = has_ship;
    progress->target = (int)target;
    progress->is_shared_out = true;
    return !has_longest ||
           (start_line(reader, "longest", error) && read_node(reader, &progress->longest, error));
}

bool life_checkpoint_read(const char *title, int width, struct input *input,
                          struct life_row_progress *progress, struct error *error)
{
    struct checkpoint_reader reader = {input, .width = width};
    if (!read_header(&reader, title, error) || !read_counts(&reader, progress, error) ||
        !next_line(&reader, error))
        return false;
    while (take(&reader, "node"))
        if (!read_node(&reader, &progress->frontier, error) || !next_line(&reader, error))
            return false;
    uint64_t checksum;
    if (!take(&reader, "end "))
        return FAIL_HERE(&reader, error, "the checkpoint is damaged: expected 'node' or 'end'");
    return (bt_scan_unsigned(&reader.at, &checksum) && checksum == reader.checksum) ||
           FAIL_HERE(&reader, error, "the checkpoint is damaged: its checksum is wrong");
}
