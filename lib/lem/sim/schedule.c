#include "lem/sim/schedule.h"

#include <stdlib.h>

#define NO_RANK UINT32_MAX

/* Beside its skills, this bit says that a lemming is in the list of those that have some. */
enum { LISTED = 1 << SKILL_COUNT };

struct lem_ranked {
    int frame;
    uint32_t index; /* in the plan */
};

struct lem_queued {
    uint64_t key;
    size_t next; /* Once this one is decided: a later place, with none undecided in between. */
};

bool lem_schedule_init(struct lem_schedule *schedule, const struct level *level,
                       struct error *error)
{
    size_t count = (size_t)level->lemmings;
    return (schedule->waiting = bt_allocate(count, sizeof *schedule->waiting, error)) &&
           (schedule->waiting_skills = bt_allocate(count, sizeof *schedule->waiting_skills, error));
}

void lem_schedule_clear(struct lem_schedule *schedule)
{
    free(schedule->by_rank);
    free(schedule->due.entries);
    free(schedule->queues);
    free(schedule->waiting_skills);
    free(schedule->waiting);
    *schedule = (struct lem_schedule){0};
}

static int by_frame(const void *first, const void *second)
{
    const struct lem_ranked *a = first, *b = second;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static const struct assignment *item_of(const struct lem_schedule *schedule, uint32_t rank)
{
    return &schedule->plan->items[schedule->by_rank[rank].index];
}

static struct ruling *ruling_of(const struct lem_schedule *schedule, uint32_t rank)
{
    return &schedule->rulings[schedule->by_rank[rank].index];
}

bool lem_schedule_load(struct lem_schedule *schedule, const struct level *level,
                       const struct plan *plan, struct ruling *rulings, struct error *error)
{
    lem_schedule_drop_waiting(schedule);
    schedule->plan = plan;
    schedule->rulings = rulings;
    schedule->due.count = 0;
    schedule->queues_sorted = false;
    if (!RESERVE(schedule->by_rank, schedule->rank_capacity, plan->count + 1, error) ||
        !RESERVE(schedule->queues, schedule->queue_capacity, plan->count, error))
        return false;
    for (uint32_t i = 0; i < plan->count; i++) {
        schedule->by_rank[i] = (struct lem_ranked){plan->items[i].frame, i};
        rulings[i] = (struct ruling){VERDICT_ABSENT, -1};
    }
    qsort(schedule->by_rank, plan->count, sizeof *schedule->by_rank, by_frame);
    for (uint32_t rank = 0; rank < plan->count; rank++) {
        const struct assignment *item = item_of(schedule, rank);
        int64_t due = MAX(item->frame, level_release_frame(level, item->lemming));
        if (due < level->time_limit && !bt_heap_push(&schedule->due, (uint32_t)due, rank, error))
            return false;
    }
    return true;
}

static uint64_t queue_key(int lemming, enum skill skill, uint32_t rank)
{
    return ((uint64_t)lemming * SKILL_COUNT + skill) << 32 | rank;
}

static int by_key(const void *first, const void *second)
{
    const struct lem_queued *a = first, *b = second;
    return a->key < b->key ? -1 : 1;
}

static void sort_queues(struct lem_schedule *schedule)
{
    size_t count = schedule->plan->count;
    for (uint32_t rank = 0; rank < count; rank++) {
        const struct assignment *item = item_of(schedule, rank);
        schedule->queues[rank].key = queue_key(item->lemming, item->skill, rank);
    }
    qsort(schedule->queues, count, sizeof *schedule->queues, by_key);
    for (size_t i = 0; i < count; i++)
        schedule->queues[i].next = i + 1;
    schedule->queues_sorted = true;
}

static bool is_decided(const struct lem_schedule *schedule, uint32_t rank)
{
    enum verdict verdict = ruling_of(schedule, rank)->verdict;
    return verdict != VERDICT_ABSENT && verdict != VERDICT_BUSY;
}

/* The first place from `start` on whose assignment is undecided, with path compression. */
static size_t skip_decided(struct lem_schedule *schedule, size_t start)
{
    struct lem_queued *queues = schedule->queues;
    size_t end = start;
    while (end < schedule->plan->count && is_decided(schedule, (uint32_t)queues[end].key))
        end = queues[end].next;
    for (size_t next; start < end; start = next) {
        next = queues[start].next;
        queues[start].next = end;
    }
    return end;
}

/* The first rank from `from` on that waits to give this lemming this skill, or NO_RANK. */
static uint32_t first_waiting(struct lem_schedule *schedule, int lemming, enum skill skill,
                              uint32_t from, int frame)
{
    uint64_t key = queue_key(lemming, skill, from);
    size_t low = 0, count = schedule->plan->count;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (schedule->queues[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    low = skip_decided(schedule, low);
    if (low == count || schedule->queues[low].key >> 32 != key >> 32)
        return NO_RANK;
    uint32_t rank = (uint32_t)schedule->queues[low].key;
    return schedule->by_rank[rank].frame <= frame ? rank : NO_RANK;
}

/* Makes due the first assignment, from the rank `from` on, that the lemming would now accept. */
static void wake(struct lem_schedule *schedule, struct lem_sim *sim,
                 const struct lem_lemming *lemming, uint32_t from)
{
    unsigned skills =
        schedule->waiting_skills[lemming->id] & lem_state_rows[lemming->state].accepts;
    uint32_t first = NO_RANK;
    for (; skills; skills &= skills - 1) {
        enum skill skill = (enum skill)__builtin_ctz(skills);
        uint32_t rank = first_waiting(schedule, lemming->id, skill, from, sim->world.frame);
        first = MIN(first, rank);
    }
    struct error ignored;
    if (first != NO_RANK &&
        !bt_heap_push(&schedule->due, (uint32_t)sim->world.frame, first, &ignored))
        sim->world.out_of_memory = true;
}

static void wake_all(struct lem_schedule *schedule, struct lem_sim *sim)
{
    int kept = 0;
    for (int i = 0; i < schedule->waiting_count; i++) {
        int id = schedule->waiting[i];
        const struct lem_lemming *lemming = lem_sim_find(sim, id);
        if (lemming && schedule->waiting_skills[id] != LISTED) {
            schedule->waiting[kept++] = id;
            wake(schedule, sim, lemming, 0);
        } else {
            schedule->waiting_skills[id] = 0;
        }
    }
    schedule->waiting_count = kept;
}

static void start_waiting(struct lem_schedule *schedule, const struct assignment *item)
{
    if (!schedule->queues_sorted)
        sort_queues(schedule);
    if (!schedule->waiting_skills[item->lemming])
        schedule->waiting[schedule->waiting_count++] = item->lemming;
    schedule->waiting_skills[item->lemming] |= LISTED | 1 << item->skill;
}

static void try_rank(struct lem_schedule *schedule, struct lem_sim *sim, uint32_t rank)
{
    const struct assignment *item = item_of(schedule, rank);
    struct ruling *ruling = ruling_of(schedule, rank);
    uint16_t *waiting = &schedule->waiting_skills[item->lemming];
    ruling->verdict = lem_sim_assign(sim, item->lemming, item->skill);
    if (ruling->verdict == VERDICT_GONE)
        return;
    if (ruling->verdict == VERDICT_BUSY) {
        start_waiting(schedule, item);
    } else {
        ruling->frame = sim->world.frame;
        if (*waiting >> item->skill & 1 &&
            first_waiting(schedule, item->lemming, item->skill, 0, ruling->frame) == NO_RANK)
            *waiting ^= 1 << item->skill;
    }
    if (*waiting)
        wake(schedule, sim, lem_sim_find(sim, item->lemming), rank + 1);
}

int lem_schedule_apply(struct lem_schedule *schedule, struct lem_sim *sim)
{
    struct bt_heap *due = &schedule->due;
    uint32_t now = (uint32_t)sim->world.frame;
    while (due->count && bt_heap_cost(due) < now) /* The overdue go by rank too. */
        bt_heap_replace_cheapest(due, now, bt_heap_index(due));
    wake_all(schedule, sim);
    for (uint32_t last = NO_RANK; due->count && bt_heap_cost(due) == now;) {
        uint32_t rank = bt_heap_index(due);
        bt_heap_pop(due);
        if (rank != last) /* One may have been made due twice. */
            try_rank(schedule, sim, rank);
        last = rank;
    }
    if (schedule->waiting_count)
        return sim->world.frame + 1;
    return due->count ? (int)bt_heap_cost(due) : sim->level->time_limit;
}

bool lem_schedule_is_pending(const struct lem_schedule *schedule, const struct lem_sim *sim)
{
    if (schedule->due.count)
        return true;
    for (int i = 0; i < schedule->waiting_count; i++) {
        const struct lem_lemming *lemming = lem_sim_find(sim, schedule->waiting[i]);
        if (lemming && lemming->state != STATE_BLOCK &&
            schedule->waiting_skills[lemming->id] != LISTED)
            return true;
    }
    return false;
}

void lem_schedule_drop_waiting(struct lem_schedule *schedule)
{
    while (schedule->waiting_count)
        schedule->waiting_skills[schedule->waiting[--schedule->waiting_count]] = 0;
}
