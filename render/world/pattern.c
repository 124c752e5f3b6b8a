/* The patterns use only integers, so they are the same on every machine. Every period divides 16,
 * so they tile. */
#include "render/world/pattern.h"

#include <stdlib.h>

#include "render/base/hash.h"

enum { SIDE = VX_PATTERN_SIDE, LAST = SIDE - 1, TEXELS = SIDE * SIDE };

/* A pattern gives each texel a tone, which is a few steps lighter or darker than the surface's
 * colour or its accent. */
typedef struct texel_tone {
    int steps;     /* lighter, or darker if negative */
    bool accent;   /* of the accent, if the surface has one */
    uint8_t alpha; /* see vx_pattern_paint */
} texel_tone;

typedef struct pattern_painter {
    texel_tone (*tone_at)(int x, int y);
    int contrast; /* of one step, in 256ths of the colour */
} pattern_painter;

static texel_tone body(int steps)
{
    return (texel_tone){.steps = steps};
}

static texel_tone accent(int steps)
{
    return (texel_tone){.steps = steps, .accent = true};
}

/* Returns white noise from 0 to 255. Different seeds give unrelated noise. */
static int noise(unsigned seed, int x, int y)
{
    unsigned texel = (unsigned)(y & LAST) * SIDE + (unsigned)(x & LAST);
    return (int)(vx_hash_mix(seed * TEXELS, texel) >> 56);
}

/* Returns smooth noise from 0 to 255, interpolated between points that are `width` and `height`
 * apart. */
static int clouds(unsigned seed, int x, int y, int width, int height)
{
    x &= LAST;
    y &= LAST;
    int right = x % width, down = y % height, left = width - right, up = height - down;
    x -= right;
    y -= down;
    int above = noise(seed, x, y) * left + noise(seed, x + width, y) * right;
    int below = noise(seed, x, y + height) * left + noise(seed, x + width, y + height) * right;
    return (above * up + below * down) / (width * height);
}

/* Returns -1 or 1 for a value within `tail` of 0 or of 255, and 0 otherwise. */
static int flecks(int value, int tail)
{
    return (value > 255 - tail) - (value < tail);
}

/* Returns how many texels lie between this one and the nearest edge. */
static int inset(int x, int y)
{
    int across = x < LAST - x ? x : LAST - x, down = y < LAST - y ? y : LAST - y;
    return across < down ? across : down;
}

/* Returns 1 for the lit top and left sides of a square ring, and -1 for the others. */
static int bevel(int x, int y)
{
    return x + y < LAST ? 1 : -1;
}

/* Returns a random value for the stone that a texel lies on. Stones are about 1 << shift texels
 * across. */
static int stone_at(unsigned seed, int x, int y, int shift)
{
    int size = 1 << shift, nearest = 0, least = TEXELS;
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++) {
            int left = (x & -size) + column * size, top = (y & -size) + row * size;
            int stone = noise(seed, left, top);
            int dx = left + stone % size - x, dy = top + stone / size % size - y;
            if (dx * dx + dy * dy < least) {
                least = dx * dx + dy * dy;
                nearest = stone;
            }
        }
    return nearest;
}

static texel_tone mossy(texel_tone bare, int x, int y)
{
    bare.accent = clouds(31, x, y, 4, 2) + noise(32, x, y) / 4 > 190;
    return bare;
}

static texel_tone plain(int x, int y)
{
    (void)x;
    (void)y;
    return body(0);
}

static texel_tone smooth(int x, int y)
{
    return body(flecks((clouds(1, x, y, 4, 4) * 2 + noise(2, x, y)) / 3, 96));
}

static texel_tone grain(int x, int y)
{
    return body(flecks(noise(3, x, y), 56) + flecks(clouds(4, x + y, y, 8, 2), 56));
}

static texel_tone grass(int x, int y)
{
    int blade = flecks(noise(5, x, (y + x % 2) & ~1), 60);
    return body(blade + flecks((clouds(6, x, y, 4, 4) + noise(7, x, y)) / 2, 76));
}

static texel_tone soil(int x, int y)
{
    if (noise(8, x, y) > 247)
        return body(3);
    if (noise(8, x, y - 1) > 247)
        return body(-2);
    return body(flecks(clouds(9, x, y, 2, 2), 88) + flecks(noise(10, x, y), 36));
}

static texel_tone turf(int x, int y)
{
    static const int depths[SIDE] = {4, 4, 3, 5, 5, 4, 3, 3, 4, 6, 5, 4, 4, 3, 5, 4};
    if (y < depths[x])
        return accent(y == depths[x] - 1 ? -2 : grass(x, y).steps);
    return y == depths[x] ? body(-3) : soil(x, y);
}

static texel_tone rock(int x, int y)
{
    int streak = flecks(noise(11, (x + y * 3) & ~3, y), 44);
    return body(streak + flecks((clouds(12, x, y, 4, 2) * 3 + noise(13, x, y)) / 4, 94));
}

static bool is_nugget(int x, int y)
{
    static const uint16_t rows[SIDE] = {0,      0,      0x0818, 0x1c1c, 0x0c00, 0,
                                        0x0180, 0x63c0, 0x7080, 0x0006, 0x000c, 0x0c00,
                                        0x1e60, 0x0430, 0,      0};
    return rows[y & LAST] >> x & 1;
}

static texel_tone ore(int x, int y)
{
    if (is_nugget(x, y))
        return accent(is_nugget(x, y - 1) ? -1 : 2);
    return is_nugget(x, y - 1) ? body(-3) : rock(x, y);
}

static texel_tone strata(int x, int y)
{
    static const int beds[SIDE] = {1, 1, 1, -2, 0, 1, 0, 0, -1, 0, 1, 0, -2, 0, 0, -1};
    int sag = y > 3 && clouds(14, x, y & ~3, 4, 4) > 140;
    return body(beds[y - sag] + flecks(noise(15, x & ~1, y), 30));
}

static texel_tone cobble(int x, int y)
{
    int stone = stone_at(16, x, y, 2), steps = flecks(stone, 80);
    if (stone != stone_at(16, x, y + 1, 2) || stone != stone_at(16, x + 1, y, 2))
        steps = -2;
    else if (stone != stone_at(16, x, y - 1, 2))
        steps++;
    return mossy(body(steps), x, y);
}

static texel_tone gravel(int x, int y)
{
    int stone = stone_at(17, x, y, 1);
    return body(stone % 3 - (stone != stone_at(17, x, y + 1, 1)) + (stone > 232));
}

/* Draws rows of bricks, each row moved by `shift`. The joints have the accent colour. */
static texel_tone coursed(int x, int y, int width, int height, int shift)
{
    x += y / height * shift;
    if (y % height == height - 1 || x % width == width - 1)
        return accent(-3);
    int block = flecks(noise(18, x & -width, y & -height), 80);
    return body(y % height == 0 ? block + 1 : block + flecks(noise(19, x & ~1, y), 28));
}

static texel_tone brick(int x, int y)
{
    texel_tone texel = coursed(x, y, 8, 4, 4);
    return texel.accent ? accent(-(y % 4 == 3)) : texel;
}

static texel_tone masonry(int x, int y)
{
    return mossy(coursed(x, y, 16, 8, 8), x, y);
}

static texel_tone tiles(int x, int y)
{
    return body(coursed(x, y, 8, 4, 4).steps);
}

static texel_tone polished(int x, int y)
{
    return inset(x, y) == 0 ? body(bevel(x, y) > 0 ? 2 : -3) : smooth(x, y);
}

static texel_tone carved(int x, int y)
{
    int ring = inset(x, y);
    if (ring == 2 || ring == 5)
        return body(-3);
    return ring == 3 || ring == 6 ? body(bevel(x, y)) : polished(x, y);
}

static texel_tone bark(int x, int y)
{
    static const int ridges[SIDE] = {1, 0, -2, 1, 1, 0, -2, 0, 1, -2, 1, 0, 0, -2, 1, 0};
    int wander = noise(20, x & ~3, (y + x / 4 * 3) & ~3) > 150;
    return body(ridges[(x + wander) & LAST] + flecks(noise(21, x, (y + x) & ~1), 36));
}

static texel_tone bark_across(int x, int y)
{
    return bark(y, x);
}

static texel_tone birch(int x, int y)
{
    bool scar = y % 3 == 1 && noise(22, (x + y * 5) & ~3, y) > 165;
    return scar ? accent(x % 2) : body(flecks(noise(23, (x + y) & ~3, y), 64));
}

static texel_tone rings(int x, int y)
{
    if (inset(x, y) == 0)
        return accent(flecks(noise(24, x, y), 80));
    int dx = abs(2 * x - LAST), dy = abs(2 * y - LAST);
    int corner = dx == dy && dx > 1, ring = inset(x, y) - corner;
    return body(ring % 2 == 0 ? -2 : noise(25, x, y) > 190);
}

static texel_tone planks(int x, int y)
{
    static const int butts[] = {3, 11, 6, 14}, boards[] = {1, 0, 1, 0};
    if (y % 4 == 3)
        return body(-3);
    if (x == butts[y / 4])
        return body(-2);
    return body(boards[y / 4] + flecks(noise(26, (x + y * 3) & ~3, y), 48));
}

static texel_tone ribs(int x, int y)
{
    static const int rib[] = {0, 1, 0, -2};
    return body(rib[x % 4] + flecks(noise(27, x, (y + x) & ~3), 44));
}

/* Small leaves that catch the light above and shade what is under them. */
static texel_tone leaves(int x, int y)
{
    int leaf = stone_at(28, x, y, 1), steps = flecks(leaf, 72);
    if (leaf != stone_at(28, x, y + 1, 1) && leaf != stone_at(28, x + 1, y, 1))
        steps = leaf < 128 ? -3 : -1;
    else if (leaf != stone_at(28, x, y - 1, 1))
        steps++;
    return (texel_tone){.steps = steps, .accent = leaf > 222};
}

static texel_tone spots(int x, int y)
{
    return is_nugget(x, y) ? accent(0) : smooth(x, y);
}

static texel_tone cloth(int x, int y)
{
    int weave = (x / 2 + y) % 2;
    return body(weave + flecks(noise(29, x & ~1, y), 40));
}

static texel_tone crystal(int x, int y)
{
    int facet = stone_at(30, x, y, 2);
    bool glint = facet > 110 && facet != stone_at(30, x - 1, y - 1, 2);
    return body(glint ? 2 : flecks(facet, 84));
}

static texel_tone glass(int x, int y)
{
    if (inset(x, y) == 0)
        return (texel_tone){bevel(x, y) > 0 ? 0 : -2, true, 190};
    bool gleam = (x + y == 7 && inset(x, y) >= 2) || (x + y == 10 && inset(x, y) >= 4) ||
                 (x + y == 24 && inset(x, y) >= 2);
    return gleam ? (texel_tone){1, true, 110} : body(0);
}

static texel_tone water(int x, int y)
{
    /* Staggered ripples, each a crest with its trough beneath. */

    static const int stagger[] = {0, 9, 4, 13};
    int along = (x + stagger[y / 4]) & LAST, swell = flecks(clouds(33, x, y, 4, 2), 64);
    bool peak = along >= 2 && along <= 4;
    if (along < 7 && y % 4 == !peak)
        return body(along == 0 || along == 6 ? 1 : 3);
    return body(y % 4 == 2 && along >= 6 && along < 11 ? -1 : swell);
}

static texel_tone lava(int x, int y)
{
    int heat = (clouds(34, x, y, 4, 4) * 3 + clouds(35, x, y, 2, 2)) / 4, vein = abs(heat - 128);
    if (vein < 13)
        return accent(vein < 6 ? 0 : -2);
    return body(vein < 28 ? 1 : vein < 52 ? 0 : -2);
}

static texel_tone lamp(int x, int y)
{
    if (inset(x, y) == 0)
        return accent(bevel(x, y));
    int distance = abs(2 * x - LAST) + abs(2 * y - LAST);
    if (distance == 16)
        return accent(3);
    return body(distance < 8 ? 2 : distance < 14 ? 1 : distance < 20 ? 0 : -1);
}

static texel_tone metal(int x, int y)
{
    bool rivet_column = x == 2 || x == LAST - 2;
    if (inset(x, y) == 0)
        return polished(x, y);
    if (rivet_column && (y == 2 || y == LAST - 3))
        return body(3);
    if (rivet_column && (y == 3 || y == LAST - 2))
        return body(-3);
    return body(flecks(noise(36, (x + y * 5) & ~7, y), 56));
}

static texel_tone panel(int x, int y)
{
    int ring = inset(x, y);
    if (ring < 2)
        return accent(ring == 0 ? bevel(x, y) - 1 : 0);
    return ring == 2 ? body(bevel(x, y) > 0 ? -3 : 1) : body(flecks(noise(37, x, y & ~3), 64));
}

static texel_tone window(int x, int y)
{
    bool mullion = x / 2 == 4 - x % 2 || y / 2 == 4 - y % 2; /* 7 and 8 */
    if (inset(x, y) > 2 && !mullion)
        return accent(y == 3 || y == 9 ? -2 : 0);
    return body(inset(x, y) < 2 ? panel(x, y).steps : 0);
}

static texel_tone band(int x, int y)
{
    return y >= 6 && y <= 9 ? accent(y == 9 ? -2 : 0) : ribs(x, y);
}

static texel_tone hearth(int x, int y)
{
    int arch = y == 8 ? 5 : 4;
    if (y >= 8 && y <= 13 && x >= arch && x <= LAST - arch)
        return accent((y - 11) + flecks(noise(38, x, y), 70));
    return body(inset(x, y) == 0 ? polished(x, y).steps : cobble(x, y).steps);
}

static texel_tone books(int x, int y)
{
    if (x == 0 || x == LAST || y % 8 == 0 || y % 8 == 7)
        return accent(y % 8 == 7 ? -2 : 0);
    int book = noise(39, (x + 1) & ~1, y & ~7);
    if (y % 8 <= book % 3)
        return body(-9);
    return book / 4 % 4 == 0 ? accent(3 + x % 2) : body(book / 48 * 2 - 5 + x % 2 * 2);
}

static texel_tone face(int x, int y)
{
    int aside = abs(2 * x - LAST) / 2;
    bool eye = y >= 4 && y <= 6 && aside >= 2 && aside <= 4;
    return eye || (y >= 10 && y <= 11 && aside <= 4) ? accent(0) : polished(x, y);
}

static texel_tone small_face(int x, int y)
{
    int aside = abs(2 * x - LAST) / 2;
    return (y == 10 && aside >= 1 && aside <= 2) || (y == 13 && aside <= 1) ? accent(0)
                                                                            : grain(x, y);
}

static texel_tone mouth(int x, int y)
{
    int dx = 2 * x - LAST, dy = 2 * y - LAST;
    return dx * dx + dy * dy < 50 ? accent(dy / 4) : polished(x, y);
}

static texel_tone arrow(int x, int y)
{
    int aside = abs(2 * x - LAST) / 2;
    return y >= 3 && y <= 12 && aside <= (y < 8 ? y - 3 : 1) ? accent(0) : polished(x, y);
}

static texel_tone quadrant(int x, int y)
{
    int ring = (x * x + y * y) / 40;
    return ring == 0 || ring == 4 ? accent(0) : body(ring == 2 ? -3 : smooth(x, y).steps);
}

static const pattern_painter painters[VX_PATTERNS] = {
    [VX_PATTERN_PLAIN] = {plain, 0},        [VX_PATTERN_SMOOTH] = {smooth, 5},
    [VX_PATTERN_GRAIN] = {grain, 8},        [VX_PATTERN_GRASS] = {grass, 15},
    [VX_PATTERN_TURF] = {turf, 17},         [VX_PATTERN_SOIL] = {soil, 17},
    [VX_PATTERN_ROCK] = {rock, 13},         [VX_PATTERN_ORE] = {ore, 13},
    [VX_PATTERN_STRATA] = {strata, 10},     [VX_PATTERN_COBBLE] = {cobble, 22},
    [VX_PATTERN_GRAVEL] = {gravel, 19},     [VX_PATTERN_BRICK] = {brick, 16},
    [VX_PATTERN_MASONRY] = {masonry, 20},   [VX_PATTERN_TILES] = {tiles, 18},
    [VX_PATTERN_POLISHED] = {polished, 9},  [VX_PATTERN_CARVED] = {carved, 13},
    [VX_PATTERN_BARK] = {bark, 20},         [VX_PATTERN_BARK_ACROSS] = {bark_across, 20},
    [VX_PATTERN_BIRCH] = {birch, 10},       [VX_PATTERN_RINGS] = {rings, 15},
    [VX_PATTERN_PLANKS] = {planks, 14},     [VX_PATTERN_RIBS] = {ribs, 15},
    [VX_PATTERN_LEAVES] = {leaves, 24},     [VX_PATTERN_SPOTS] = {spots, 9},
    [VX_PATTERN_CLOTH] = {cloth, 10},       [VX_PATTERN_CRYSTAL] = {crystal, 12},
    [VX_PATTERN_GLASS] = {glass, 12},       [VX_PATTERN_WATER] = {water, 11},
    [VX_PATTERN_LAVA] = {lava, 24},         [VX_PATTERN_LAMP] = {lamp, 16},
    [VX_PATTERN_METAL] = {metal, 11},       [VX_PATTERN_PANEL] = {panel, 16},
    [VX_PATTERN_WINDOW] = {window, 16},     [VX_PATTERN_BAND] = {band, 15},
    [VX_PATTERN_HEARTH] = {hearth, 18},     [VX_PATTERN_BOOKS] = {books, 20},
    [VX_PATTERN_FACE] = {face, 12},         [VX_PATTERN_SMALL_FACE] = {small_face, 8},
    [VX_PATTERN_MOUTH] = {mouth, 14},       [VX_PATTERN_ARROW] = {arrow, 12},
    [VX_PATTERN_QUADRANT] = {quadrant, 16},
};

/* Lightens or darkens a channel. Dark colours change a little more than in proportion, so that
 * black wool still shows its weave. */
static uint8_t shifted(int channel, int change)
{
    int value = channel + (channel * 7 / 8 + 16) * change / 256;
    return (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
}

/* Blue changes least, so that highlights turn warm and shade turns cool. */
static vx_color shaded(vx_color color, int change, uint8_t alpha)
{
    return (vx_color){shifted(color.r, change * 17 / 16), shifted(color.g, change),
                      shifted(color.b, change * 14 / 16), alpha};
}

void vx_pattern_paint(const vx_surface *surface, vx_color texels[TEXELS])
{
    const pattern_painter *painter = &painters[surface->pattern];
    texel_tone tones[TEXELS];
    int contrast = painter->contrast, body_steps = 0, body_texels = 0;
    for (int i = 0; i < TEXELS; i++) {
        tones[i] = painter->tone_at(i % SIDE, i / SIDE);
        tones[i].accent = tones[i].accent && surface->accent.a != 0;
        body_steps += tones[i].accent ? 0 : tones[i].steps;
        body_texels += !tones[i].accent;
    }
    int mean = body_texels ? body_steps * contrast / body_texels : 0;
    for (int i = 0; i < TEXELS; i++) {
        int change = tones[i].steps * contrast;
        texels[i] = tones[i].accent ? shaded(surface->accent, change, tones[i].alpha)
                                    : shaded(surface->color, change - mean, tones[i].alpha);
    }
}
