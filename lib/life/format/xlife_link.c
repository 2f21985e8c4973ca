#include <stdlib.h>
#include <string.h>

#include "life/cells/states.h"
#include "life/format/xlife.h"

struct linker {
    const struct read_settings *settings;
    struct error *error;
    struct xlife_file *first;
    size_t file_count;
};

static int compare_blocks(const void *a, const void *b)
{
    const struct xlife_part *first = a, *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

static void sort_blocks(struct xlife_file *file)
{
    if (file->block_count)
        qsort(file->blocks, file->block_count, sizeof *file->blocks, compare_blocks);
}

/* The first of that name, or NULL. */
static struct xlife_part *find_block(struct xlife_file *file, const char *name)
{
    size_t low = 0;
    for (size_t high = file->block_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(file->blocks[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < file->block_count && strcmp(file->blocks[low].name, name) == 0;
    return found ? &file->blocks[low] : NULL;
}

/* A file with the header of another format is read as that. Only its cells count. */
static bool parse_included(struct life_parser *parser, struct xlife_file *file)
{
    const struct format *format = life_format_declared(parser);
    if (parser->failed || !(parser->canvas = canvas_new(parser->error)))
        return false;
    if (!format)
        return life_xlife_parse(parser, file);
    if (!format->read(parser) || parser->failed ||
        (!parser->board->cells && !life_parser_finish_cells(parser)))
        return false;
    if (!life_board_drop_marks(parser->board, parser->error))
        return false;
    if (life_cells_plane_count(parser->board->cells) > 1)
        return FAIL_AT(parser->error, file->path, 0, 0, "an included file must have two states");
    file->whole.layers[XLIFE_RELATIVE] = parser->board->cells;
    parser->board->cells = NULL;
    return true;
}

static bool load_file(struct linker *linker, struct xlife_file *file)
{
    struct board ignored = {.rule = rule_conway()};
    struct life_parser parser = {.input = input_open(file->path, linker->error),
                                 .settings = linker->settings,
                                 .error = linker->error,
                                 .board = &ignored};
    bool done = parser.input && parse_included(&parser, file);
    if (done)
        sort_blocks(file);
    canvas_free(parser.canvas);
    input_close(parser.input);
    board_clear(&ignored);
    return done;
}

/* Each file is parsed once. NULL on failure. */
static struct xlife_file *file_named(struct linker *linker, const char *name, const char *from)
{
    char path[PATH_MAX];
    if (!life_xlife_find_file(name, from, linker->settings, path, linker->error))
        return NULL;
    struct xlife_file **file = &linker->first;
    for (; *file; file = &(*file)->next)
        if (strcmp((*file)->path, path) == 0)
            return *file;
    if (++linker->file_count > XLIFE_FILE_LIMIT) {
        error_set(linker->error, "more than %d files are included", XLIFE_FILE_LIMIT);
        return NULL;
    }
    *file = life_xlife_file_new(path, linker->error);
    return *file && load_file(linker, *file) ? *file : NULL;
}

/* Finds the include's part, and moves `*file` to the file that has it. */
static bool resolve(struct linker *linker, struct xlife_include *include, struct xlife_file **file)
{
    char *colon = strchr(include->name, ':');
    if (colon != include->name) {
        if (colon)
            *colon = '\0';
        *file = file_named(linker, include->name, (*file)->path);
        if (colon)
            *colon = ':';
    }
    if (!*file)
        return false;
    include->placement.part = colon ? find_block(*file, colon + 1) : &(*file)->whole;
    return include->placement.part ||
           FAIL(linker->error, "the include '%.150s' names no block of that file", include->name);
}

static bool too_deep(struct error *error)
{
    return FAIL(error, "includes are nested more than %d deep", XLIFE_DEPTH_LIMIT);
}

static bool add_to_total(struct xlife_part *part, struct xlife_placement placement,
                         struct error *error)
{
    const struct xlife_part *included = placement.part;
    part->total.cells += included->total.cells;
    for (int layer = 0; layer < XLIFE_LAYERS; layer++)
        if (included->layers[layer])
            part->total.cells += cells_population(included->layers[layer]);
    part->total.includes += 1 + included->total.includes;
    part->total.delay = MAX(part->total.delay, placement.time + included->total.delay);
    part->total.depth = MAX(part->total.depth, 1 + included->total.depth);
    if (part->total.includes > XLIFE_INCLUDE_LIMIT)
        return FAIL(error, "the includes expand to more than %d", XLIFE_INCLUDE_LIMIT);
    if (part->total.cells > XLIFE_CELL_LIMIT)
        return FAIL(error, "the includes bring more than %d cells", XLIFE_CELL_LIMIT);
    if (part->total.delay > XLIFE_DELAY_LIMIT)
        return FAIL(error, "the delays add up to more than %d generations", XLIFE_DELAY_LIMIT);
    return part->total.depth <= XLIFE_DEPTH_LIMIT || too_deep(error);
}

static bool link_part(struct linker *linker, struct xlife_file *file, struct xlife_part *part,
                      int depth);

static bool link_include(struct linker *linker, struct xlife_file *file,
                         struct xlife_include *include, int depth)
{
    if (depth > XLIFE_DEPTH_LIMIT)
        return too_deep(linker->error);
    if (!resolve(linker, include, &file))
        return false;
    struct xlife_part *part = include->placement.part;
    if (part->state == XLIFE_LINKING)
        return FAIL(linker->error, "a cycle of includes: '%.150s' includes itself", include->name);
    return part->state == XLIFE_LINKED || link_part(linker, file, part, depth);
}

static bool link_part(struct linker *linker, struct xlife_file *file, struct xlife_part *part,
                      int depth)
{
    part->state = XLIFE_LINKING;
    for (size_t i = 0; i < part->include_count; i++) {
        struct xlife_include *include = &part->includes[i];
        if (!link_include(linker, file, include, depth + 1) ||
            !add_to_total(part, include->placement, linker->error)) {
            bt_error_locate(linker->error, file->path, include->line, 0);
            return false;
        }
    }
    part->state = XLIFE_LINKED;
    return true;
}

bool life_xlife_link(struct xlife_file *file, const struct read_settings *settings,
                     struct error *error)
{
    sort_blocks(file);
    return link_part(&(struct linker){settings, error, .first = file}, file, &file->whole, 0);
}
