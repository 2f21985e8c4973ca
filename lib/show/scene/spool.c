/* A scene is stored as it lies in memory, which keeps a quadtree's shared parts shared. Most of
 * that is zeros, so it goes in blocks of 64 words: a mask, and then the words that are not 0. */
#include "show/scene/spool.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "life/cells/quadtree.h"
#include "life/cells/states.h"

enum { BLOCK_WORDS = 64, BLOCK_BYTES = BLOCK_WORDS * sizeof(uint64_t) };

static bool open_file(struct show_spool *spool, struct error *error)
{
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    spool->folder = folder && *folder ? folder : "/tmp";
    snprintf(path, sizeof path, "%s/boardshow.XXXXXX", spool->folder);
    int descriptor = mkstemp(path);
    if (descriptor < 0)
        return FAIL_ERRNO(error, spool->folder, "cannot make a temporary file");
    unlink(path);
    if (!(spool->file = fdopen(descriptor, "w+")))
        close(descriptor);
    return spool->file || FAIL_MEMORY(error);
}

static void put(struct show_spool *spool, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += BLOCK_BYTES) {
        uint64_t words[BLOCK_WORDS] = {0}, packed[1 + BLOCK_WORDS], mask = 0;
        size_t count = 1;
        memcpy(words, (const char *)bytes + done, MIN(size - done, BLOCK_BYTES));
        for (int i = 0; i < BLOCK_WORDS; i++) {
            packed[count] = words[i];
            count += words[i] != 0;
            mask |= (uint64_t)(words[i] != 0) << i;
        }
        packed[0] = mask;
        fwrite(packed, sizeof *packed, count, spool->file);
    }
}

static bool get_words(struct show_spool *spool, uint64_t *words, size_t count, struct error *error)
{
    errno = EIO;
    return fread(words, sizeof *words, count, spool->file) == count ||
           FAIL_ERRNO(error, spool->folder, "cannot read the temporary file");
}

static bool get(struct show_spool *spool, void *bytes, size_t size, struct error *error)
{
    for (size_t done = 0; done < size; done += BLOCK_BYTES) {
        uint64_t words[BLOCK_WORDS] = {0}, packed[BLOCK_WORDS] = {0}, mask;
        if (!get_words(spool, &mask, 1, error) ||
            !get_words(spool, packed, (size_t)__builtin_popcountll(mask), error))
            return false;
        for (int i = 0; mask; mask &= mask - 1)
            words[__builtin_ctzll(mask)] = packed[i++];
        memcpy((char *)bytes + done, words, MIN(size - done, BLOCK_BYTES));
    }
    return true;
}

/* Reads into new memory, and stores its address in the pointer that `address` points to. That is
 * NULL if there is nothing to read, or `*ok` is false from the start. */
static void get_new(struct show_spool *spool, void *address, size_t size, bool *ok,
                    struct error *error)
{
    void *bytes = *ok && size ? bt_allocate(1, size, error) : NULL;
    memcpy(address, &bytes, sizeof bytes);
    if (*ok && size)
        *ok = bytes && get(spool, bytes, size, error);
}

#define PUT_ARRAY(spool, items, count) put(spool, items, (count) * sizeof *(items))
#define GET_ARRAY(spool, items, count, ok, error) \
    get_new(spool, &(items), (count) * sizeof *(items), ok, error)

static bool check_writes(struct show_spool *spool, struct error *error)
{
    return !ferror(spool->file) ||
           FAIL_ERRNO(error, spool->folder, "cannot write a temporary file");
}

/* A set with many states goes as its bit planes. */
static void put_cells(struct show_spool *spool, const struct cells *cells)
{
    unsigned count = life_cells_plane_count(cells);
    put(spool, &count, sizeof count);
    for (unsigned bit = 0; bit < count; bit++) {
        const struct cells *plane = life_cells_plane(cells, bit);
        put(spool, plane, sizeof *plane);
        PUT_ARRAY(spool, plane->nodes, plane->node_count);
        PUT_ARRAY(spool, plane->leaves, plane->leaf_count);
    }
}

bool show_spool_write(struct show_spool *spool, const struct show_scene *scene, struct error *error)
{
    const struct frame *frame = &scene->frame;
    if (!spool->file && !open_file(spool, error))
        return false;
    put(spool, scene, sizeof *scene);
    PUT_ARRAY(spool, scene->notes, scene->notes ? NOTES_ROOM : 0);
    PUT_ARRAY(spool, scene->states, scene->states != NULL);
    PUT_ARRAY(spool, scene->game, scene->game != NULL);
    PUT_ARRAY(spool, scene->plot.samples, scene->plot.count);
    PUT_ARRAY(spool, frame->zones, frame->zone_count);
    PUT_ARRAY(spool, frame->entrances, frame->entrance_count);
    PUT_ARRAY(spool, frame->lemmings, frame->lemming_count);
    PUT_ARRAY(spool, frame->events, frame->event_count);
    if (scene->cells)
        put_cells(spool, scene->cells);
    return check_writes(spool, error);
}

bool show_spool_rewind(struct show_spool *spool, struct error *error)
{
    fseek(spool->file, 0, SEEK_SET);
    return check_writes(spool, error);
}

static struct cells *get_plane(struct show_spool *spool, bool *ok, struct error *error)
{
    struct cells stored = {0}, *plane = NULL;
    *ok = *ok && get(spool, &stored, sizeof stored, error) &&
          (plane = bt_allocate(1, sizeof *plane, error));
    if (!plane)
        return NULL;
    *plane = stored;
    GET_ARRAY(spool, plane->nodes, plane->node_capacity = plane->node_count, ok, error);
    GET_ARRAY(spool, plane->leaves, plane->leaf_capacity = plane->leaf_count, ok, error);
    return plane;
}

static struct cells *get_cells(struct show_spool *spool, struct error *error)
{
    struct cells *planes[LIFE_PLANE_LIMIT] = {0};
    unsigned count = 0;
    bool ok = get(spool, &count, sizeof count, error);
    for (unsigned bit = 0; bit < count; bit++)
        planes[bit] = get_plane(spool, &ok, error);
    if (ok)
        return count == 1 ? planes[0] : life_cells_from_planes(planes, count, error);
    for (unsigned bit = 0; bit < count; bit++)
        cells_free(planes[bit]);
    return NULL;
}

/* The stored pointers only say whether there was something behind them. */
bool show_spool_read(struct show_spool *spool, struct show_scene *scene, struct error *error)
{
    struct frame *frame = &scene->frame;
    *scene = (struct show_scene){0};
    bool ok = get(spool, scene, sizeof *scene, error), has_cells = scene->cells != NULL;
    GET_ARRAY(spool, scene->notes, scene->notes ? NOTES_ROOM : 0, &ok, error);
    GET_ARRAY(spool, scene->states, scene->states != NULL, &ok, error);
    GET_ARRAY(spool, scene->game, scene->game != NULL, &ok, error);
    GET_ARRAY(spool, scene->plot.samples, scene->plot.count, &ok, error);
    GET_ARRAY(spool, frame->zones, frame->zone_capacity = frame->zone_count, &ok, error);
    GET_ARRAY(spool, frame->entrances, frame->entrance_capacity = frame->entrance_count, &ok,
              error);
    GET_ARRAY(spool, frame->lemmings, frame->lemming_capacity = frame->lemming_count, &ok, error);
    GET_ARRAY(spool, frame->events, frame->event_capacity = frame->event_count, &ok, error);
    scene->cells = ok && has_cells ? get_cells(spool, error) : NULL;
    return ok && (!has_cells || scene->cells);
}

void show_spool_close(struct show_spool *spool)
{
    if (spool->file)
        fclose(spool->file);
    spool->file = NULL;
}
