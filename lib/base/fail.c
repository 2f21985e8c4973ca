#include "base/fail.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void describe(struct error *error, const char *format, va_list values)
{
    struct error fresh = {0}; /* The values may point into `error`. */
    vsnprintf(fresh.message, sizeof fresh.message, format, values);
    *error = fresh;
}

void error_set(struct error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    describe(error, format, values);
    va_end(values);
}

void bt_error_set_at(struct error *error, const char *file, unsigned long line,
                     unsigned long column, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    describe(error, format, values);
    va_end(values);
    bt_error_locate(error, file, line, column);
}

void bt_error_set_errno(struct error *error, const char *file, const char *action)
{
    bt_error_set_at(error, file, 0, 0, "%s: %s", action, strerror(errno));
}

void bt_error_set_memory(struct error *error)
{
    error_set(error, "out of memory");
}

void bt_error_locate(struct error *error, const char *file, unsigned long line,
                     unsigned long column)
{
    if (error->file[0] || !file)
        return;
    size_t length = strlen(file), room = sizeof error->file - sizeof "...";
    if (length > room)
        snprintf(error->file, sizeof error->file, "...%s", file + length - room);
    else
        memcpy(error->file, file, length + 1);
    error->line = line;
    error->column = column;
}
