/* Reads the mesh of a node from a Wavefront .obj or a Blitz3D .b3d file. */
#ifndef VX_IMPORT_PACKS_LUANTI_MESH_FILE_H
#define VX_IMPORT_PACKS_LUANTI_MESH_FILE_H

#include "render/base/buffer.h"
#include "render/model/model.h"

enum { VX_MAX_MESH_FILE = 8 << 20 };

/* Takes one face. Its corners are in voxels from the node's centre, on voxshot's axes, and only
 * they and its UVs are set. `group` counts the mesh's parts from 0, and picks the tile. */
typedef vx_status vx_mesh_face_sink(void *owner, vx_model_quad *face, size_t group);

/* It changes the text of an .obj. */
vx_status vx_read_mesh_file(vx_context *context, const char *name, vx_buffer *file,
                            vx_mesh_face_sink *sink, void *owner);

#endif
