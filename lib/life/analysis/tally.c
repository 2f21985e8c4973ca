#include "life/analysis/tally.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

static bool keep_first(char **kept, const char *text, struct error *error)
{
    return *kept || !text || !*text || (*kept = strdup(text)) || FAIL_MEMORY(error);
}

/* Codes with the same hash differ in the second half of their keys. NULL on failure. */
static struct tally_row *need_row(struct tally *tally, const char *code, struct error *error)
{
    struct map_key key = {0};
    for (const char *at = code; *at; at++)
        key.first = hash_pair(key.first, (unsigned char)*at);
    for (uint64_t index; bt_map_get(&tally->index_of, key, &index); key.second++)
        if (strcmp(tally->rows[index].code, code) == 0)
            return &tally->rows[index];
    struct tally_row row = {0};
    if (!RESERVE(tally->rows, tally->capacity, tally->count + 1, error) ||
        !keep_first(&row.code, code, error) ||
        !bt_map_put(&tally->index_of, key, tally->count, error)) {
        free(row.code);
        return NULL;
    }
    tally->rows[tally->count] = row;
    return &tally->rows[tally->count++];
}

bool life_tally_add(struct tally *tally, const char *code, uint64_t count, const char *name,
                    const char *sample, struct error *error)
{
    struct tally_row *row = need_row(tally, code, error);
    if (!row)
        return false;
    if (count > UINT64_MAX - row->count)
        return FAIL(error, "the count would pass 2^64 - 1");
    row->count += count;
    return keep_first(&row->name, name, error) && keep_first(&row->sample, sample, error);
}

static int commonest_first(const void *a, const void *b)
{
    const struct tally_row *first = a, *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->code, second->code);
}

void life_tally_sort(struct tally *tally)
{
    bt_map_clear(&tally->index_of);
    if (tally->count)
        qsort(tally->rows, tally->count, sizeof *tally->rows, commonest_first);
}

void life_tally_clear(struct tally *tally)
{
    for (size_t i = 0; i < tally->count; i++) {
        free(tally->rows[i].code);
        free(tally->rows[i].name);
        free(tally->rows[i].sample);
    }
    free(tally->rows);
    bt_map_clear(&tally->index_of);
    *tally = (struct tally){0};
}
