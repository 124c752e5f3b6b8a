/* Reads `animation`: how the camera moves, what plays, and how many frames that makes. */
#include "server/request/document.h"

enum { DEFAULT_FRAMES = 24, DEFAULT_FPS = 24, PLAY_FPS = 8, GUIDE_FPS = 2, MAX_DIRECTIONS = 360 };

#define AT(member) .offset = offsetof(vx_animation, member)

static const char *const view_names[] = {
    [VX_VIEWS_SPHERE] = "sphere", [VX_VIEWS_HEMISPHERE] = "hemisphere", NULL};

static const vx_key camera = {.read = vx_read_camera};

static const vx_key animation_keys[] = {
    {"frames", vx_read_int32, AT(frames), .min = 1, .max = VX_MAX_FRAMES},
    {"fps", vx_read_real, AT(fps), .min = 0.01, .max = 1000},
    {"turntable", vx_read_bool, AT(turntable)},
    {"layers", vx_read_bool, AT(layers)},
    {"play", vx_read_bool, AT(play)},
    {"directions", vx_read_int32, AT(directions), .min = 1, .max = MAX_DIRECTIONS},
    {"views", vx_read_choice, AT(views), .names = view_names,
     .given = VX_GIVEN(vx_animation, has_views)},
    {"keys", vx_read_list, AT(keys), .keys = &camera, .count = VX_MAX_FRAMES,
     .size = sizeof(vx_camera)},
    {0},
};

/* Returns the key's node, unless it is absent or switched off. */
static const cJSON *in_use(const cJSON *node, const char *name)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(node, name);
    return cJSON_IsFalse(member) ? NULL : member;
}

/* Refuses the second of `names` that is in use. */
static vx_status allow_one(vx_reader *reader, const cJSON *node, const char *const *names)
{
    const cJSON *first = NULL;
    for (; *names; names++) {
        const cJSON *member = in_use(node, *names);
        if (member && first)
            return vx_reject(reader, member, "\"%s\" contradicts \"%s\": keep one of them",
                             member->string, first->string);
        first = member ? member : first;
    }
    return VX_OK;
}

static vx_status count_frames(vx_reader *reader, const cJSON *node, vx_animation *animation)
{
    const bool is_given = in_use(node, "frames") != NULL;
    animation->counted_by_scene = animation->layers || (animation->play && !is_given);
    if (animation->counted_by_scene)
        animation->frames = 2;
    else if (!is_given)
        animation->frames = animation->directions ? 1 : DEFAULT_FRAMES;
    animation->frames *= animation->directions ? animation->directions : 1;
    if (animation->frames <= VX_MAX_FRAMES)
        return VX_OK;
    return vx_reject(reader, node, "\"frames\" times \"directions\" is %u, and %d is the most",
                     animation->frames, VX_MAX_FRAMES);
}

vx_status vx_read_animation(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    static const char *const exclusive[][6] = {
        {"layers", "turntable", "keys", "views", "directions"},
        {"layers", "frames"},
        {"layers", "play"},
    };
    vx_animation *animation = value;
    *animation = (vx_animation){.given = true};
    VX_TRY(vx_read_members(reader, node, animation_keys, animation));
    for (size_t i = 0; i < VX_COUNT(exclusive); i++)
        VX_TRY(allow_one(reader, node, exclusive[i]));
    if (in_use(node, "keys") && animation->keys.count == 0)
        return vx_mismatch(reader, in_use(node, "keys"), "at least one camera");
    if (!in_use(node, "fps"))
        animation->fps = animation->layers ? GUIDE_FPS : animation->play ? PLAY_FPS : DEFAULT_FPS;
    return count_frames(reader, node, animation);
}
