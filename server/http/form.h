/* The parts of a multipart/form-data body. They borrow their content from it. */
#ifndef VX_HTTP_FORM_H
#define VX_HTTP_FORM_H

#include "render/base/buffer.h"

enum { VX_MAX_FORM_PARTS = 1024, VX_PART_NAME_SIZE = 1024 };

typedef struct vx_form_part {
    char name[VX_PART_NAME_SIZE], file_name[VX_PART_NAME_SIZE]; /* empty where there is none */
    vx_bytes content;
    bool used;
} vx_form_part;

/* Zeroed, it is empty. */
typedef struct vx_form {
    vx_form_part *parts;
    size_t count, capacity;
} vx_form;

/* A body that is no form gives no parts. `content_type` may be NULL. */
vx_status vx_form_read(vx_context *context, const char *content_type, vx_bytes body, vx_form *form);
void vx_form_free(vx_form *form);

/* The part with that file name, or else with that name, or else whose file name is the path's last
 * component. NULL if there is none. */
vx_form_part *vx_form_find(const vx_form *form, const char *path);
/* The same, marked as used. */
const vx_form_part *vx_form_take(vx_form *form, const char *path);

#endif
