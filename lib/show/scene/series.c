#include "show/scene/series.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "show/palette.h"

uint8_t show_curve_ink(int curve)
{
    static const uint8_t inks[NAMED_CURVES] = {INK_LIVE,    INK_BLOCKER, INK_FLOATER,
                                               INK_CLIMBER, INK_BASHER,  INK_MINER};
    return inks[curve % NAMED_CURVES];
}

char show_curve_letter(int curve)
{
    return "*ox#%@"[curve % NAMED_CURVES];
}

/* Of equal samples the earlier stays, so a peak is given where it is first reached. */
static struct show_bucket merged(struct show_bucket earlier, struct show_bucket later)
{
    return (struct show_bucket){
        later.low.population < earlier.low.population ? later.low : earlier.low,
        later.high.population > earlier.high.population ? later.high : earlier.high,
    };
}

static void halve(struct show_curve *curve)
{
    curve->bucket_count /= 2;
    curve->shift++;
    for (size_t i = 0; i < curve->bucket_count; i++)
        curve->buckets[i] = merged(curve->buckets[2 * i], curve->buckets[2 * i + 1]);
}

static bool extend(struct show_curve *curve, struct show_plot_point sample, struct error *error)
{
    struct show_bucket alone = {sample, sample};
    if (curve->count >> curve->shift == BUCKET_LIMIT)
        halve(curve);
    size_t index = (size_t)(curve->count >> curve->shift);
    if (!RESERVE(curve->buckets, curve->bucket_capacity, index + 1, error))
        return false;
    curve->buckets[index] =
        index < curve->bucket_count ? merged(curve->buckets[index], alone) : alone;
    curve->bucket_count = index + 1;
    curve->last = sample;
    if (!curve->count++)
        curve->first = sample;
    return true;
}

bool show_series_add(struct show_series *series, const char *name, uint64_t generation,
                     uint128 population, struct error *error)
{
    const char *slash = strrchr(name, '/');
    int index = series->curve_count - 1;
    if (index < 0 || series->starts_new_curve ||
        generation <= series->curves[index].last.generation) {
        if (++index == CURVE_LIMIT)
            return FAIL(error, "a plot holds %d curves at most", CURVE_LIMIT);
        bt_text_make_plain(series->curves[index].name, CURVE_NAME_ROOM, slash ? slash + 1 : name,
                           true);
    }
    if (!extend(&series->curves[index], (struct show_plot_point){population, generation, index},
                error))
        return false;
    series->curve_count = index + 1;
    series->starts_new_curve = false;
    series->count++;
    return true;
}

static void append(struct show_plot *plot, struct show_plot_point sample)
{
    if (sample.generation > plot->samples[plot->count - 1].generation)
        plot->samples[plot->count++] = sample;
}

static void append_curve(struct show_plot *plot, const struct show_curve *curve)
{
    plot->samples[plot->count++] = curve->first;
    for (size_t i = 0; i < curve->bucket_count; i++) {
        const struct show_bucket *bucket = &curve->buckets[i];
        bool rising = bucket->low.generation < bucket->high.generation;
        append(plot, rising ? bucket->low : bucket->high);
        append(plot, rising ? bucket->high : bucket->low);
    }
    append(plot, curve->last);
}

bool show_series_plot(const struct show_series *series, struct show_plot *plot, struct error *error)
{
    size_t room = 0;
    for (int i = 0; i < series->curve_count; i++)
        room += 2 * series->curves[i].bucket_count + 2;
    if (!(plot->samples = bt_allocate(room, sizeof *plot->samples, error)))
        return false;
    plot->curve_count = series->curve_count;
    for (int i = 0; i < series->curve_count; i++) {
        append_curve(plot, &series->curves[i]);
        if (i < NAMED_CURVES)
            memcpy(plot->names[i], series->curves[i].name, CURVE_NAME_ROOM);
    }
    return true;
}

void show_series_clear(struct show_series *series)
{
    for (int i = 0; i < CURVE_LIMIT; i++)
        free(series->curves[i].buckets);
    *series = (struct show_series){0};
}
