/* How the library's own functions fill in a `struct error`. */
#ifndef BOARDTOOLS_BASE_FAIL_H
#define BOARDTOOLS_BASE_FAIL_H

#include "base/error.h"
#include "base/macros.h"

PRINTF_LIKE(5)
void bt_error_set_at(struct error *error, const char *file, unsigned long line,
                     unsigned long column, const char *format, ...);
/* "ACTION: reason", with the reason taken from errno. `file` may be NULL. */
void bt_error_set_errno(struct error *error, const char *file, const char *action);
/* Gives a place to an error that has none yet. */
void bt_error_locate(struct error *error, const char *file, unsigned long line,
                     unsigned long column);

/* For `return FAIL(error, ...)`. As macros, they let the compiler see that the result is false. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_AT(error, ...) (bt_error_set_at(error, __VA_ARGS__), false)
#define FAIL_ERRNO(error, file, action) (bt_error_set_errno(error, file, action), false)
#define FAIL_MEMORY(error) (bt_error_set_memory(error), false)

void bt_error_set_memory(struct error *error);

#endif
