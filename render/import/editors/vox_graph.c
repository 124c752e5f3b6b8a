#include "render/import/editors/vox_graph.h"

#include <inttypes.h>
#include <stdlib.h>

#include "render/base/memory.h"
#include "render/import/editors/vox_dictionary.h"

/* Groups that share their children can double the number of instances at every level. */
enum { MAX_DEPTH = 256, MAX_VISITS = 1 << 22 };

/* One type serves all nodes: a transform is a group with one child, and a group has no
 * transform. */
typedef struct vx_vox_node {
    int32_t id, layer;
    bool hidden, loops, has_model;
    uint32_t model;
    vx_bytes children; /* These are the children's ids. */
    vx_vox_transform transform;
} node;

const vx_vox_transform vx_vox_identity = {.columns = {0, 1, 2}, .signs = {1, 1, 1}};

static bool has_flag(vx_bytes dictionary, const char *key)
{
    return vx_bytes_are(vx_vox_text(dictionary, key), "1");
}

typedef struct keyframe {
    int64_t frame; /* This is -1 if there is no such key. */
    uint32_t model;
    vx_bytes values;
} keyframe;

static vx_status read_key(vx_cursor *chunk, bool with_model, keyframe *key)
{
    key->model = with_model ? vx_cursor_u32(chunk) : 0;
    key->values = vx_vox_dictionary(chunk);
    double frame = 0;
    vx_vox_numbers(key->values, "_f", &frame, 1);
    key->frame = frame > 0 ? (int64_t)frame : 0;
    VX_TRY(chunk->status);
    return vx_poll(chunk->context);
}

/* The state of one node's animation at the frame to show. */
typedef struct key_pair {
    int64_t frame; /* For a node that loops, this is wrapped into the span of its keys. */
    keyframe current, next;
} key_pair;

/* Finds the keys on either side of the frame to show. Keys come in any order. Before the first key,
 * that key applies, unless the node loops: then its keys repeat in both directions. */
static vx_status read_keys(vx_vox_graph *graph, vx_cursor *chunk, bool loops, bool with_models,
                           key_pair *pair)
{
    *pair = (key_pair){graph->frame, {.frame = -1}, {.frame = -1}};
    uint32_t count = vx_cursor_u32(chunk);
    int64_t first = INT64_MAX, last = 0;
    keyframe key;
    vx_cursor ahead = *chunk;
    for (uint32_t i = 0; i < count; i++) {
        VX_TRY(read_key(&ahead, with_models, &key));
        first = key.frame < first ? key.frame : first;
        last = key.frame > last ? key.frame : last;
    }
    if (last > graph->last_frame)
        graph->last_frame = (uint32_t)last;
    if (loops && first < last) {
        int64_t period = last - first + 1;
        pair->frame = first + ((pair->frame - first) % period + period) % period;
        graph->loops = true;
    }

    for (uint32_t i = 0; i < count; i++) {
        VX_TRY(read_key(chunk, with_models, &key));
        if (key.frame <= pair->frame && key.frame > pair->current.frame)
            pair->current = key;
        if (key.frame > pair->frame && (pair->next.frame < 0 || key.frame < pair->next.frame))
            pair->next = key;
    }
    if (pair->current.frame < 0) {
        pair->current = pair->next;
        pair->next.frame = -1;
    }
    return VX_OK;
}

static void read_rotation(vx_context *context, vx_bytes values, vx_vox_transform *transform)
{
    double number = 4; /* This value means no rotation. */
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

/* As in the editor, the position is interpolated between keys, but the rotation is not. */
static vx_status read_transform(vx_vox_graph *graph, vx_cursor *chunk, node *made)
{
    made->children = vx_cursor_take(chunk, 1, sizeof(int32_t));
    vx_cursor_u32(chunk); /* Skip a reserved field. */
    made->layer = vx_cursor_i32(chunk);
    key_pair keys;
    VX_TRY(read_keys(graph, chunk, made->loops, false, &keys));
    keyframe current = keys.current, next = keys.next;
    read_rotation(chunk->context, current.values, &made->transform);

    double from[3] = {0}, to[3] = {0}, share = 0;
    vx_vox_numbers(current.values, "_t", from, 3);
    if (next.frame >= 0) {
        vx_vox_numbers(next.values, "_t", to, 3);
        share = (double)(keys.frame - current.frame) / (double)(next.frame - current.frame);
    }
    for (int axis = 0; axis < 3; axis++)
        made->transform.translation[axis] = (int64_t)(from[axis] + (to[axis] - from[axis]) * share);
    return VX_OK;
}

static vx_status read_shape(vx_vox_graph *graph, vx_cursor *chunk, node *made)
{
    key_pair keys;
    VX_TRY(read_keys(graph, chunk, made->loops, true, &keys));
    made->has_model = keys.current.frame >= 0;
    made->model = keys.current.model;
    return VX_OK;
}

static vx_status read_group(vx_vox_graph *graph, vx_cursor *chunk, node *made)
{
    (void)graph;
    made->children = vx_cursor_take(chunk, vx_cursor_u32(chunk), sizeof(int32_t));
    return VX_OK;
}

static vx_status read_node(vx_vox_graph *graph, vx_cursor *chunk,
                           vx_status (*read_rest)(vx_vox_graph *, vx_cursor *, node *))
{
    node made = {.id = vx_cursor_i32(chunk), .layer = -1, .transform = vx_vox_identity};
    vx_bytes attributes = vx_vox_dictionary(chunk);
    made.hidden = has_flag(attributes, "_hidden");
    made.loops = has_flag(attributes, "_loop");
    VX_TRY(read_rest(graph, chunk, &made));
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

/* This also compares nodes, whose first member is their id. */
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

static vx_status walk_from(walk *state, int32_t id, const vx_vox_transform *above, int depth)
{
    const vx_vox_graph *graph = state->graph;
    const node *here = bsearch(&id, graph->nodes, graph->node_count, sizeof *here, compare_ids);
    if (!here)
        return vx_fail(state->context, VX_INVALID,
                       "its scene graph needs node %" PRId32 ", which is missing", id);
    if (depth == MAX_DEPTH)
        return vx_fail(state->context, VX_INVALID,
                       "its scene graph loops, or is more than %d deep, at node %" PRId32,
                       MAX_DEPTH, id);
    if (++state->visits > MAX_VISITS)
        return vx_fail(state->context, VX_TOO_LARGE,
                       "its scene graph unfolds into more than %d objects: merge some of them",
                       MAX_VISITS);
    VX_TRY(vx_poll(state->context));
    if (is_hidden(graph, here))
        return VX_OK;

    vx_vox_transform placement = compose(above, &here->transform);
    for (vx_cursor children = {.bytes = here->children}; vx_cursor_left(&children) > 0;)
        VX_TRY(walk_from(state, vx_cursor_i32(&children), &placement, depth + 1));
    return here->has_model ? state->visit(state->argument, here->model, &placement) : VX_OK;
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
    return walk_from(&(walk){context, graph, visit, argument, 0}, 0, &vx_vox_identity, 0);
}
