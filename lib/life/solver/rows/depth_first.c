#include "life/solver/rows/depth_first.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/solver/rows/domain.h"

/* A domain's mask as it was, for backtracking. */
struct change {
    struct life_domain *domain;
    uint64_t possible;
};

/* The choice of one row. */
struct row_frame {
    struct life_domain domain;
    struct life_candidates candidates; /* those not tried yet */
    const struct life_row_links *links;
    uint64_t *room;       /* as it was before the choice */
    struct change *trail; /* likewise */
    int empty_rows;       /* in a run just before it */
};

/* The frames cover only a stretch of the sequence, so that neither the memory nor the cost of
 * taking up a node grows with its length. */
struct life_row_dfs {
    const struct life_row_order *order;
    const struct life_successors *successors;
    life_domain_builder *build;
    life_row *buffer, *rows; /* `rows` lies within the buffer, after enough empty ones */
    size_t capacity;
    int base; /* the row of the first frame */
    struct row_frame *frames;
    uint64_t *arena, *stack, *room;
    struct change *changes, *trail;
    uint64_t work;
};

static int stretch(const struct life_row_order *order)
{
    return 8 * order->period + 16;
}

static size_t frame_count(const struct life_row_order *order)
{
    return (size_t)stretch(order) + 2 * (size_t)order->period + 2;
}

static size_t change_count(const struct life_row_order *order)
{
    return frame_count(order) * ((size_t)order->period + 2);
}

/* For a domain's sets, rows and supports. */
static size_t frame_words(int columns)
{
    size_t rows = (size_t)1 << columns;
    return rows + rows / 4 + rows;
}

static int padding(const struct life_row_order *order)
{
    return 4 * order->period + order->window;
}

size_t life_row_dfs_bytes(const struct life_row_order *order, int columns)
{
    return frame_count(order) *
               (sizeof(struct row_frame) + frame_words(columns) * sizeof(uint64_t)) +
           change_count(order) * sizeof(struct change);
}

/* The supports of all the domains share a stack, after the room that each has to itself. */
static void divide_arena(struct life_row_dfs *dfs)
{
    size_t rows = (size_t)1 << dfs->successors->columns;
    dfs->stack = dfs->arena;
    for (size_t i = 0; i < frame_count(dfs->order); i++, dfs->stack += rows + rows / 4) {
        dfs->frames[i].domain.below = dfs->stack;
        dfs->frames[i].domain.rows = (life_row *)(dfs->stack + rows);
    }
}

struct life_row_dfs *life_row_dfs_new(const struct life_row_order *order,
                                      const struct life_successors *successors, struct error *error)
{
    struct life_row_dfs *dfs = bt_allocate_aligned(1, sizeof *dfs, error);
    if (!dfs)
        return NULL;
    *dfs = (struct life_row_dfs){order, successors,
                                 .build = life_domain_builder_for(successors->columns)};
    size_t words = frame_count(order) * frame_words(successors->columns);
    if (!(dfs->frames = bt_allocate(frame_count(order), sizeof *dfs->frames, error)) ||
        !(dfs->changes = bt_allocate(change_count(order), sizeof *dfs->changes, error)) ||
        !(dfs->arena = bt_allocate_aligned(words, sizeof *dfs->arena, error))) {
        life_row_dfs_free(dfs);
        return NULL;
    }
    divide_arena(dfs);
    return dfs;
}

void life_row_dfs_free(struct life_row_dfs *dfs)
{
    if (!dfs)
        return;
    free(dfs->buffer);
    free(dfs->frames);
    free(dfs->changes);
    free(dfs->arena);
    free(dfs);
}

static bool load(struct life_row_dfs *dfs, const struct life_row_node *node, int most,
                 struct error *error)
{
    size_t empty = (size_t)padding(dfs->order);
    if (!RESERVE(dfs->buffer, dfs->capacity, empty + (size_t)MAX(most, node->length) + 1, error))
        return false;
    memset(dfs->buffer, 0, empty * sizeof *dfs->buffer);
    dfs->rows = memcpy(dfs->buffer + empty, node->rows, (size_t)node->length * sizeof *node->rows);
    dfs->work = 0;
    return true;
}

static ALWAYS_INLINE struct row_frame *frame_of(const struct life_row_dfs *dfs, int row)
{
    return &dfs->frames[row - dfs->base];
}

/* Arc consistency, backward along a chain: drops the candidates that support none any more. */
static ALWAYS_INLINE bool propagate(struct life_row_dfs *dfs, const struct life_domain *domain)
{
    for (struct life_domain *before; (before = domain->before); domain = before) {
        uint64_t needed = 0;
        for (struct life_candidates at = life_candidates(domain); life_next_candidate(&at);)
            needed |= domain->supports[at.index];
        if (!(before->possible & ~needed))
            break;
        if (!(before->possible & needed))
            return false;
        *dfs->trail++ = (struct change){before, before->possible};
        before->possible &= needed;
    }
    return true;
}

/* Finds the candidates for a row. False if the rows so far lead nowhere. */
static ALWAYS_INLINE bool look_ahead(struct life_row_dfs *dfs, int row)
{
    struct row_frame *frame = frame_of(dfs, row);
    int period = dfs->order->period, earlier = frame->links->earlier;
    const life_row *middle = dfs->rows + row - period;
    bool chained = earlier < 0 && row + earlier >= dfs->base;
    struct life_domain_context context = {middle[-period], *middle, middle[frame->links->later]};
    frame->domain.before = chained ? &frame[earlier].domain : NULL;
    dfs->work += dfs->build(dfs->successors, context, &frame->domain, &dfs->room);
    return frame->domain.possible && propagate(dfs, &frame->domain);
}

static ALWAYS_INLINE void enter(struct life_row_dfs *dfs, struct row_frame *frame)
{
    frame->candidates = life_candidates(&frame->domain);
    frame->room = dfs->room;
    frame->trail = dfs->trail;
}

static ALWAYS_INLINE void leave(struct row_frame *frame)
{
    frame->domain.possible = frame->candidates.possible;
    frame->domain.first = 0;
    frame->domain.end = frame->candidates.end;
}

/* Takes back all that followed the frame's last choice, and tries its current candidate. */
static ALWAYS_INLINE bool choose(struct life_row_dfs *dfs, struct row_frame *frame, int row)
{
    struct life_domain *domain = &frame->domain;
    unsigned index = frame->candidates.index;
    if (!(domain->supports[index] & (domain->before ? domain->before->possible : UINT64_MAX)))
        return false;
    while (dfs->trail > frame->trail) {
        dfs->trail--;
        dfs->trail->domain->possible = dfs->trail->possible;
    }
    dfs->room = frame->room;
    dfs->rows[row] = domain->rows[index];
    domain->possible = UINT64_C(1) << index % 64;
    domain->first = index / 64 * 64;
    domain->end = index + 1;
    for (int i = 0; i < frame->links->ready_count; i++)
        if (!look_ahead(dfs, row + frame->links->ready[i]))
            return false;
    frame[1].empty_rows = dfs->rows[row] ? 0 : frame->empty_rows + 1;
    return true;
}

/* Moves to the frame's first candidate that is at least `least`. */
static ALWAYS_INLINE bool next_from(struct row_frame *frame, unsigned least)
{
    while (life_next_candidate(&frame->candidates))
        if (frame->domain.rows[frame->candidates.index] >= least)
            return true;
    return false;
}

/* Sets up the frames for a search from `start` on. A few rows before it are chosen again, to start
 * each chain. False if they lead nowhere. */
static bool prepare(struct life_row_dfs *dfs, int start)
{
    const struct life_row_order *order = dfs->order;
    int period = order->period;
    int base = dfs->base = start - MAX(order->links[0].later, 0);
    dfs->room = dfs->stack;
    dfs->trail = dfs->changes;
    int phase = (base + padding(order) / period * period) % period;
    for (size_t i = 0; i < frame_count(order); i++, phase = phase + 1 < period ? phase + 1 : 0)
        dfs->frames[i].links = &order->links[phase];
    for (int row = base; row < base + period; row++)
        if (row - period + MAX(frame_of(dfs, row)->links->later, 0) < base && !look_ahead(dfs, row))
            return false;
    for (int row = base; row < start; row++) {
        struct row_frame *frame = frame_of(dfs, row);
        enter(dfs, frame);
        if (!next_from(frame, dfs->rows[row]) ||
            frame->domain.rows[frame->candidates.index] != dfs->rows[row] ||
            !choose(dfs, frame, row))
            return false;
    }
    int *empty = &frame_of(dfs, start)->empty_rows;
    for (*empty = 0; *empty < order->window && !dfs->rows[start - 1 - *empty];)
        ++*empty;
    enter(dfs, frame_of(dfs, start));
    return true;
}

/* Searches below the first `start` rows, from the place that the first `*length` give. It pauses at
 * the end of the frames too. */
static enum life_dive_end search_stretch(struct life_row_dfs *dfs, int start, int *length,
                                         struct life_row_dive *dive)
{
    if (!prepare(dfs, start))
        return LIFE_DIVE_EXHAUSTED;
    int resumed = *length, end = dfs->base + stretch(dfs->order);
    for (int row = start; row >= start;) {
        struct row_frame *frame = frame_of(dfs, row);
        unsigned least = row < resumed ? dfs->rows[row] : 0;
        if (!next_from(frame, least)) {
            leave(frame);
            row--;
            resumed = 0;
            continue;
        }
        bool fits = choose(dfs, frame, row);
        if (!fits || dfs->rows[row] != least)
            resumed = 0;
        if (!fits)
            continue;
        *length = row + 1;
        if (frame[1].empty_rows >= dfs->order->window) {
            if (!life_row_subperiods(dfs->order, dfs->rows, *length))
                return LIFE_DIVE_SHIP;
            resumed = 0;
            continue;
        }
        if (*length > dive->record) {
            dive->record = *length;
            memcpy(dive->longest, dfs->rows, (size_t)*length * sizeof *dfs->rows);
        }
        /* A run of empty rows is followed past the target, as it may be the end of a ship. */
        if (*length >= resumed && *length >= dive->target && dfs->rows[row])
            return LIFE_DIVE_REACHED;
        if (*length > resumed && (*length >= end || dfs->work >= dive->budget))
            return LIFE_DIVE_PAUSED;
        enter(dfs, frame + 1);
        row++;
    }
    return LIFE_DIVE_EXHAUSTED;
}

bool life_row_dfs_dive(struct life_row_dfs *dfs, struct life_row_node *node,
                       struct life_row_dive *dive, struct error *error)
{
    if (!load(dfs, node, dive->target + dfs->order->window, error))
        return false;
    int length = node->length, period = dfs->order->period;
    for (int back = period;; back = 4 * period) {
        int start = MAX(node->depth, length - back);
        dive->end = search_stretch(dfs, start, &length, dive);
        if (dive->end == LIFE_DIVE_EXHAUSTED && start > node->depth)
            dfs->rows[(length = start) - 1]++;
        else if (dive->end != LIFE_DIVE_PAUSED || dfs->work >= dive->budget)
            break;
    }
    dive->work = dfs->work;
    if (dive->end == LIFE_DIVE_EXHAUSTED)
        return true;
    life_row *rows = realloc(node->rows, (size_t)length * sizeof *rows);
    if (!rows)
        return FAIL_MEMORY(error);
    node->rows = memcpy(rows, dfs->rows, (size_t)length * sizeof *rows);
    node->length = length;
    return true;
}

bool life_row_dfs_children(struct life_row_dfs *dfs, const struct life_row_node *node,
                           uint64_t *children, struct error *error)
{
    memset(children, 0, life_row_set_words(dfs->successors->columns) * sizeof *children);
    if (!load(dfs, node, node->depth, error))
        return false;
    if (!prepare(dfs, node->depth))
        return true;
    unsigned least = node->length > node->depth ? node->rows[node->depth] : 0;
    for (struct row_frame *frame = frame_of(dfs, node->depth); next_from(frame, least);)
        if (choose(dfs, frame, node->depth)) {
            life_row row = dfs->rows[node->depth];
            children[row / 64] |= UINT64_C(1) << row % 64;
        }
    return true;
}
