/* Reading Larger than Life, in the notations of MCell (R5,C0,M1,S34..58,B34..45,NM), LifeViewer's
 * HROT (R5,C0,S33-57,B34-45), Kellie Evans (5,34,45,34,58) and Catagolue (r5b34t45s34t58, and
 * r2b0000c0s000060 with its sums as bits). As in Golly, the canonical spelling is the second for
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

enum { GAUSSIAN_RANGE_LIMIT = 50, INTERVAL_LIMIT = LIFE_SPELLING_LIMIT / 2 };

static const char hex_digits[] = "0123456789abcdefABCDEF";

struct sum_interval {
    int32_t low, high;
};

struct spelt { /* A rule as its text gives it. */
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
                          struct spelt *spelt, int state, struct error *error)
{
    struct sum_interval *interval = &spelt->intervals[state][spelt->counts[state]++];
    if (!scan_field(text, label, &interval->low, error))
        return false;
    interval->high = interval->low;
    return (spelt->has_lists && **text != '-') || scan_field(text, between, &interval->high, error);
}

static bool scan_list(const char **text, const char *label, struct spelt *spelt, int state,
                      struct error *error)
{
    if (!bt_text_starts_with(*text, label))
        return FAIL(error, "expected '%s' at '%.20s'", label, *text);
    *text += strlen(label);
    for (const char *comma = ""; text_is_digit((*text)[strlen(comma)]); comma = ",") {
        if (!scan_interval(text, comma, "-", spelt, state, error))
            return false;
        if (**text != ',')
            break;
    }
    return true;
}

static bool scan_with_commas(const char *text, struct spelt *spelt, struct error *error)
{
    if (!scan_field(&text, "R", &spelt->range, error) ||
        !scan_field(&text, ",C", &spelt->states, error))
        return false;
    spelt->has_lists = !bt_text_starts_with(text, ",M");
    bool sound = spelt->has_lists ? scan_list(&text, ",S", spelt, SURVIVAL, error) &&
                                        scan_list(&text, ",B", spelt, BIRTH, error)
                                  : scan_field(&text, ",M", &spelt->middle, error) &&
                                        scan_interval(&text, ",S", "..", spelt, SURVIVAL, error) &&
                                        scan_interval(&text, ",B", "..", spelt, BIRTH, error);
    if (!sound || !*text)
        return sound;
    if (!bt_text_starts_with(text, ",N") || !is_one_of(text[2], "mnc2bd+x*#ha3lgw@"))
        return FAIL(error, "expected ',N' and one of MNC2BD+X*#HA3LGW@ at '%.20s'", text);
    spelt->neighbourhood = (char)toupper((unsigned char)text[2]);
    spelt->details = text + 3;
    return true;
}

static int hex_value(char digit)
{
    return text_is_digit(digit) ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

/* Bit n of the number, from 0, is the sum n + 1. */
static bool scan_sum_bits(const char **text, const char *letter, struct spelt *spelt, int state,
                          struct error *error)
{
    size_t digits = (size_t)spelt->range * ((size_t)spelt->range + 1);
    if (4 * digits >= INTERVAL_LIMIT || !skip_one_of(text, letter) ||
        strspn(*text, hex_digits) < digits)
        return FAIL(error, "expected '%s' and %zu hex digits", letter, digits);
    *text += digits;
    for (int32_t bit = 0; (size_t)bit < 4 * digits; bit++)
        if (hex_value((*text)[-1 - bit / 4]) >> bit % 4 & 1)
            spelt->intervals[state][spelt->counts[state]++] =
                (struct sum_interval){bit + 1, bit + 1};
    return true;
}

static bool scan_catagolue(const char *text, struct spelt *spelt, struct error *error)
{
    if ((is_one_of(*text, "g") && !scan_field(&text, "g", &spelt->states, error)) ||
        !scan_field(&text, "r", &spelt->range, error))
        return false;
    spelt->has_lists = !strpbrk(text, "Tt");
    spelt->middle = !spelt->has_lists;
    bool sound = spelt->has_lists ? scan_sum_bits(&text, "b", spelt, BIRTH, error) &&
                                        scan_sum_bits(&text, "s", spelt, SURVIVAL, error)
                                  : scan_interval(&text, "b", "t", spelt, BIRTH, error) &&
                                        scan_interval(&text, "s", "t", spelt, SURVIVAL, error);
    if (sound && spelt->has_lists && skip_one_of(&text, "z"))
        spelt->intervals[SURVIVAL][spelt->counts[SURVIVAL]++] = (struct sum_interval){0, 0};
    return sound && (!*text || life_fail_unexpected(text, error));
}

static bool scan_evans(const char *text, struct spelt *spelt, struct error *error)
{
    spelt->middle = 1;
    return scan_field(&text, "", &spelt->range, error) &&
           scan_interval(&text, ",", ",", spelt, BIRTH, error) &&
           scan_interval(&text, ",", ",", spelt, SURVIVAL, error) &&
           (!*text || life_fail_unexpected(text, error));
}

static bool scan_spelt(const char *text, struct spelt *spelt, struct error *error)
{
    spelt->neighbourhood = 'M';
    spelt->details = "";
    if (!(text_is_digit(*text) ? scan_evans
          : strchr(text, ',')  ? scan_with_commas
                               : scan_catagolue)(text, spelt, error))
        return false;
    int most = spelt->neighbourhood == 'G'   ? GAUSSIAN_RANGE_LIMIT
               : spelt->neighbourhood == 'L' ? LIFE_RANGE_LIMIT / 2
                                             : LIFE_RANGE_LIMIT;
    if (spelt->range < 1 || spelt->range > most)
        return FAIL(error, "the range must be from 1 to %d", most);
    if (spelt->states > 256 || spelt->middle > 1)
        return FAIL(error, "C must be from 0 to 256, and M 0 or 1");
    spelt->states = MAX(spelt->states, 2);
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

static bool scan_details(const struct spelt *spelt, size_t cells, struct life_ltl *ltl,
                         struct error *error)
{
    const char *text = spelt->details;
    bool weighted = ltl->neighbourhood == 'W';
    if (ltl->weights && !(weighted ? scan_weights : scan_custom)(&text, cells, ltl->weights, error))
        return false;
    if ((ltl->has_state_weights = weighted && skip_one_of(&text, ","))) {
        if (strspn(text, hex_digits) != (size_t)spelt->states)
            return FAIL(error, "there must be a hex digit for the weight of each state");
        for (int state = 0; state < spelt->states; state++)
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

/* What the spelling's sums lack of ours, which always hold the centre. */
static int32_t centre_left_out(const struct spelt *spelt, int state)
{
    return state == SURVIVAL && !spelt->middle && spelt->neighbourhood != 'W';
}

static bool set_sums(const struct spelt *spelt, int state, struct life_ltl *ltl,
                     struct error *error)
{
    int32_t shift = centre_left_out(spelt, state), most = ltl->highest_sum - shift;
    for (size_t i = 0; i < spelt->counts[state]; i++) {
        struct sum_interval interval = spelt->intervals[state][i];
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

static void spell_list(FILE *text, const struct spelt *spelt, int state, const struct life_ltl *ltl)
{
    int32_t shift = centre_left_out(spelt, state);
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

static bool spell(const struct spelt *spelt, struct life_ltl *ltl, struct error *error)
{
    size_t length;
    FILE *text = open_memstream(&ltl->spelling, &length);
    if (!text)
        return FAIL_MEMORY(error);
    const struct sum_interval *births = spelt->intervals[BIRTH],
                              *survivals = spelt->intervals[SURVIVAL];
    fprintf(text, "R%d,C%d", spelt->range, spelt->states > 2 ? spelt->states : 0);
    if (spelt->has_lists) {
        spell_list(text, spelt, SURVIVAL, ltl);
        spell_list(text, spelt, BIRTH, ltl);
    } else {
        fprintf(text, ",M%d,S%d..%d,B%d..%d", spelt->middle, survivals->low, survivals->high,
                births->low, births->high);
    }
    if (!spelt->has_lists || ltl->neighbourhood != 'M')
        fprintf(text, ",N%c", ltl->neighbourhood);
    for (const char *at = spelt->details; *at; at++)
        fputc(toupper((unsigned char)*at), text);
    bool failed = ferror(text);
    if (fclose(text) != 0 || failed || !ltl->spelling)
        return FAIL_MEMORY(error);
    return length <= LIFE_SPELLING_LIMIT - GRID_TEXT_SIZE ||
           FAIL(error, "its spelling would be too long");
}

static bool set_background(const struct spelt *spelt, struct life_ltl *ltl, struct error *error)
{
    if (!ltl_lists(ltl, false, ltl->total_weight * ltl->state_weights[0]))
        return true;
    bool stays = ltl_lists(ltl, true, ltl->total_weight * ltl->state_weights[1]);
    ltl->background = stays ? LIFE_BACKGROUND_ALIVE : LIFE_BACKGROUND_FLASHES;
    return spelt->states == 2 || FAIL(error, "B0 does not go with more than two states");
}

static bool build(const struct spelt *spelt, struct life_ltl *ltl, struct error *error)
{
    ltl->neighbourhood = spelt->neighbourhood;
    ltl->triangular = ltl->neighbourhood == 'L';
    ltl->range = spelt->range << ltl->triangular;
    ltl->states = (unsigned)spelt->states;
    ltl->state_weights[1] = 1;
    size_t side = 2 * (size_t)ltl->range + 1, cells = side * side;
    if ((is_one_of(ltl->neighbourhood, "w@") && !(ltl->weights = bt_allocate(cells, 1, error))) ||
        !scan_details(spelt, cells, ltl, error))
        return false;
    add_up_weights(ltl);
    size_t sum_bytes = (size_t)ltl->highest_sum / 8 + 1;
    ltl->bytes = sizeof *ltl + 2 * sum_bytes + (ltl->weights ? cells : 0);
    for (int state = BIRTH; state <= SURVIVAL; state++)
        if (!(ltl->sums[state] = bt_allocate(sum_bytes, 1, error)) ||
            !set_sums(spelt, state, ltl, error))
            return false;
    return set_background(spelt, ltl, error) && spell(spelt, ltl, error);
}

struct life_ltl *life_ltl_parse(const char *text, struct error *error)
{
    struct spelt *spelt = bt_allocate(1, sizeof *spelt, error);
    struct life_ltl *ltl = spelt ? bt_allocate(1, sizeof *ltl, error) : NULL;
    bool done = ltl && scan_spelt(text, spelt, error) && build(spelt, ltl, error);
    free(spelt);
    if (!done)
        life_ltl_free(ltl);
    return done ? ltl : NULL;
}

static bool means_ltl(const char *text)
{
    if (text_is_digit(*text))
        return text[strspn(text, "0123456789")] == ',';
    if (skip_one_of(&text, "g"))
        text += strspn(text, "0123456789");
    return is_one_of(*text, "r") && text_is_digit(text[1]);
}

const struct life_notation life_ltl_notation = {means_ltl, life_store_ltl};
