#include "lem/solver/phrase.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void lem_phrase_add(struct lem_phrase *phrase, const char *format, ...)
{
    size_t length = strlen(phrase->text), room = sizeof phrase->text - length;
    va_list values;
    va_start(values, format);
    if ((size_t)vsnprintf(phrase->text + length, room, format, values) >= room)
        phrase->text[length] = '\0';
    va_end(values);
}
