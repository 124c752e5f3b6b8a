/* The named inputs of a batch or a suite of snapshots: files, what lies below folders, and the
 * lines of JSON Lines. The list owns its items; one thread builds it, and any may then read it. */
#ifndef VX_ITEMS_ITEMS_H
#define VX_ITEMS_ITEMS_H

#include "render/base/buffer.h"
#include "server/base/settings.h"

typedef enum vx_item_fault {
    VX_ITEM_SOUND,
    VX_ITEM_NAMELESS, /* a line without a `name`; it goes by its number */
    VX_ITEM_UNREAD,   /* likewise, because memory ran out while its name was read */
    VX_ITEM_MISNAMED, /* a line whose name is no path below a folder */
    VX_ITEM_REPEATED, /* an earlier item has its name */
} vx_item_fault;

typedef struct vx_item {
    const char *name; /* a relative path, of any bytes */
    const char *path; /* of the file or the world's folder; for a line, of its list */
    vx_bytes line;    /* borrowed; empty unless the item is a line */
    vx_item_fault fault;
    bool discovered; /* found in a folder, rather than named by the user */
} vx_item;

/* In the order given. Zeroed, it is empty. */
typedef struct vx_items {
    vx_item *all;
    size_t count, capacity;
    size_t other_files; /* that were seen in folders, and are no items */
    struct vx_text_block *texts;
} vx_items;

void vx_items_free(vx_items *items);

/* Copies `path`, and `name` unless it is the end of `path`. */
vx_status vx_items_add(vx_context *context, vx_items *items, const char *path, const char *name,
                       bool discovered);

/* Adds each line that is not blank. Borrows `text` and `path`. */
vx_status vx_items_add_lines(vx_context *context, vx_items *items, const vx_settings *settings,
                             vx_bytes text, const char *path);

/* Whether one JSON object follows another on the next line, as they never do in a document. */
bool vx_text_is_lines(vx_bytes text);

/* The sound items, in order of their folders and then of their names. */
typedef struct vx_item_index {
    const vx_item **sorted; /* the caller frees it with vx_free */
    size_t count;
} vx_item_index;

/* Ends the building: marks the items whose names are repeated. */
vx_status vx_items_index(vx_context *context, vx_items *items, vx_item_index *index);
bool vx_item_index_has(const vx_item_index *index, const char *name);

/* Whether an item that ended with `status` is an archive or a database that lay in a folder and was
 * never meant for voxshot, such as a log.gz or a notes.db. */
bool vx_item_is_stray(const vx_context *context, const vx_item *item, vx_status status);

/* An error, with the cause and the cure, for an item that has a fault. */
vx_status vx_item_check(vx_context *context, const vx_item *item);

#endif
