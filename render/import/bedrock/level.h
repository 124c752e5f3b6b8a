/* Reads the facts of a Bedrock Edition world: its name and spawn from level.dat, and its players
 * from the database. */
#ifndef VX_IMPORT_BEDROCK_LEVEL_H
#define VX_IMPORT_BEDROCK_LEVEL_H

#include "render/import/reader/files.h"
#include "render/world/facts.h"

#define VX_BEDROCK_DATABASE "db"
#define VX_BEDROCK_LEVEL_FILE "level.dat"
#define VX_BEDROCK_NAME_FILE "levelname.txt"

/* Fills in all but the dimensions. What cannot be read is left out. */
vx_status vx_bedrock_read_facts(vx_context *context, const vx_files *files, vx_world_facts *facts);

#endif
