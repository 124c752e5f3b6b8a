/* Reads `scene.overlay`, by a table of the keys that each type of item takes. */
#include "render/image/decode.h"
#include "server/request/document.h"

typedef struct description {
    vx_overlay_item item;
    vx_content content;
    vx_list slots;
    uint32_t selected;
} description;

#define AT(member) .offset = offsetof(description, member)
#define TYPE(name) VX_VARIANT(VX_OVERLAY_##name)
#define WORDS (TYPE(TEXT) | TYPE(LABEL))

enum { SOURCE = 1 };

static const vx_key slot = {.read = vx_read_material};

static const vx_key item_keys[] = {
    {"type", vx_read_choice, AT(item.type), .names = vx_overlay_type_names},
    {"color", vx_read_color, AT(item.color)},
    {"at", vx_read_reals, AT(item.at), .count = 2, .only = TYPE(RECT) | TYPE(TEXT) | TYPE(IMAGE)},
    {"size", vx_read_reals, AT(item.size), .count = 2, .max = VX_FARTHEST,
     .only = TYPE(RECT) | TYPE(IMAGE), .needed = TYPE(RECT)},
    {"from", vx_read_reals, AT(item.from), .count = 2, .only = TYPE(LINE), .needed = TYPE(LINE)},
    {"to", vx_read_reals, AT(item.to), .count = 2, .only = TYPE(LINE), .needed = TYPE(LINE)},
    {"width", vx_read_real, AT(item.width), .above_min = true, .max = VX_FARTHEST,
     .only = TYPE(LINE)},
    {"text", vx_read_text, AT(item.text), .only = WORDS, .needed = WORDS},
    {"scale", vx_read_int32, AT(item.scale), .min = 1, .max = VX_MAX_OVERLAY_SCALE,
     .only = WORDS | TYPE(CROSSHAIR) | TYPE(HOTBAR)},
    {"position", vx_read_reals, AT(item.position), .count = 3, .only = TYPE(LABEL),
     .needed = TYPE(LABEL)},
    {"file", vx_read_text_later, AT(content.file), .conflicts = SOURCE, .only = TYPE(IMAGE)},
    {"data", vx_read_text_later, AT(content.data), .conflicts = SOURCE, .only = TYPE(IMAGE)},
    {"slots", vx_read_list, AT(slots), .keys = &slot, .count = VX_MAX_HOTBAR_SLOTS,
     .size = sizeof(vx_found_material), .only = TYPE(HOTBAR)},
    {"selected", vx_read_int32, AT(selected), .max = VX_MAX_HOTBAR_SLOTS - 1, .only = TYPE(HOTBAR)},
    {0},
};

static vx_status complete_image(vx_reader *reader, const cJSON *node, description *given)
{
    if (!given->content.file && !given->content.data)
        return vx_reject(reader, node, "add the PNG, as \"file\" or \"data\"");
    if (!reader->loading)
        return VX_OK;
    vx_input input;
    vx_image *image = &given->item.image;
    vx_status status = vx_content_open(reader, given->content, &input);
    if (status == VX_OK)
        status = vx_locate_content_error(reader, given->content,
                                         vx_image_decode(reader->context, input.bytes, image));
    vx_input_close(&input);
    return status == VX_OK ? vx_reader_adopt(reader, image->pixels, false) : status;
}

static vx_status complete_hotbar(vx_reader *reader, const cJSON *node, description *given)
{
    vx_overlay_item *item = &given->item;
    const vx_found_material *slots = given->slots.items;
    if (slots) {
        item->slot_count = given->slots.count;
        for (size_t i = 0; i < item->slot_count; i++)
            item->slots[i] = slots[i].material;
    }
    item->selected = given->selected;
    if (item->selected >= item->slot_count)
        return vx_reject(reader, node, "slot %zu is selected, and there are %zu, counted from 0",
                         item->selected, item->slot_count);
    return VX_OK;
}

vx_status vx_read_overlay_item(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    int type;
    VX_TRY(vx_read_variant(reader, node, item_keys, &type));
    description given = {.item = vx_overlay_default((vx_overlay_type)type)};
    VX_TRY(vx_read_members_of(reader, node, item_keys, type, &given));
    if (type == VX_OVERLAY_IMAGE)
        VX_TRY(complete_image(reader, node, &given));
    if (type == VX_OVERLAY_HOTBAR)
        VX_TRY(complete_hotbar(reader, node, &given));
    *(vx_overlay_item *)value = given.item;
    return VX_OK;
}
