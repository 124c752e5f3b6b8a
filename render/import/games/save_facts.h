/* What the readers of game worlds share in gathering a save's facts (render/world/facts.h). */
#ifndef VX_IMPORT_GAMES_SAVE_FACTS_H
#define VX_IMPORT_GAMES_SAVE_FACTS_H

#include "render/import/reader/format.h"

/* The game's own three dimensions, by their kind. */
extern const vx_dimension vx_game_dimensions[VX_END + 1];

/* Returns empty facts with one reference, or NULL without memory. */
vx_world_facts *vx_facts_new(vx_context *context);

/* Adds a dimension in its place, unless there is one of that name. */
vx_status vx_facts_add_dimension(vx_context *context, vx_world_facts *facts,
                                 const vx_dimension *dimension);

/* Sets how the players are read. `read` gets a vx_files as its `save`. */
vx_status vx_facts_offer_players(vx_context *context, vx_world_facts *facts, const vx_files *files,
                                 vx_status (*read)(vx_context *, const void *, vx_landmarks *));

/* Chooses the dimension that the job asks for, or else the first, and gives the facts to the job's
 * builder. Fails with VX_INVALID, and names the choices, if the world has no such dimension. */
vx_status vx_facts_finish(const vx_import_job *job, vx_world_facts *facts);

/* Copies a name from a save, without what is no UTF-8, control characters and the game's colour
 * codes. A long one is cut between characters. */
void vx_copy_fact_text(char text[VX_FACT_TEXT_SIZE], vx_bytes from);

/* Appends a player who stands at `point`, unless that lies outside any world. */
vx_status vx_add_player(vx_context *context, vx_landmarks *players, vx_bytes name,
                        const char *dimension, const double point[3]);

/* Turns the failure to read a file that the blocks do not depend on into VX_OK. A server often
 * saves such files so that only its own user can read them. */
static inline vx_status vx_unless_unreadable(vx_status status)
{
    bool ends_job = status == VX_NO_MEMORY || status == VX_DEADLINE || status == VX_CANCELLED;
    return ends_job ? status : VX_OK;
}

#endif
