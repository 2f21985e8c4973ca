#include "lem/solver/text_buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void lem_text_buffer_add(struct lem_text_buffer *buffer, const char *format, ...)
{
    size_t length = strlen(buffer->text), room = sizeof buffer->text - length;
    va_list values;
    va_start(values, format);
    if ((size_t)vsnprintf(buffer->text + length, room, format, values) >= room)
        buffer->text[length] = '\0';
    va_end(values);
}
