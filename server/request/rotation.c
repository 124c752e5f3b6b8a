/* Reads directions, and rotations as a quaternion, an axis and angle, or Euler angles. */
#include "server/request/document.h"

typedef struct description {
    vx_quat quaternion;
    vx_vec3 axis;
    double angle, euler[3];
    int order;
    bool has_quaternion, has_axis, has_angle, has_euler, has_order;
} description;

vx_status vx_read_direction(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    VX_TRY(vx_read_reals(reader, node, &(vx_key){.count = 3}, value));
    if (vx_length(*(vx_vec3 *)value) == 0)
        return vx_reject(reader, node, "[0, 0, 0] points nowhere: give a direction");
    return VX_OK;
}

static vx_status read_quaternion(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    VX_TRY(vx_read_reals(reader, node, key, value));
    if (vx_quat_is_zero(*(vx_quat *)value))
        return vx_reject(reader, node,
                         "a zero quaternion is no rotation: [0, 0, 0, 1] turns nothing");
    return VX_OK;
}

#define OPTIONAL(member) offsetof(description, member), .given = VX_GIVEN(description, has_##member)

enum { FIRST_KEY = 1, SECOND_KEY = 2 };

static const vx_key rotation_keys[] = {
    {"quaternion", read_quaternion, OPTIONAL(quaternion), .count = 4,
     .conflicts = FIRST_KEY | SECOND_KEY},
    {"axis", vx_read_direction, OPTIONAL(axis), .conflicts = FIRST_KEY},
    {"angle", vx_read_real, OPTIONAL(angle), VX_ANY_SIZE, .conflicts = SECOND_KEY},
    {"euler", vx_read_reals, OPTIONAL(euler), VX_ANY_SIZE, .count = 3, .conflicts = FIRST_KEY},
    {"order", vx_read_choice, OPTIONAL(order), .names = vx_euler_orders, .conflicts = SECOND_KEY},
    {0},
};

vx_status vx_read_rotation(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    description given = {0};
    VX_TRY(vx_read_members(reader, node, rotation_keys, &given));
    vx_quat *rotation = value;
    if (given.has_quaternion)
        *rotation = given.quaternion;
    else if (given.has_axis && given.has_angle)
        *rotation = vx_quat_from_axis(given.axis, given.angle);
    else if (given.has_euler && given.has_order)
        *rotation = vx_quat_from_euler(given.euler, vx_euler_orders[given.order]);
    else
        return vx_reject(
            reader, node,
            "give \"quaternion\", or \"axis\" and \"angle\", or \"euler\" and \"order\"");
    return VX_OK;
}

void vx_write_rotation(vx_json *json, cJSON *object, const vx_quat *rotation)
{
    vx_json_numbers(json, object, rotation_keys->name, rotation->at, VX_COUNT(rotation->at));
}
