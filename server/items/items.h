/* The list of inputs of a batch or a snapshot suite. An item is a file, a game world's folder or a
 * line of JSON Lines, and has a name from which its output files are named.
 *
 * One thread builds the list. After that any thread may read it. */
#ifndef VX_ITEMS_ITEMS_H
#define VX_ITEMS_ITEMS_H

#include "render/base/buffer.h"
#include "server/base/settings.h"

typedef enum vx_item_fault {
    VX_ITEM_SOUND,
    VX_ITEM_NAMELESS, /* A line without a `name`. It is named by its line number. */
    VX_ITEM_UNREAD,   /* A line whose name could not be read because memory ran out. */
    /* A line whose name is not a relative path that stays inside the output folder. */
    VX_ITEM_MISNAMED,
    VX_ITEM_REPEATED, /* An earlier item has the same name. */
} vx_item_fault;

typedef struct vx_item {
    const char *name; /* A relative path. It need not be valid UTF-8. */
    const char *path; /* The path of the file or folder, or of the list that holds the line. */
    vx_bytes line;    /* Borrowed. It is empty unless the item is a line. */
    vx_item_fault fault;
    bool discovered; /* It was found in a folder, and not named by the user. */
} vx_item;

/* The items in the order in which they were given. A zeroed list is empty. */
typedef struct vx_items {
    vx_item *all;
    size_t count, capacity;
    size_t other_files; /* How many files were seen in folders and are not items. */
    struct vx_text_block *texts;
} vx_items;

void vx_items_free(vx_items *items);

/* Adds a file or a folder. The path and the name are copied. */
vx_status vx_items_add(vx_context *context, vx_items *items, const char *path, const char *name,
                       bool discovered);

/* Adds each line that is not blank. `text` and `path` must outlive the list. */
vx_status vx_items_add_lines(vx_context *context, vx_items *items, const vx_settings *settings,
                             vx_bytes text, const char *path);

/* Whether the text looks like JSON Lines: one JSON object ends, and another starts on the next
 * line. */
bool vx_text_is_lines(vx_bytes text);

/* An index for looking items up by name. It holds those without a fault, sorted by folder and then
 * by name. */
typedef struct vx_item_index {
    const vx_item **sorted; /* The caller frees this with vx_free. */
    size_t count;
} vx_item_index;

/* Builds the index once all items are added, and marks the items whose names are repeated. */
vx_status vx_items_index(vx_context *context, vx_items *items, vx_item_index *index);
bool vx_item_index_has(const vx_item_index *index, const char *name);

/* Whether an item that failed with `status` should be skipped in silence. That is so for an archive
 * or a database that was found in a folder and holds no voxels, such as log.gz or notes.db. */
bool vx_item_is_stray(const vx_context *context, const vx_item *item, vx_status status);

/* Fails, with a message that says how to fix it, if the item has a fault. */
vx_status vx_item_check(vx_context *context, const vx_item *item);

#endif
