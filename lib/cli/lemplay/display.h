/* lemplay's screen: the counters, the level, the time line, the skills and a line of news, and what
 * lies under a place on it. */
#ifndef BOARDTOOLS_CLI_LEMPLAY_DISPLAY_H
#define BOARDTOOLS_CLI_LEMPLAY_DISPLAY_H

#include "cli/lemplay/session.h"
#include "cli/view/screen.h"
#include "cli/view/viewport.h"

enum { NO_LEMMING = -1 };

struct play_state { /* What the player has chosen, apart from the plan. */
    enum skill skill;
    int lemming; /* an id, or NO_LEMMING */
    bool paused, fast, ids, help, solving;
    char message[160];
};

struct play_display {
    struct show_palette palette;
    struct show_ansi ansi;
    struct viewport viewport;
    struct view_screen screen;
    struct show_glyph_grid grid;

    /* As it was last drawn: */
    struct show_scene scene;
    struct show_camera camera;
    struct show_point corner;    /* of the level, on the screen below the caption */
    int skill_ends[SKILL_COUNT]; /* the column after each */
    int last_frame;              /* of the time line */
};

/* Fills in a zeroed display, which the caller must clear, also on failure. Borrows `settings`. */
bool display_init(struct play_display *display, const struct show_settings *settings,
                  struct error *error);
void display_clear(struct play_display *display);

/* Composes the screen. display_send then shows it on the terminal. */
bool display_draw(struct play_display *display, struct play_session *session,
                  const struct play_state *state, struct error *error);
bool display_send(struct play_display *display, struct error *error);

struct play_target {
    enum { TARGET_NONE, TARGET_LEMMING, TARGET_SKILL, TARGET_FRAME } kind;
    int value; /* the id, the skill or the frame */
};

/* What the mouse points at. In a crowd, a lemming that could take the chosen skill comes first. */
struct play_target display_target(const struct play_display *display,
                                  const struct play_session *session, enum skill skill);

#endif
