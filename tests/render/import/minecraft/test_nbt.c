#include "tests/support/minecraft_fixture.h"

static fixture *sample(vx_nbt_order order)
{
    fixture *file = nbt_root(order);
    nbt_list(file, "empty", VX_NBT_END, 0);
    nbt_list(file, "people", VX_NBT_COMPOUND, 2);
    nbt_string(file, "name", "Alex");
    nbt_close(file);
    nbt_vector(file, "at", 1, -2, 70000);
    nbt_close(file);
    nbt_number(file, "short", VX_NBT_SHORT, -300);
    nbt_number(file, "long", VX_NBT_LONG, INT64_MIN + 5);
    nbt_bytes(file, "bytes", "\x01\xff", 2);
    nbt_close(file);
    return file;
}

static vx_status parse(const fixture *file, vx_nbt_order order)
{
    vx_nbt_document document = {0};
    vx_status status = vx_nbt_parse(context, fixture_bytes(file), order, &document);
    vx_nbt_document_free(&document);
    return status;
}

START_TEST(both_byte_orders_give_the_same_tags)
{
    fixture *file = sample(_i);
    vx_nbt_document document = {0};
    assert_ok(vx_nbt_parse(context, fixture_bytes(file), _i, &document));
    const vx_nbt *root = document.tags, *people = vx_nbt_get(root, "people", VX_NBT_LIST);
    int64_t value;
    ck_assert(vx_nbt_number(vx_nbt_find(root, "short"), &value) && value == -300);
    ck_assert(vx_nbt_number(vx_nbt_find(root, "long"), &value) && value == INT64_MIN + 5);
    ck_assert(!vx_nbt_number(vx_nbt_find(root, "bytes"), &value));
    ck_assert_ptr_eq(vx_nbt_bytes(vx_nbt_find(root, "bytes")).data, file->data + file->size - 3);
    ck_assert_ptr_null(vx_nbt_first(vx_nbt_find(root, "empty")));
    ck_assert_ptr_null(vx_nbt_find(root, "name"));
    ck_assert_ptr_null(vx_nbt_get(root, "short", VX_NBT_INT));

    const vx_nbt *first = vx_nbt_first(people), *second = vx_nbt_next(people, first);
    ck_assert(vx_bytes_are(vx_nbt_bytes(vx_nbt_find(first, "name")), "Alex"));
    ck_assert_int_eq(vx_nbt_number_at(vx_nbt_find(second, "at"), 1), -2);
    ck_assert_int_eq(vx_nbt_number_at(vx_nbt_find(second, "at"), 2), 70000);
    ck_assert_ptr_null(vx_nbt_next(people, second));
    vx_nbt_document_free(&document);
}
END_TEST

START_TEST(only_keys_of_the_root_tell_a_format)
{
    vx_bytes bytes = fixture_bytes(sample(VX_NBT_JAVA));
    ck_assert(vx_nbt_root_has(bytes, VX_NBT_JAVA, &(vx_nbt_key){"long", VX_NBT_LONG}, 1));
    ck_assert(!vx_nbt_root_has(bytes, VX_NBT_JAVA, &(vx_nbt_key){"long", VX_NBT_INT}, 1));
    ck_assert(!vx_nbt_root_has(bytes, VX_NBT_JAVA, &(vx_nbt_key){"name", VX_NBT_STRING}, 1));
    ck_assert(!vx_nbt_root_has(bytes, VX_NBT_BEDROCK, &(vx_nbt_key){"long", VX_NBT_LONG}, 1));
}
END_TEST

START_TEST(every_beginning_is_refused)
{
    fixture *file = sample(VX_NBT_JAVA);
    while (file->size-- > 0)
        assert_fails(parse(file, VX_NBT_JAVA), VX_INVALID, "cut off");
}
END_TEST

START_TEST(depth_and_declared_sizes_are_bounded)
{
    fixture *deep = nbt_root(VX_NBT_JAVA);
    for (int depth = 0; depth < 100000; depth++)
        nbt_open(deep, "");
    assert_fails(parse(deep, VX_NBT_JAVA), VX_INVALID, "more than 512 deep");

    const vx_nbt_type types[] = {VX_NBT_END, VX_NBT_LONG, VX_NBT_COMPOUND, 77};
    for (size_t i = 0; i < VX_COUNT(types); i++) {
        fixture *huge = nbt_root(VX_NBT_JAVA);
        nbt_list(huge, "list", types[i], INT32_MAX);
        nbt_close(huge);
        assert_fails(parse(huge, VX_NBT_JAVA), VX_INVALID, "at byte");
    }
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, both_byte_orders_give_the_same_tags, 0, 2);
    tcase_add_test(all, only_keys_of_the_root_tell_a_format);
    tcase_add_test(all, every_beginning_is_refused);
    tcase_add_test(all, depth_and_declared_sizes_are_bounded);
}
