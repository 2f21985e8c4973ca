/* The loops of kernel.h. The file that includes this defines KERNEL_TARGET and KERNEL_TABLE. */
#include "life/engine/kernel/strips_loop.h"
#include "life/engine/kernel/tile_loops.h"

struct cell_window {
    vector lines[WINDOW_VECTORS][PARTS];
};

KERNEL struct cell_row row_down(struct cell_row before, struct cell_row self)
{
    return (struct cell_row){lanes_down(before.west, self.west), lanes_down(before.self, self.self),
                             lanes_down(before.east, self.east), lanes_down(before.ones, self.ones),
                             lanes_down(before.twos, self.twos)};
}

KERNEL struct cell_row row_up(struct cell_row self, struct cell_row after)
{
    return (struct cell_row){lanes_up(self.west, after.west), lanes_up(self.self, after.self),
                             lanes_up(self.east, after.east), lanes_up(self.ones, after.ones),
                             lanes_up(self.twos, after.twos)};
}

KERNEL void step_window_once(enum circuit_kind kind, const struct circuit_phase *phase,
                             struct cell_window *window)
{
    struct cell_row rows[PARTS][ROWS_IN];
    UNROLLED
    for (int i = 0; i < PARTS * ROWS_OUT; i++) {
        vector self = window->lines[i % ROWS_OUT][i / ROWS_OUT];
        rows[i / ROWS_OUT][i % ROWS_OUT + 1] = make_row(self + self, self, self >> 1);
    }
    UNROLLED
    for (int part = 0; part < PARTS; part++) {
        const struct cell_row dead = {.self = {0}};
        vector next[ROWS_OUT];
        rows[part][0] = row_down(part ? rows[0][ROWS_OUT] : dead, rows[part][ROWS_OUT]);
        rows[part][ROWS_IN - 1] =
            row_up(rows[part][1], part + 1 < PARTS ? rows[PARTS - 1][1] : dead);
        next_rows(kind, phase, rows[part], next);
        UNROLLED
        for (int i = 0; i < ROWS_OUT; i++)
            window->lines[i][part] = next[i];
    }
}

/* One generation of one window is a long chain of dependent steps. Taking it for all the windows in
 * turn lets the processor overlap them. */
KERNEL void step_windows(enum circuit_kind kind, struct step_parameters steps,
                         struct cell_window *windows, size_t count)
{
    for (unsigned i = 0; i < (unsigned)steps.generations; i++)
        for (struct cell_window *window = windows; window < windows + count; window++)
            step_window_once(kind, &steps.circuit->phases[(steps.parity + i) % 2], window);
}

typedef uint16_t leaf_lines __attribute__((vector_size(16))); /* two of them */

KERNEL half_line side_by_side(const struct hash_leaf *const pair[2], int i)
{
    leaf_lines west, east;
    memcpy(&west, pair[0]->lanes[i & ~1], sizeof west);
    memcpy(&east, pair[1]->lanes[i & ~1], sizeof east);
    return (half_line)(i & 1 ? SHUFFLE(west, east, 4, 12, 5, 13, 6, 14, 7, 15)
                             : SHUFFLE(west, east, 0, 8, 1, 9, 2, 10, 3, 11));
}

KERNEL void store_middle(const struct cell_window *window, struct hash_leaf *middle)
{
    UNROLLED
    for (int i = 0; i < WINDOW_VECTORS; i += 2) {
        leaf_lines first = (leaf_lines)(middle_half(window->lines[i]) >> HASH_LEAF_SIZE / 2);
        leaf_lines second = (leaf_lines)(middle_half(window->lines[i + 1]) >> HASH_LEAF_SIZE / 2);
        leaf_lines both = SHUFFLE(first, second, 0, 2, 4, 6, 8, 10, 12, 14);
        memcpy(middle->lanes[i], &both, sizeof both);
    }
}

KERNEL void step_leaves(enum circuit_kind kind, struct step_parameters steps,
                        const struct hash_leaf *const *quarters, size_t count,
                        struct hash_leaf *middles)
{
    struct cell_window windows[LEAF_BATCH];
    for (size_t each = 0; each < count; each++, quarters += 4) {
        UNROLLED
        for (int i = 0; i < WINDOW_VECTORS; i++)
            join_halves(windows[each].lines[i], side_by_side(quarters, i),
                        side_by_side(quarters + 2, i));
    }
    step_windows(kind, steps, windows, count);
    for (size_t each = 0; each < count; each++)
        store_middle(&windows[each], &middles[each]);
}

KERNEL void step_bitmap(enum circuit_kind kind, const struct circuit_phase *phase,
                        const uint64_t *from, uint64_t *to, ptrdiff_t row_words, ptrdiff_t words,
                        ptrdiff_t height)
{
    for (ptrdiff_t x = 0; x < words; x += VECTOR_WORDS) {
        struct cell_row rows[ROWS_IN];
        rows[ROWS_OUT] = load_row(from + x - row_words);
        rows[ROWS_OUT + 1] = load_row(from + x);
        for (ptrdiff_t at = x; at < height * row_words; at += ROWS_OUT * row_words) {
            vector next[ROWS_OUT];
            UNROLLED
            for (int i = 0; i < ROWS_IN; i++)
                rows[i] = i < 2 ? rows[ROWS_OUT + i] : load_row(from + at + (i - 1) * row_words);
            next_rows(kind, phase, rows, next);
            UNROLLED
            for (int i = 0; i < ROWS_OUT; i++)
                store(to + at + i * row_words, next[i]);
        }
    }
}

/* One copy of each loop for each kind of circuit, in which the kind is a constant. */
#define SPECIALISE(kind)                                                                           \
    static KERNEL_TARGET void tiles_##kind(struct step_parameters steps,                           \
                                           struct block_tiles *const *blocks, size_t count,        \
                                           bool from_second)                                       \
    {                                                                                              \
        step_tiles(kind, steps, blocks, count, from_second);                                       \
    }                                                                                              \
    static KERNEL_TARGET void leaves_##kind(struct step_parameters steps,                          \
                                            const struct hash_leaf *const *quarters, size_t count, \
                                            struct hash_leaf *middles)                             \
    {                                                                                              \
        step_leaves(kind, steps, quarters, count, middles);                                        \
    }                                                                                              \
    static KERNEL_TARGET void bitmap_##kind(                                                       \
        const struct circuit_phase *phase, const uint64_t *from, uint64_t *to,                     \
        ptrdiff_t row_words, ptrdiff_t words, ptrdiff_t height)                                    \
    {                                                                                              \
        step_bitmap(kind, phase, from, to, row_words, words, height);                              \
    }                                                                                              \
    static KERNEL_TARGET size_t strips_##kind(struct step_parameters steps,                        \
                                              struct strip_plane *plane)                           \
    {                                                                                              \
        return step_strips(kind, steps, plane);                                                    \
    }

SPECIALISE(CIRCUIT_CONWAY)
SPECIALISE(CIRCUIT_COUNTS)
SPECIALISE(CIRCUIT_ANY)
#ifdef KERNEL_USES_AVX2
SPECIALISE(CIRCUIT_COMPILED)
#endif

#define KERNEL_ROW(kind)                    \
    [kind] = {.step_tiles = tiles_##kind,   \
              .step_leaves = leaves_##kind, \
              .step_bitmap = bitmap_##kind, \
              .step_strips = strips_##kind}

const struct kernel KERNEL_TABLE[CIRCUIT_KINDS] = {
    KERNEL_ROW(CIRCUIT_CONWAY),
    KERNEL_ROW(CIRCUIT_COUNTS),
    KERNEL_ROW(CIRCUIT_ANY),
#ifdef KERNEL_USES_AVX2
    KERNEL_ROW(CIRCUIT_COMPILED),
#endif
};
