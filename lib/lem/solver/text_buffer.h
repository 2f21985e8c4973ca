/* Builds a line of a report piece by piece. What does not fit is left out. */
#ifndef BOARDTOOLS_LEM_SOLVER_TEXT_BUFFER_H
#define BOARDTOOLS_LEM_SOLVER_TEXT_BUFFER_H

#include "base/macros.h"

struct lem_text_buffer { /* A zeroed one is empty. */
    char text[200];
};

PRINTF_LIKE(2) void lem_text_buffer_add(struct lem_text_buffer *buffer, const char *format, ...);

/* `separator`, unless the buffer is still empty. */
static inline const char *separator_if_needed(const struct lem_text_buffer *buffer,
                                              const char *separator)
{
    return buffer->text[0] ? separator : "";
}

#endif
