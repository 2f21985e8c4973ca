#include "life/engine/multi/step.h"

/* Some rows of the three tiles from around[first] on, from their row `from`, into the window's row
 * `to`. A side that no awake cell sees is left out. */
static void gather_rows(struct state_window *window, const struct state_tile *tile, int first,
                        int from, int to, int rows)
{
    static const uint64_t zeros[64] = {0};
    const struct state_rule *rule = window->rule;
    const int starts[] = {-rule->margin_words, 0, rule->tile_words};
    const struct box seen = window->seen;
    int last_side = seen.x + seen.width > tile->box.x + tile->box.width ? 2 : 1;
    for (int side = seen.x < tile->box.x ? 0 : 1; rows > 0 && side <= last_side; side++) {
        const struct state_tile *source = tile->around[first + side];
        int words = side == 1 ? rule->tile_words : rule->margin_words;
        size_t at = (size_t)from * (size_t)rule->tile_words +
                    (size_t)(side ? 0 : rule->tile_words - rule->margin_words);
        for (int plane = 0; plane < rule->planes; plane++)
            rule->kernel->copy(
                window->cells + plane * rule->plane_words + to * rule->row_words + starts[side],
                rule->row_words,
                source ? source->words + plane_in_tile(rule, window->generation, plane) + at
                       : zeros,
                source ? rule->tile_words : 0, words, rows);
    }
}

static void gather_neighbours(struct state_window *window, const struct state_tile *tile, int top)
{
    int height = window->rule->tile_rows, range = window->rule->range;
    int first = top - range, end = top + window->rows + range;
    gather_rows(window, tile, 0, height + first, -range, -first);
    gather_rows(window, tile, 3, MAX(first, 0), MAX(first, 0) - top,
                MIN(end, height) - MAX(first, 0));
    gather_rows(window, tile, 6, 0, height - top, end - height);
}

/* A rectangle of bits to be added to a window's plane, from a tile's. Each column counts from the
 * start of its pointer's row. */
struct bit_copy {
    uint64_t *to;
    const uint64_t *from;
    int64_t to_column, from_column, width, height;
};

/* For a ghost whose rows run as their sources do. */
static void copy_rows(const struct state_rule *rule, const struct ghost_region *ghost,
                      struct bit_copy copy)
{
    const ptrdiff_t to_stride = rule->row_words, from_stride = ghost->down.y * rule->tile_words;
    for (int64_t done = 0, count; done < copy.width; done += count) {
        int64_t to = copy.to_column + done, from = copy.from_column + done;
        count = MIN(copy.width - done, 64 - MAX(to & 63, from & 63));
        uint64_t mask = UINT64_MAX >> (64 - count);
        for (ptrdiff_t y = 0; y < copy.height; y++)
            copy.to[y * to_stride + (to >> 6)] |=
                (copy.from[y * from_stride + (from >> 6)] >> (from & 63) & mask) << (to & 63);
    }
}

static void copy_cells(const struct state_rule *rule, const struct ghost_region *ghost,
                       struct bit_copy copy)
{
    for (int64_t y = 0; y < copy.height; y++)
        for (int64_t x = 0; x < copy.width; x++) {
            int64_t from = copy.from_column + x * ghost->across.x + y * ghost->down.x;
            int64_t row = x * ghost->across.y + y * ghost->down.y, to = copy.to_column + x;
            copy.to[y * rule->row_words + (to >> 6)] |=
                (copy.from[row * rule->tile_words + (from >> 6)] >> (from & 63) & 1) << (to & 63);
        }
}

static void gather_ghosts(struct state_window *window, const struct state_tiles *tiles,
                          const struct ghost_region *ghost)
{
    const struct state_rule *rule = window->rule;
    struct box part = box_intersection(ghost->box, window->seen);
    const struct state_tile *source =
        part.width ? life_state_tile_at(tiles, ghost->source.x, ghost->source.y) : NULL;
    if (!source)
        return;
    struct cell_offset corner = ghost_source(ghost, part.x, part.y);
    for (int plane = 0; plane < rule->planes; plane++)
        (ghost->across.x == 1 && !ghost->down.x ? copy_rows : copy_cells)(
            rule, ghost,
            (struct bit_copy){
                .to = window->cells + plane * rule->plane_words +
                      (part.y - window->y) * rule->row_words,
                .from = source->words + plane_in_tile(rule, window->generation, plane) +
                        (corner.y - source->box.y) * rule->tile_words,
                .to_column = part.x - window->x,
                .from_column = corner.x - source->box.x,
                .width = part.width,
                .height = part.height,
            });
}

struct box life_step_state_tile(const struct state_tiles *tiles, struct state_tile *tile,
                                struct box awake, uint64_t generation, struct state_window *window)
{
    const struct state_rule *rule = tiles->rule;
    struct box part = awake;
    part.x -= tile->box.x;
    part.y -= tile->box.y;
    window->rows = (int)(part.height + STRIP_ROWS - 1) / STRIP_ROWS * STRIP_ROWS;
    int top = MIN((int)part.y, rule->tile_rows - window->rows);
    window->x = tile->box.x;
    window->y = tile->box.y + top;
    window->seen = box_grown(awake, rule->range);
    window->generation = generation;
    window->first_word = (int)(part.x / 64);
    window->end_word = (int)((part.x + part.width + 63) / 64);

    gather_neighbours(window, tile, top);
    for (size_t i = 0; i < tile->ghosts.count; i++)
        gather_ghosts(window, tiles, &tile->ghosts.items[i]);
    rule->kernel->step(window);
    struct box changed = rule->kernel->store(window, top, part,
                                             tile->words + plane_in_tile(rule, generation + 1, 0));
    changed.x += tile->box.x;
    changed.y += tile->box.y;
    return changed;
}
