/* Declares the readers of a request's parts, which this folder's files implement and request.c
 * calls. The comment beside a vx_read gives the type that it fills. For this folder only. */
#ifndef VX_SERVER_REQUEST_DOCUMENT_H
#define VX_SERVER_REQUEST_DOCUMENT_H

#include "server/request/objects.h"

/* Merges the defaults, the template, the input and the overrides into the request's tree
 * (layers.c). */
vx_status vx_merge_layers(vx_reader *reader, const vx_request_desc *desc, vx_request *request);
/* Returns the source for a path or id, which depends on whether it came from the template. */
const vx_source *vx_source_of(const vx_request *request, const cJSON *text);

/* A file that a request names or contains. Exactly one member is set (content.c). */
typedef struct vx_content {
    cJSON *file, *data;
} vx_content;

vx_read vx_read_text_later; /* cJSON *, checked to be a non-empty string */
/* The caller closes the input, even after a failure. */
vx_status vx_content_open(vx_reader *reader, vx_content content, vx_input *input);
vx_status vx_locate_content_error(vx_reader *reader, vx_content content, vx_status status);

/* Digests a world's description and `input`. Either may be NULL (fingerprint.c). */
vx_status vx_fingerprint_world(vx_reader *reader, const cJSON *node, const vx_input *input,
                               vx_digest *digest);

/* Reads `scene.world` (world.c). The world is NULL in the first pass. In the second, the reader
 * owns it. */
vx_status vx_read_scene_world(vx_reader *reader, const vx_world **world);
vx_read vx_read_model; /* const vx_world * */

/* Reads `scene.materials` (materials.c). */
vx_status vx_read_definitions(vx_reader *reader, cJSON *node);
vx_read vx_read_material_id; /* vx_material_id, looked up in the reader's builder */

typedef struct vx_found_material {
    const vx_material *material; /* NULL for air, and in the first pass */
    vx_material_id id;           /* in the reader's world; 0 for a plain colour */
} vx_found_material;

vx_read vx_read_material; /* vx_found_material */

/* Reads `scene.edits`, and in the second pass applies them to the reader's builder (edits.c). */
vx_status vx_read_edits(vx_reader *reader, cJSON *node);

vx_read vx_read_packs;        /* vx_list of vx_content */
vx_read vx_read_actor;        /* vx_actor */
vx_read vx_read_overlay_item; /* vx_overlay_item */
vx_read vx_read_environment;  /* vx_environment */
vx_read vx_read_direction;    /* vx_vec3, not zero */
vx_read vx_read_rotation;     /* vx_quat */
vx_read vx_read_camera;       /* vx_camera; vx_camera_check is still needed */
vx_read vx_read_animation;    /* vx_animation */

void vx_write_rotation(vx_json *json, cJSON *object, const vx_quat *rotation);

/* Reads `output` and fills in its defaults (output.c). `node` may be NULL. Read the animation
 * first. */
vx_status vx_read_output(vx_reader *reader, cJSON *node, vx_output *output);

#endif
