#include "show/paint/paint.h"

enum { POSE_WIDTH = 11, POSE_HEIGHT = 11, POSES_A_STRIP = 7, PARASOL_RISE = 7 };

/* clang-format off */
enum pose {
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

static const struct look {
    uint8_t ink;
    char letter;
    enum pose poses[2];
    int beat; /* frames a pose */
} looks[STATE_COUNT] = {
    [STATE_WALK]    = {INK_WALKER,  0,   {STRIDE, PASS},   4},
    [STATE_STEP]    = {INK_WALKER,  0,   {STRIDE, STRIDE}, 1},
    [STATE_FALL]    = {INK_WALKER,  'v', {FALL, FALL},     1},
    [STATE_FLOAT]   = {INK_FLOATER, 'f', {HANG, HANG},     1},
    [STATE_CLIMB]   = {INK_CLIMBER, 'c', {REACH, PULL},    4},
    [STATE_HOIST]   = {INK_CLIMBER, 'c', {PULL, PASS},     4},
    [STATE_BUILD]   = {INK_BUILDER, 'b', {CARRY, LAY},     8},
    [STATE_SHRUG]   = {INK_BUILDER, 'b', {SHRUG, SHRUG},   1},
    [STATE_BASH]    = {INK_BASHER,  'h', {PUNCH, WIND_UP}, 8},
    [STATE_MINE]    = {INK_MINER,   'm', {STRIKE, RAISE},  12},
    [STATE_DIG]     = {INK_DIGGER,  'd', {THRUST, LIFT},   4},
    [STATE_BLOCK]   = {INK_BLOCKER, 'T', {HALT, HALT},     1},
    [STATE_BOMB]    = {INK_BOMBER,  '@', {COWER, SHRUG},   4},
    [STATE_EXPLODE] = {INK_BOMBER,  '@', {BURST, BURST},   1},
    [STATE_SPLAT]   = {INK_BOMBER,  'x', {FLAT, FLAT},     1},
    [STATE_DROWN]   = {INK_BOMBER,  'x', {FALL, COWER},    4},
    [STATE_BURN]    = {INK_BOMBER,  'x', {FALL, BURST},    4},
    [STATE_EXIT]    = {INK_EXIT,    'e', {CHEER, CHEER},   1},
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

static void paint_pose(struct picture *samples, const struct camera *camera,
                       const struct frame_lemming *lemming, enum pose pose, int dx, int dy)
{
    for (int i = 0; i < POSE_HEIGHT; i++) {
        const char *parts =
            &poses[pose / POSES_A_STRIP * POSE_HEIGHT + i][pose % POSES_A_STRIP * (POSE_WIDTH + 1)];
        int row = camera_row(camera, lemming->y + dy + i - (POSE_HEIGHT - 1));
        for (int j = 0; j < POSE_WIDTH; j++) {
            if (parts[j] == ' ')
                continue;
            int x = lemming->x + lemming->facing * (dx + j - POSE_WIDTH / 2);
            int column = camera_column(camera, x);
            if (box_contains(picture_box(samples), column, row))
                picture_row(samples, row)[column] = part_ink(parts[j], lemming, i);
        }
    }
}

static void paint_lemming(struct picture *samples, const struct camera *camera,
                          const struct frame_lemming *lemming)
{
    const struct look *look = &looks[lemming->state];
    if (camera->zoom.shrink > 1) {
        struct box body = {lemming->x - 1, lemming->y - 9, 3, 9};
        show_picture_fill(samples, show_camera_samples(camera, body), look->ink);
        return;
    }
    enum pose pose = look->poses[lemming->phase / look->beat % 2];
    bool on_wall = pose == REACH || pose == PULL; /* The foot point is then in the wall. */
    paint_pose(samples, camera, lemming, pose, on_wall ? -3 : 0, 0);
    if (pose == HANG)
        paint_pose(samples, camera, lemming, PARASOL, 2, -PARASOL_RISE);
}

void show_paint_lemmings(struct picture *samples, const struct frame *frame,
                         const struct camera *camera)
{
    for (int working = 0; working <= 1; working++)
        for (size_t i = 0; i < frame->lemming_count; i++)
            if (show_lemming_is_working(&frame->lemmings[i]) == working)
                paint_lemming(samples, camera, &frame->lemmings[i]);
}
