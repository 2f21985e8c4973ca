#include "ttt/search/negamax.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

enum {
    POLL_NODES = 512,  /* between looks at the clock and at the other threads */
    SOLO_NODES = 4096, /* A shorter search is not worth waking threads for. */
    SMALL_TABLE_WORDS = TTT_BUCKET_ENTRIES << TTT_SMALL_TABLE_BITS,
    HUGE_PAGE = 2 << 20,
    NO_ANSWER = INT_MIN,
};

struct negamax_job {
    struct ttt_negamax *negamax;
    const struct ttt_node *root;
    int beta;
    uint64_t last_node; /* of the budget, in the count of all threads */
    bool threaded;
    atomic_int answer;
};

struct negamax_worker {
    struct negamax_job *job;
    const struct ttt_movegen *movegen;
    struct ttt_transpositions table, small_table;
    int shared_plies;
    bool reports;
    uint64_t nodes;
    unsigned abandoned; /* Nodes with this many stones or more are being left unsettled. */
    /* By stones: the shared nodes on the way from the root to here, and else NULL. */
    const struct ttt_node *path[TTT_MAX_CELLS + 1];
};

static int search(struct negamax_worker *worker, const struct ttt_node *node, int beta);

static bool settles(struct ttt_bounds bounds, int beta)
{
    return bounds.lower >= beta || bounds.upper < beta;
}

static int telling_bound(struct ttt_bounds bounds, int beta)
{
    return bounds.lower >= beta ? bounds.lower : bounds.upper;
}

static void tighten(struct ttt_bounds *bounds, int score, int beta)
{
    bounds->lower = score >= beta ? score : bounds->lower;
    bounds->upper = score >= beta ? bounds->upper : score;
}

bool ttt_negamax_is_late(const struct ttt_negamax *negamax)
{
    return monitor_stopped(negamax->monitor) ||
           (negamax->deadline > 0 && bt_clock_seconds() >= negamax->deadline);
}

static NEVER_INLINE void poll(struct negamax_worker *worker)
{
    struct negamax_job *job = worker->job;
    uint64_t nodes = atomic_fetch_add(&job->negamax->nodes, POLL_NODES) + POLL_NODES;
    if (nodes >= job->last_node || job->answer != NO_ANSWER || ttt_negamax_is_late(job->negamax)) {
        worker->abandoned = 0;
        return;
    }
    if (worker->nodes % SMALL_TABLE_WORDS == 0)
        ttt_transpositions_age(&worker->small_table);
    if (worker->reports && worker->nodes % SMALL_TABLE_WORDS == 0)
        bt_monitor_report(job->negamax->monitor, -1, "searching: %" PRIu64 " million positions",
                          nodes / 1000000);
    int beta = job->beta;
    for (unsigned stones = job->root->stones + 1; worker->path[stones]; stones++) {
        beta = 1 - beta;
        if (settles(ttt_transpositions_get(&worker->table, worker->path[stones]->key), beta)) {
            worker->abandoned = stones;
            return;
        }
    }
}

static ALWAYS_INLINE struct ttt_node
child_of(const struct ttt_node *node, const struct ttt_children *children, unsigned i, bool wide)
{
    return (struct ttt_node){
        .own = node->other,
        .other = node->own | children->move[i],
        .threats = children->threats[i],
        .key = {children->hash[i], wide ? children->rest[i] : 0},
        .stones = node->stones + 1,
    };
}

/* Searches a node that `known` does not settle, and stores the result. */
static ALWAYS_INLINE int search_and_store(struct negamax_worker *worker,
                                          const struct ttt_transpositions *table,
                                          const struct ttt_node *node, struct ttt_bounds known,
                                          int beta)
{
    uint64_t before = worker->nodes;
    int score = search(worker, node, beta);
    if (worker->abandoned > node->stones) {
        tighten(&known, score, beta);
        ttt_transpositions_put(table, node->key, known, worker->nodes - before);
    }
    return score;
}

static _Atomic uint64_t *busy_slot(const struct negamax_worker *worker, const struct ttt_node *node)
{
    return &worker->job->negamax->busy[(node->key.hash >> 40) % TTT_BUSY_SLOTS];
}

/* The same for a node that other threads may be searching too. */
static int search_shared(struct negamax_worker *worker, const struct ttt_node *node, int beta)
{
    for (;;) {
        struct ttt_bounds known = ttt_transpositions_get(&worker->table, node->key);
        if (settles(known, beta))
            return telling_bound(known, beta);
        atomic_store_explicit(busy_slot(worker, node), node->key.hash, memory_order_relaxed);
        worker->path[node->stones] = node;
        int score = search_and_store(worker, &worker->table, node, known, beta);
        worker->path[node->stones] = NULL;
        atomic_store_explicit(busy_slot(worker, node), 0, memory_order_relaxed);
        if (worker->abandoned != node->stones)
            return score;
        worker->abandoned = UINT_MAX;
    }
}

/* A move that another thread is busy with goes to the end of the queue, unless it is the first. */
static NEVER_INLINE int share_moves(struct negamax_worker *worker, const struct ttt_node *node,
                                    const struct ttt_children *children, const int *order,
                                    unsigned count, int beta, int best)
{
    uint64_t put_off = 0;
    for (unsigned turn = 0; turn < 2 * count && best < beta; turn++) {
        unsigned i = turn < count ? turn : turn - count;
        if (turn >= count && !(put_off & ttt_bit(i)))
            continue;
        struct ttt_node child =
            child_of(node, children, (unsigned)order[i] % TTT_MAX_CELLS, worker->table.wide);
        if (turn > 0 && turn < count &&
            atomic_load_explicit(busy_slot(worker, &child), memory_order_relaxed) ==
                child.key.hash) {
            put_off |= ttt_bit(i);
            continue;
        }
        int score = -search_shared(worker, &child, 1 - beta);
        if (worker->abandoned <= node->stones)
            break;
        best = MAX(best, score);
    }
    return best;
}

/* Returns a lower bound of `beta` or more, or an upper bound below it. If the node is abandoned,
 * the result means nothing. */
static ALWAYS_INLINE int search_moves(struct negamax_worker *worker, const struct ttt_node *node,
                                      int beta, bool wide)
{
    const struct ttt_movegen *movegen = worker->movegen;
    int plies = ttt_plies_to_deadline(movegen->cells, node->stones, beta);
    const struct ttt_transpositions *chosen =
        !wide && plies < movegen->small_plies ? &worker->small_table : &worker->table;
    struct ttt_children children;
    int best = movegen->expand(movegen, chosen, node, beta, &children);
    if (best >= beta)
        return best;

    struct ttt_transpositions table = *chosen;
    struct ttt_bounds known[TTT_MAX_CELLS];
    int order[TTT_MAX_CELLS]; /* priorities, each with its child's index in the low bits */
    unsigned count = 0;
    table.wide = wide;
    for (unsigned i = 0; i < children.count; i++) {
        known[i] = ttt_transpositions_get(&table, child_of(node, &children, i, wide).key);
        if (-known[i].upper >= beta)
            return -known[i].upper;
        bool is_open = -known[i].lower >= beta;
        best = is_open ? best : MAX(best, -known[i].lower);
        order[count] = children.priority[i] * TTT_MAX_CELLS + (int)i;
        count += is_open;
    }
    bool shared = plies >= worker->shared_plies;
    for (unsigned turn = 0; turn < count; turn++) {
        int top = order[turn]; /* A selection sort, as the first move is often enough. */
        for (unsigned i = turn + 1; i < count; i++) {
            int other = order[i];
            order[i] = MIN(top, other);
            top = MAX(top, other);
        }
        order[turn] = top;
        if (shared)
            continue;
        unsigned i = (unsigned)top % TTT_MAX_CELLS;
        struct ttt_node child = child_of(node, &children, i, wide);
        int score = -search_and_store(worker, &table, &child, known[i], 1 - beta);
        if (score >= beta || worker->abandoned <= node->stones)
            return score;
        best = MAX(best, score);
    }
    return shared ? share_moves(worker, node, &children, order, count, beta, best) : best;
}

static int search(struct negamax_worker *worker, const struct ttt_node *node, int beta)
{
    if (++worker->nodes % POLL_NODES == 0) {
        poll(worker);
        if (worker->abandoned <= node->stones)
            return 0;
    }
    return worker->table.wide ? search_moves(worker, node, beta, true)
                              : search_moves(worker, node, beta, false);
}

static void work(void *context, size_t index, unsigned thread)
{
    struct negamax_job *job = context;
    struct ttt_negamax *negamax = job->negamax;
    struct negamax_worker worker = {
        .job = job,
        .movegen = negamax->movegen,
        .table = negamax->table,
        .small_table = ttt_small_table(negamax->small_tables + thread * SMALL_TABLE_WORDS),
        .shared_plies = job->threaded ? negamax->movegen->shared_plies : INT_MAX,
        .reports = thread == 0,
        .abandoned = UINT_MAX,
    };
    (void)index;
    struct ttt_bounds known = ttt_transpositions_get(&worker.table, job->root->key);
    int score = settles(known, job->beta)
                    ? telling_bound(known, job->beta)
                    : search_and_store(&worker, &worker.table, job->root, known, job->beta);
    if (worker.abandoned == UINT_MAX)
        job->answer = score;
    negamax->nodes += worker.nodes % POLL_NODES;
}

bool ttt_negamax_test(struct ttt_negamax *negamax, const struct ttt_node *root, int beta,
                      uint64_t budget, struct ttt_bounds *bounds)
{
    unsigned threads = bt_pool_size(negamax->pool);
    uint64_t first_node = negamax->nodes;
    struct negamax_job job = {negamax, root, beta, .answer = NO_ANSWER};
    job.last_node = first_node + (threads > 1 ? MIN(budget, SOLO_NODES) : budget);
    work(&job, 0, 0);
    if (job.answer == NO_ANSWER && threads > 1 && budget > SOLO_NODES) {
        job.last_node = first_node + budget;
        job.threaded = true;
        bt_pool_run(negamax->pool, threads, work, &job);
    }
    if (job.answer == NO_ANSWER)
        return false;
    tighten(bounds, job.answer, beta);
    return true;
}

static size_t small_tables_size(const struct ttt_negamax *negamax)
{
    return MAX(HUGE_PAGE, bt_pool_size(negamax->pool) * sizeof(uint64_t) * SMALL_TABLE_WORDS);
}

bool ttt_negamax_init(struct ttt_negamax *negamax, const struct ttt_game *game, unsigned threads,
                      uint64_t memory, struct error *error)
{
    negamax->movegen =
        ttt_is_connect4(game) ? ttt_connect4_movegen(game, error) : ttt_mnk_movegen(game, error);
    return negamax->movegen && (negamax->pool = bt_pool_new(threads, error)) &&
           (negamax->small_tables = bt_pages_allocate(small_tables_size(negamax), error)) &&
           ttt_transpositions_init(&negamax->table, negamax->movegen->wide_keys, memory, error);
}

void ttt_negamax_clear(struct ttt_negamax *negamax)
{
    ttt_transpositions_clear(&negamax->table);
    bt_pages_free(negamax->small_tables, small_tables_size(negamax));
    bt_pool_free(negamax->pool);
    free(negamax->movegen);
}
