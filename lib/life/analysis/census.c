#include "life/analysis/census.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static bool keep_first(char **kept, const char *text, struct error *error)
{
    return *kept || !text || !*text || (*kept = strdup(text)) || FAIL_MEMORY(error);
}

/* Codes with the same hash differ in the second half of their keys. If the code has no row, this
 * gives NULL and the key to use. */
static struct life_census_row *find_row(const struct life_census *census, const char *code,
                                        struct map_key *key)
{
    *key = (struct map_key){0};
    for (const char *at = code; *at; at++)
        key->first = key->first * 257 + (unsigned char)*at;
    for (uint64_t index; bt_map_get(&census->index_of, *key, &index); key->second++)
        if (strcmp(census->rows[index].code, code) == 0)
            return &census->rows[index];
    return NULL;
}

uint64_t life_census_get(const struct life_census *census, const char *code)
{
    struct map_key key;
    const struct life_census_row *row = find_row(census, code, &key);
    return row ? row->count : 0;
}

/* NULL on failure. */
static struct life_census_row *need_row(struct life_census *census, const char *code,
                                        struct error *error)
{
    struct map_key key;
    struct life_census_row *known = find_row(census, code, &key);
    if (known)
        return known;
    struct life_census_row row = {0};
    if (!RESERVE(census->rows, census->capacity, census->count + 1, error) ||
        !keep_first(&row.code, code, error) ||
        !bt_map_put(&census->index_of, key, census->count, error)) {
        free(row.code);
        return NULL;
    }
    census->rows[census->count] = row;
    return &census->rows[census->count++];
}

bool life_census_add(struct life_census *census, const char *code, uint64_t count, const char *name,
                     const char *sample, struct error *error)
{
    struct life_census_row *row = need_row(census, code, error);
    if (!row)
        return false;
    if (count > UINT64_MAX - row->count)
        return FAIL(error, "the count would pass 2^64 - 1");
    row->count += count;
    return keep_first(&row->name, name, error) && keep_first(&row->sample, sample, error);
}

static int commonest_first(const void *a, const void *b)
{
    const struct life_census_row *first = a, *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->code, second->code);
}

void life_census_sort(struct life_census *census)
{
    bt_map_clear(&census->index_of);
    if (census->count)
        qsort(census->rows, census->count, sizeof *census->rows, commonest_first);
}

void life_census_clear(struct life_census *census)
{
    for (size_t i = 0; i < census->count; i++) {
        free(census->rows[i].code);
        free(census->rows[i].name);
        free(census->rows[i].sample);
    }
    free(census->rows);
    bt_map_clear(&census->index_of);
    *census = (struct life_census){0};
}
