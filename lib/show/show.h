/* The way into drawing: it takes a stream of scenes, and has a back end turn them into text, a
 * picture, an animation or a page. */
#ifndef BOARDTOOLS_SHOW_SHOW_H
#define BOARDTOOLS_SHOW_SHOW_H

#include "show/back_end.h"

struct show;

/* Borrows its arguments. NULL on failure. */
struct show *show_new(const struct show_back_end *back_end, const struct show_settings *settings,
                      struct output *output, struct error *error);
/* May change the scene, or move it away. */
bool show_add(struct show *show, struct show_scene *scene, struct error *error);
/* To be called before a read of `descriptor` that may wait. It handles keys and redraws meanwhile.
 */
bool show_wait_for_input(struct show *show, int descriptor, struct error *error);
/* Brings the output to a point where other text may follow it. */
bool show_end_animation(struct show *show, struct error *error);
/* Whether a call has failed only because the person watching has quit. */
bool show_was_quit(const struct show *show);
bool show_is_empty(const struct show *show);
bool show_finish(struct show *show, struct error *error);
void show_free(struct show *show); /* Accepts NULL. */

#endif
