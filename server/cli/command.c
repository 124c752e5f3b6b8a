#include "server/cli/command.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "server/base/path.h"
#include "server/base/problem.h"
#include "server/base/text.h"

const vx_command vx_commands[] = {
    {"serve", VX_SERVE, vx_command_serve, 0, 0, "[FLAGS]", "run the HTTP service",
     "Serves frames and stored worlds over HTTP; /openapi.yaml describes the routes.\n"
     "Each request is logged on standard error as a line of JSON. On SIGTERM or\n"
     "Ctrl-C it finishes the requests that it has accepted, then exits.",
     "voxshot serve --listen 127.0.0.1:8080 --root maps"},
    {"health", VX_HEALTH, vx_command_health, 0, 0, "[--listen HOST:PORT]",
     "ask a running service whether it is ready",
     "Exits 0 if the service at --listen is ready for work, and 1 if it is not.",
     "voxshot health --listen 127.0.0.1:8080"},
    {"render", VX_RENDER, vx_command_render, 1, 1, "INPUT -o OUT [FLAGS]",
     "render a voxel file or a request",
     "Renders one input: a voxel file, a game world's folder, or a JSON request, whose\n"
     "paths are relative to it. - is standard input. Several files go into the folder\n"
     "OUT, or into an archive if OUT is - or ends in .tar or .zip. An OUT that ends in\n"
     ".jpg, .webp, .gif or .apng picks that format; the last three hold an animation.",
     "voxshot render castle.vox -o castle.png --preset isometric --width 1200"},
    {"info", VX_INFO, vx_command_info, 1, 1, "INPUT [--json] [FLAGS]",
     "tell a world's format, size and materials",
     "Tells the format, the tight box and the materials of a voxel file, a game\n"
     "world's folder or a request's world. - is standard input.",
     "voxshot info castle.vox --json"},
    {"batch", VX_BATCH, vx_command_batch, 1, SIZE_MAX, "INPUT... -o DIR [FLAGS]",
     "render many files into a gallery",
     "Renders files, all that lies below folders, and JSON Lines with a named request\n"
     "on each line (- is standard input). a/castle.vox gives DIR/a/castle.vox.png, 512\n"
     "pixels square and transparent. Writes results.jsonl and an index.html gallery.\n"
     "A second run renders only what changed.",
     "voxshot batch models/ -o thumbnails/ --preset isometric"},
    {"map", VX_MAP, vx_command_map, 1, 1, "WORLD -o DIR [FLAGS]",
     "turn a game world into a site for its players",
     "Writes the tiles of every dimension, from the top and isometric, into\n"
     "DIR/DIMENSION/VIEW, and one index.html for them all. The game may keep running.\n"
     "A second run draws only the tiles that changed blocks can reach.",
     "voxshot map saves/world -o site/ --players"},
    {"tiles", VX_TILES, vx_command_tiles, 1, 1, "INPUT -o DIR [FLAGS]",
     "turn one view of a world into tiles to pan and zoom",
     "Writes a voxel file, a game world's folder or a request's scene as the tiles\n"
     "DIR/{z}/{x}/{y}.png, with an index.html map. A second run rewrites only the\n"
     "tiles that changed, and removes those that are stale.",
     "voxshot tiles saves/world -o map/ --view isometric"},
    {"snapshot", VX_SNAPSHOT, vx_command_snapshot, 1, 1, "DIR [FLAGS]",
     "check a folder of scenes against their baselines",
     "Renders every request and voxel file below DIR, compares colour and depth with\n"
     "the baselines in DIR/__snapshots__, and tells which voxels were added, removed\n"
     "or recolored. Exits 1 if a case changed, has no baseline or has an error.",
     "voxshot snapshot scenes --report report"},
    {0},
};

static void print_line(const char *subject, const char *kind, const char *text)
{
    char name[PATH_MAX];
    fprintf(stderr, "voxshot: %s%s%s%s\n",
            vx_escape(name, sizeof name, subject ? subject : "", VX_AS_LINE), subject ? ": " : "",
            kind, text);
}

vx_exit vx_print_error(const vx_context *context, const char *subject)
{
    vx_problem problem;
    print_line(subject, "", vx_problem_line(&problem, &context->error));
    return VX_EXIT_INVALID;
}

void vx_print_warnings(const vx_context *context, const char *subject)
{
    char text[3 * VX_WARNING_SIZE];
    for (size_t i = 0; i < context->warnings.count; i++)
        print_line(subject, "warning: ",
                   vx_escape(text, sizeof text, context->warnings.texts[i], VX_AS_LINE));
}

void vx_on_stop_signals(void (*handler)(int))
{
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
}

void vx_exit_by_signal(int received)
{
    if (getpid() == 1)
        _exit(128 + received);
    signal(received, SIG_DFL);
    raise(received);
}
