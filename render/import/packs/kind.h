/* The interface between a stack of packs and the reader of one kind of pack. Each reader defines a
 * vx_pack_kind in a file of its own, and stack.c lists them all. */
#ifndef VX_IMPORT_PACKS_KIND_H
#define VX_IMPORT_PACKS_KIND_H

#include "render/import/packs/pack.h"
#include "render/model/builder.h"

/* `add_model` and `add_paints` work as those of a vx_packs do, from any thread, and their results
 * may depend on nothing but the material and the packs. They get the blocks of every game. If one
 * fails over what a pack holds (VX_INVALID, VX_SYNTAX, VX_NOT_FOUND or VX_TOO_LARGE), the block
 * gets its built-in look and the error becomes a warning. So the error names the file, in few
 * words. */
typedef struct vx_pack_kind {
    const char *title;           /* for messages: "a Minecraft jar or resource pack" */
    const char *marker_files[4]; /* a folder with one of these at its top may be such a pack */
    bool (*recognizes)(const vx_pack *pack);
    /* Opens all packs of this kind in a stack, of which a later one wins. They outlive the reader,
     * which is a reference-counted object of the kind's own. */
    vx_status (*open)(vx_context *context, const vx_pack *const *packs, size_t count,
                      const void **reader);
    vx_status (*add_model)(const void *reader, const vx_material *material,
                           vx_model_builder *builder, bool *found);
    vx_status (*add_paints)(const void *reader, const vx_material *material,
                            vx_model_builder *builder, int paints[VX_SIDES]);
} vx_pack_kind;

/* Returns true for the failures that are a pack's fault. */
static inline bool vx_is_pack_fault(vx_status status)
{
    return status == VX_INVALID || status == VX_SYNTAX || status == VX_NOT_FOUND ||
           status == VX_TOO_LARGE;
}

#endif
