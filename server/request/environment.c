/* Reads `scene.environment`: the hour, the weather, the lights, the fog and the ground. */
#include <string.h>

#include "server/request/document.h"

enum { MAX_INTENSITY = 100 };

#define AT(member) .offset = offsetof(vx_environment, member)
#define GIVEN(member) .given = VX_GIVEN(vx_environment, member)

static const vx_key sun_keys[] = {
    {"direction", vx_read_direction, AT(sun_direction)},
    {"color", vx_read_color, AT(sun.color), GIVEN(sun.has_color)},
    {"intensity", vx_read_real, AT(sun.intensity), GIVEN(sun.has_intensity), .max = MAX_INTENSITY},
    {"angle", vx_read_real, AT(sun_angle), GIVEN(has_sun_angle), .max = 90},
    {0},
};

static const vx_key ambient_keys[] = {
    {"intensity", vx_read_real, AT(ambient.intensity), GIVEN(ambient.has_intensity),
     .max = MAX_INTENSITY},
    {"color", vx_read_color, AT(ambient.color), GIVEN(ambient.has_color)},
    {0},
};

static const vx_key fog_keys[] = {
    {"start", vx_read_real, AT(fog.start), .max = VX_FARTHEST},
    {"end", vx_read_real, AT(fog.end), .max = VX_FARTHEST, .needed = VX_ALWAYS},
    {"color", vx_read_color, AT(fog.color), GIVEN(fog.has_color)},
    {0},
};

/* A bare number is short for the ambient light's intensity. */
static vx_status read_ambient(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    if (cJSON_IsObject(node))
        return vx_read_object(reader, node, key, value);
    vx_lamp *ambient = &((vx_environment *)value)->ambient;
    ambient->has_intensity = true;
    return vx_read_real(reader, node, key->keys, &ambient->intensity);
}

static vx_status read_fog(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    VX_TRY(vx_read_object(reader, node, key, value));
    const vx_fog *fog = &((vx_environment *)value)->fog;
    if (fog->end <= fog->start)
        return vx_reject(reader, node, "the fog's \"end\" must be farther than its \"start\"");
    return VX_OK;
}

static vx_status read_ground(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    vx_ground *ground = value;
    const char *text = vx_text_of(node);
    const bool is_shadow = text && strcmp(text, "shadow") == 0;
    ground->kind = is_shadow ? VX_SHADOW_GROUND : VX_COLORED_GROUND;
    return is_shadow || vx_parse_color(text, &ground->color)
               ? VX_OK
               : vx_mismatch(reader, node, "\"shadow\", or " VX_COLOR_FORMS);
}

static const vx_key environment_keys[] = {
    {"hour", vx_read_real, AT(hour), .max = 24, GIVEN(has_hour)},
    {"weather", vx_read_choice, AT(weather), .names = vx_weather_names},
    {"ticks", vx_read_int64, AT(ticks)},
    {"sun", vx_read_object, .keys = sun_keys},
    {"sky", vx_read_color, AT(sky), GIVEN(has_sky)},
    {"ambient", read_ambient, .keys = ambient_keys},
    {"fog", read_fog, .keys = fog_keys},
    {"ground", read_ground, AT(ground)},
    {0},
};

vx_status vx_read_environment(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    return vx_read_members(reader, node, environment_keys, value);
}
