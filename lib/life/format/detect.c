/* Telling formats by their content. */
#include <string.h>

#include "life/format/reading.h"

bool names_rule(const char *text)
{
    return text[strspn(text, "0123456789+-, \t")] != '\0';
}

bool is_bare_rle(const char *text)
{
    size_t length = strspn(text, "0123456789bo$ \t");
    return (!text[length] || text[length] == '!') && memchr(text, 'o', length);
}

const struct format *format_detect(struct reading *reading)
{
    const struct format *format = NULL;
    struct input_mark mark = input_mark(reading->input);
    while (!format && reading_any_line(reading))
        if (!(format = format_with_header(reading->text)) && *reading->text &&
            *reading->text != '#')
            format = is_bare_rle(reading->text) ? &format_rle : &format_105;
    input_rewind(reading->input, mark);
    if (!format && !reading->failed)
        error_set(reading->error, "these comments have no pattern after them");
    return format;
}

bool input_looks_like_boards(struct input *input)
{
    struct error ignored;
    struct reading reading = {.input = input, .error = &ignored};
    struct input_mark mark = input_mark(input);
    bool found;
    while ((found = reading_any_line(&reading)) && !*reading.text) {
    }
    found = found &&
            (*reading.text == '#' || format_with_header(reading.text) || is_bare_rle(reading.text));
    input_rewind(input, mark);
    return found;
}
