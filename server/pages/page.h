/* Writes the HTML pages that commands leave in a folder: the gallery, the map and the snapshot
 * report. A page is one file with its styles and scripts inside, so that it opens from disk and
 * offline. */
#ifndef VX_PAGES_PAGE_H
#define VX_PAGES_PAGE_H

#include "server/base/file.h"

/* A function that writes the markup which replaces {{name}} in a page's body. */
typedef struct vx_page_slot {
    const char *name;
    vx_compose *fill;
} vx_page_slot;

enum { VX_PAGE_PARTS = 4 };

/* Everything here is borrowed for the call. */
typedef struct vx_html_page {
    const char *title; /* Any text. It also replaces {{title}}. */
    vx_bytes body;
    vx_bytes styles[VX_PAGE_PARTS], scripts[VX_PAGE_PARTS]; /* Unused ones are empty. */
    const vx_page_slot *slots;                              /* The array ends with a zeroed slot. */
    /* This is passed to the slots' functions. */
    void *owner;
} vx_html_page;

vx_status vx_page_write(vx_context *context, const char *path, const vx_html_page *page);
/* Does the same for a page that fits in memory, unless the file has that content already. */
vx_status vx_page_update(vx_context *context, const char *path, const vx_html_page *page);

/* Returns search.js, which all the pages share. It must come before their own scripts. */
vx_bytes vx_search_script(void);

typedef enum vx_page_kind {
    VX_GALLERY_PAGE,
    VX_MAP_PAGE,
    VX_REPORT_PAGE,
    VX_PAGE_KINDS
} vx_page_kind;

/* Fails if writing a page of this kind to `folder` would replace another kind of page, or one that
 * voxshot did not write. `cure` ends the message. */
vx_status vx_page_check_replaceable(vx_context *context, const char *folder, vx_page_kind kind,
                                    const char *cure);

/* Appends `markup`. Each %s is replaced by the next argument, escaped as text, and each %u by the
 * next argument, escaped as a relative link. Users' text must reach a page only through this. */
vx_status vx_page_print(vx_context *context, vx_temp_file *file, const char *markup, ...);

#endif
