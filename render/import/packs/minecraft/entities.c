#include "render/import/packs/minecraft/entities.h"

#include <stdio.h>

#include "render/base/shared.h"
#include "render/base/word_list.h"
#include "render/import/packs/minecraft/entity_table.h"
#include "render/model/states/dyes.h"
#include "render/model/states/state.h"

enum { ID_SIZE = 256 };

/* The corners of each face of a box, as bits for its high x, y and z, from the texture's top right
 * and anticlockwise. `left` and `right` count the box's depths and widths from u. */
static const struct {
    uint8_t corners[4];
    uint8_t left[2], right[2];
    int8_t top, bottom; /* from v: 0, 1 for its depth, or 2 for its depth and its height */
} unfolded[VX_FACES] = {
    {{5, 4, 0, 1}, {1, 0}, {1, 1}, 0, 1}, {{3, 2, 6, 7}, {1, 1}, {1, 2}, 1, 0},
    {{0, 4, 6, 2}, {0, 0}, {1, 0}, 1, 2}, {{1, 0, 2, 3}, {1, 0}, {1, 1}, 1, 2},
    {{5, 1, 3, 7}, {1, 1}, {2, 1}, 1, 2}, {{4, 5, 7, 6}, {2, 1}, {2, 2}, 1, 2},
};

static void place_corner(const vx_entity_row *row, const vx_entity_box *box, unsigned bits,
                         float point[3])
{
    float own[3];
    for (int axis = 0; axis < 3; axis++)
        own[axis] =
            box->low[axis] + (bits >> axis & 1 ? box->size[axis] + box->grown : -box->grown);
    const float posed[][3] = {[VX_UPRIGHT] = {-own[0], own[1], -own[2]},
                              [VX_UPSIDE_DOWN] = {-own[0], -own[1], own[2]},
                              [VX_LYING] = {own[0], -own[2], own[1]}};
    for (int axis = 0; axis < 3; axis++)
        point[axis] = (row->origin[axis] + posed[row->pose][axis] * row->scale) / 16;
}

static void add_box(vx_model_builder *builder, const vx_entity_row *row, const vx_entity_box *box,
                    float texture_height, int paint)
{
    const float width = box->size[0], depth = box->size[2];
    const float heights[] = {0, depth, depth + box->size[1]};
    for (int face = 0; face < VX_FACES; face++) {
        vx_model_quad quad = {.paint = (uint16_t)paint, .cull = VX_NEVER_CULLED};
        for (int corner = 0; corner < 4; corner++) {
            const uint8_t *across =
                corner == 1 || corner == 2 ? unfolded[face].left : unfolded[face].right;
            const float down = heights[corner < 2 ? unfolded[face].top : unfolded[face].bottom];
            place_corner(row, box, unfolded[face].corners[corner], quad.corners[corner]);
            quad.uvs[corner][0] =
                (box->u + across[0] * depth + across[1] * width) / row->texture_width;
            quad.uvs[corner][1] = (box->v + down) / texture_height;
        }
        vx_model_add_quad(builder, quad);
    }
}

/* Blends one of a banner's masks onto its cloth, in a dye. */
static vx_status dye_cloth(const vx_block_job *job, const char *pattern, int length,
                           const char *dye, vx_texture *cloth)
{
    char id[ID_SIZE];
    snprintf(id, sizeof id, "entity/banner/%.*s", length, pattern);
    if (!vx_resource_exists(job->resources, VX_TEXTURE_FILE, id))
        return VX_OK;
    const vx_sprite *sprite;
    VX_TRY(vx_resource_sprite(job->context, job->resources, id, &sprite));
    const vx_texture *mask = sprite->paint.surface.picture;
    const vx_color color = vx_dye_color(dye);
    const size_t side = cloth->side;
    for (size_t i = 0; i < side * side; i++) {
        const vx_color over =
            mask->texels[i / side * mask->side / side * mask->side + i % side * mask->side / side];
        vx_color *texel = &cloth->texels[i];
        const int kept = 255 - over.a;
        *texel = (vx_color){(uint8_t)((texel->r * kept + over.r * color.r / 255 * over.a) / 255),
                            (uint8_t)((texel->g * kept + over.g * color.g / 255 * over.a) / 255),
                            (uint8_t)((texel->b * kept + over.b * color.b / 255 * over.a) / 255),
                            texel->a};
    }
    vx_drop(sprite);
    return VX_OK;
}

static vx_status add_cloth(const vx_block_job *job, vx_paint paint, int *number)
{
    const vx_texture *blank = paint.surface.picture;
    const size_t size = sizeof *blank + sizeof(vx_color) * blank->side * blank->side;
    vx_texture *cloth = vx_new(job->context, size, NULL);
    if (!cloth)
        return VX_NO_MEMORY;
    memcpy(cloth, blank, size);
    vx_status status = dye_cloth(job, "base", 4, job->block.name, cloth);
    const char *layer = vx_state_value(job->block.state, "patterns");
    for (; layer && status == VX_OK; layer += strcspn(layer, "|,"), layer += *layer == '|') {
        const size_t length = strcspn(layer, ".,");
        if (layer[length] != '.')
            break;
        status = dye_cloth(job, layer, (int)length, layer + length + 1, cloth);
    }
    paint.surface = (vx_surface){.color = vx_dye_color(job->block.name), .picture = cloth};
    paint.flipbook = NULL;
    *number = vx_model_add_paint(job->builder, &paint);
    vx_drop(cloth);
    return status;
}

static vx_status add_boxes(const vx_block_job *job, const vx_entity_row *row,
                           const vx_sprite *sprite)
{
    vx_paint skin = sprite->paint;
    skin.translucent = false;
    skin.emissive = job->material->emissive;
    const float height = row->texture_width * (float)sprite->height / (float)sprite->width;
    job->builder->placement = VX_UNPLACED;
    job->builder->placement.last_turns = job->material->block.turns;
    vx_mount(&job->builder->placement, row->mounting, job->block.state);
    for (const vx_entity_box *box = row->boxes; box->when; box++) {
        int paint = vx_model_add_paint(job->builder, &skin);
        if (box->dyed)
            VX_TRY(add_cloth(job, skin, &paint));
        if (vx_state_holds(job->block.state, box->when))
            add_box(job->builder, row, box, height, paint);
    }
    return job->builder->status;
}

static bool find_texture(const vx_block_job *job, const vx_entity_row *row, char id[ID_SIZE])
{
    const int matched = (int)(strlen(job->block.name) + 1 - strlen(row->names));
    for (size_t i = 0; i < VX_COUNT(row->textures) && row->textures[i]; i++) {
        const char *form = row->textures[i];
        const int fixed = (int)strcspn(form, "*");
        snprintf(id, ID_SIZE, "%s:%.*s%.*s", job->block.space, fixed, form,
                 form[fixed] ? matched : 0, job->block.name);
        if (vx_resource_exists(job->resources, VX_TEXTURE_FILE, id))
            return true;
    }
    return false;
}

vx_status vx_add_entity_model(const vx_block_job *job)
{
    const vx_entity_row *row = vx_entity_rows;
    while (row->names && !(vx_name_matches(job->block.name, row->names) &&
                           (!row->when || vx_state_holds(job->block.state, row->when))))
        row++;
    char id[ID_SIZE];
    /* Until 1.15, chests were unfolded in another way. */
    if (!row->names || !find_texture(job, row, id) ||
        (strstr(id, "/chest/") &&
         !vx_resource_exists(job->resources, VX_TEXTURE_FILE, "entity/chest/normal_left")))
        return VX_OK;
    const vx_sprite *sprite;
    VX_TRY(vx_resource_sprite(job->context, job->resources, id, &sprite));
    vx_status status = add_boxes(job, row, sprite);
    vx_drop(sprite);
    return status;
}
