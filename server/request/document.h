/* The request's insides, and the readers of its parts. For this folder only. */
#ifndef VX_SERVER_REQUEST_DOCUMENT_H
#define VX_SERVER_REQUEST_DOCUMENT_H

#include "server/request/reader.h"

/* The parts that wait for the second pass. Each may be NULL. */
typedef struct vx_scene_nodes {
    cJSON *world, *materials, *edits, *actors, *overlay;
} vx_scene_nodes;

struct vx_request {
    cJSON *tree; /* all layers, merged */
    vx_plan plan;
    vx_scene_nodes scene;
    const vx_input *voxel_input; /* the input, unless it is a document */
    const vx_world *base;
    vx_source source, template_source;
    vx_sharing sharing;
    vx_holdings holdings;
};

/* layers.c: fills the request's tree and its voxel input. */
vx_status vx_merge_layers(vx_reader *reader, const vx_request_desc *desc, vx_request *request);
/* The source of the layer that a text came from. */
const vx_source *vx_source_of(const vx_request *request, const cJSON *text);

/* content.c: a file that a document names or holds. One of the two is given. */
typedef struct vx_content {
    cJSON *file, *data;
} vx_content;

vx_read vx_read_text_later; /* cJSON *, a text */
/* The caller closes the input, after a failure too. */
vx_status vx_content_open(vx_reader *reader, vx_content content, vx_input *input);
vx_status vx_blame_content(vx_reader *reader, vx_content content, vx_status status);

/* fingerprint.c: of a world's description (may be NULL) and of `input` (may be NULL). */
vx_status vx_fingerprint_world(vx_reader *reader, const cJSON *node, const vx_input *input,
                               vx_digest *digest);

/* world.c. Worlds are NULL in the first pass, and the reader holds them in the second. */
vx_status vx_read_scene_world(vx_reader *reader, const vx_world **world);
vx_read vx_read_model; /* const vx_world * */

/* materials.c */
vx_status vx_read_definitions(vx_reader *reader, cJSON *node);
vx_read vx_read_material_id; /* vx_material_id, by the reader's builder */

typedef struct vx_found_material {
    const vx_material *material; /* NULL for air, and in the first pass */
    vx_material_id id;           /* in the reader's world; 0 for a plain colour */
} vx_found_material;

vx_read vx_read_material; /* vx_found_material */

/* edits.c: applies them to the reader's builder, if it has one. */
vx_status vx_read_edits(vx_reader *reader, cJSON *node);

vx_read vx_read_actor;        /* vx_actor */
vx_read vx_read_overlay_item; /* vx_overlay_item */
vx_read vx_read_environment;  /* vx_environment */
vx_read vx_read_direction;    /* vx_vec3, not zero */
vx_read vx_read_rotation;     /* vx_quat */
vx_read vx_read_camera;       /* vx_camera, still to be checked as a whole */
vx_read vx_read_animation;    /* vx_animation */

void vx_write_rotation(vx_json *json, cJSON *object, const vx_quat *rotation);

/* output.c: fills in the defaults; `node` may be NULL. The animation must have been read. */
vx_status vx_read_output(vx_reader *reader, cJSON *node, vx_output *output);

#endif
