/* Reads the climate and colours from a biome's file in a data pack. */
#ifndef VX_IMPORT_PACKS_MINECRAFT_BIOME_FILE_H
#define VX_IMPORT_PACKS_MINECRAFT_BIOME_FILE_H

#include "render/import/blocks/biome.h"
#include "render/import/packs/json.h"

/* The result has no name. What the file lacks is as in plains. */
vx_climate vx_climate_of_json(const cJSON *biome);

#endif
