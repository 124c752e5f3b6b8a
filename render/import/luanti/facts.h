/* Reads the facts of a Luanti world: its name from world.mt, and its players from players.sqlite or
 * from their files. */
#ifndef VX_IMPORT_LUANTI_FACTS_H
#define VX_IMPORT_LUANTI_FACTS_H

#include "render/import/reader/format.h"

#define VX_LUANTI_SETTINGS_FILE "world.mt"

/* Appends the text of a file of settings, or nothing if there is no such file. */
vx_status vx_luanti_read_settings(vx_context *context, const vx_files *files, const char *path,
                                  vx_buffer *settings);

/* Returns what follows "KEY =" at the start of a line, or nothing if there is no such line. */
vx_bytes vx_luanti_setting(const vx_buffer *settings, const char *key);

/* Gives the job's builder the facts. `settings` is world.mt, and is empty for a map alone. */
vx_status vx_luanti_give_facts(const vx_import_job *job, const vx_buffer *settings);

#endif
