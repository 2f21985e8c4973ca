/* A scene is stored as it lies in memory, which keeps a quadtree's shared parts shared. Most of
 * that is zeros, so it goes in blocks of 64 words: a mask, and then the words that are not 0. */
#include "show/spool.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "life/cells/quadtree.h"

enum { BLOCK_WORDS = 64, BLOCK_BYTES = BLOCK_WORDS * sizeof(uint64_t) };

static bool open_file(struct spool *spool, struct error *error)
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

static void put(struct spool *spool, const void *bytes, size_t size)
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

static bool get_words(struct spool *spool, uint64_t *words, size_t count, struct error *error)
{
    errno = EIO;
    return fread(words, sizeof *words, count, spool->file) == count ||
           FAIL_ERRNO(error, spool->folder, "cannot read the temporary file");
}

static bool get(struct spool *spool, void *bytes, size_t size, struct error *error)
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

/* Reads into new memory, and stores its address in the pointer that `address` points to. */
static bool get_new(struct spool *spool, void *address, size_t size, struct error *error)
{
    void *bytes = bt_allocate(1, MAX(size, 1), error);
    memcpy(address, &bytes, sizeof bytes);
    return bytes && get(spool, bytes, size, error);
}

#define PUT_ARRAY(spool, items, count) put(spool, items, (count) * sizeof *(items))
#define GET_ARRAY(spool, items, count, error) \
    get_new(spool, &(items), (count) * sizeof *(items), error)

static bool check_writes(struct spool *spool, struct error *error)
{
    return !ferror(spool->file) ||
           FAIL_ERRNO(error, spool->folder, "cannot write a temporary file");
}

bool show_spool_write(struct spool *spool, const struct scene *scene, struct error *error)
{
    if (!spool->file && !open_file(spool, error))
        return false;
    put(spool, scene, sizeof *scene);
    if (scene->world != WORLD_GAME) {
        const struct frame *frame = &scene->frame;
        put(spool, scene->notes, NOTES_ROOM);
        put(spool, scene->cells, sizeof *scene->cells);
        PUT_ARRAY(spool, scene->cells->nodes, scene->cells->node_count);
        PUT_ARRAY(spool, scene->cells->leaves, scene->cells->leaf_count);
        PUT_ARRAY(spool, frame->zones, frame->zone_count);
        PUT_ARRAY(spool, frame->entrances, frame->entrance_count);
        PUT_ARRAY(spool, frame->lemmings, frame->lemming_count);
        PUT_ARRAY(spool, frame->events, frame->event_count);
    }
    return check_writes(spool, error);
}

bool show_spool_rewind(struct spool *spool, struct error *error)
{
    fseek(spool->file, 0, SEEK_SET);
    return check_writes(spool, error);
}

static bool get_cells(struct spool *spool, struct scene *scene, struct error *error)
{
    bool ok = get_new(spool, &scene->cells, sizeof *scene->cells, error);
    struct cells *cells = scene->cells;
    if (!cells)
        return false;
    cells->nodes = NULL, cells->node_capacity = cells->node_count;
    cells->leaves = NULL, cells->leaf_capacity = cells->leaf_count;
    return ok && GET_ARRAY(spool, cells->nodes, cells->node_count, error) &&
           GET_ARRAY(spool, cells->leaves, cells->leaf_count, error);
}

bool show_spool_read(struct spool *spool, struct scene *scene, struct error *error)
{
    struct frame *frame = &scene->frame;
    bool ok = get(spool, scene, sizeof *scene, error);
    scene->notes = NULL;
    scene->cells = NULL;
    frame->zones = NULL, frame->zone_capacity = frame->zone_count;
    frame->entrances = NULL, frame->entrance_capacity = frame->entrance_count;
    frame->lemmings = NULL, frame->lemming_capacity = frame->lemming_count;
    frame->events = NULL, frame->event_capacity = frame->event_count;
    if (!ok || scene->world == WORLD_GAME)
        return ok;
    return get_new(spool, &scene->notes, NOTES_ROOM, error) && get_cells(spool, scene, error) &&
           GET_ARRAY(spool, frame->zones, frame->zone_count, error) &&
           GET_ARRAY(spool, frame->entrances, frame->entrance_count, error) &&
           GET_ARRAY(spool, frame->lemmings, frame->lemming_count, error) &&
           GET_ARRAY(spool, frame->events, frame->event_count, error);
}

void show_spool_close(struct spool *spool)
{
    if (spool->file)
        fclose(spool->file);
    spool->file = NULL;
}
