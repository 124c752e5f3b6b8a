/* The state that is passed around while a request is read, and the request's own struct.
 * A scene is read twice by the same code. The first pass, in vx_request_read, only checks it. The
 * second runs when it is drawn, and loads its files and looks up its materials. Only the first pass
 * changes the tree: a value from a query or a flag is cJSON_Raw text until its key gives it a type.
 * For this folder only. */
#ifndef VX_SERVER_REQUEST_READER_H
#define VX_SERVER_REQUEST_READER_H

#include <cJSON.h>

#include "render/world/builder.h"
#include "server/request/plan.h"

/* The parts of the scene that the second pass reads again. Each may be NULL. */
typedef struct vx_scene_nodes {
    cJSON *world, *materials, *edits, *actors, *overlay;
    vx_list packs; /* vx_content */
} vx_scene_nodes;

struct vx_request {
    cJSON *tree; /* the defaults, template, input and overrides, merged */
    vx_plan plan;
    vx_scene_nodes scene;
    const vx_input *voxel_input; /* the input, unless that is a JSON document */
    const vx_world *base;
    vx_source source, template_source;
    vx_sharing sharing;
    /* A dimension's ceiling, such as the Nether's, is taken off unless `scene.world.roof` is given.
     */
    bool removes_roof;
    /* A game's world is read without what lies deep under its land, so that a fitted camera frames
     * the surface. That is not done to one that is cropped, turned, edited or given materials. */
    bool removes_depths;
    vx_slot packs; /* the stack of packs, once it has been opened */
    vx_cleanup_list cleanups;
};

enum { VX_REMEMBERED_MODELS = 32 };

typedef struct vx_reader {
    vx_context *context;
    const vx_request *request;
    vx_mistakes *mistakes;    /* If set, the first pass goes on after a mistake. */
    bool loading;             /* true in the second pass */
    vx_builder *builder;      /* resolves materials while edits are loaded */
    const vx_world *world;    /* resolves them for actors and the overlay */
    vx_cleanup_list cleanups; /* owns what the values point to, apart from the tree */
    struct {
        const cJSON *node;
        const vx_world *world;
    } models[VX_REMEMBERED_MODELS]; /* so that a model that is used often is loaded once */
    size_t model_count;
    vx_file_frame *file_frame; /* If set, it replaces `scene.world.frame`. */
    /* A digest leaves out the content of the input, and of this file. */
    bool skips_input;
    const cJSON *skipped_file;
} vx_reader;

/* Returns zeroed memory that the reader owns, or NULL if memory is short. */
void *vx_reader_alloc(vx_reader *reader, size_t count, size_t size);
/* Gives the reader a block to free, or if `counted` a reference to drop. It takes it even on
 * failure. */
vx_status vx_reader_adopt(vx_reader *reader, const void *object, bool counted);

#endif
