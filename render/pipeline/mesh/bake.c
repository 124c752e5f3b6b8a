#include "render/pipeline/mesh/bake.h"

#include <math.h>

#include "render/base/memory.h"
#include "render/math3d/vector.h"

enum { MOST_CUBE_VARIANTS = 64, MOST_COMPARED_QUADS = 1024, NOT_ON_GRID = -1 };

#define SLACK 1e-4f     /* what rounding may have moved a coordinate by */
#define OVERHANG 0.002f /* packs move faces this far out to avoid z-fighting */

/* A quad that is a rectangle on the cell's grid of sixteenths. */
typedef struct grid_quad {
    int face; /* NOT_ON_GRID for any other quad */
    unsigned low[3], high[3];
    int orientation; /* NOT_ON_GRID if its texture is not in line with the cell */
} grid_quad;

typedef struct baker {
    vx_context *context;
    vx_appearance *appearance;
    const vx_block_model *model;
    vx_material_id material;
    vx_traits *traits;
    size_t first_surface; /* the material's */
    grid_quad *grid;      /* by quad */
} baker;

static vx_vec3 corner_of(const vx_model_quad *quad, int corner)
{
    return vx_vec(quad->corners[corner][0], quad->corners[corner][1], quad->corners[corner][2]);
}

static vx_vec3 area_of(const vx_model_quad *quad)
{
    return vx_cross(vx_sub(corner_of(quad, 2), corner_of(quad, 0)),
                    vx_sub(corner_of(quad, 3), corner_of(quad, 1)));
}

static bool lies_as(const vx_model_quad *quad, unsigned face, int orientation)
{
    for (int corner = 0; corner < 4; corner++) {
        float upright[2];
        vx_upright_uv(face, quad->corners[corner], upright);
        for (int i = 0; i < 2; i++) {
            float along = upright[orientation & VX_SWAP_UV ? !i : i];
            float wanted = orientation & (i ? VX_MIRROR_V : VX_MIRROR_U) ? 1 - along : along;
            if (fabsf(quad->uvs[corner][i] - wanted) > SLACK)
                return false;
        }
    }
    return true;
}

static grid_quad find_on_grid(const vx_model_quad *quad, const vx_paint *paint)
{
    const grid_quad none = {NOT_ON_GRID, .orientation = NOT_ON_GRID};
    grid_quad found = {.low = {16, 16, 16}, .orientation = NOT_ON_GRID};
    for (int i = 0; i < 12; i++) {
        float sixteenths = quad->corners[i / 3][i % 3] * 16, whole = floorf(sixteenths + 0.5f);
        if (fabsf(sixteenths - whole) > SLACK || whole < 0 || whole > 16)
            return none;
        found.low[i % 3] = (unsigned)vx_min(found.low[i % 3], whole);
        found.high[i % 3] = (unsigned)vx_max(found.high[i % 3], whole);
    }
    vx_vec3 area = area_of(quad);
    found.face = (int)vx_nearest_face(vx_normalize(area));
    int axis = found.face / 2, u = vx_u_axis(axis), v = vx_v_axis(axis);
    double rectangle = (found.high[u] - found.low[u]) * (found.high[v] - found.low[v]) / 256.0;
    if (found.low[axis] != found.high[axis] || fabs(vx_length(area) / 2 - rectangle) > SLACK)
        return none;
    for (int orientation = VX_ORIENTATIONS; orientation-- > 0;)
        if (vx_paint_side(paint) == 1 || lies_as(quad, (unsigned)found.face, orientation))
            found.orientation = orientation;
    return found;
}

static const vx_paint *paint_of(const baker *self, size_t quad)
{
    return &self->model->paints[self->model->quads[quad].paint];
}

/* The rasteriser reads a quad's holes from one upright picture. */
static bool can_cut_holes(const vx_paint *paint, int orientation)
{
    return !vx_paint_has_holes(paint) || (orientation == 0 && !paint->flipbook);
}

vx_status vx_append_surface(vx_context *context, vx_appearance *appearance,
                            vx_drawn_surface surface, uint32_t *number)
{
    if (appearance->surface_count > VX_SURFACE_MASK)
        return vx_fail(context, VX_TOO_LARGE,
                       "the world's blocks show more than %d textures in all: crop it",
                       VX_SURFACE_MASK);
    VX_TRY(vx_reserve(context, &appearance->surfaces, &appearance->surface_capacity,
                      appearance->surface_count + 1, sizeof surface));
    *number = (uint32_t)appearance->surface_count;
    appearance->surfaces[appearance->surface_count++] = surface;
    return VX_OK;
}

static bool same_variants(const vx_texture_variant *a, const vx_texture_variant *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].paint != b[i].paint || a[i].overlay != b[i].overlay ||
            a[i].last_pick != b[i].last_pick || a[i].orientation != b[i].orientation)
            return false;
    return true;
}

static vx_status find_surface(const baker *self, const vx_texture_variant *variants, size_t count,
                              bool of_patches, uint32_t *number)
{
    vx_appearance *all = self->appearance;
    for (size_t i = self->first_surface; i < all->surface_count; i++) {
        const vx_drawn_surface *known = &all->surfaces[i];
        *number = (uint32_t)i;
        if (known->variant_count == count && known->of_patches == of_patches &&
            same_variants(all->variants + known->first_variant, variants, count))
            return VX_OK;
    }
    const vx_paint *paint = variants->paint;
    const bool holes = vx_paint_has_holes(paint);
    const vx_drawn_surface surface = {.cutout = holes ? paint->surface.picture : NULL,
                                      .first_variant = (uint32_t)all->variant_count,
                                      .variant_count = (uint16_t)count,
                                      .material = self->material,
                                      .drifts = paint->drifts,
                                      .of_patches = of_patches};
    VX_TRY(vx_reserve(self->context, &all->variants, &all->variant_capacity,
                      all->variant_count + count, sizeof *variants));
    memcpy(all->variants + all->variant_count, variants, count * sizeof *variants);
    all->variant_count += count;
    all->holes_move |= holes && (paint->drifts || paint->flipbook);
    self->traits->cutout |= holes && !of_patches;
    return vx_append_surface(self->context, all, surface, number);
}

static bool is_whole_face(const grid_quad *quad)
{
    if (quad->orientation == NOT_ON_GRID)
        return false;
    int axis = quad->face / 2, u = vx_u_axis(axis), v = vx_v_axis(axis);
    return quad->low[axis] == (quad->face % 2 ? 0 : 16) && quad->high[u] - quad->low[u] == 16 &&
           quad->high[v] - quad->low[v] == 16;
}

/* The variants of each face of a model that may be a cube. */
typedef struct cube_faces {
    vx_texture_variant variants[VX_FACES][MOST_CUBE_VARIANTS];
    size_t counts[VX_FACES];
    bool translucent, holes;
} cube_faces;

/* Adds a quad as its face's next variant, or as the overlay of the last, as a grass block's sides
 * have. Returns false if it is neither. */
static bool add_to_cube(const baker *self, size_t index, cube_faces *cube)
{
    const vx_model_quad *quad = &self->model->quads[index];
    const grid_quad *grid = &self->grid[index];
    const vx_paint *paint = paint_of(self, index);
    if (!is_whole_face(grid) || quad->cases != VX_EVERY_CASE)
        return false;
    size_t *count = &cube->counts[grid->face];
    vx_texture_variant *next = &cube->variants[grid->face][*count];
    if (quad->first_pick == (*count ? next[-1].last_pick + 1 : 0) && *count < MOST_CUBE_VARIANTS) {
        *next = (vx_texture_variant){paint, NULL, quad->last_pick, (uint8_t)grid->orientation};
        ++*count;
        cube->holes |= vx_paint_has_holes(paint);
        cube->translucent |= paint->translucent;
        bool varies = quad->first_pick > 0 || quad->last_pick < VX_LAST_PICK;
        return can_cut_holes(paint, varies ? NOT_ON_GRID : grid->orientation);
    }
    if (*count == 0)
        return false;
    vx_texture_variant *last = next - 1;
    bool fits = !last->overlay && last->last_pick == quad->last_pick &&
                last->orientation == grid->orientation && !last->paint->translucent &&
                !vx_paint_has_holes(last->paint);
    last->overlay = paint;
    return fits;
}

static bool find_cube(const baker *self, cube_faces *cube)
{
    for (int face = 0; face < VX_FACES; face++)
        cube->counts[face] = 0;
    cube->translucent = cube->holes = false;
    for (size_t i = 0; i < self->model->quad_count; i++)
        if (!self->model->quads[i].fluid && !add_to_cube(self, i, cube))
            return false;
    for (int face = 0; face < VX_FACES; face++) {
        size_t count = cube->counts[face];
        if (count == 0 || cube->variants[face][count - 1].last_pick != VX_LAST_PICK ||
            cube->variants[face]->paint->translucent != cube->translucent)
            return false;
    }
    return true;
}

static vx_status bake_cube(const baker *self, const cube_faces *cube)
{
    self->traits->fill = cube->translucent || cube->holes ? VX_FILL_CLEAR : VX_FILL_SOLID;
    self->traits->translucent = cube->translucent;
    for (int face = 0; face < VX_FACES; face++)
        VX_TRY(find_surface(self, cube->variants[face], cube->counts[face], false,
                            &self->traits->cube[face]));
    return VX_OK;
}

static bool overlap(const vx_model_quad *a, const vx_model_quad *b, int axis)
{
    float low[2] = {2, 2}, high[2] = {-1, -1};
    for (int i = 0; i < 8; i++) {
        float at = (i < 4 ? a : b)->corners[i % 4][axis];
        low[i / 4] = at < low[i / 4] ? at : low[i / 4];
        high[i / 4] = at > high[i / 4] ? at : high[i / 4];
    }
    return low[0] + SLACK < high[1] && low[1] + SLACK < high[0];
}

/* Quads and patches round their depths differently, so two that overlap in one plane must both be
 * patches, or they would z-fight. */
static bool shares_its_plane(const baker *self, size_t index)
{
    const vx_model_quad *own = &self->model->quads[index];
    const int face = self->grid[index].face, axis = face / 2;
    if (self->model->quad_count > MOST_COMPARED_QUADS)
        return true;
    for (size_t i = 0; i < self->model->quad_count; i++) {
        const vx_model_quad *other = &self->model->quads[i];
        const float plane = own->corners[0][axis];
        if (fabsf(other->corners[0][axis] - plane) < SLACK &&
            fabsf(other->corners[2][axis] - plane) < SLACK && i != index && !other->fluid &&
            other->cases & own->cases && other->first_pick <= own->last_pick &&
            own->first_pick <= other->last_pick && overlap(own, other, vx_u_axis(axis)) &&
            overlap(own, other, vx_v_axis(axis)) && (int)vx_nearest_face(area_of(other)) == face)
            return true;
    }
    return false;
}

static vx_presence presence_of(const vx_model_quad *quad)
{
    return (vx_presence){quad->cases, quad->first_pick, quad->last_pick, quad->cull, quad->fluid};
}

static vx_status add_cell_quad(const baker *self, size_t index)
{
    vx_appearance *all = self->appearance;
    const grid_quad *grid = &self->grid[index];
    const vx_paint *paint = paint_of(self, index);
    const int axis = grid->face / 2, u = vx_u_axis(axis), v = vx_v_axis(axis);
    const vx_texture_variant variant = {paint, NULL, VX_LAST_PICK, (uint8_t)grid->orientation};
    uint32_t surface;
    VX_TRY(find_surface(self, &variant, 1, false, &surface));
    VX_TRY(vx_reserve(self->context, &all->quads, &all->quad_capacity, all->quad_count + 1,
                      sizeof *all->quads));
    const vx_presence when = presence_of(&self->model->quads[index]);
    all->quads[all->quad_count++] = (vx_cell_quad){
        {vx_span(grid->low[u], grid->high[u], grid->low[v], grid->high[v]),
         vx_quad_attributes(surface, (unsigned)grid->face, paint->translucent, grid->low[axis])},
        when};

    vx_traits *traits = self->traits;
    traits->varies |= when.first_pick > 0 || when.last_pick < VX_LAST_PICK;
    if (when.fluid) {
        traits->fluid = paint->translucent ? VX_CLEAR_FLUID : VX_OPAQUE_FLUID;
        traits->translucent = paint->translucent;
        traits->cube[grid->face] = surface;
        traits->level = (uint8_t)vx_max(traits->level, grid->high[1]);
    }
    return VX_OK;
}

/* `corners` are the patch's origin and the ends of its two edges. */
static vx_patch patch_of(const vx_model_quad *quad, const int corners[3], bool triangle)
{
    vx_patch patch = {.when = presence_of(quad), .triangle = triangle};
    const vx_vec3 origin = corner_of(quad, corners[0]);
    const vx_vec3 edges[] = {vx_sub(corner_of(quad, corners[1]), origin),
                             vx_sub(corner_of(quad, corners[2]), origin)};
    const vx_vec3 area = vx_cross(edges[0], edges[1]), normal = vx_normalize(area);
    for (int axis = 0; axis < 3; axis++) {
        patch.origin[axis] = (float)origin.at[axis];
        patch.edges[0][axis] = (float)edges[0].at[axis];
        patch.edges[1][axis] = (float)edges[1].at[axis];
        patch.normal[axis] = (float)normal.at[axis];
        for (int corner = 0; corner < 4; corner++)
            patch.overhangs |= fabsf(quad->corners[corner][axis] - 0.5f) > 0.5f + OVERHANG;
    }
    for (int i = 0; i < 2; i++) {
        patch.uv[i] = patch.least_uv[i] = patch.most_uv[i] = quad->uvs[corners[0]][i];
        for (int edge = 0; edge < 2; edge++)
            patch.uv_edges[edge][i] = quad->uvs[corners[1 + edge]][i] - patch.uv[i];
        for (int corner = 0; corner < 4; corner++) {
            patch.least_uv[i] = (float)vx_min(patch.least_uv[i], quad->uvs[corner][i]);
            patch.most_uv[i] = (float)vx_max(patch.most_uv[i], quad->uvs[corner][i]);
        }
    }
    double texture_area = fabs((double)patch.uv_edges[0][0] * patch.uv_edges[1][1] -
                               (double)patch.uv_edges[0][1] * patch.uv_edges[1][0]);
    patch.texture_size = (float)sqrt(vx_length(area) / vx_max(texture_area, 1e-9));
    patch.id = (quad->unshaded ? VX_FACE_UNSHADED : vx_nearest_face(normal)) << VX_QUAD_FACE_SHIFT;
    return patch;
}

static bool is_parallelogram(const vx_model_quad *quad)
{
    bool is = true;
    for (int axis = 0; axis < 3; axis++)
        is &= fabsf(quad->corners[0][axis] + quad->corners[2][axis] - quad->corners[1][axis] -
                    quad->corners[3][axis]) < SLACK;
    for (int i = 0; i < 2; i++)
        is &= fabsf(quad->uvs[0][i] + quad->uvs[2][i] - quad->uvs[1][i] - quad->uvs[3][i]) < SLACK;
    return is;
}

static vx_status add_patches(const baker *self, size_t index)
{
    static const int whole[][3] = {{0, 1, 3}}, halves[][3] = {{0, 1, 2}, {0, 2, 3}};
    vx_appearance *all = self->appearance;
    const vx_model_quad *quad = &self->model->quads[index];
    const vx_paint *paint = paint_of(self, index);
    const bool split = !is_parallelogram(quad);
    uint32_t surface;
    VX_TRY(find_surface(self, &(vx_texture_variant){paint, NULL, VX_LAST_PICK, 0}, 1,
                        vx_paint_has_holes(paint), &surface));
    for (int i = 0; i <= split; i++) {
        vx_patch patch = patch_of(quad, split ? halves[i] : whole[0], split);
        if (!(patch.texture_size > 0))
            continue;
        patch.id |= surface;
        patch.cutout = vx_paint_has_holes(paint);
        patch.translucent = paint->translucent && !patch.overhangs;
        VX_TRY(vx_reserve(self->context, &all->patches, &all->patch_capacity, all->patch_count + 1,
                          sizeof patch));
        all->patches[all->patch_count++] = patch;
        self->traits->overhangs |= patch.overhangs;
    }
    return VX_OK;
}

static bool stays_a_quad(const baker *self, size_t index)
{
    const vx_model_quad *quad = &self->model->quads[index];
    const int orientation = self->grid[index].orientation;
    if (orientation == NOT_ON_GRID)
        return false;
    return quad->fluid || (!quad->unshaded && can_cut_holes(paint_of(self, index), orientation) &&
                           !shares_its_plane(self, index));
}

/* Returns true if no quad of a block is large and solid enough to stand for it from afar. */
static bool is_thin(const baker *self)
{
    for (size_t i = 0; i < self->model->quad_count; i++) {
        const vx_model_quad *quad = &self->model->quads[i];
        const vx_vec3 area = vx_scale(area_of(quad), 0.5);
        const bool upright = fabs(area.y) < SLACK, holes = vx_paint_has_holes(paint_of(self, i));
        if (!quad->fluid && vx_length(area) > 0.3 && !(holes && upright))
            return false;
    }
    return self->appearance->materials[self->material].block.state != NULL;
}

static vx_status bake_shape(const baker *self)
{
    vx_traits *traits = self->traits;
    traits->thin = is_thin(self);
    traits->first_quad = (uint32_t)self->appearance->quad_count;
    traits->first_patch = (uint32_t)self->appearance->patch_count;
    traits->fill = self->model->quad_count ? VX_FILL_SHAPED : VX_FILL_NOTHING;
    traits->only_fluid = true;
    for (size_t i = 0; i < self->model->quad_count; i++) {
        VX_TRY(stays_a_quad(self, i) ? add_cell_quad(self, i) : add_patches(self, i));
        traits->only_fluid &= self->model->quads[i].fluid;
    }
    traits->quad_count = (uint32_t)self->appearance->quad_count - traits->first_quad;
    traits->patch_count = (uint32_t)self->appearance->patch_count - traits->first_patch;
    return VX_OK;
}

/* Without shapes, a cell that holds a fluid and little else is a cube of the fluid. */
static vx_status bake_fluid_cube(const baker *self)
{
    const bool is_fluid = is_thin(self);
    for (size_t i = 0; i < self->model->quad_count && is_fluid; i++)
        if (self->model->quads[i].fluid && self->grid[i].orientation != NOT_ON_GRID) {
            VX_TRY(add_cell_quad(self, i));
            self->traits->fill = VX_FILL_SOLID;
        }
    return VX_OK;
}

static vx_status bake(const baker *self, bool shaped)
{
    cube_faces cube;
    bool wet = false;
    for (size_t i = 0; i < self->model->quad_count; i++) {
        self->grid[i] = find_on_grid(&self->model->quads[i], paint_of(self, i));
        wet |= self->model->quads[i].fluid;
    }
    if (find_cube(self, &cube) && !(shaped && wet && (cube.holes || cube.translucent)))
        return bake_cube(self, &cube);
    return shaped ? bake_shape(self) : bake_fluid_cube(self);
}

vx_status vx_bake_model(vx_context *context, vx_appearance *appearance, vx_material_id material,
                        bool shaped)
{
    baker self = {.context = context,
                  .appearance = appearance,
                  .model = appearance->models[material],
                  .material = material,
                  .traits = &appearance->traits[material],
                  .first_surface = appearance->surface_count};
    self.grid = vx_alloc(context, self.model->quad_count, sizeof *self.grid);
    vx_status status = self.grid ? bake(&self, shaped) : VX_NO_MEMORY;
    vx_free(self.grid);
    return status;
}
