#include "base/number_internal.h"

#include <stdio.h>

#include "base/macros.h"
#include "base/text.h"

/* Appends the digits at `*text` to `*value`. */
static bool append_digits(const char **text, uint64_t *value)
{
    if (!text_is_digit(**text))
        return false;
    for (; text_is_digit(**text); ++*text)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, **text - '0', value))
            return false;
    return true;
}

bool bt_scan_unsigned(const char **text, uint64_t *value)
{
    const char *at = *text;
    uint64_t digits = 0;
    if (!append_digits(&at, &digits))
        return false;
    *text = at;
    *value = digits;
    return true;
}

static bool multiply_by_power(uint64_t *value, uint64_t base, uint64_t exponent)
{
    /* After 64 factors, the value has overflowed or will never change again. */
    for (exponent = MIN(exponent, 65); exponent > 0; exponent--)
        if (__builtin_mul_overflow(*value, base, value))
            return false;
    return true;
}

/* The rest of "2^20", after its base. */
static bool scan_power(const char **text, uint64_t *value)
{
    uint64_t base = *value, exponent;
    *value = 1;
    ++*text;
    return bt_scan_unsigned(text, &exponent) && multiply_by_power(value, base, exponent);
}

/* The rest of "2.5e3", if any, after its first digits. */
static bool scan_scientific(const char **text, uint64_t *value)
{
    uint64_t decimals = 0, exponent = 0;
    if (**text == '.') {
        const char *fraction = ++*text;
        if (!append_digits(text, value))
            return false;
        decimals = (uint64_t)(*text - fraction);
    }
    if (**text == 'e' || **text == 'E') {
        *text += (*text)[1] == '+' ? 2 : 1;
        if (!bt_scan_unsigned(text, &exponent))
            return false;
    }
    return exponent >= decimals && multiply_by_power(value, 10, exponent - decimals);
}

bool bt_scan_count(const char **text, uint64_t *value)
{
    const char *at = *text;
    uint64_t count;
    if (!bt_scan_unsigned(&at, &count) || !(*at == '^' ? scan_power : scan_scientific)(&at, &count))
        return false;
    *text = at;
    *value = count;
    return true;
}

static bool scan_with_sign(const char **text, int64_t *value,
                           bool (*scan)(const char **, uint64_t *))
{
    bool negative = **text == '-';
    const char *at = *text + (negative || **text == '+');
    uint64_t size;
    if (!scan(&at, &size) || size > (uint64_t)INT64_MAX + negative)
        return false;
    *text = at;
    *value = (int64_t)(negative ? -size : size);
    return true;
}

bool bt_scan_signed(const char **text, int64_t *value)
{
    return scan_with_sign(text, value, bt_scan_unsigned);
}

bool bt_scan_signed_count(const char **text, int64_t *value)
{
    return scan_with_sign(text, value, bt_scan_count);
}

struct number_text decimal(uint128 value)
{
    struct number_text number = {{0}};
    int length = 1;
    for (uint128 rest = value; rest >= 10; rest /= 10)
        length++;
    for (; length > 0; value /= 10)
        number.text[--length] = (char)('0' + value % 10);
    return number;
}

struct number_text bt_byte_size(double bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    struct number_text number;
    snprintf(number.text, sizeof number.text, "%.*f %s", unit && bytes < 100, bytes, units[unit]);
    return number;
}
