#include "life/format/xlife.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/format/fields.h"

struct xlife_file *life_xlife_file_new(const char *path, struct error *error)
{
    size_t size = strlen(path) + 1;
    struct xlife_file *file = bt_allocate(1, sizeof *file + size, error);
    if (file)
        memcpy(file->path, path, size);
    return file;
}

static void clear_part(struct xlife_part *part)
{
    for (size_t i = 0; i < part->include_count; i++)
        free(part->includes[i].name);
    for (int layer = 0; layer < XLIFE_LAYERS; layer++)
        cells_free(part->layers[layer]);
    free(part->includes);
    free(part->name);
}

void life_xlife_file_free(struct xlife_file *file)
{
    for (struct xlife_file *next; file; file = next) {
        next = file->next;
        clear_part(&file->whole);
        for (size_t i = 0; i < file->block_count; i++)
            clear_part(&file->blocks[i]);
        free(file->blocks);
        free(file);
    }
}

static bool read_xlife(struct life_parser *parser)
{
    struct board *board = parser->board;
    struct xlife_file *file = life_xlife_file_new(input_name(parser->input), parser->error);
    bool done = file && life_xlife_parse(parser, file) &&
                life_xlife_link(file, parser->settings, parser->error) &&
                life_take_generation_from_comments(board, parser->error);
    if (parser->settings->rule)
        board->rule = *parser->settings->rule;
    done = done && life_xlife_place(&file->whole, board, parser->error);
    if (done && file->block_count && !file->whole.include_count && !cells_population(board->cells))
        life_parser_warn(parser, NULL,
                         "the board is empty: the file has only blocks, for others to include");
    life_xlife_file_free(file);
    return done;
}

/* As coordinates, because the versions of XLife disagree on where a picture starts. */
static bool write_xlife(struct life_printer *printer)
{
    const struct rule *rule = &printer->board->rule;
    unsigned births, survivals;
    life_write_fields_and_comments(printer, "#C");
    if (grid_is_bounded(&rule->grid) || rule->shape != RULE_MOORE ||
        !life_rule_to_counts(rule, &births, &survivals))
        life_write_labelled(printer, "#U ", rule_text(rule).text);
    else if (!life_rule_is_conway(rule))
        life_write_labelled(printer, "#r ", life_rule_text_survival_first(rule).text);
    life_write_line(printer, "#R");
    return life_write_coordinates(printer);
}

const struct format format_xlife = {
    .name = "xlife",
    .extensions = {".life", ".l"},
    .read = read_xlife,
    .write = write_xlife,
    .holds_one_board = true,
    .steps_while_reading = true,
};
