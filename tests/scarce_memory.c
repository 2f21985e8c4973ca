/* Preloaded into a tool, this fails the allocation that FAIL_ALLOCATION counts to, from 1, and
 * creates the file that FAILED_ALLOCATION_FILE names to show that it got so far. It needs glibc. */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __GLIBC__
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static bool is_refused(void)
{
    static atomic_long count;
    const char *wanted = getenv("FAIL_ALLOCATION"), *file = getenv("FAILED_ALLOCATION_FILE");
    if (!wanted || !file || ++count != strtol(wanted, NULL, 10))
        return false;
    close(creat(file, 0666));
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
void *malloc(size_t size)
{
    return is_refused() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return is_refused() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *old, size_t size)
{
    return is_refused() ? NULL : __libc_realloc(old, size);
}

int posix_memalign(void **memory, size_t alignment, size_t size)
{
    *memory = is_refused() ? NULL : __libc_memalign(alignment, size);
    return *memory ? 0 : ENOMEM;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
#endif
