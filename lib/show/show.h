/* Turns a stream of scenes into text, a picture or a film. */
#ifndef BOARDTOOLS_SHOW_SHOW_H
#define BOARDTOOLS_SHOW_SHOW_H

#include "base/output_internal.h"
#include "show/camera.h"
#include "show/scene.h"
#include "show/theme.h"

enum { FPS_LIMIT = 1000 };

enum glyphs { GLYPHS_AUTO, GLYPHS_BLOCKS, GLYPHS_BRAILLE, GLYPHS_ASCII, GLYPHS_COUNT };

struct show_settings { /* Zeroed, these are the defaults. */
    size_t to;         /* an index of show_back_end_name */
    size_t theme;      /* an index of show_theme_name */
    size_t glyphs;     /* an enum glyphs */
    double fps;
    struct zoom zoom;
    struct box view;
    bool no_caption, no_grid;
    bool on_terminal; /* Text is for a person at standard output, and the next two apply. */
    bool utf8;
    enum { COLOURS_NONE, COLOURS_256, COLOURS_TRUE } colours;
};

const char *show_back_end_name(size_t index); /* NULL past the last */
/* The back end that a file's extension asks for. */
bool show_back_end_for_path(const char *path, size_t *index, struct error *error);

struct show;

/* Borrows both arguments. NULL on failure. */
struct show *show_new(const struct show_settings *settings, struct output *output,
                      struct error *error);
/* May move the scene away. */
bool show_add(struct show *show, struct scene *scene, struct error *error);
/* To be called before a read of `descriptor` that may wait. It keeps a terminal alive meanwhile. */
bool show_await(struct show *show, int descriptor, struct error *error);
/* Brings the output to a point where other text may follow it. */
bool show_rest(struct show *show, struct error *error);
/* Whether a call has failed only because the viewer has seen enough. */
bool show_was_quit(const struct show *show);
bool show_is_empty(const struct show *show);
bool show_finish(struct show *show, struct error *error);
void show_free(struct show *show); /* Accepts NULL. */

#endif
