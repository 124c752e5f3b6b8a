#include <math.h>
#include <stdio.h>

#include "tests/support/fixture.h"

static void put_chunk(fixture *body, const char *name, const fixture *content)
{
    put_text(body, name);
    put_numbers(body, 4, (int64_t)content->size, 0);
    put_fixture(body, content);
}

static fixture *vox_of(const fixture *body)
{
    fixture *file = text_fixture("VOX ");
    put_number(file, 150, 4);
    put_text(file, "MAIN");
    put_numbers(file, 4, 0, (int64_t)body->size);
    put_fixture(file, body);
    return file;
}

/* Writes a dictionary from a string "key=value;key=value". */
static void put_dictionary(fixture *content, const char *pairs)
{
    fixture *texts = new_fixture();
    int count = 0;
    for (; *pairs; count++) {
        size_t length = strcspn(pairs, "=;");
        put_number(texts, (int64_t)length, 4);
        put_bytes(texts, pairs, length);
        pairs += length + (pairs[length] != '\0');
    }
    put_number(content, count / 2, 4);
    put_fixture(content, texts);
}

/* The last arguments are the x, y, z and colour index of each voxel. */
#define put_model(body, x, y, z, ...)                              \
    put_model_bytes(body, x, y, z, (const uint8_t[]){__VA_ARGS__}, \
                    sizeof((const uint8_t[]){__VA_ARGS__}))

static void put_model_bytes(fixture *body, int x, int y, int z, const uint8_t *voxels, size_t bytes)
{
    fixture *size = new_fixture(), *list = new_fixture();
    put_numbers(size, 4, x, y, z);
    put_chunk(body, "SIZE", size);
    put_number(list, (int64_t)bytes / 4, 4);
    put_bytes(list, voxels, bytes);
    put_chunk(body, "XYZI", list);
}

/* Writes the id and the attributes with which every node, layer and material begins. */
static fixture *numbered(int id, const char *attributes)
{
    fixture *content = new_fixture();
    put_number(content, id, 4);
    put_dictionary(content, attributes);
    return content;
}

typedef struct transform {
    int id, child, layer;
    const char *attributes, *keys[2];
} transform;

static void put_transform(fixture *body, transform node)
{
    fixture *content = numbered(node.id, node.attributes ? node.attributes : "");
    put_numbers(content, 4, node.child, -1, node.layer, node.keys[1] ? 2 : 1);
    put_dictionary(content, node.keys[0] ? node.keys[0] : "");
    if (node.keys[1])
        put_dictionary(content, node.keys[1]);
    put_chunk(body, "nTRN", content);
}

static void put_group(fixture *body, int id, int first, int second)
{
    fixture *content = numbered(id, "");
    put_numbers(content, 4, 2, first, second);
    put_chunk(body, "nGRP", content);
}

static void put_shape(fixture *body, int id, int model)
{
    fixture *content = numbered(id, "");
    put_numbers(content, 4, 1, model, 0);
    put_chunk(body, "nSHP", content);
}

static fixture *one_white_voxel(void)
{
    fixture *body = new_fixture();
    put_model(body, 1, 1, 1, 0, 0, 0, 1);
    return body;
}

static void assert_only_voxel(const fixture *body, uint32_t frame, int x, int y, int z,
                              const char *name)
{
    const vx_world *world = imported(vox_of(body), &(vx_import_options){.frame = frame});
    assert_voxel(world, x, y, z, name);
    ck_assert_uint_eq(count_voxels(world), 1);
    vx_drop(world);
}

START_TEST(z_is_up_and_the_palette_is_one_entry_ahead)
{
    fixture *body = new_fixture(), *palette = new_fixture();
    put_model(body, 9, 9, 9, 1, 2, 3, 2, 4, 4, 4, 0);
    put_chunk(body, "NOTE", text_fixture("unknown"));
    put_numbers(palette, 1, 1, 1, 1, 255, 0x10, 0x20, 0x30, 0);
    put_chunk(body, "RGBA", palette);
    assert_only_voxel(body, 0, 1, 3, -3, "#102030");
}
END_TEST

START_TEST(the_default_palette)
{
    static const struct {
        uint8_t index;
        const char *name;
    } entries[] = {{1, "#ffffff"},   {2, "#ffffcc"},   {7, "#ffccff"},   {37, "#ccffff"},
                   {215, "#000033"}, {216, "#ee0000"}, {226, "#00ee00"}, {245, "#000011"},
                   {246, "#eeeeee"}, {255, "#111111"}};
    for (size_t i = 0; i < VX_COUNT(entries); i++) {
        fixture *body = new_fixture();
        put_model(body, 1, 1, 1, 0, 0, 0, entries[i].index);
        assert_only_voxel(body, 0, 0, 0, -1, entries[i].name);
    }
}
END_TEST

/* Computes R * point + T, with the rotation R decoded into a plain matrix. */
static void apply(int bits, const int translation[3], double point[3])
{
    int columns[3] = {bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
    double moved[3];
    for (int row = 0; row < 3; row++)
        moved[row] = (bits >> (4 + row) & 1 ? -1 : 1) * point[columns[row]] + translation[row];
    memcpy(point, moved, sizeof moved);
}

static int rotation_bits(int number)
{
    static const int permutations[] = {1, 2, 4, 6, 8, 9};
    return permutations[number % 6] | number / 6 << 4;
}

START_TEST(nested_rotations_move_a_voxels_centre)
{
    int outer = rotation_bits(_i), inner = rotation_bits((_i * 7 + random_int(0, 47)) % 48);
    char outer_key[32], inner_key[32];
    snprintf(outer_key, sizeof outer_key, "_r=%d;_t=10 -20 30", outer);
    snprintf(inner_key, sizeof inner_key, "_t=-3 5 7;_r=%d", inner);
    fixture *body = new_fixture();
    put_model(body, 3, 4, 7, 2, 0, 5, 1);
    put_shape(body, 9, 0);
    put_transform(body, (transform){.id = 0, .child = 5, .keys = {outer_key}});
    put_transform(body, (transform){.id = 5, .child = 9, .keys = {inner_key}});

    double centre[3] = {2.5 - 1, 0.5 - 2, 5.5 - 3};
    apply(inner, (int[]){-3, 5, 7}, centre);
    apply(outer, (int[]){10, -20, 30}, centre);
    assert_only_voxel(body, 0, (int)floor(centre[0]), (int)floor(centre[2]), (int)floor(-centre[1]),
                      "#ffffff");
}
END_TEST

/* Makes two instances of one model. The caller chooses the layer and attributes of the second. */
static fixture *twins(int layer, const char *attributes)
{
    fixture *body = one_white_voxel();
    put_transform(body, (transform){.id = 0, .child = 1, .layer = -1});
    put_group(body, 1, 2, 3);
    put_transform(body, (transform){.id = 2, .child = 4});
    put_transform(body, (transform){3, 4, layer, attributes, {"_t=5 0 0"}});
    put_shape(body, 4, 0);
    put_chunk(body, "LAYR", numbered(7, "_name=off;_hidden=1"));
    put_chunk(body, "LAYR", numbered(6, "_hidden=0"));
    return body;
}

START_TEST(instances_are_placed_unless_hidden)
{
    const vx_world *world = imported(vox_of(twins(6, "_hidden=0")), NULL);
    ck_assert_uint_eq(count_voxels(world), 2);
    assert_voxel(world, 5, 0, -1, "#ffffff");
    vx_drop(world);
    assert_only_voxel(twins(7, ""), 0, 0, 0, -1, "#ffffff");
    assert_only_voxel(twins(6, "_hidden=1"), 0, 0, 0, -1, "#ffffff");
}
END_TEST

static fixture *two_models(void)
{
    fixture *body = one_white_voxel();
    put_model(body, 1, 1, 1, 0, 0, 0, 2);
    return body;
}

START_TEST(the_later_object_wins)
{
    fixture *body = two_models();
    put_group(body, 0, 2, 1);
    put_shape(body, 1, 0);
    put_shape(body, 2, 1);
    assert_only_voxel(body, 0, 0, 0, -1, "#ffffff");
}
END_TEST

START_TEST(models_without_a_graph_are_frames)
{
    assert_only_voxel(two_models(), 0, 0, 0, -1, "#ffffff");
    assert_only_voxel(two_models(), 1, 0, 0, -1, "#ffffcc");
    const vx_world *world;
    assert_fails(try_import(vox_of(two_models()), &(vx_import_options){.frame = 2}, &world),
                 VX_INVALID, "from 0 to 1");
}
END_TEST

START_TEST(keyframes_interpolate_and_swap_models)
{
    fixture *body = two_models(), *shape = numbered(1, "");
    put_transform(body, (transform){.child = 1, .keys = {"_f=12;_t=30 0 0", "_f=2;_t=10 0 0"}});
    put_numbers(shape, 4, 2, 1);
    put_dictionary(shape, "_f=8");
    put_number(shape, 0, 4);
    put_dictionary(shape, "_f=3");
    put_chunk(body, "nSHP", shape);

    assert_only_voxel(body, 0, 10, 0, -1, "#ffffff");
    assert_only_voxel(body, 7, 20, 0, -1, "#ffffff");
    assert_only_voxel(body, 12, 30, 0, -1, "#ffffcc");
    ck_assert_uint_eq(context->warnings.count, 0);
    assert_only_voxel(body, 13, 30, 0, -1, "#ffffcc");
    ck_assert(was_warned("after frame 12"));
}
END_TEST

START_TEST(glass_is_clear_and_lights_glow)
{
    static const struct {
        const char *properties;
        bool clear, glowing;
    } kinds[] = {{"_type=_glass;_alpha=0.5", true, false},
                 {"_type=_glass;_weight=0.5", true, false},
                 {"_type=_blend;_trans=0.5", true, false},
                 {"_type=_media;_d=0.04", true, false},
                 {"_type=_emit;_emit=0.5;_flux=1", false, true},
                 {"_type=_emit;_weight=0.5", false, true},
                 {"_type=_metal;_weight=1;_alpha=0.5;_emit=1", false, false},
                 {"_weight=1", false, false}};
    for (size_t i = 0; i < VX_COUNT(kinds); i++) {
        fixture *body = one_white_voxel();
        put_chunk(body, "MATL", numbered(1, kinds[i].properties));
        put_chunk(body, "MATL", numbered(256, kinds[i].properties));
        const vx_world *world = imported(vox_of(body), NULL);
        const vx_material *material = material_at(world, 0, 0, -1);
        ck_assert_str_eq(material->name, "#ffffff");
        ck_assert(kinds[i].clear == (material->opacity < 1));
        ck_assert(kinds[i].glowing == (material->emissive > 0));
        vx_drop(world);
    }
}
END_TEST

START_TEST(old_materials_count_too)
{
    fixture *body = one_white_voxel(), *material = new_fixture();
    put_numbers(material, 4, 1, 3);
    put_bytes(material, &(float){0.5f}, sizeof(float));
    put_chunk(body, "MATT", material);
    const vx_world *world = imported(vox_of(body), NULL);
    ck_assert_float_eq(material_at(world, 0, 0, -1)->emissive, 0.5f);
    vx_drop(world);
}
END_TEST

static fixture *teardown_model(bool ended, int depth)
{
    fixture *body = new_fixture(), *content = new_fixture(), *cells = new_fixture();
    put_numbers(cells, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0);
    put_numbers(content, 4, 2, 3, depth);
    if (ended) {
        put_fixture(content, zlibbed(cells));
    } else {
        /* This stored block is not the last. */
        put_numbers(content, 1, 0x78, 0xda, 0, 12, 0, 0xff - 12, 0xff);
        put_fixture(content, cells);
    }
    put_chunk(body, "TDCZ", content);
    return body;
}

START_TEST(teardowns_grids_are_read_with_or_without_an_end)
{
    assert_only_voxel(teardown_model(_i, 2), 0, 1, 1, -2, "#ffffcc");
    assert_refused(vox_of(teardown_model(_i, 3)), VX_INVALID, "fewer cells");
    assert_import_survives_any_allocation_failing(vox_of(teardown_model(_i, 2)));
}
END_TEST

START_TEST(what_exporters_get_wrong_is_read)
{
    fixture *body = new_fixture(), *file = vox_of(body);
    put_model(body, 1, 1, 1, 200, 0, 0, 1);
    put_transform(body, (transform){.child = 1, .keys = {"_r=0"}});
    put_shape(body, 1, 0);
    put_fixture(file, body); /* This lies outside the stated length of MAIN. */
    const vx_world *world = imported(file, NULL);
    assert_voxel(world, 200, 0, -1, "#ffffff");
    ck_assert(was_warned("no rotation"));
    vx_drop(world);
}
END_TEST

static fixture *doubling_graph(fixture *body, int levels)
{
    for (int id = 0; id < levels; id++)
        put_group(body, id, id + 1, id + 1);
    put_shape(body, levels, 0);
    return vox_of(body);
}

START_TEST(broken_graphs_are_refused)
{
    fixture *body = one_white_voxel();
    put_group(body, 0, 1, 0);
    assert_refused(vox_of(body), VX_INVALID, "node 1, which is missing");
    put_shape(body, 1, 0);
    assert_refused(vox_of(body), VX_INVALID, "loops");
    put_shape(body, 1, 0);
    assert_refused(vox_of(body), VX_INVALID, "two nodes numbered 1");
    assert_refused(doubling_graph(new_fixture(), 1), VX_INVALID, "needs model 0");
    assert_refused(doubling_graph(one_white_voxel(), 60), VX_TOO_LARGE, "unfolds");
    context->max_unpacked = 1000;
    assert_refused(doubling_graph(one_white_voxel(), 10), VX_TOO_LARGE, "--max-body");
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    fixture *file = vox_of(twins(6, ""));
    assert_truncations_are_noticed(file);
    assert_import_survives_any_allocation_failing(file);
    file->size = 58;
    assert_refused(file, VX_INVALID, "MagicaVoxel .vox file: the XYZI chunk, at byte 56");
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, z_is_up_and_the_palette_is_one_entry_ahead);
    tcase_add_test(all, the_default_palette);
    tcase_add_loop_test(all, nested_rotations_move_a_voxels_centre, 0, 48);
    tcase_add_test(all, instances_are_placed_unless_hidden);
    tcase_add_test(all, the_later_object_wins);
    tcase_add_test(all, models_without_a_graph_are_frames);
    tcase_add_test(all, keyframes_interpolate_and_swap_models);
    tcase_add_test(all, glass_is_clear_and_lights_glow);
    tcase_add_test(all, old_materials_count_too);
    tcase_add_loop_test(all, teardowns_grids_are_read_with_or_without_an_end, 0, 2);
    tcase_add_test(all, what_exporters_get_wrong_is_read);
    tcase_add_test(all, broken_graphs_are_refused);
    tcase_add_test(all, damage_and_lack_of_memory_are_clean_errors);
}
