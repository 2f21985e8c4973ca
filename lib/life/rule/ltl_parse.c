/* Reading Larger than Life, in the notations of MCell (R5,C0,M1,S34..58,B34..45,NM), LifeViewer's
 * HROT (R5,C0,S33-57,B34-45), Kellie Evans (5,34,45,34,58) and Catagolue (r5b34t45s34t58, and
 * r2b0000c0s000060 with its sums as bits). As in Golly, the canonical rulestring is the second for
 * the second and the last, and else the first. */
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/number_internal.h"
#include "base/text.h"
#include "life/rule/family.h"
#include "life/rule/ltl.h"
#include "life/rule/notation.h"
#include "life/rule/two_state.h"

enum { GAUSSIAN_RANGE_LIMIT = 50, INTERVAL_LIMIT = LIFE_RULESTRING_LIMIT / 2 };

static const char hex_digits[] = "0123456789abcdefABCDEF";

struct sum_interval {
    int32_t low, high;
};

struct ltl_fields { /* A rule as its text gives it. */
    int32_t range, states, middle;
    bool has_lists; /* HROT's, in place of one interval each */
    char neighbourhood;
    const char *details; /* what follows that letter */
    size_t counts[2];
    struct sum_interval intervals[2][INTERVAL_LIMIT];
};

/* Moves past `label` and a number. */
static bool scan_field(const char **text, const char *label, int32_t *value, struct error *error)
{
    uint64_t number;
    if (!bt_text_starts_with(*text, label))
        return FAIL(error, "expected '%s' at '%.20s'", label, *text);
    *text += strlen(label);
    if (!bt_scan_unsigned(text, &number) || number > INT32_MAX / 2)
        return FAIL(error, "expected a number below 2^30 at '%.20s'", *text);
    *value = (int32_t)number;
    return true;
}

static bool scan_interval(const char **text, const char *label, const char *between,
                          struct ltl_fields *fields, int state, struct error *error)
{
    struct sum_interval *interval = &fields->intervals[state][fields->counts[state]++];
    if (!scan_field(text, label, &interval->low, error))
        return false;
    interval->high = interval->low;
    return (fields->has_lists && **text != '-') ||
           scan_field(text, between, &interval->high, error);
}

static bool scan_list(const char **text, const char *label, struct ltl_fields *fields, int state,
                      struct error *error)
{
    if (!bt_text_starts_with(*text, label))
        return FAIL(error, "expected '%s' at '%.20s'", label, *text);
    *text += strlen(label);
    for (const char *comma = ""; text_is_digit((*text)[strlen(comma)]); comma = ",") {
        if (!scan_interval(text, comma, "-", fields, state, error))
            return false;
        if (**text != ',')
            break;
    }
    return true;
}

static bool scan_with_commas(const char *text, struct ltl_fields *fields, struct error *error)
{
    if (!scan_field(&text, "R", &fields->range, error) ||
        !scan_field(&text, ",C", &fields->states, error))
        return false;
    fields->has_lists = !bt_text_starts_with(text, ",M");
    bool sound = fields->has_lists
                     ? scan_list(&text, ",S", fields, SURVIVAL, error) &&
                           scan_list(&text, ",B", fields, BIRTH, error)
                     : scan_field(&text, ",M", &fields->middle, error) &&
                           scan_interval(&text, ",S", "..", fields, SURVIVAL, error) &&
                           scan_interval(&text, ",B", "..", fields, BIRTH, error);
    if (!sound || !*text)
        return sound;
    if (!bt_text_starts_with(text, ",N") || !is_one_of(text[2], "mnc2bd+x*#ha3lgw@"))
        return FAIL(error, "expected ',N' and one of MNC2BD+X*#HA3LGW@ at '%.20s'", text);
    fields->neighbourhood = (char)toupper((unsigned char)text[2]);
    fields->details = text + 3;
    return true;
}

static int hex_value(char digit)
{
    return text_is_digit(digit) ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

/* Bit n of the number, from 0, is the sum n + 1. */
static bool scan_sum_bits(const char **text, const char *letter, struct ltl_fields *fields,
                          int state, struct error *error)
{
    size_t digits = (size_t)fields->range * ((size_t)fields->range + 1);
    if (4 * digits >= INTERVAL_LIMIT || !skip_one_of(text, letter) ||
        strspn(*text, hex_digits) < digits)
        return FAIL(error, "expected '%s' and %zu hex digits", letter, digits);
    *text += digits;
    for (int32_t bit = 0; (size_t)bit < 4 * digits; bit++)
        if (hex_value((*text)[-1 - bit / 4]) >> bit % 4 & 1)
            fields->intervals[state][fields->counts[state]++] =
                (struct sum_interval){bit + 1, bit + 1};
    return true;
}

static bool scan_catagolue(const char *text, struct ltl_fields *fields, struct error *error)
{
    if ((is_one_of(*text, "g") && !scan_field(&text, "g", &fields->states, error)) ||
        !scan_field(&text, "r", &fields->range, error))
        return false;
    fields->has_lists = !strpbrk(text, "Tt");
    fields->middle = !fields->has_lists;
    bool sound = fields->has_lists ? scan_sum_bits(&text, "b", fields, BIRTH, error) &&
                                         scan_sum_bits(&text, "s", fields, SURVIVAL, error)
                                   : scan_interval(&text, "b", "t", fields, BIRTH, error) &&
                                         scan_interval(&text, "s", "t", fields, SURVIVAL, error);
    if (sound && fields->has_lists && skip_one_of(&text, "z"))
        fields->intervals[SURVIVAL][fields->counts[SURVIVAL]++] = (struct sum_interval){0, 0};
    return sound && (!*text || life_fail_unexpected(text, error));
}

static bool scan_evans(const char *text, struct ltl_fields *fields, struct error *error)
{
    fields->middle = 1;
    return scan_field(&text, "", &fields->range, error) &&
           scan_interval(&text, ",", ",", fields, BIRTH, error) &&
           scan_interval(&text, ",", ",", fields, SURVIVAL, error) &&
           (!*text || life_fail_unexpected(text, error));
}

static bool scan_fields(const char *text, struct ltl_fields *fields, struct error *error)
{
    fields->neighbourhood = 'M';
    fields->details = "";
    if (!(text_is_digit(*text) ? scan_evans
          : strchr(text, ',')  ? scan_with_commas
                               : scan_catagolue)(text, fields, error))
        return false;
    int most = fields->neighbourhood == 'G'   ? GAUSSIAN_RANGE_LIMIT
               : fields->neighbourhood == 'L' ? LIFE_RANGE_LIMIT / 2
                                              : LIFE_RANGE_LIMIT;
    if (fields->range < 1 || fields->range > most)
        return FAIL(error, "the range must be from 1 to %d", most);
    if (fields->states > 256 || fields->middle > 1)
        return FAIL(error, "C must be from 0 to 256, and M 0 or 1");
    fields->states = MAX(fields->states, 2);
    return true;
}

/* One or two digits for each cell, of which the top bit is the sign. */
static bool scan_weights(const char **text, size_t cells, int8_t *weights, struct error *error)
{
    size_t digits = strspn(*text, hex_digits), each = digits / cells;
    if (digits != cells && digits != 2 * cells)
        return FAIL(error, "NW takes %zu or %zu hex digits, not %zu", cells, 2 * cells, digits);
    for (size_t i = 0; i < cells; i++, *text += each) {
        int sign = each == 1 ? 0x8 : 0x80;
        int value = each == 1 ? hex_value(**text) : 16 * hex_value(**text) + hex_value((*text)[1]);
        weights[i] = (int8_t)(value & sign ? sign - value : value);
    }
    return true;
}

/* A bit for each cell but the centre. */
static bool scan_custom(const char **text, size_t cells, int8_t *weights, struct error *error)
{
    size_t digits = strspn(*text, hex_digits);
    if (digits != cells / 4)
        return FAIL(error, "N@ takes %zu hex digits, not %zu", cells / 4, digits);
    for (size_t bit = 0; bit < cells - 1; bit++)
        weights[bit + (bit >= cells / 2)] =
            (int8_t)(hex_value((*text)[bit / 4]) >> (3 - bit % 4) & 1);
    weights[cells / 2] = 1;
    *text += digits;
    return true;
}

static bool scan_details(const struct ltl_fields *fields, size_t cells, struct life_ltl *ltl,
                         struct error *error)
{
    const char *text = fields->details;
    bool weighted = ltl->neighbourhood == 'W';
    if (ltl->weights && !(weighted ? scan_weights : scan_custom)(&text, cells, ltl->weights, error))
        return false;
    if ((ltl->has_state_weights = weighted && skip_one_of(&text, ","))) {
        if (strspn(text, hex_digits) != (size_t)fields->states)
            return FAIL(error, "there must be a hex digit for the weight of each state");
        for (int state = 0; state < fields->states; state++)
            ltl->state_weights[state] = (uint8_t)hex_value(*text++);
    }
    if (ltl->weights && !skip_one_of(&text, "h"))
        ltl->triangular = skip_one_of(&text, "l");
    return !*text || life_fail_unexpected(text, error);
}

static void add_up_weights(struct life_ltl *ltl)
{
    int heaviest = 0;
    for (size_t state = 0; state < COUNT_OF(ltl->state_weights); state++)
        heaviest = MAX(heaviest, ltl->state_weights[state]);
    for (int dy = -ltl->range; dy <= ltl->range; dy++)
        for (int dx = -ltl->range; dx <= ltl->range; dx++) {
            int weight = life_ltl_weight(ltl, dx, dy);
            ltl->total_weight += weight;
            *(weight < 0 ? &ltl->lowest_sum : &ltl->highest_sum) += weight * heaviest;
        }
}

/* What the rulestring's sums lack of ours, which always hold the centre. */
static int32_t centre_left_out(const struct ltl_fields *fields, int state)
{
    return state == SURVIVAL && !fields->middle && fields->neighbourhood != 'W';
}

static bool set_sums(const struct ltl_fields *fields, int state, struct life_ltl *ltl,
                     struct error *error)
{
    int32_t shift = centre_left_out(fields, state), most = ltl->highest_sum - shift;
    for (size_t i = 0; i < fields->counts[state]; i++) {
        struct sum_interval interval = fields->intervals[state][i];
        if (interval.low > interval.high || interval.high > most)
            return FAIL(error, "%c must run upward, and to %d at most", "BS"[state], most);
        for (int32_t sum = interval.low + shift, last = interval.high + shift; sum <= last; sum++)
            if (sum % 8 == 0 && last - sum >= 8) {
                memset(&ltl->sums[state][sum / 8], UINT8_MAX, (size_t)(last - sum) / 8);
                sum += (last - sum) / 8 * 8 - 1;
            } else {
                ltl->sums[state][sum / 8] |= (uint8_t)(1u << sum % 8);
            }
    }
    return true;
}

static void format_list(FILE *text, const struct ltl_fields *fields, int state,
                        const struct life_ltl *ltl)
{
    int32_t shift = centre_left_out(fields, state);
    const char *comma = "";
    fprintf(text, ",%c", "BS"[state]);
    for (int32_t sum = 0; sum <= ltl->highest_sum; sum++) {
        if (!ltl_lists(ltl, state, sum))
            continue;
        if (!ltl_lists(ltl, state, sum - 1))
            fprintf(text, "%s%d", comma, sum - shift);
        else if (!ltl_lists(ltl, state, sum + 1))
            fprintf(text, "-%d", sum - shift);
        comma = ",";
    }
}

static bool format(const struct ltl_fields *fields, struct life_ltl *ltl, struct error *error)
{
    size_t length;
    FILE *text = open_memstream(&ltl->rulestring, &length);
    if (!text)
        return FAIL_MEMORY(error);
    const struct sum_interval *births = fields->intervals[BIRTH],
                              *survivals = fields->intervals[SURVIVAL];
    fprintf(text, "R%d,C%d", fields->range, fields->states > 2 ? fields->states : 0);
    if (fields->has_lists) {
        format_list(text, fields, SURVIVAL, ltl);
        format_list(text, fields, BIRTH, ltl);
    } else {
        fprintf(text, ",M%d,S%d..%d,B%d..%d", fields->middle, survivals->low, survivals->high,
                births->low, births->high);
    }
    if (!fields->has_lists || ltl->neighbourhood != 'M')
        fprintf(text, ",N%c", ltl->neighbourhood);
    for (const char *at = fields->details; *at; at++)
        fputc(toupper((unsigned char)*at), text);
    bool failed = ferror(text);
    if (fclose(text) != 0 || failed || !ltl->rulestring)
        return FAIL_MEMORY(error);
    return length <= LIFE_RULESTRING_LIMIT - GRID_TEXT_SIZE ||
           FAIL(error, "its rulestring would be too long");
}

static bool set_background(const struct ltl_fields *fields, struct life_ltl *ltl,
                           struct error *error)
{
    if (!ltl_lists(ltl, false, ltl->total_weight * ltl->state_weights[0]))
        return true;
    bool stays = ltl_lists(ltl, true, ltl->total_weight * ltl->state_weights[1]);
    ltl->background = stays ? LIFE_BACKGROUND_ALIVE : LIFE_BACKGROUND_FLASHES;
    return fields->states == 2 || FAIL(error, "B0 does not go with more than two states");
}

static bool build(const struct ltl_fields *fields, struct life_ltl *ltl, struct error *error)
{
    ltl->neighbourhood = fields->neighbourhood;
    ltl->triangular = ltl->neighbourhood == 'L';
    ltl->range = fields->range << ltl->triangular;
    ltl->states = (unsigned)fields->states;
    ltl->state_weights[1] = 1;
    size_t side = 2 * (size_t)ltl->range + 1, cells = side * side;
    if ((is_one_of(ltl->neighbourhood, "w@") && !(ltl->weights = bt_allocate(cells, 1, error))) ||
        !scan_details(fields, cells, ltl, error))
        return false;
    add_up_weights(ltl);
    size_t sum_bytes = (size_t)ltl->highest_sum / 8 + 1;
    ltl->bytes = sizeof *ltl + 2 * sum_bytes + (ltl->weights ? cells : 0);
    for (int state = BIRTH; state <= SURVIVAL; state++)
        if (!(ltl->sums[state] = bt_allocate(sum_bytes, 1, error)) ||
            !set_sums(fields, state, ltl, error))
            return false;
    return set_background(fields, ltl, error) && format(fields, ltl, error);
}

struct life_ltl *life_ltl_parse(const char *text, struct error *error)
{
    struct ltl_fields *fields = bt_allocate(1, sizeof *fields, error);
    struct life_ltl *ltl = fields ? bt_allocate(1, sizeof *ltl, error) : NULL;
    bool done = ltl && scan_fields(text, fields, error) && build(fields, ltl, error);
    free(fields);
    if (!done)
        life_ltl_free(ltl);
    return done ? ltl : NULL;
}

static bool sniff_ltl(const char *text)
{
    if (text_is_digit(*text))
        return text[strspn(text, "0123456789")] == ',';
    if (skip_one_of(&text, "g"))
        text += strspn(text, "0123456789");
    return is_one_of(*text, "r") && text_is_digit(text[1]);
}

const struct life_notation life_ltl_notation = {sniff_ltl, life_store_ltl};
