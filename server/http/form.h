/* Splits a multipart/form-data body into its parts, and finds the part that a request's `file`
 * names. The parts borrow their content from the body. */
#ifndef VX_HTTP_FORM_H
#define VX_HTTP_FORM_H

#include "render/base/buffer.h"

enum { VX_MAX_FORM_PARTS = 1024, VX_PART_NAME_SIZE = 1024 };

typedef struct vx_form_part {
    char name[VX_PART_NAME_SIZE], file_name[VX_PART_NAME_SIZE]; /* empty if not given */
    vx_bytes content;
    bool used;
} vx_form_part;

/* A zeroed form is empty. */
typedef struct vx_form {
    vx_form_part *parts;
    size_t count, capacity;
} vx_form;

/* Parses a body. One that is not a form gives no parts. `content_type` may be NULL. */
vx_status vx_form_read(vx_context *context, const char *content_type, vx_bytes body, vx_form *form);
void vx_form_free(vx_form *form);

/* Returns the part with that file name, or else with that name, or else whose file name is the
 * path's last component, or NULL. A name also matches percent-encoded, or in another Unicode
 * form. */
vx_form_part *vx_form_find(const vx_form *form, const char *path);
/* Does the same, and marks the part as used. */
const vx_form_part *vx_form_take(vx_form *form, const char *path);

#endif
