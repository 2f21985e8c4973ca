#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/cgroup.h"
#include "base/number_internal.h"

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

/* On a 32-bit processor, what is too large must not wrap round and succeed. */
static size_t saturated(uint64_t count)
{
    return (size_t)MIN(MAX(count, 1), SIZE_MAX);
}

void *bt_allocate(uint64_t count, size_t size, struct error *error)
{
    void *memory = calloc(saturated(count), size);
    if (!memory)
        bt_error_set_memory(error);
    return memory;
}

void *bt_allocate_aligned(uint64_t count, size_t size, struct error *error)
{
    void *memory;
    size_t bytes;
    if (__builtin_mul_overflow(MAX(count, 1), size, &bytes) ||
        posix_memalign(&memory, CACHE_LINE, bytes) != 0) {
        bt_error_set_memory(error);
        return NULL;
    }
    return memset(memory, 0, bytes);
}

bool bt_array_grow(void *items_address, size_t *capacity, uint64_t needed, size_t size,
                   struct error *error)
{
    size_t count = MAX(saturated(needed), *capacity + *capacity / 2 + 8), bytes;
    void *items;
    memcpy(&items, items_address, sizeof items);
    if (__builtin_mul_overflow(count, size, &bytes))
        return FAIL_MEMORY(error);
    items = realloc(items, bytes);
    if (!items)
        return FAIL_MEMORY(error);
    memcpy(items_address, &items, sizeof items);
    *capacity = count;
    return true;
}

void *bt_pages_allocate(uint64_t bytes, struct error *error)
{
    void *pages = mmap(NULL, saturated(bytes), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) {
        bt_error_set_memory(error);
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    if (bytes >= HUGE_PAGE)
        madvise(pages, bytes, MADV_HUGEPAGE);
#endif
    return pages;
}

void bt_pages_free(void *pages, uint64_t bytes)
{
    if (pages)
        munmap(pages, saturated(bytes));
}

void bt_memory_trim(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static uint64_t resource_limit(int resource)
{
    struct rlimit limit;
    bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? limit.rlim_cur : UINT64_MAX;
}

uint64_t bt_memory_limit(void)
{
    uint64_t limits[] = {
        (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
        bt_cgroup_memory_limit(),
        resource_limit(RLIMIT_AS),
        resource_limit(RLIMIT_DATA),
        SIZE_MAX / 2,
    };
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        least = MIN(least, limits[i]);
    return least;
}

bool bt_fail_over_memory(struct error *error, uint64_t allowed)
{
    return FAIL(error, "the run needs more than the memory allowed, %s",
                bt_byte_size((double)allowed).text);
}
