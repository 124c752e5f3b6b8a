#include <inttypes.h>
#include <stdlib.h>

#include "render/base/memory.h"
#include "render/import/editors/vox.h"

/* Groups that share their children can double the instances at every level. */
enum { MAX_DEPTH = 256, MAX_VISITS = 1 << 22 };

/* A transform is a group of one child, and a group a transform that changes nothing. */
typedef struct vx_vox_node {
    int32_t id, layer;
    bool hidden, has_model;
    uint32_t model;
    vx_bytes children; /* their ids */
    vx_vox_transform transform;
} node;

const vx_vox_transform vx_vox_unmoved = {.columns = {0, 1, 2}, .signs = {1, 1, 1}};

static bool has_flag(vx_bytes dictionary, const char *key)
{
    return vx_bytes_are(vx_vox_text(dictionary, key), "1");
}

typedef struct keyframe {
    int64_t frame; /* -1 where there is no such key */
    uint32_t model;
    vx_bytes values;
} keyframe;

/* Finds the keys on either side of the graph's frame, which come in any order. Before the first
 * key, that one stands. */
static void read_keys(vx_vox_graph *graph, vx_cursor *chunk, bool with_models, keyframe *current,
                      keyframe *next)
{
    *current = *next = (keyframe){.frame = -1};
    for (uint32_t left = vx_cursor_u32(chunk); left > 0 && chunk->status == VX_OK; left--) {
        keyframe key = {.model = with_models ? vx_cursor_u32(chunk) : 0};
        key.values = vx_vox_dictionary(chunk);
        double frame = 0;
        vx_vox_numbers(key.values, "_f", &frame, 1);
        key.frame = frame > 0 ? (int64_t)frame : 0;
        if (key.frame > graph->last_frame)
            graph->last_frame = (uint32_t)key.frame;
        if (key.frame <= graph->frame && key.frame > current->frame)
            *current = key;
        if (key.frame > graph->frame && (next->frame < 0 || key.frame < next->frame))
            *next = key;
    }
    if (current->frame < 0) {
        *current = *next;
        next->frame = -1;
    }
}

static void read_rotation(vx_context *context, vx_bytes values, vx_vox_transform *transform)
{
    double number = 4; /* no rotation */
    vx_vox_numbers(values, "_r", &number, 1);
    int bits = (int)number & 0x7f, first = bits & 3, second = bits >> 2 & 3;
    if (first == 3 || second == 3 || first == second) {
        vx_warn(context, "the .vox file has a `_r` of %d, which is no rotation and was ignored",
                bits);
        return;
    }
    for (int row = 0; row < 3; row++) {
        transform->columns[row] = row == 0 ? first : row == 1 ? second : 3 - first - second;
        transform->signs[row] = bits >> (4 + row) & 1 ? -1 : 1;
    }
}

/* As in the editor, an object glides from key to key but turns at once. */
static void read_transform(vx_vox_graph *graph, vx_cursor *chunk, node *made)
{
    made->children = vx_cursor_take(chunk, 1, sizeof(int32_t));
    vx_cursor_u32(chunk); /* reserved */
    made->layer = vx_cursor_i32(chunk);
    keyframe current, next;
    read_keys(graph, chunk, false, &current, &next);
    read_rotation(chunk->context, current.values, &made->transform);

    double from[3] = {0}, to[3] = {0}, share = 0;
    vx_vox_numbers(current.values, "_t", from, 3);
    if (next.frame >= 0) {
        vx_vox_numbers(next.values, "_t", to, 3);
        share = (double)(graph->frame - current.frame) / (double)(next.frame - current.frame);
    }
    for (int axis = 0; axis < 3; axis++)
        made->transform.translation[axis] = (int64_t)(from[axis] + (to[axis] - from[axis]) * share);
}

static void read_shape(vx_vox_graph *graph, vx_cursor *chunk, node *made)
{
    keyframe current, next;
    read_keys(graph, chunk, true, &current, &next);
    made->has_model = current.frame >= 0;
    made->model = current.model;
}

static void read_group(vx_vox_graph *graph, vx_cursor *chunk, node *made)
{
    (void)graph;
    made->children = vx_cursor_take(chunk, vx_cursor_u32(chunk), sizeof(int32_t));
}

static vx_status read_node(vx_vox_graph *graph, vx_cursor *chunk,
                           void (*read_rest)(vx_vox_graph *, vx_cursor *, node *))
{
    node made = {.id = vx_cursor_i32(chunk), .layer = -1, .transform = vx_vox_unmoved};
    made.hidden = has_flag(vx_vox_dictionary(chunk), "_hidden");
    read_rest(graph, chunk, &made);
    VX_TRY(chunk->status);
    VX_TRY(vx_reserve(chunk->context, &graph->nodes, &graph->node_capacity, graph->node_count + 1,
                      sizeof made));
    graph->nodes[graph->node_count++] = made;
    return VX_OK;
}

static vx_status read_layer(vx_vox_graph *graph, vx_cursor *chunk)
{
    int32_t id = vx_cursor_i32(chunk);
    if (!has_flag(vx_vox_dictionary(chunk), "_hidden") || id < 0)
        return chunk->status;
    VX_TRY(vx_reserve(chunk->context, &graph->hidden_layers, &graph->layer_capacity,
                      graph->layer_count + 1, sizeof id));
    graph->hidden_layers[graph->layer_count++] = id;
    return chunk->status;
}

vx_status vx_vox_graph_read(vx_vox_graph *graph, vx_bytes name, vx_cursor *chunk)
{
    if (vx_bytes_are(name, "nTRN"))
        return read_node(graph, chunk, read_transform);
    if (vx_bytes_are(name, "nGRP"))
        return read_node(graph, chunk, read_group);
    if (vx_bytes_are(name, "nSHP"))
        return read_node(graph, chunk, read_shape);
    return vx_bytes_are(name, "LAYR") ? read_layer(graph, chunk) : VX_OK;
}

void vx_vox_graph_free(vx_vox_graph *graph)
{
    vx_free(graph->nodes);
    vx_free(graph->hidden_layers);
}

/* Serves for nodes too, whose id comes first. */
static int compare_ids(const void *a, const void *b)
{
    int32_t left = *(const int32_t *)a, right = *(const int32_t *)b;
    return (left > right) - (left < right);
}

static vx_vox_transform compose(const vx_vox_transform *outer, const vx_vox_transform *inner)
{
    vx_vox_transform both;
    for (int row = 0; row < 3; row++) {
        int column = outer->columns[row], sign = outer->signs[row];
        both.columns[row] = inner->columns[column];
        both.signs[row] = sign * inner->signs[column];
        both.translation[row] = sign * inner->translation[column] + outer->translation[row];
    }
    return both;
}

typedef struct walk {
    vx_context *context;
    const vx_vox_graph *graph;
    vx_vox_visitor *visit;
    void *argument;
    size_t visits;
} walk;

static bool is_hidden(const vx_vox_graph *graph, const node *here)
{
    return here->hidden ||
           (graph->layer_count > 0 && bsearch(&here->layer, graph->hidden_layers,
                                              graph->layer_count, sizeof(int32_t), compare_ids));
}

static vx_status walk_from(walk *way, int32_t id, const vx_vox_transform *above, int depth)
{
    const vx_vox_graph *graph = way->graph;
    const node *here = bsearch(&id, graph->nodes, graph->node_count, sizeof *here, compare_ids);
    if (!here)
        return vx_fail(way->context, VX_INVALID,
                       "its scene graph needs node %" PRId32 ", which is missing", id);
    if (depth == MAX_DEPTH)
        return vx_fail(way->context, VX_INVALID,
                       "its scene graph loops, or is more than %d deep, at node %" PRId32,
                       MAX_DEPTH, id);
    if (++way->visits > MAX_VISITS)
        return vx_fail(way->context, VX_TOO_LARGE,
                       "its scene graph unfolds into more than %d objects: merge some of them",
                       MAX_VISITS);
    VX_TRY(vx_poll(way->context));
    if (is_hidden(graph, here))
        return VX_OK;

    vx_vox_transform placement = compose(above, &here->transform);
    for (vx_cursor children = {.bytes = here->children}; vx_cursor_left(&children) > 0;)
        VX_TRY(walk_from(way, vx_cursor_i32(&children), &placement, depth + 1));
    return here->has_model ? way->visit(way->argument, here->model, &placement) : VX_OK;
}

vx_status vx_vox_graph_walk(vx_context *context, vx_vox_graph *graph, vx_vox_visitor *visit,
                            void *argument)
{
    qsort(graph->nodes, graph->node_count, sizeof(node), compare_ids);
    for (size_t i = 1; i < graph->node_count; i++)
        if (graph->nodes[i].id == graph->nodes[i - 1].id)
            return vx_fail(context, VX_INVALID, "its scene graph has two nodes numbered %" PRId32,
                           graph->nodes[i].id);
    if (graph->layer_count > 1)
        qsort(graph->hidden_layers, graph->layer_count, sizeof(int32_t), compare_ids);
    return walk_from(&(walk){context, graph, visit, argument, 0}, 0, &vx_vox_unmoved, 0);
}
