/* Holds the packs that --pack names, and caches the stacks that requests put on top of them, with
 * the models and textures that have been read from them. Any thread may use it. */
#ifndef VX_STORE_PACK_LIBRARY_H
#define VX_STORE_PACK_LIBRARY_H

#include "render/import/packs/stack.h"
#include "server/base/input.h"
#include "server/base/settings.h"

/* Opens the packs that the settings name. The caller frees the library, even after a failure. */
vx_status vx_pack_library_new(vx_context *context, const vx_settings *settings,
                              vx_pack_library **library);
void vx_pack_library_free(vx_pack_library *library);

/* Returns the cache of requests' stacks, which may be emptied when memory is short. */
vx_cache *vx_pack_library_cache(const vx_pack_library *library);

/* Opens an input as a pack of a known kind, and gives the caller a reference. The pack borrows the
 * input's bytes. */
vx_status vx_pack_of_input(vx_context *context, const vx_input *input, vx_pack **pack);

/* Gives the caller a reference to the stack of the library's packs with these on top, or NULL if
 * there are none at all. A new stack copies the bytes that these packs borrow. `library` may be
 * NULL. */
vx_status vx_pack_library_stack(vx_context *context, const vx_pack_library *library,
                                vx_pack *const *packs, size_t count, const vx_packs **stack);

#endif
