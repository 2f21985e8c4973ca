#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    STACK_BYTES = 2 << 20,
    /* Engines start a loop every few microseconds, and waking a thread takes longer than that. */
    POLLS_BEFORE_YIELDING = 50000,
    YIELDS_BEFORE_SLEEP = 1000,
};

struct pool_thread {
    struct pool *pool;
    pthread_t thread;
};

struct pool {
    unsigned size, started;
    bool launched;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_size_t loops_begun; /* what helpers wait for */
    atomic_size_t
        loops_done; /* what the caller waits for; a helper that comes late delays nothing */
    atomic_ptrdiff_t unclaimed, unfinished; /* tasks; who claims one may read the next three */
    size_t count;
    pool_task *task;
    void *context;
    atomic_bool closing;
    struct pool_thread helpers[];
};

static void increase(struct pool *pool, atomic_size_t *counter)
{
    pthread_mutex_lock(&pool->lock);
    ++*counter;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

static void await(struct pool *pool, const atomic_size_t *counter, size_t value)
{
    for (int i = 0; i < POLLS_BEFORE_YIELDING + YIELDS_BEFORE_SLEEP; i++) {
        if (*counter >= value)
            return;
        if (i >= POLLS_BEFORE_YIELDING)
            sched_yield();
    }
    pthread_mutex_lock(&pool->lock);
    while (*counter < value)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void work(struct pool *pool, unsigned worker)
{
    ptrdiff_t done = 0;
    for (ptrdiff_t left; (left = pool->unclaimed--) > 0; done++)
        pool->task(pool->context, pool->count - (size_t)left, worker);
    if (done && atomic_fetch_sub(&pool->unfinished, done) == done)
        increase(pool, &pool->loops_done);
}

static void *run_worker(void *argument)
{
    struct pool_thread *helper = argument;
    struct pool *pool = helper->pool;
    for (size_t seen = 0;;) {
        await(pool, &pool->loops_begun, seen + 1);
        seen = pool->loops_begun;
        if (pool->closing)
            return NULL;
        work(pool, (unsigned)(helper - pool->helpers) + 1);
    }
}

static void launch(struct pool *pool)
{
    sigset_t all, before;
    pthread_attr_t attributes;
    pool->launched = true;
    if (pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    for (; pool->started + 1 < pool->size; pool->started++) {
        struct pool_thread *helper = &pool->helpers[pool->started];
        helper->pool = pool;
        if (pthread_create(&helper->thread, &attributes, run_worker, helper) != 0)
            break;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

struct pool *bt_pool_new(unsigned threads, struct error *error)
{
    threads = MAX(1, MIN(threads, POOL_MAX_THREADS));
    struct pool *pool = bt_allocate(1, sizeof *pool + threads * sizeof *pool->helpers, error);
    if (!pool)
        return NULL;
    pool->size = threads;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    return pool;
}

unsigned bt_pool_size(const struct pool *pool)
{
    return pool ? pool->size : 1;
}

void bt_pool_run(struct pool *pool, size_t count, pool_task *task, void *context)
{
    if (bt_pool_size(pool) == 1 || count < 2) {
        for (size_t index = 0; index < count; index++)
            task(context, index, 0);
        return;
    }
    if (!pool->launched)
        launch(pool);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->unfinished = (ptrdiff_t)count;
    pool->unclaimed = (ptrdiff_t)count;
    increase(pool, &pool->loops_begun);
    work(pool, 0);
    await(pool, &pool->loops_done, pool->loops_begun);
}

void bt_pool_free(struct pool *pool)
{
    if (!pool)
        return;
    pool->closing = true;
    increase(pool, &pool->loops_begun);
    for (unsigned i = 0; i < pool->started; i++)
        pthread_join(pool->helpers[i].thread, NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
