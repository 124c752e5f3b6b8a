/* Turns a JSON document or a voxel file, with any overrides, into a checked request. Only this
 * folder knows the document's keys. vx_request_read checks everything that needs no file, and
 * vx_request_world loads the world later. A request never changes once read, so several threads may
 * use it. */
#ifndef VX_SERVER_REQUEST_REQUEST_H
#define VX_SERVER_REQUEST_REQUEST_H

#include "render/world/world.h"
#include "server/base/digest.h"
#include "server/base/problem.h"
#include "server/base/settings.h"

/* Resolves a document's `file` and `id` keys. If a function is NULL, its key is refused. */
typedef struct vx_source {
    /* Opens a file into a zeroed input, which the request then closes. */
    vx_status (*open)(vx_context *context, void *owner, const char *path, vx_input *input);
    /* Gives the caller a reference to a stored world. */
    vx_status (*stored)(vx_context *context, void *owner, const char *id, const vx_world **world);
    void *owner;
} vx_source;

/* Loads a world and gives the caller a reference to it. */
typedef vx_status vx_world_load(vx_context *context, void *argument, const vx_world **world);

/* A cache through which requests share the worlds that they read or generate, before their own
 * materials and edits. `get` gives a reference to the world under `key`, and calls `load` on a
 * miss. It may be NULL. */
typedef struct vx_sharing {
    vx_status (*get)(vx_context *context, void *owner, const vx_digest *key, vx_world_load *load,
                     void *argument, const vx_world **world);
    void *owner;
} vx_sharing;

/* Sets one key from a flag or a query. `path` is dotted ("scene.edits.0.material") or a short name.
 * `value` is JSON, or text as people type it ("1,2,3", "top", "#fff"). "null" removes the key. */
typedef struct vx_override {
    const char *path, *value;
} vx_override;

typedef struct vx_short_name {
    const char *name, *path;
    const char *value, *help; /* for --help */
} vx_short_name;

/* The keys that have a short name, such as `width`. The table ends with a zeroed row. */
extern const vx_short_name vx_short_names[];

/* Returns the dotted path of a short name, and any other path unchanged. */
const char *vx_full_path(const char *path);

typedef enum vx_request_kind {
    VX_REQUEST_FRAME,
    VX_REQUEST_PROBE, /* also takes `points` and `pixels` */
    VX_REQUEST_EDITS, /* only top-level `edits` and `materials`, which apply to `base` */
} vx_request_kind;

/* What `scene.world.roof` is where a request leaves it out. */
typedef enum vx_roof_default {
    VX_ROOF_BY_CAMERA, /* removed for a fitted camera, and kept for one that has a position */
    VX_ROOF_KEPT,
    VX_ROOF_REMOVED,
} vx_roof_default;

/* Everything that a request is made from. The defaults, the template, the input and the overrides
 * are merged in that order: objects merge, and other values replace. The request borrows
 * `settings`, the input, `base` and the owners for its whole life, and the rest only during the
 * call. */
typedef struct vx_request_desc {
    const vx_settings *settings;
    vx_request_kind kind;
    const vx_override *defaults;
    size_t default_count;
    vx_bytes template_text; /* JSON; may be empty */
    vx_source template_source;
    const vx_input *input; /* JSON, a voxel file or a world's folder; may be NULL */
    vx_source source;
    const vx_override *overrides;
    size_t override_count;
    const vx_world *base; /* replaces the source of `scene.world`; may be NULL */
    vx_sharing sharing;
    vx_roof_default roof;
    vx_mistakes *mistakes; /* If set, it gets all mistakes of a document that is VX_INVALID. */
} vx_request_desc;

typedef struct vx_request vx_request;

vx_status vx_request_read(vx_context *context, const vx_request_desc *desc, vx_request **request);
void vx_request_free(vx_request *request);

/* Returns the `name` of a JSON text, which need not be a valid request. The caller frees it.
 * Returns NULL if there is none; the context has an error only if the text could not be parsed. */
char *vx_request_peek_name(vx_context *context, const vx_settings *settings, vx_bytes text);

/* Returns false for JSON that is clearly something else, such as package.json. A mistyped request
 * gives true. */
bool vx_request_is_meant(vx_context *context, const vx_settings *settings, vx_bytes text);

/* These give the number of output files, and their names in the order in which they are made. */
enum { VX_FILE_NAME_SIZE = 32 };
size_t vx_request_file_count(const vx_request *request);
void vx_request_file_name(const vx_request *request, size_t index, char name[VX_FILE_NAME_SIZE]);

/* Loads `scene.world`, applies `materials` and `edits`, and gives the caller a reference. A game's
 * world is paged (render/world/paged.h). */
vx_status vx_request_world(vx_context *context, const vx_request *request, const vx_world **world);

/* One frame of an animated voxel file. */
typedef struct vx_file_frame {
    uint32_t index;
    uint32_t count; /* Loading stores the file's number of frames here, if its format has frames. */
} vx_file_frame;

/* Works like vx_request_world, but reads the given frame of the world's file. */
vx_status vx_request_world_at(vx_context *context, const vx_request *request, vx_file_frame *frame,
                              const vx_world **world);

/* Whether the input was a voxel file or a world's folder, and not a JSON document. */
bool vx_request_is_voxel_file(const vx_request *request);

bool vx_request_has_actors(const vx_request *request);

/* Digests what decides the world, and what decides the output files. Both cover the merged values
 * however they were spelled, the contents of the files that they name, and VX_REVISION, but not
 * `base`. Either result may be NULL. */
vx_status vx_request_digest(vx_context *context, const vx_request *request, vx_digest *of_world,
                            vx_digest *of_files);

/* Digests what decides the output files, except for the files of `world` if that is paged. It
 * is the result of vx_request_world. */
vx_status vx_request_options_digest(vx_context *context, const vx_request *request,
                                    const vx_world *world, vx_digest *digest);

#endif
