/* The request document: bytes in, a checked request out. Only this folder knows its keys.
 * Reading checks all that needs no file; the world is loaded by a call of its own. A request is
 * constant once read, so several threads may use it. */
#ifndef VX_SERVER_REQUEST_REQUEST_H
#define VX_SERVER_REQUEST_REQUEST_H

#include "render/world/world.h"
#include "server/base/digest.h"
#include "server/base/settings.h"

/* Where a document's `file` and `id` come from. A NULL member refuses that key. */
typedef struct vx_source {
    /* Fills a zeroed input, which the request closes. */
    vx_status (*open)(vx_context *context, void *owner, const char *path, vx_input *input);
    /* Hands over a reference. */
    vx_status (*stored)(vx_context *context, void *owner, const char *id, const vx_world **world);
    void *owner;
} vx_source;

/* Hands the caller a reference. */
typedef vx_status vx_world_load(vx_context *context, void *argument, const vx_world **world);

/* Lets requests share what they read or generate, before their own materials and edits. `get`
 * hands over the world that it holds under `key`, or else what `load` gives. It may be NULL. */
typedef struct vx_sharing {
    vx_status (*get)(vx_context *context, void *owner, const vx_digest *key, vx_world_load *load,
                     void *argument, const vx_world **world);
    void *owner;
} vx_sharing;

/* Sets one key. `path` is dotted ("camera.position", "scene.edits.0.material") or a short name.
 * `value` is as people type it ("1,2,3", "top", "#fff") or JSON; "null" removes the key. */
typedef struct vx_override {
    const char *path, *value;
} vx_override;

typedef struct vx_short_name {
    const char *name, *path;
    const char *value, *help; /* for --help */
} vx_short_name;

/* Ends with a zeroed row. */
extern const vx_short_name vx_short_names[];

/* The dotted path of a short name; any other path as it is. */
const char *vx_full_path(const char *path);

typedef enum vx_request_kind {
    VX_REQUEST_FRAME,
    VX_REQUEST_PROBE, /* takes `points` and `pixels` too */
    VX_REQUEST_EDITS, /* only `edits` and `materials`, at the top, applied to `base` */
} vx_request_kind;

/* Layers, each over those before it: defaults, template, input, overrides. Objects merge; any
 * other value replaces. The request borrows `settings`, the input's bytes or folder, `base` and
 * the owners for as long as it lives, and the rest for the call. */
typedef struct vx_request_desc {
    const vx_settings *settings;
    vx_request_kind kind;
    const vx_override *defaults;
    size_t default_count;
    vx_bytes template_text; /* JSON; may be empty */
    vx_source template_source;
    const vx_input *input; /* JSON, a voxel file or a world's folder, by content; may be NULL */
    vx_source source;
    const vx_override *overrides;
    size_t override_count;
    const vx_world *base; /* stands for the source of `scene.world`; may be NULL */
    vx_sharing sharing;
} vx_request_desc;

typedef struct vx_request vx_request;

vx_status vx_request_read(vx_context *context, const vx_request_desc *desc, vx_request **request);
void vx_request_free(vx_request *request);

/* The `name` of a JSON text that may be no valid request, for the caller to free. With NULL,
 * the context's status is VX_OK unless the text could not be read. */
char *vx_request_peek_name(vx_context *context, const vx_settings *settings, vx_bytes text);

/* False only for JSON, with comments or without, that is no request, not even a mistyped one:
 * package.json, tsconfig.json. */
bool vx_request_is_meant(vx_context *context, const vx_settings *settings, vx_bytes text);

/* How many files the request gives, and their names, in the order in which they come. */
enum { VX_FILE_NAME_SIZE = 32 };
size_t vx_request_file_count(const vx_request *request);
void vx_request_file_name(const vx_request *request, size_t index, char name[VX_FILE_NAME_SIZE]);

/* `scene.world` with `materials` and `edits`. Hands the caller a reference. */
vx_status vx_request_world(vx_context *context, const vx_request *request, const vx_world **world);

/* One frame of an animated voxel file. */
typedef struct vx_file_frame {
    uint32_t index;
    uint32_t count; /* Loading stores the file's number of frames here, if its format has frames. */
} vx_file_frame;

/* As vx_request_world, but reads the given frame of the world's file. */
vx_status vx_request_world_at(vx_context *context, const vx_request *request, vx_file_frame *frame,
                              const vx_world **world);

/* Whether the input was a voxel file or a world's folder, and not a JSON document. */
bool vx_request_is_voxel_file(const vx_request *request);

bool vx_request_has_actors(const vx_request *request);

/* Equal digests mean an equal world, and equal files. They cover the values of the merged
 * document however it was spelled, the contents of every file that it names, and the revision;
 * they do not cover `base`. Either may be NULL. */
vx_status vx_request_digest(vx_context *context, const vx_request *request, vx_digest *of_world,
                            vx_digest *of_files);

#endif
