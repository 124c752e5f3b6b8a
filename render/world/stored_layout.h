/* The constants of the stored world format (docs/internals/world-format.md), which its writer and
 * its reader share. */
#ifndef VX_WORLD_STORED_LAYOUT_H
#define VX_WORLD_STORED_LAYOUT_H

#define VX_STORED_MAGIC "VXWD"

/* Version 2 adds blocks and finishes. A world without either is still written as version 1, so it
 * keeps its id. */
enum { VX_STORED_MAGIC_SIZE = 4, VX_STORED_FIRST_VERSION = 1, VX_STORED_VERSION = 2 };

/* A material's flags. */
enum {
    VX_STORED_BUILTIN = 1,
    VX_STORED_ANIMATED = 2,
    VX_STORED_HIDDEN = 4,
    VX_STORED_BLOCK = 8,
    VX_STORED_FINISH = 16
};

/* A block's flags. */
enum { VX_STORED_OLD_NAMES = 1, VX_STORED_WATERLOGGED = 2 };

/* A node's first byte. */
enum { VX_STORED_AIR, VX_STORED_UNIFORM, VX_STORED_BRANCH, VX_STORED_CHUNK };

#endif
