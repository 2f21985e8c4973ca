/* Lemmings as sprites, and the colours and letters that tell their jobs. */
#include "show/paint/paint.h"

enum { POSE_WIDTH = 11, POSE_HEIGHT = 11, POSES_A_STRIP = 7, PARASOL_RISE = 7 };

/* clang-format off */
enum sprite_pose {
    STRIDE, PASS, FALL, HANG, PARASOL, REACH, PULL,
    CARRY, LAY, SHRUG, WIND_UP, PUNCH, RAISE, STRIKE,
    LIFT, THRUST, HALT, COWER, BURST, FLAT, CHEER,
};

/* Facing right, with the foot point in the middle of the last row. The inks are: h the hat, # the
 * job's, o skin, e the eye, + a tool and * a spark. */
static const char poses[][POSES_A_STRIP * (POSE_WIDTH + 1)] = {
    "    hhh         hhh       o hhh o       hhh+       #####       hhh o      hhh      ",
    "   hhhhhh      hhhhhh     #hhhhhh      hhhhh+    #########    hhhhh#     hhhhh     ",
    "    ooe         ooe       # ooe #       ooe +   ###########    ooe #      ooe o    ",
    "    oooo        oooo       #oooo#       ooooo   # # #+# # #    ooo#       ooo#     ",
    "    ###         ###         ###         ####         +         ###        ###      ",
    "   #####        ###         ###        ####          +         ###o       ####o    ",
    "  o ### o       #o#         ###        o###          +         ####       ###      ",
    "    ###         ###        +# #+        ###                    ## ++      ####     ",
    "   +   +         +        +     +       + +                    +           + ++    ",
    "  ++   ++        ++                    +  +                    +++         ++      ",
    "                                                                                   ",

    "    hhh                     hhh        hhh           hhh     +++hhh                ",
    "   hhhhhh                  hhhhh      hhhhhh        hhhhhh  + +hhhhh        hhh    ",
    "    ooe          hhh        eoe        ooe           ooe      + ooe        hhhhhh  ",
    "    oooo        hhhhhh   o  ooo  o     oooo          oooo      ooooo        ooe    ",
    " ++ ###          ooe      #######    oo####         ######++    ###        #oooo   ",
    " ++#####++      #oooo       ###      oo####         ####  ++    ###        ###o  + ",
    " ++ ### ++   ++####         ###         ###         ###         ###        ### ++ +",
    "    ###      ++#####o       ###         ###         ###         ###        ###   ++",
    "    + +        ### +++      + +        +   +       +   +       +   +      +   +  + ",
    "    + ++      ++ + +++     ++ ++      ++   ++     ++   ++     ++   ++    ++   ++   ",
    "                                                                                   ",

    "                            hhh         hhh     *    *    *               o hhh o  ",
    "    hhh                    hhhhh      ohhhhho    *   *   *                #hhhhhh  ",
    "   hhhhhh       hhh         eoe       # eoe #     * ### *                 # ooe #  ",
    "    ooe +      hhhhhh       ooo       # ooo #      #***#                   #oooo#  ",
    "    oooo+       ooe +    o#######o     #####    **#*****#**                 ###    ",
    "   #####o       oooo+    o  ###  o      ###        #***#                    ###    ",
    "    ### +      #####o       ###         ###       * ### *                   ###    ",
    "    ###+++      ### +       ###         ###      *   *   *      hhh         ###    ",
    "   +   +++     +###+++     +   +        + +     *    *    *  o#hhhhh#o      + +    ",
    "  ++   +      ++   +++    ++   ++      ++ ++                ++#######++    +  +    ",
    "                    +                                                              ",
};

static const struct state_look {
    uint8_t ink;
    char letter;
    enum sprite_pose poses[2];
    int period;        /* frames a pose */
    const char *label; /* in the first of each group that has one ink and one letter */
} looks[STATE_COUNT] = {
    [STATE_WALK]    = {INK_WALKER,  0,   {STRIDE, PASS},   4,  "walker"},
    [STATE_STEP]    = {INK_WALKER,  0,   {STRIDE, STRIDE}, 1,  NULL},
    [STATE_FALL]    = {INK_WALKER,  'v', {FALL, FALL},     1,  "falling"},
    [STATE_FLOAT]   = {INK_FLOATER, 'f', {HANG, HANG},     1,  "floater"},
    [STATE_CLIMB]   = {INK_CLIMBER, 'c', {REACH, PULL},    4,  "climber"},
    [STATE_HOIST]   = {INK_CLIMBER, 'c', {PULL, PASS},     4,  NULL},
    [STATE_BUILD]   = {INK_BUILDER, 'b', {CARRY, LAY},     8,  "builder"},
    [STATE_SHRUG]   = {INK_BUILDER, 'b', {SHRUG, SHRUG},   1,  NULL},
    [STATE_BASH]    = {INK_BASHER,  'h', {PUNCH, WIND_UP}, 8,  "basher"},
    [STATE_MINE]    = {INK_MINER,   'm', {STRIKE, RAISE},  12, "miner"},
    [STATE_DIG]     = {INK_DIGGER,  'd', {THRUST, LIFT},   4,  "digger"},
    [STATE_BLOCK]   = {INK_BLOCKER, 'T', {HALT, HALT},     1,  "blocker"},
    [STATE_BOMB]    = {INK_BOMBER,  '@', {COWER, SHRUG},   4,  "bomber"},
    [STATE_EXPLODE] = {INK_BOMBER,  '@', {BURST, BURST},   1,  NULL},
    [STATE_SPLAT]   = {INK_BOMBER,  'x', {FLAT, FLAT},     1,  "dying"},
    [STATE_DROWN]   = {INK_BOMBER,  'x', {FALL, COWER},    4,  NULL},
    [STATE_BURN]    = {INK_BOMBER,  'x', {FALL, BURST},    4,  NULL},
    [STATE_EXIT]    = {INK_EXIT,    'e', {CHEER, CHEER},   1,  "leaving"},
};
/* clang-format on */

uint8_t show_lemming_ink(const struct frame_lemming *lemming)
{
    return looks[lemming->state].ink;
}

bool show_lemming_is_working(const struct frame_lemming *lemming)
{
    return show_lemming_ink(lemming) != INK_WALKER;
}

char show_lemming_letter(const struct frame_lemming *lemming)
{
    return looks[lemming->state].letter;
}

enum state show_state_group(enum state state)
{
    while (!looks[state].label)
        state--;
    return state;
}

const char *show_state_label(enum state group)
{
    return looks[group].label;
}

enum state show_skill_state(enum skill skill)
{
    static const enum state states[SKILL_COUNT] = {
        [SKILL_CLIMBER] = STATE_CLIMB, [SKILL_FLOATER] = STATE_FLOAT, [SKILL_BOMBER] = STATE_BOMB,
        [SKILL_BLOCKER] = STATE_BLOCK, [SKILL_BUILDER] = STATE_BUILD, [SKILL_BASHER] = STATE_BASH,
        [SKILL_MINER] = STATE_MINE,    [SKILL_DIGGER] = STATE_DIG,
    };
    return states[skill];
}

uint8_t show_event_ink(const struct lem_event *event)
{
    if (event->kind == LEM_EVENT_ASSIGN)
        return looks[show_skill_state(event->skill)].ink;
    return event->kind == LEM_EVENT_SAVED ? INK_EXIT : INK_BOMBER;
}

/* The hat tells what a lemming carries with it, whatever it is doing. */
static uint8_t hat_ink(const struct frame_lemming *lemming, bool brim)
{
    if (lemming->fuse)
        return lemming->fuse / 4 % 2 ? INK_BOMBER : INK_FIRE_LIGHT;
    if (lemming->climber && !(lemming->floater && brim))
        return INK_CLIMBER;
    return lemming->floater ? INK_FLOATER : show_lemming_ink(lemming);
}

static uint8_t part_ink(char part, const struct frame_lemming *lemming, int row)
{
    switch (part) {
    case 'h': return hat_ink(lemming, row % 2);
    case 'o': return INK_SKIN;
    case 'e': return INK_EYE;
    case '+': return INK_TOOL;
    case '*': return INK_FIRE_LIGHT;
    default: return show_lemming_ink(lemming);
    }
}

static void paint_pose(struct show_picture *samples, const struct show_camera *camera,
                       const struct frame_lemming *lemming, enum sprite_pose pose, int dx, int dy)
{
    for (int i = 0; i < POSE_HEIGHT; i++) {
        const char *parts =
            &poses[pose / POSES_A_STRIP * POSE_HEIGHT + i][pose % POSES_A_STRIP * (POSE_WIDTH + 1)];
        int row = show_camera_row(camera, lemming->y + dy + i - (POSE_HEIGHT - 1));
        for (int j = 0; j < POSE_WIDTH; j++) {
            if (parts[j] == ' ')
                continue;
            int x = lemming->x + lemming->facing * (dx + j - POSE_WIDTH / 2);
            int column = show_camera_column(camera, x);
            if (box_contains(show_picture_box(samples), column, row))
                show_picture_row(samples, row)[column] = part_ink(parts[j], lemming, i);
        }
    }
}

static void paint_lemming(struct show_picture *samples, const struct show_camera *camera,
                          const struct frame_lemming *lemming)
{
    const struct state_look *look = &looks[lemming->state];
    if (camera->zoom.shrink > 1) {
        struct box body = {lemming->x - 1, lemming->y - 9, 3, 9};
        show_picture_fill(samples, show_camera_samples(camera, body), look->ink);
        return;
    }
    enum sprite_pose pose = look->poses[lemming->phase / look->period % 2];
    bool on_wall = pose == REACH || pose == PULL; /* The foot point is then in the wall. */
    paint_pose(samples, camera, lemming, pose, on_wall ? -3 : 0, 0);
    if (pose == HANG)
        paint_pose(samples, camera, lemming, PARASOL, 2, -PARASOL_RISE);
}

void show_paint_lemmings(struct show_picture *samples, const struct frame *frame,
                         const struct show_camera *camera)
{
    for (int working = 0; working <= 1; working++)
        for (size_t i = 0; i < frame->lemming_count; i++)
            if (show_lemming_is_working(&frame->lemmings[i]) == working)
                paint_lemming(samples, camera, &frame->lemmings[i]);
}

/* A floater hangs lower, to leave room for its parasol. */
void show_paint_lemming_icon(struct show_picture *icon, enum state state)
{
    struct show_camera camera = {ACTUAL_SIZE, 0, 0, icon->width, icon->height};
    struct frame_lemming lemming = {
        .x = icon->width / 2 + (state == STATE_CLIMB ? 3 : 0) - (state == STATE_FLOAT),
        .y = icon->height - 1 + (state == STATE_FLOAT ? 5 : 0),
        .facing = 1,
        .state = state,
    };
    paint_lemming(icon, &camera, &lemming);
}
