/* The usual parsers of option values. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/number_internal.h"
#include "cli/options.h"

static bool in_range(const struct cli_option *option, double value, const char *text,
                     struct error *error)
{
    if (value < (double)option->min)
        return FAIL(error, "'%s' is below the least value, %" PRIu64, text, option->min);
    if (option->max && value > (double)option->max)
        return FAIL(error, "'%s' is above the greatest value, %" PRIu64, text, option->max);
    return true;
}

/* A double cannot tell large neighbours apart, so those are compared as integers first. */
static bool count_in_range(const struct cli_option *option, uint64_t value, const char *text,
                           struct error *error)
{
    bool above = option->max && value > option->max;
    return in_range(option, above ? INFINITY : (double)value, text, error);
}

bool cli_flag(const struct cli_option *option, const char *text, struct error *error)
{
    (void)text, (void)error;
    *(bool *)option->value = true;
    return true;
}

bool cli_text(const struct cli_option *option, const char *text, struct error *error)
{
    *(const char **)option->value = text;
    return *text || FAIL(error, "the value is empty");
}

bool cli_count(const struct cli_option *option, const char *text, struct error *error)
{
    const char *at = text;
    uint64_t *count = option->value;
    if (!bt_scan_count(&at, count) || *at)
        return FAIL(error, "'%s' is not a count below 2^64, such as 1000, 1e6 or 2^20", text);
    return count_in_range(option, *count, text, error);
}

/* The bytes in a unit written as "M", "MB" or "MiB"; 0 if it is none. */
static double unit_bytes(const char *unit)
{
    static const char letters[] = "kmgt";
    const char *letter = *unit ? strchr(letters, *unit | 0x20) : NULL;
    if (!letter || (unit[1] && strcasecmp(unit + 1, "b") != 0 && strcasecmp(unit + 1, "ib") != 0))
        return 0;
    return ldexp(1, 10 * (int)(letter - letters + 1));
}

bool cli_bytes(const struct cli_option *option, const char *text, struct error *error)
{
    const char *at = text;
    uint64_t *bytes = option->value;
    if (!bt_scan_count(&at, bytes) || *at) {
        char *unit;
        double amount = strtod(text, &unit);
        amount *= unit_bytes(unit);
        if (!(amount > 0 && amount < 0x1p63))
            return FAIL(error, "'%s' is not an amount of memory, such as 512M or 1.5G", text);
        *bytes = (uint64_t)amount;
    }
    *bytes = MIN(*bytes, SIZE_MAX / 2); /* all that a process can address */
    return count_in_range(option, *bytes, text, error);
}

bool cli_real(const struct cli_option *option, const char *text, struct error *error)
{
    char *end;
    double *real = option->value;
    *real = strtod(text, &end);
    if (end == text || *end || !isfinite(*real))
        return FAIL(error, "'%s' is not a number", text);
    return in_range(option, *real, text, error);
}

bool cli_size(const struct cli_option *option, const char *text, struct error *error)
{
    const char *at = text;
    uint64_t width = 0;
    bool valid = bt_scan_count(&at, &width);
    uint64_t height = width;
    if (valid && (*at == 'x' || *at == 'X')) {
        at++;
        valid = bt_scan_count(&at, &height);
    }
    if (!valid || *at || MAX(width, height) > INT64_MAX)
        return FAIL(error, "'%s' is not a size, such as 64 or 80x50", text);
    *(struct cli_pair *)option->value = (struct cli_pair){(int64_t)width, (int64_t)height};
    return count_in_range(option, width, text, error) &&
           count_in_range(option, height, text, error);
}

bool cli_offset(const struct cli_option *option, const char *text, struct error *error)
{
    const char *at = text;
    struct cli_pair *pair = option->value;
    if (!bt_scan_signed_count(&at, &pair->x) || *at++ != ',' ||
        !bt_scan_signed_count(&at, &pair->y) || *at)
        return FAIL(error, "'%s' is not a pair of whole numbers, such as 10,-4", text);
    return true;
}

bool cli_choice(const struct cli_option *option, const char *text, struct error *error)
{
    char words[256] = "";
    const char *word;
    for (size_t i = 0; (word = option->choice(i)); i++) {
        if (strcasecmp(word, text) == 0) {
            *(size_t *)option->value = i;
            return true;
        }
        size_t length = strlen(words);
        snprintf(words + length, sizeof words - length, "%s%s", i ? ", " : "", word);
    }
    return FAIL(error, "'%s' is not one of %s", text, words);
}
