/* The table of flags, and the parsers of their values. */
#include "server/cli/flags.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/tiles/map_scene.h"

/* `text` is NULL for the flag itself, and is set for its environment variable. */
static const char *parse_switch(const vx_flag *flag, const char *text, void *value)
{
    (void)flag;
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < VX_COUNT(words); i++) {
        if (strcasecmp(text ? text : "true", words[i]) == 0) {
            *(bool *)value = i % 2;
            return NULL;
        }
    }
    return "true or false";
}

static const char *parse_host(const vx_flag *flag, const char *text, void *value)
{
    (void)flag;
    vx_host_names *hosts = value;
    if (!text[strspn(text, "0.:[]")] || strpbrk(text, "/*"))
        return "a name that clients use, such as maps.example.com (--listen sets the address)";
    if (hosts->count == VX_MAX_HOST_FLAGS)
        return "further names in one list with commas";
    hosts->lists[hosts->count++] = text;
    return NULL;
}

static const char *parse_text(const vx_flag *flag, const char *text, void *value)
{
    (void)flag;
    *(const char **)value = text;
    return text[0] ? NULL : "a value";
}

static const char *parse_pack(const vx_flag *flag, const char *text, void *value)
{
    vx_pack_paths *packs = value;
    if (packs->count == VX_MAX_PACKS)
        return "fewer packs";
    return parse_text(flag, text, (void *)&packs->paths[packs->count++]);
}

static const char *parse_number(const vx_flag *flag, const char *text, void *value)
{
    char *end;
    double number = *(double *)value = strtod(text, &end);
    return end != text && !*end && number >= flag->min && number <= flag->max ? NULL : "a number";
}

static const char *parse_count(const vx_flag *flag, const char *text, void *value)
{
    double number;
    if (parse_number(flag, text, &number) || number != floor(number))
        return "a whole number";
    *(size_t *)value = (size_t)number;
    return NULL;
}

/* kB, MB and so on are powers of 1000. K, KiB, Mi and the like are powers of 1024. */
static const char *parse_size(const vx_flag *flag, const char *text, void *value)
{
    (void)flag;
    static const char prefixes[] = "KMGT";
    char *unit;
    double bytes = strtod(text, &unit);
    unit += *unit == ' ';
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        double step = strcasecmp(++unit, "B") == 0 ? 1000 : 1024;
        for (const char *power = prefixes; power <= prefix; power++)
            bytes *= step;
        unit += tolower((unsigned char)*unit) == 'i';
    }
    if ((*unit && strcasecmp(unit, "B") != 0) || !(bytes >= 1 && bytes <= (double)(SIZE_MAX / 4)))
        return "a size such as 4096, 64MiB or 2GB";
    *(size_t *)value = (size_t)bytes;
    return NULL;
}

static const char *parse_shard(const vx_flag *flag, const char *text, void *value)
{
    (void)flag;
    char *end;
    long index = strtol(text, &end, 10);
    long count = end != text && *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || index < 0 || index >= count || count > INT32_MAX)
        return "I/N with I from 0 up to N - 1, such as 0/4";
    *(vx_shard *)value = (vx_shard){(size_t)index, (size_t)count};
    return NULL;
}

static const char *parse_override(const vx_flag *flag, const char *text, void *value)
{
    (void)flag;
    vx_arguments *arguments = value;
    char *equals = strchr(text, '=');
    if (!equals || equals == text)
        return "KEY=VALUE, such as camera.fov=50";
    *equals = '\0';
    arguments->overrides[arguments->override_count++] = (vx_override){text, equals + 1};
    return NULL;
}

static const char *parse_filter(const vx_flag *flag, const char *text, void *value)
{
    vx_suite_options *options = value;
    return parse_text(flag, text, (void *)&options->filters[options->filter_count++]);
}

static const char *parse_short_name(const vx_flag *flag, const char *text, void *value)
{
    vx_arguments *arguments = value;
    arguments->overrides[arguments->override_count++] = (vx_override){flag->name, text};
    return NULL;
}

#define AT(member) .offset = offsetof(vx_arguments, member)
#define MAPS (VX_TILES | VX_MAP)
#define DRAWING (VX_RENDER | VX_BATCH | MAPS | VX_SNAPSHOT)
#define LOCAL (DRAWING | VX_INFO)
#define WORKING (LOCAL | VX_SERVE)

static const vx_flag flags[] = {
    {"output", "OUT", "a file, a folder for several files, or - for standard output", parse_text,
     .commands = VX_RENDER, AT(output), .letter = 'o', .required = true},
    {"output", "DIR", "the folder to write to", parse_text, .commands = VX_BATCH | MAPS, AT(output),
     .letter = 'o', .required = true},
    {"json", NULL, "print JSON, as the file info.json holds it", parse_switch, .commands = VX_INFO,
     AT(json)},
    {"update", NULL, "write the baselines that differ or are missing", parse_switch,
     .commands = VX_SNAPSHOT, AT(suite.update)},
    {"prune", NULL, "remove the baselines whose case is gone", parse_switch,
     .commands = VX_SNAPSHOT, AT(suite.prune)},
    {"prune", NULL, "remove voxshot's files of items that are gone", parse_switch,
     .commands = VX_BATCH, AT(prune)},
    {"filter", "PATTERN", "only cases that have, hold or match this name; repeatable", parse_filter,
     .commands = VX_SNAPSHOT, AT(suite)},
    {"report", "DIR", "write a page, a summary, JSON and JUnit XML there", parse_text,
     .commands = VX_SNAPSHOT, AT(suite.report)},
    {"max-pixels-changed", "N", "the pixels of a case that may differ", parse_count,
     .commands = VX_SNAPSHOT, AT(suite.tolerance.max_pixels_changed), .fallback = "0",
     .max = VX_MOST_PIXELS_CHANGED},
    {"max-color-delta", "N", "by how much an 8-bit channel may differ", parse_count,
     .commands = VX_SNAPSHOT, AT(suite.tolerance.max_color_delta), .fallback = "0",
     .max = VX_MOST_COLOR_DELTA},
    {"template", "REQUEST", "a request whose keys apply to every item", parse_text,
     .commands = VX_BATCH | VX_SNAPSHOT, AT(template_path)},
    {"force", NULL, "redo what is unchanged too, and replace any index.html", parse_switch,
     .commands = VX_BATCH | MAPS, AT(force)},
    {"view", "VIEW", "top or isometric", parse_text, .commands = VX_TILES, AT(view),
     .fallback = "top"},
    {"views", "LIST", "top, isometric or a list of both", parse_text, .commands = VX_MAP, AT(view),
     .fallback = "top,isometric"},
    {"view", "VIEW", "the same, for one view", parse_text, .commands = VX_MAP, AT(view)},
    {"dimensions", "LIST", "overworld, nether, end or a list; all by default", parse_text,
     .commands = VX_MAP, AT(dimensions)},
    {"direction", "CORNER", "southeast, southwest, northwest or northeast, the first by default",
     parse_text, .commands = MAPS, AT(direction)},
    {"scale", "PIXELS", "a voxel's width at the deepest zoom", parse_number, .commands = MAPS,
     AT(scale), .fallback = "4", .min = 1e-6, .max = 16},
    {"markers", "FILE", "a JSON list of places to mark", parse_text, .commands = MAPS, AT(markers)},
    {"players", NULL, "mark where the players are", parse_switch, .commands = MAPS, AT(players)},
    {"watch", "SECONDS", "keep running, and look for changes this often", parse_number,
     .commands = MAPS, AT(watch), .min = 0.1, .max = 1e7},
    {"json", NULL, "print the numbers of tiles drawn, written and so on", parse_switch,
     .commands = MAPS, AT(json)},
    {"shard", "I/N", "do only part I of N, counted from 0", parse_shard,
     .commands = VX_BATCH | MAPS, AT(shard)},
    {"set", "KEY=VALUE", "set any key of the request by its dotted path", parse_override,
     .commands = LOCAL, .offset = 0},

    {"listen", "HOST:PORT", "the service's address", parse_text, .commands = VX_SERVE | VX_HEALTH,
     AT(settings.listen), .fallback = "127.0.0.1:8080"},
    {"root", "DIR", "the folder that `file` may read; without it, none", parse_text,
     .commands = VX_SERVE, AT(settings.root)},
    {"token", "TOKEN", "ask for `Authorization: Bearer TOKEN` on /v1/", parse_text,
     .commands = VX_SERVE, AT(settings.token), .secret = true},
    {"host", "NAME", "without a token, also answer under this name; repeatable", parse_host,
     .commands = VX_SERVE, AT(settings.hosts)},
    {"open", NULL, "without a token, let any client list and delete worlds", parse_switch,
     .commands = VX_SERVE, AT(settings.open)},
    {"cors", "ORIGIN", "let pages of this origin, or * for any, call the API", parse_text,
     .commands = VX_SERVE, AT(settings.cors)},
    {"queue", "N", "the requests that may wait for a worker", parse_count, .commands = VX_SERVE,
     AT(settings.queue), .fallback = "64", .max = 1e6},
    {"timeout", "SECONDS", "the time that a request may take; 0 is no limit", parse_number,
     .commands = VX_SERVE, AT(settings.timeout), .fallback = "60", .max = 1e7},
    {"timeout", "SECONDS", "the time that an item may take; by default, any", parse_number,
     .commands = LOCAL, AT(settings.timeout), .max = 1e7},
    {"pack", "PATH", "a game's files or a pack; repeatable, the last wins", parse_pack,
     .commands = WORKING, AT(settings.packs)},
    {"workers", "N", "threads; by default, the CPUs that the process may use", parse_count,
     .commands = WORKING, AT(settings.workers), .min = 1, .max = 1024},
    {"data", "DIR", "stored worlds; by default, voxshot in the XDG data folder", parse_text,
     .commands = WORKING, AT(settings.data)},
    {"max-body", "SIZE", "the largest upload, and what a file may unpack to", parse_size,
     .commands = WORKING, AT(settings.max_body), .fallback = "512MiB"},
    {"max-json", "SIZE", "the largest request document", parse_size, .commands = WORKING,
     AT(settings.max_json), .fallback = "64MiB"},
    {"max-pixels", "N", "the most pixels in a frame", parse_count, .commands = WORKING,
     AT(settings.max_pixels), .fallback = "67108864", .min = 1, .max = 4294967296.0},
    {"max-memory", "SIZE", "for worlds, caches and frames; by default, half of all", parse_size,
     .commands = WORKING, AT(settings.max_memory)},
    {"max-data", "SIZE", "the disk space for stored worlds", parse_size, .commands = WORKING,
     AT(settings.max_data), .fallback = "20GiB"},
    {0},
};

static bool takes_short_name(const vx_command *command, const vx_short_name *known)
{
    static const char of_world[] = "scene.world.";
    if (strncmp(known->path, of_world, strlen(of_world)) == 0)
        return command->bit & LOCAL;
    if (strcmp(known->name, "files") == 0) /* For a map it names the tiles' format. */
        return command->bit & DRAWING;
    return command->bit & DRAWING && !(command->bit & MAPS && vx_map_scene_decides(known->name));
}

bool vx_next_flag(vx_flag_walk *walk)
{
    while (flags[walk->row].name) {
        walk->flag = flags[walk->row++];
        if (walk->flag.commands & walk->command->bit)
            return true;
    }
    const vx_short_name *known = &vx_short_names[walk->short_name];
    while (known->name && !takes_short_name(walk->command, known))
        known = &vx_short_names[++walk->short_name];
    if (!known->name)
        return false;
    walk->short_name++;
    walk->flag = (vx_flag){known->name, known->value, known->help, .parse = parse_short_name};
    return true;
}

bool vx_flag_variable(const vx_flag *flag, char variable[VX_VARIABLE_SIZE])
{
    snprintf(variable, VX_VARIABLE_SIZE, "VOXSHOT_%s", flag->name);
    for (char *letter = variable; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    bool sets_key = flag->parse == parse_override || flag->parse == parse_short_name;
    return !sets_key && flag->offset < sizeof(vx_settings);
}

_Static_assert(offsetof(vx_arguments, settings) == 0, "vx_flag_variable counts on it");
