#include "life/solver/rows/domain.h"

#include <string.h>

#include "base/cpu.h"

/* Past these sizes, exact answers are costly and seldom prune, so anything is taken to fit. */
enum {
    WITNESS_LIMIT = 32, /* for noting what can lie below a candidate */
    SUPPORT_LIMIT = 16, /* on the candidates of a domain, for finding more than one support each */
    FILTER_LIMIT = 64,  /* on the candidates of a domain, for filtering the next at all */
};

/* Sets of rows are handled in blocks that fill a vector register. */
typedef uint64_t block __attribute__((vector_size(32), aligned(8), may_alias));
enum { BLOCK_WORDS = sizeof(block) / sizeof(uint64_t) };

typedef uint64_t row_set[LIFE_ROW_SET_WORD_LIMIT] __attribute__((aligned(sizeof(block))));

static ALWAYS_INLINE void intersect(int columns, uint64_t *to, const uint64_t *a, const uint64_t *b)
{
    size_t words = life_row_set_words(columns);
    for (size_t i = 0; i < words % BLOCK_WORDS; i++)
        to[i] = a[i] & b[i];
#pragma GCC unroll 4
    for (size_t i = 0; i < words / BLOCK_WORDS; i++)
        ((block *)to)[i] = ((const block *)a)[i] & ((const block *)b)[i];
}

static ALWAYS_INLINE void copy(int columns, uint64_t *to, const uint64_t *from)
{
    intersect(columns, to, from, from);
}

static ALWAYS_INLINE void unite(int columns, uint64_t *to, const uint64_t *from)
{
    size_t words = life_row_set_words(columns);
    for (size_t i = 0; i < words % BLOCK_WORDS; i++)
        to[i] |= from[i];
#pragma GCC unroll 4
    for (size_t i = 0; i < words / BLOCK_WORDS; i++)
        ((block *)to)[i] |= ((const block *)from)[i];
}

static ALWAYS_INLINE void clear(int columns, uint64_t *set)
{
    memset(set, 0, life_row_set_words(columns) * sizeof *set);
}

/* The rows that make `middle` become `result`, when they lie below it. */
static ALWAYS_INLINE void find_below(const struct life_successors *successors, int columns,
                                     unsigned above, unsigned middle, unsigned result,
                                     uint64_t *set)
{
    intersect(columns, set, life_window_below(successors, columns, 0, above, middle, result),
              life_window_below(successors, columns, 1, above, middle, result));
#pragma GCC unroll 4
    for (int i = 2; i < life_window_count(columns); i++)
        intersect(columns, set, set,
                  life_window_below(successors, columns, i, above, middle, result));
}

/* All that `middle` can become, and a few rows more. */
static ALWAYS_INLINE void find_results(const struct life_successors *successors, int columns,
                                       unsigned above, unsigned middle, uint64_t *set)
{
    int last = life_window_count(columns) - 2;
    intersect(columns, set, life_window_results(successors, columns, 0, above, middle),
              life_window_results(successors, columns, last, above, middle));
#pragma GCC unroll 4
    for (int i = 1; i < last; i++)
        intersect(columns, set, set, life_window_results(successors, columns, i, above, middle));
}

/* Takes the rows out of a set, in rising order. One loop for all the words of a part has one
 * branch to mispredict, where two nested loops would have one for each word. */
struct members {
    uint64_t *set, occupied;
    size_t part; /* the first of the 64 words that `occupied` tells of */
};

static ALWAYS_INLINE uint64_t occupied_words(int columns, const uint64_t *set)
{
    uint64_t occupied = 0;
#pragma GCC unroll 16
    for (size_t i = 0, words = MIN(life_row_set_words(columns), 64); i < words; i++)
        occupied |= (uint64_t)(set[i] != 0) << i;
    return occupied;
}

static ALWAYS_INLINE struct members members(int columns, uint64_t *set)
{
    return (struct members){set, columns > 6 ? occupied_words(columns, set) : set[0], 0};
}

static ALWAYS_INLINE bool has_member(int columns, struct members *at)
{
    while (!at->occupied && at->part + 64 < life_row_set_words(columns))
        at->occupied = occupied_words(columns, at->set + (at->part += 64));
    return at->occupied;
}

static ALWAYS_INLINE unsigned take_member(int columns, struct members *at)
{
    unsigned first = (unsigned)__builtin_ctzll(at->occupied);
    if (columns == 6) {
        at->occupied &= at->occupied - 1;
        return first;
    }
    size_t index = at->part + first;
    uint64_t word = at->set[index], rest = at->set[index] = word & (word - 1);
    at->occupied &= at->occupied - !rest;
    return (unsigned)(index * 64) + (unsigned)__builtin_ctzll(word);
}

static ALWAYS_INLINE bool is_empty(int columns, const uint64_t *set)
{
    size_t words = life_row_set_words(columns);
    if (words < BLOCK_WORDS)
        return !(set[0] | set[words - 1]);
    block all = *(const block *)set;
    for (size_t i = 1; i < words / BLOCK_WORDS; i++)
        all |= ((const block *)set)[i];
    return !(all[0] | all[1] | all[2] | all[3]);
}

static ALWAYS_INLINE unsigned member_count(int columns, const uint64_t *set)
{
    unsigned count = 0;
#pragma GCC unroll 8
    for (size_t i = 0, words = life_row_set_words(columns); i < words; i++)
        count += (unsigned)__builtin_popcountll(set[i]);
    return count;
}

/* Lists the rows of a set as candidates, each with `support`, and notes where each row went. */
static ALWAYS_INLINE void list_candidates(int columns, const uint64_t *rows, uint64_t support,
                                          struct life_domain *domain, uint16_t *indices,
                                          uint64_t **room)
{
    row_set set;
    copy(columns, set, rows);
    uint64_t *supports = *room;
    unsigned count = 0;
    life_row *list = domain->rows;
    for (struct members at = members(columns, set); has_member(columns, &at); count++) {
        unsigned row = take_member(columns, &at);
        list[count] = (life_row)row;
        supports[count] = support;
        indices[row] = (uint16_t)count;
    }
    domain->first = 0;
    domain->end = count;
    domain->supports = supports;
    domain->known = 0;
    domain->possible = !support ? 0 : count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
    *room += count;
}

static ALWAYS_INLINE bool can_filter(const struct life_domain *domain)
{
    return domain && domain->end - domain->first <= FILTER_LIMIT;
}

static ALWAYS_INLINE uint64_t *below_of(int columns, const struct life_domain *domain,
                                        unsigned index)
{
    return domain->below + index % 64 * life_row_set_words(columns);
}

/* A witness is a row that can lie below the candidate `index`, and makes it become `result`. */
static ALWAYS_INLINE void find_witnesses(const struct life_successors *successors, int columns,
                                         const struct life_domain *domain, unsigned index,
                                         unsigned result, uint64_t *set)
{
    find_below(successors, columns, domain->above, domain->rows[index], result, set);
    if (domain->known >> index % 64 & 1)
        intersect(columns, set, set, below_of(columns, domain, index));
}

/* Notes the rows that a candidate can have below it: all that its witnesses can become. This waits
 * until it is needed, as by then fewer supports are left. Returns the work. */
static ALWAYS_INLINE unsigned note_below(const struct life_successors *successors, int columns,
                                         struct life_domain *domain, unsigned index)
{
    const struct life_domain *before = domain->before;
    if (!can_filter(before))
        return 0;
    unsigned work = 0, count = 0;
    row_set below, witnesses, results;
    clear(columns, below);
    for (uint64_t rest = domain->supports[index] & before->possible; rest; rest &= rest - 1) {
        unsigned from = before->first + (unsigned)__builtin_ctzll(rest),
                 middle = before->rows[from];
        find_witnesses(successors, columns, before, from, domain->rows[index], witnesses);
        if ((count += member_count(columns, witnesses)) > WITNESS_LIMIT)
            return work + 1;
        for (struct members at = members(columns, witnesses); has_member(columns, &at); work++) {
            find_results(successors, columns, middle, take_member(columns, &at), results);
            unite(columns, below, results);
        }
    }
    copy(columns, below_of(columns, domain, index), below);
    domain->known |= UINT64_C(1) << index % 64;
    return work;
}

static ALWAYS_INLINE unsigned build(const struct life_successors *successors, int columns,
                                    struct life_domain_context context, struct life_domain *domain,
                                    uint64_t **room)
{
    struct life_domain *before = domain->before;
    row_set open, results, witnesses;
    uint16_t indices[1 << LIFE_ROW_WIDTH_LIMIT];
    find_below(successors, columns, context.above, context.middle, context.result, open);
    domain->possible = 0;
    if (is_empty(columns, open))
        return 1;
    bool filtered = can_filter(before);
    domain->above = context.middle;
    list_candidates(columns, open, filtered ? 0 : UINT64_MAX, domain, indices, room);
    unsigned work = 1 + domain->end / 4;
    if (!filtered)
        return work;
    before->known = 0;
    bool is_large = domain->end > SUPPORT_LIMIT;
    for (uint64_t rest = before->possible; rest; rest &= rest - 1) {
        unsigned from = before->first + (unsigned)__builtin_ctzll(rest);
        find_results(successors, columns, before->above, before->rows[from], results);
        intersect(columns, results, results, open);
        struct members at = members(columns, results);
        if (has_member(columns, &at))
            work += note_below(successors, columns, before, from);
        for (; has_member(columns, &at); work++) {
            unsigned row = take_member(columns, &at), index = indices[row];
            find_witnesses(successors, columns, before, from, row, witnesses);
            uint64_t fits = !is_empty(columns, witnesses);
            domain->possible |= fits << index % 64;
            domain->supports[index] |= is_large ? -fits : fits << from % 64;
            if (is_large)
                open[row / 64] &= ~(fits << row % 64);
        }
    }
    return work;
}

/* Each width has its own code, so that the loops over words are unrolled. */
#define BUILDER(name, columns, target)                                                   \
    target static unsigned name##_##columns(const struct life_successors *successors,    \
                                            struct life_domain_context context,          \
                                            struct life_domain *domain, uint64_t **room) \
    {                                                                                    \
        return build(successors, columns, context, domain, room);                        \
    }
#define BUILDERS(columns) BUILDER(portable, columns, ) BUILDER(avx2, columns, CPU_AVX2_TARGET)
#define BUILDER_ROW(columns) [columns] = {portable_##columns, avx2_##columns},
#define EACH_WIDTH(DO) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11) DO(12) DO(13) DO(14)

EACH_WIDTH(BUILDERS)

life_domain_builder *life_domain_builder_for(int columns)
{
    static life_domain_builder *const builders[LIFE_ROW_WIDTH_LIMIT + 1][2] = {
        EACH_WIDTH(BUILDER_ROW)};
    return builders[columns][bt_cpu_has_avx2()];
}
