/* Builds a node's model as Luanti draws its `drawtype`. The engine's +z is north here. */
#ifndef VX_IMPORT_PACKS_LUANTI_DRAWTYPES_H
#define VX_IMPORT_PACKS_LUANTI_DRAWTYPES_H

#include "render/import/packs/luanti/tiles.h"

vx_status vx_add_node_model(const vx_node_job *job);

#endif
