/* Marches a vector of rays at a time through a grid.
 *
 * A ray crosses the plane k of an axis at the distance (k - offset) / direction, as a float gives
 * it. Its cell at any distance follows from those crossings alone. So the cell at which it stops
 * does not depend on the size of the steps, and so not on what else is in the grid.
 *
 * Each axis is mirrored so that the ray goes forward along it. Cell c then becomes ~c. */
#include "render/math3d/kernels/moves.h"
#include "render/trace/kernels/kernels.h"

enum { SIGNS_SHIFT = 4, STEPS_A_ROUND = 2 };

#define LEAST_SPEED 1e-18f

typedef struct ray_lanes {
    ints anchor[3], sign[3], class;
    floats offset[3], speed[3], slowness[3];
    floats distance, end;
} ray_lanes;

/* What a step found at the ray's distance. */
typedef struct visit {
    ints cell[3], entry;
    floats plane[3]; /* the cell's first plane, from the anchor */
    mask stops;
} visit;

/* Mirrors the rays, and cuts them to the grid's bounds. */
static void prepare(const vx_ray_grid *grid, vx_march_rays *rays)
{
    for (size_t at = 0; at < rays->count; at += LANES) {
        floats start = load_floats(rays->start + at);
        floats end = lesser(load_floats(rays->end + at), all(VX_LONGEST_MARCH));
        ints tag = load_ints(rays->tag + at);
        EACH_AXIS
        {
            floats direction = load_floats(rays->direction[axis] + at);
            floats offset = load_floats(rays->offset[axis] + at);
            ints sign = (ints)direction >> 31, cell = load_ints(rays->cell[axis] + at);
            floats speed = greater(magnitude(direction), all(LEAST_SPEED));
            floats from_middle = to_floats((ints)((uints)cell - grid->middle[axis])) + offset;
            from_middle = (floats)((ints)from_middle ^ (sign & INT32_MIN));
            floats slowness = 1 / speed;
            start = greater(start, (-grid->half_size[axis] - from_middle) * slowness);
            end = lesser(end, (grid->half_size[axis] - from_middle) * slowness);
            tag |= sign & all_ints(1 << (SIGNS_SHIFT + axis));
            store_ints(rays->cell[axis] + at, cell ^ sign);
            store_floats(rays->offset[axis] + at,
                         choose(ints_below(sign, all_ints(0)), 1 - offset, offset));
            store_floats(rays->direction[axis] + at, speed);
        }
        end = greater(end, all(0));
        store_floats(rays->start + at, lesser(start, end));
        store_floats(rays->end + at, end);
        store_ints(rays->tag + at, tag);
    }
}

INLINE ints index_at(const ints cell[3], unsigned shift)
{
    return (ints)(((uints)cell[0] >> shift & 15) | ((uints)cell[2] >> shift & 15) << 4 |
                  ((uints)cell[1] >> shift & 15) << 8);
}

/* Returns the byte of the largest uniform cell at each position, and sets `inner` to its side less
 * one. */
INLINE ints look_up(const vx_ray_grid *grid, visit *found, ints *inner)
{
    unsigned shift = grid->root_shift;
    ints entry = gather(grid->nodes, index_at(found->cell, shift));
    *inner = all_ints((1 << shift) - 1);
    mask links = ints_below(entry, all_ints(0));
    while (shift > VX_CHUNK_SHIFT && bits_of(links)) {
        shift -= VX_CHUNK_SHIFT;
        ints index = only(links, (ints)((uints)entry << 12) | index_at(found->cell, shift));
        entry = choose_ints(links, gather(grid->nodes, index), entry);
        *inner = choose_ints(links, all_ints((1 << shift) - 1), *inner);
        links = ints_below(entry, all_ints(0));
    }
    found->entry = entry;
    if (!bits_of(links))
        return entry;
    ints index = index_at(found->cell, 0);
    ints word = gather(grid->bytes, only(links, (ints)((uints)entry << 10) | index >> 2));
    *inner = choose_ints(links, all_ints(0), *inner);
    return choose_ints(links, (ints)((uints)word >> (uints)((index & 3) << 3)), entry);
}

/* Looks at the cell that each ray is in, and moves those that skip it to the end of its box. */
INLINE void step(const vx_ray_grid *grid, ray_lanes *ray, visit *found)
{
    ints mirrored[3], inner;
    EACH_AXIS
    {
        ints plane = round_to_ints(ray->offset[axis] + ray->distance * ray->speed[axis]);
        floats crossing = (to_floats(plane) - ray->offset[axis]) * ray->slowness[axis];
        plane += only(below(ray->distance, crossing), all_ints(-1));
        found->plane[axis] = to_floats(plane);
        mirrored[axis] = (ints)((uints)ray->anchor[axis] + (uints)plane);
        found->cell[axis] = mirrored[axis] ^ ray->sign[axis];
    }
    const ints byte = look_up(grid, found, &inner);
    const mask skips = equal(byte >> VX_CLASS_SHIFT & 3, ray->class);
    found->stops = except(below(ray->distance, ray->end), skips);

    ints reach = ((byte & ray->sign[1]) | (byte >> VX_REACH_BITS & ~ray->sign[1])) & VX_WHOLE_REACH;
    reach |= only(equal(reach, all_ints(VX_WHOLE_REACH)), all_ints(VX_CHUNK_SIDE - 1));
    const floats beyond = to_floats(reach) * to_floats(inner + 1);
    const ints node = (ints)((uints)inner << VX_CHUNK_SHIFT | 15) & INT32_MAX;
    floats next = ray->end;
    EACH_AXIS
    {
        floats left =
            lesser(to_floats(~mirrored[axis] & inner) + beyond, to_floats(~mirrored[axis] & node));
        next = lesser(next,
                      ((found->plane[axis] + 1) + left - ray->offset[axis]) * ray->slowness[axis]);
    }
    ray->distance = choose(skips, next, ray->distance);
}

INLINE void append_floats(float *end, floats values, unsigned bits, const uint64_t *packing)
{
    append((uint32_t *)end, (ints)values, bits, packing);
}

INLINE void add_stops(const ray_lanes *ray, const visit *found, ints tag, unsigned bits,
                      const uint64_t *packing, vx_march_stops *stops)
{
    const size_t at = stops->count;
    floats enter = all(-INFINITY), leave = all(INFINITY);
    ints face = all_ints(0);
    EACH_AXIS
    {
        floats crossing = (found->plane[axis] - ray->offset[axis]) * ray->slowness[axis];
        face = choose_ints(below(enter, crossing), ray->sign[axis] + (2 * axis + 1), face);
        enter = greater(enter, crossing);
        leave = lesser(leave, (found->plane[axis] + 1 - ray->offset[axis]) * ray->slowness[axis]);
        append(stops->cell[axis] + at, found->cell[axis], bits, packing);
    }
    append(stops->tag + at, tag, bits, packing);
    append(stops->entry + at, found->entry, bits, packing);
    append(stops->face + at, face, bits, packing);
    append_floats(stops->enter + at, enter, bits, packing);
    append_floats(stops->leave + at, leave, bits, packing);
    stops->count += (size_t)__builtin_popcount(bits);
}

/* Takes every ray a few steps further, and packs those that go on, so that no lane idles long. */
static void run_round(const vx_ray_grid *grid, const uint64_t *packing, vx_march_rays *rays,
                      vx_march_stops *stops)
{
    const size_t count = rays->count;
    size_t kept = 0;
    for (size_t at = 0; at < count; at += LANES) {
        const ints tag = load_ints(rays->tag + at);
        const mask used = ints_below(lane_numbers(), all_ints((int32_t)(count - at)));
        ray_lanes ray = {.class = tag & 7,
                         .distance = (floats)only(used, load_ints(rays->start + at)),
                         .end = (floats)only(used, load_ints(rays->end + at))};
        EACH_AXIS
        {
            ray.anchor[axis] = load_ints(rays->cell[axis] + at);
            ray.sign[axis] = (ints)((uints)tag << (31 - SIGNS_SHIFT - axis)) >> 31;
            ray.offset[axis] = load_floats(rays->offset[axis] + at);
            ray.speed[axis] = load_floats(rays->direction[axis] + at);
            ray.slowness[axis] = 1 / ray.speed[axis];
        }
        visit found;
#pragma GCC unroll 4
        for (int i = 0; i < STEPS_A_ROUND; i++)
            step(grid, &ray, &found);

        add_stops(&ray, &found, tag, bits_of(found.stops), packing, stops);
        const unsigned going = bits_of(except(below(ray.distance, ray.end), found.stops));
        EACH_AXIS
        {
            append(rays->cell[axis] + kept, ray.anchor[axis], going, packing);
            append_floats(rays->offset[axis] + kept, ray.offset[axis], going, packing);
            append_floats(rays->direction[axis] + kept, ray.speed[axis], going, packing);
        }
        append(rays->tag + kept, tag, going, packing);
        append_floats(rays->start + kept, ray.distance, going, packing);
        append_floats(rays->end + kept, ray.end, going, packing);
        kept += (size_t)__builtin_popcount(going);
    }
    rays->count = kept;
}

void VX_KERNEL(vx_march)(const vx_ray_grid *grid, const uint64_t packing[256], vx_march_rays *rays,
                         vx_march_stops *stops)
{
    stops->count = 0;
    prepare(grid, rays);
    while (rays->count)
        run_round(grid, packing, rays, stops);
}
