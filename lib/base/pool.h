/* A thread pool that runs a parallel for loop. */
#ifndef BOARDTOOLS_BASE_POOL_H
#define BOARDTOOLS_BASE_POOL_H

#include <stddef.h>

#include "base/fail.h"

enum { POOL_MAX_THREADS = 1024 };

struct pool;

/* `worker` is below the pool's size, and no two tasks with the same one run at once. The thread
 * that calls bt_pool_run is worker 0. */
typedef void pool_task(void *context, size_t index, unsigned worker);

/* `threads` counts the caller. The others start when first needed, and block all signals. If the
 * system refuses some, the rest do their share. NULL on failure. */
struct pool *bt_pool_new(unsigned threads, struct error *error);
unsigned bt_pool_size(const struct pool *pool);
/* Runs `task` for each index below `count`, starting them in order, and waits for them all. A NULL
 * pool is the calling thread alone. A task may not use its own pool. */
void bt_pool_run(struct pool *pool, size_t count, pool_task *task, void *context);
void bt_pool_free(struct pool *pool); /* Accepts NULL. */

#endif
