/* Reads `scene.edits`, by a table of the keys that each `op` takes. */
#include "render/world/page_steps.h"
#include "server/request/accents.h"
#include "server/request/document.h"

#define LOOSE_ACCENT "an accent that follows its letter as a mark (Unicode NFD) counts as another"

enum { VOXELS_A_POLL = 256 };

typedef struct description {
    vx_edit edit;
    cJSON *list, *legend;
    vx_list layers;
    int32_t height;
    bool has_material, has_from, has_to;
} description;

static const char *const op_names[] = {[VX_EDIT_SET] = "set",       [VX_EDIT_BOX] = "box",
                                       [VX_EDIT_SPHERE] = "sphere", [VX_EDIT_CYLINDER] = "cylinder",
                                       [VX_EDIT_LINE] = "line",     [VX_EDIT_REPLACE] = "replace",
                                       [VX_EDIT_VOXELS] = "voxels", [VX_EDIT_LAYERS] = "layers",
                                       [VX_EDIT_PASTE] = "paste",   NULL};

static vx_status read_layer(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    static const vx_key row = {.read = vx_read_text};
    static const vx_key rows = {.keys = &row, .size = sizeof(const char *)};
    vx_list list;
    VX_TRY(vx_read_list(reader, node, &rows, &list));
    *(vx_floor_plan *)value = (vx_floor_plan){list.items, list.count};
    return VX_OK;
}

#define AT(member) .offset = offsetof(description, member)
#define GIVEN(member) .given = VX_GIVEN(description, has_##member)
#define OP(name) VX_VARIANT(VX_EDIT_##name)
#define ROUND (OP(SPHERE) | OP(CYLINDER))
#define SPANNING (OP(BOX) | OP(LINE) | OP(CYLINDER) | OP(REPLACE))
#define OF_ONE_MATERIAL (OP(SET) | OP(SPHERE) | SPANNING)

/* A cylinder is given by `from` and `to`, or by `center` and `height`. These are their conflict
 * bits. */
enum { START = 1, END = 2 };

static const vx_key layer = {.read = read_layer};

static const vx_key edit_keys[] = {
    {"op", vx_read_choice, AT(edit.op), .names = op_names},
    {"material", vx_read_material_id, AT(edit.material), GIVEN(material),
     .only = OF_ONE_MATERIAL | OP(VOXELS), .needed = OF_ONE_MATERIAL},
    {"at", vx_read_int32s, AT(edit.at), .count = 3, .only = OP(SET) | OP(LAYERS) | OP(PASTE),
     .needed = OP(SET)},
    {"from", vx_read_int32s, AT(edit.from), GIVEN(from), .count = 3, .conflicts = START,
     .only = SPANNING, .needed = OP(BOX) | OP(LINE)},
    {"to", vx_read_int32s, AT(edit.to), GIVEN(to), .count = 3, .conflicts = END, .only = SPANNING,
     .needed = OP(BOX) | OP(LINE)},
    {"center", vx_read_reals, AT(edit.center), .count = 3, .min = INT32_MIN, .max = INT32_MAX,
     .only = OP(SPHERE), .needed = OP(SPHERE)},
    {"center", vx_read_int32s, AT(edit.from), GIVEN(from), .count = 3, .conflicts = START,
     .only = OP(CYLINDER)},
    {"height", vx_read_int32, AT(height), .min = 1, .max = INT32_MAX, .conflicts = END,
     .only = OP(CYLINDER)},
    {"radius", vx_read_real, AT(edit.radius), .max = UINT32_MAX, .only = ROUND, .needed = ROUND},
    {"hollow", vx_read_bool, AT(edit.hollow), .only = OP(BOX) | ROUND},
    {"find", vx_read_material_id, AT(edit.find), .only = OP(REPLACE), .needed = OP(REPLACE)},
    {"list", vx_read_later, AT(list), .only = OP(VOXELS), .needed = OP(VOXELS)},
    {"layers", vx_read_list, AT(layers), .keys = &layer, .size = sizeof(vx_floor_plan),
     .only = OP(LAYERS), .needed = OP(LAYERS)},
    {"legend", vx_read_later, AT(legend), .only = OP(LAYERS), .needed = OP(LAYERS)},
    {"world", vx_read_model, AT(edit.world), .only = OP(PASTE), .needed = OP(PASTE)},
    {"turns", vx_read_int32, AT(edit.turns), .only = OP(PASTE)},
    {0},
};

static vx_status read_voxel(vx_reader *reader, cJSON *node, const description *given,
                            vx_voxel *voxel)
{
    static const vx_key coordinate = {0};
    int count = cJSON_IsArray(node) ? cJSON_GetArraySize(node) : 0;
    if (count != 3 && count != 4)
        return vx_mismatch(reader, node, "[x, y, z] or [x, y, z, material]");
    cJSON *item = node->child;
    for (int axis = 0; axis < 3; axis++, item = item->next)
        VX_TRY(vx_read_int32(reader, item, &coordinate, &voxel->at[axis]));
    if (item)
        return vx_read_material_id(reader, item, NULL, &voxel->material);
    voxel->material = given->edit.material;
    return given->has_material
               ? VX_OK
               : vx_reject(reader, node, "give this voxel a material, or the edit a \"material\"");
}

static vx_status read_voxels(vx_reader *reader, description *given)
{
    VX_TRY(vx_expect_list(reader, given->list));
    vx_voxel *voxels =
        vx_reader_alloc(reader, (size_t)cJSON_GetArraySize(given->list), sizeof *voxels);
    if (!voxels)
        return VX_NO_MEMORY;
    given->edit.voxels = voxels;
    for (cJSON *item = given->list->child; item; item = item->next) {
        if (given->edit.voxel_count % VOXELS_A_POLL == 0)
            VX_TRY(vx_poll(reader->context));
        VX_TRY(read_voxel(reader, item, given, &voxels[given->edit.voxel_count++]));
    }
    return VX_OK;
}

static bool is_one_character(const char *text)
{
    size_t starts = 0;
    for (; *text; text++)
        starts += ((uint8_t)*text & 0xc0) != 0x80;
    return starts == 1;
}

static vx_status read_legend(vx_reader *reader, description *given)
{
    VX_TRY(vx_expect_map(reader, given->legend));
    vx_legend_entry *entry =
        vx_reader_alloc(reader, (size_t)cJSON_GetArraySize(given->legend), sizeof *entry);
    if (!entry)
        return VX_NO_MEMORY;
    given->edit.legend = entry;
    given->edit.layers = given->layers.items;
    given->edit.layer_count = given->layers.count;
    for (cJSON *member = given->legend->child; member; member = member->next, entry++) {
        VX_TRY(vx_poll(reader->context));
        if (!is_one_character(member->string))
            return vx_reject(reader, member, "a key of a legend is one character%s",
                             vx_has_loose_accent(member->string) ? ", but " LOOSE_ACCENT : "");
        entry->character = member->string;
        VX_TRY(vx_read_material_id(reader, member, NULL, &entry->material));
        given->edit.legend_size++;
    }
    return VX_OK;
}

static vx_status complete_cylinder(vx_reader *reader, const cJSON *node, description *given)
{
    vx_edit *edit = &given->edit;
    if (!given->has_from || (!given->has_to && !given->height))
        return vx_reject(reader, node, "add \"from\" and \"to\", or \"center\" and \"height\"");
    if (given->has_to)
        return VX_OK;
    edit->to[0] = edit->from[0];
    edit->to[2] = edit->from[2];
    if (__builtin_add_overflow(edit->from[1], given->height - 1, &edit->to[1]))
        return vx_reject(reader, node, "the cylinder ends past the 32-bit coordinates: lower it");
    return VX_OK;
}

static vx_status complete_replace(vx_reader *reader, const cJSON *node, description *given)
{
    if (given->has_from != given->has_to)
        return vx_reject(reader, node, "give both \"from\" and \"to\", or neither");
    if (reader->loading && given->edit.find == VX_AIR && !given->has_from)
        return vx_reject(reader, node,
                         "air has no end: give the box to fill as \"from\" and \"to\"");
    for (int axis = 0; axis < 3 && !given->has_from; axis++) {
        given->edit.from[axis] = INT32_MIN;
        given->edit.to[axis] = INT32_MAX;
    }
    return VX_OK;
}

static vx_status read_edit(vx_reader *reader, cJSON *node, description *given)
{
    int op;
    VX_TRY(vx_read_variant(reader, node, edit_keys, &op));
    VX_TRY(vx_read_members_of(reader, node, edit_keys, op, given));
    switch (op) {
    case VX_EDIT_CYLINDER:
        return complete_cylinder(reader, node, given);
    case VX_EDIT_REPLACE:
        return complete_replace(reader, node, given);
    case VX_EDIT_VOXELS:
        return read_voxels(reader, given);
    case VX_EDIT_LAYERS:
        return read_legend(reader, given);
    default:
        return VX_OK;
    }
}

static bool draws_loose_accent(const vx_edit *edit)
{
    for (size_t i = 0; i < edit->layer_count; i++)
        for (size_t row = 0; row < edit->layers[i].row_count; row++)
            if (vx_has_loose_accent(edit->layers[i].rows[row]))
                return true;
    return false;
}

static vx_status apply(vx_reader *reader, const vx_edit *edit)
{
    vx_status status = vx_step_edit(reader->builder, edit);
    if (status == VX_INVALID && draws_loose_accent(edit))
        vx_explain(reader->context, "a voxel is one character, but " LOOSE_ACCENT);
    return status;
}

vx_status vx_read_edits(vx_reader *reader, cJSON *node)
{
    VX_TRY(vx_expect_list(reader, node));
    vx_status verdict = VX_OK;
    for (cJSON *item = node->child; item; item = item->next) {
        description given = {0};
        VX_TRY(vx_poll(reader->context));
        VX_TRY(vx_read_on(reader, read_edit(reader, item, &given), &verdict));
        if (reader->loading)
            VX_TRY(vx_locate_error(reader, item, apply(reader, &given.edit)));
    }
    return verdict;
}
