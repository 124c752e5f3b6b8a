/* Files that keep a reader busy without giving it a voxel must still stop at the deadline. */
#include "tests/support/minecraft_fixture.h"

enum { POLLS_ALLOWED = 10, MANY = 1 << 20, SOME = 1000 };

static int polls;

static vx_status run_out_of_time(vx_context *own)
{
    return ++polls > POLLS_ALLOWED ? vx_fail(own, VX_DEADLINE, "out of time") : VX_OK;
}

static void put_zeros(fixture *file, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_number(file, 0, 1);
}

static fixture *qb_with_one_empty_slice(void)
{
    fixture *file = new_fixture();
    put_numbers(file, 4, 0x101, 0, 0, 0, 0, 1);
    put_number(file, 0, 1);
    put_numbers(file, 4, MANY, 1, 1, 0, 0, 0);
    put_zeros(file, 4 * MANY);
    return file;
}

static fixture *binvox_with_empty_runs(void)
{
    fixture *file = text_fixture("#binvox 1\ndim 1 1 1\ndata\n");
    put_zeros(file, 2 * MANY);
    put_numbers(file, 1, 0, 1);
    return file;
}

static fixture *vox_with_many_keys(void)
{
    fixture *file = text_fixture("VOX 0000MAIN");
    put_numbers(file, 4, 0, 0);
    put_text(file, "nSHP");
    put_numbers(file, 4, 12 + 8 * SOME, 0, 0, 0, SOME);
    put_zeros(file, 8 * SOME);
    return file;
}

static fixture *litematic_with_empty_regions(void)
{
    fixture *file = nbt_root(VX_NBT_JAVA);
    nbt_open(file, "Regions");
    for (int i = 0; i < SOME; i++) {
        nbt_open(file, "empty");
        nbt_vector(file, "Position", 0, 0, 0);
        nbt_vector(file, "Size", 0, 0, 0);
        nbt_list(file, "BlockStatePalette", VX_NBT_END, 0);
        nbt_indices(file, "BlockStates", (uint16_t[]){0}, 1, 2, true);
        nbt_close(file);
    }
    nbt_close(file);
    nbt_close(file);
    return file;
}

static fixture *(*const slow_files[])(void) = {qb_with_one_empty_slice, binvox_with_empty_runs,
                                               vox_with_many_keys, litematic_with_empty_regions};

START_TEST(a_reader_looks_at_the_deadline_while_it_places_nothing)
{
    static const vx_host host = {.poll = run_out_of_time};
    const fixture *file = slow_files[_i]();
    const vx_world *world;
    polls = 0;
    context->host = &host;
    assert_fails(vx_import(context, fixture_bytes(file), &(vx_import_options){0}, &world),
                 VX_DEADLINE, "out of time");
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_reader_looks_at_the_deadline_while_it_places_nothing, 0,
                        VX_COUNT(slow_files));
}
