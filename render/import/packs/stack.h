/* Turns a list of packs into the vx_packs that frames are drawn with. This is the entry point of
 * its folder. */
#ifndef VX_IMPORT_PACKS_STACK_H
#define VX_IMPORT_PACKS_STACK_H

#include "render/import/packs/pack.h"
#include "render/model/look.h"

enum { VX_MAX_PACKS = 512 }; /* a modpack has hundreds of jars */

/* Fails with VX_INVALID, naming the kinds that there are, unless the pack is of one. */
vx_status vx_pack_check(vx_context *context, const vx_pack *pack);

/* A quick test of a folder's top, for a caller that must not open just any folder. */
bool vx_looks_like_pack(const vx_files *folder);

/* Digests a list of packs. */
void vx_packs_digest(const vx_pack *const *packs, size_t count,
                     uint8_t digest[VX_PACK_DIGEST_SIZE]);

/* Stacks checked packs, of which a later one wins, and gives the caller a reference. The stack
 * keeps references to the packs. */
vx_status vx_packs_new(vx_context *context, const vx_pack *const *packs, size_t count,
                       const vx_packs **made);

#endif
