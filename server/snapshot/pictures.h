/* Writes the pictures of a failed case into the report's folder: the baseline, the new picture and
 * their difference, for colour and for depth. The report's page embeds them from there. */
#ifndef VX_SNAPSHOT_PICTURES_H
#define VX_SNAPSHOT_PICTURES_H

#include <limits.h>

#include "server/snapshot/check.h"

#define VX_PICTURES_FOLDER "pictures"

typedef enum vx_picture_row { VX_COLOR_ROW, VX_DEPTH_ROW, VX_PICTURE_ROWS } vx_picture_row;

typedef enum vx_picture_role {
    VX_BASELINE_PICTURE,
    VX_NEW_PICTURE,
    VX_DIFFERENCE_PICTURE,
    VX_PICTURE_ROLES
} vx_picture_role;

extern const char *const vx_picture_row_titles[VX_PICTURE_ROWS];
extern const char *const vx_picture_role_titles[VX_PICTURE_ROLES];
extern const char *const vx_picture_file_names[VX_PICTURE_ROWS][VX_PICTURE_ROLES];

typedef struct vx_picture {
    uint32_t width, height; /* Both are 0 if this picture was not written. */
    /* For a difference, the rectangle around the changed pixels. `right` and `bottom` lie outside
     * it, and are 0 if no pixel changed. */
    uint32_t left, top, right, bottom;
} vx_picture;

typedef struct vx_pictures {
    vx_picture all[VX_PICTURE_ROWS][VX_PICTURE_ROLES];
} vx_pictures;

/* Builds the path of a picture of the case `name`, below the folder `report`. */
vx_status vx_picture_path(vx_context *context, const char *report, const char *name,
                          vx_picture_row row, vx_picture_role role, char path[PATH_MAX]);

/* Any thread may call this. */
vx_status vx_pictures_write(vx_context *context, const char *report, const char *name,
                            const vx_check *check, vx_pictures *pictures);

/* Removes the pictures of an earlier report, which would be taken for today's failures. */
vx_status vx_pictures_clear(vx_context *context, const char *report);

/* Whether the path is a regular file with a PNG that voxshot wrote. */
bool vx_is_own_png(const vx_context *context, const char *path);

#endif
