#include "base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

struct file_source {
    struct source source;
    int descriptor;
    bool borrowed;
};

static ssize_t file_read(struct source *source, unsigned char *bytes, size_t room,
                         struct error *error)
{
    int descriptor = ((struct file_source *)source)->descriptor;
    if (source->waiter.wait && !source->waiter.wait(descriptor, source->waiter.context, error))
        return -1;
    ssize_t size;
    do
        size = read(descriptor, bytes, room);
    while (size < 0 && errno == EINTR);
    if (size < 0)
        bt_error_set_errno(error, NULL, "cannot read");
    return size;
}

static void file_close(struct source *source)
{
    struct file_source *file = (struct file_source *)source;
    if (!file->borrowed)
        close(file->descriptor);
    free(file);
}

struct source *bt_source_file(const char *path, struct error *error)
{
    struct file_source *file = bt_allocate(1, sizeof *file, error);
    if (!file)
        return NULL;
    file->source = (struct source){.read = file_read, .close = file_close};
    file->borrowed = strcmp(path, "-") == 0;
    file->descriptor = file->borrowed ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file->descriptor < 0) {
        bt_error_set_errno(error, path, "cannot open");
        free(file);
        return NULL;
    }
    return &file->source;
}

struct memory_source {
    struct source source;
    const unsigned char *next;
    size_t left;
};

static ssize_t memory_read(struct source *source, unsigned char *bytes, size_t room,
                           struct error *error)
{
    (void)error;
    struct memory_source *memory = (struct memory_source *)source;
    size_t size = MIN(room, memory->left);
    if (size > 0) {
        memcpy(bytes, memory->next, size);
        memory->next += size;
        memory->left -= size;
    }
    return (ssize_t)size;
}

static void memory_close(struct source *source)
{
    free(source);
}

struct source *bt_source_memory(const void *bytes, size_t size, struct error *error)
{
    struct memory_source *memory = bt_allocate(1, sizeof *memory, error);
    if (!memory)
        return NULL;
    *memory = (struct memory_source){{.read = memory_read, .close = memory_close}, bytes, size};
    return &memory->source;
}
