#include "life/format/format_internal.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

const struct format *const life_formats[] = {
    &format_105,       &format_106,       &format_xlife,   &format_rle,    &format_mcell,
    &format_plaintext, &format_macrocell, &format_apgcode, &format_dblife, NULL,
};

const struct format *life_format_with_header(const char *text)
{
    for (const struct format *const *format = life_formats; *format; format++)
        if ((*format)->is_header && (*format)->is_header(text))
            return *format;
    return NULL;
}

const struct format *life_format_for_path(const char *path)
{
    size_t end = strlen(path) - (bt_text_ends_with(path, ".gz") ? strlen(".gz") : 0);
    for (const struct format *const *format = life_formats; *format; format++)
        for (const char *const *extension = (*format)->extensions; *extension; extension++) {
            size_t length = strlen(*extension);
            if (length <= end && strncasecmp(path + end - length, *extension, length) == 0)
                return *format;
        }
    return NULL;
}
