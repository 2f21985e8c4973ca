/* A level being played by hand. The plan is the only record: any moment is reached by playing the
 * plan from the start, just as lemsim does, so what is seen is what lemsim will replay. */
#ifndef BOARDTOOLS_CLI_LEMPLAY_SESSION_H
#define BOARDTOOLS_CLI_LEMPLAY_SESSION_H

#include "lem/frame/recorder.h"
#include "lem/sim/run_internal.h"
#include "show/scene/scene.h"

struct play_session {
    const struct level *level;
    struct plan plan;
    struct run now;    /* at the start of the present frame, before its assignments */
    struct run whole;  /* played to the end, to see how the plan turns out */
    struct plan *undo; /* the plans before each change */
    size_t undo_count, undo_capacity;
    struct lem_recorder recorder;
};

/* Fills in a zeroed session, which the caller must clear, also on failure. Borrows `level`, and
 * starts from its plan. */
bool session_init(struct play_session *session, const struct level *level, struct error *error);
void session_clear(struct play_session *session);

/* The frame that is next to be played, which an assignment made now gets. */
static inline int session_frame(const struct play_session *session)
{
    return session->now.sim.world.frame;
}

/* Goes to a frame, or as far as the level lasts. */
bool session_seek(struct play_session *session, int64_t frame, struct error *error);
/* Fills in a scene, which the caller must clear, also on failure. */
bool session_scene(struct play_session *session, struct show_scene *scene, struct error *error);

/* The frame in which an assignment of the plan takes effect, or would if it were taken. */
int session_effect_frame(const struct play_session *session, size_t index);
bool session_is_taken(const struct play_session *session, size_t index);

/* Changing the plan. Later assignments stay unless it says otherwise. */

/* Gives a skill now, in place of any that the lemming was to get in this frame, and plays the
 * frame. Nothing changes unless `*verdict` is VERDICT_TAKEN. */
bool session_assign(struct play_session *session, int id, enum skill skill, enum verdict *verdict,
                    struct error *error);
bool session_remove(struct play_session *session, size_t index, struct error *error);
/* Takes `plan`, and leaves it empty. */
bool session_replace(struct play_session *session, struct plan *plan, struct error *error);
/* There must be something to undo. */
bool session_undo(struct play_session *session, struct error *error);

/* Fills in an empty plan with the assignments taken before the present frame. */
bool session_past(const struct play_session *session, struct plan *past, struct error *error);

#endif
