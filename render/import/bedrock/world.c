/* Reads a world of Minecraft's Bedrock Edition as a source of pages. An .mcworld file is such a
 * world's folder in a zip. */
#include <stdio.h>

#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/import/bedrock/column.h"
#include "render/import/bedrock/level.h"
#include "render/import/bedrock/pages.h"
#include "render/import/games/paged_import.h"
#include "render/import/games/save_facts.h"

typedef struct bedrock_world {
    vx_page_source base;
    const vx_leveldb *database;
    vx_bedrock_pages pages[VX_END + 1]; /* until they are listed */
    vx_dimension_kind dimension;
    bool unfinished; /* Chunks that the game has not finished are read too. */
    vx_block_cache bedrock_blocks, java_blocks;
} bedrock_world;

static void free_pages(bedrock_world *world)
{
    for (size_t i = 0; i < VX_COUNT(world->pages); i++) {
        vx_free(world->pages[i].finished.items);
        vx_free(world->pages[i].all.items);
        world->pages[i] = (vx_bedrock_pages){0};
    }
}

static void release_world(void *object)
{
    bedrock_world *world = object;
    vx_drop(world->database);
    free_pages(world);
    vx_block_cache_free(&world->bedrock_blocks);
    vx_block_cache_free(&world->java_blocks);
}

static vx_status list_pages(vx_context *context, vx_page_source *source, vx_page_list *pages)
{
    bedrock_world *world = (bedrock_world *)source;
    const vx_bedrock_pages *both = &world->pages[world->dimension];
    const vx_page_list *found = world->unfinished ? &both->all : &both->finished;
    VX_TRY(vx_reserve(context, &pages->items, &pages->capacity, pages->count + found->count,
                      sizeof(vx_page)));
    for (size_t i = 0; i < found->count; i++)
        pages->items[pages->count++] = found->items[i];
    free_pages(world);
    return VX_OK;
}

typedef struct page_reader {
    vx_context *context;
    const bedrock_world *world;
    vx_leveldb_reader *database;
    vx_damage damage; /* Finding the pages has reported it, and their stamps reflect it. */
    vx_buffer *record;
    bool is_unfinished;
} page_reader;

static vx_status open_page(vx_context *context, const vx_page_source *source, const vx_page *page,
                           void **opened)
{
    (void)page;
    page_reader *reader = *opened = vx_alloc(context, 1, sizeof *reader);
    if (!reader)
        return VX_NO_MEMORY;
    *reader = (page_reader){context, .world = (const bedrock_world *)source};
    reader->database = vx_leveldb_reader_new(context, reader->world->database, &reader->damage);
    return reader->database ? VX_OK : VX_NO_MEMORY;
}

static void close_page(void *opened)
{
    page_reader *reader = opened;
    vx_leveldb_reader_free(reader->database);
    vx_free(reader);
}

static vx_status add_part(void *argument, vx_bytes key_bytes, vx_bytes value)
{
    page_reader *reader = argument;
    vx_bedrock_key key;
    if (!vx_bedrock_key_read(key_bytes, &key) || key.dimension != reader->world->dimension)
        return VX_OK;
    reader->is_unfinished |= vx_bedrock_is_unfinished(&key, value);
    if (key.tag == VX_BEDROCK_PROGRESS ||
        (key.tag == VX_BEDROCK_SUBCHUNK && vx_bedrock_is_only_air(value)))
        return VX_OK;
    return vx_bedrock_record_add(reader->context, reader->record, &key, value);
}

static vx_status fetch_column(vx_context *context, void *opened, int32_t x, int32_t z,
                              vx_buffer *record)
{
    (void)context;
    page_reader *reader = opened;
    uint8_t room[VX_BEDROCK_PREFIX_SIZE];
    vx_bytes prefix =
        vx_bedrock_key_prefix(&(vx_bedrock_key){x, z, .dimension = reader->world->dimension}, room);
    size_t before = record->size;
    reader->record = record;
    reader->is_unfinished = false;
    VX_TRY(vx_leveldb_scan(reader->database, prefix, add_part, reader));
    if (reader->is_unfinished && !reader->world->unfinished)
        vx_buffer_truncate(record, before);
    return VX_OK;
}

static vx_status decode_column(vx_page_source *source, const vx_column_job *job)
{
    bedrock_world *world = (bedrock_world *)source;
    vx_block_cache copies[2];
    const vx_bedrock_caches caches = {vx_block_cache_for(job, &world->bedrock_blocks, &copies[0]),
                                      vx_block_cache_for(job, &world->java_blocks, &copies[1])};
    return vx_bedrock_column_decode(job, &caches, world->dimension);
}

static void name_column(const vx_page_source *source, int32_t x, int32_t z, char *text, size_t size)
{
    (void)source;
    snprintf(text, size, "chunk (%d, %d)", x, z);
}

static void warn_of_blocks(vx_context *context, const vx_page_source *source)
{
    const bedrock_world *world = (const bedrock_world *)source;
    vx_block_cache_warn(context, &world->bedrock_blocks);
    vx_block_cache_warn(context, &world->java_blocks);
}

static const vx_page_source_type source_type = {
    .part = "chunk",
    .separate_chunks = true,
    .list = list_pages,
    .open = open_page,
    .fetch = fetch_column,
    .close = close_page,
    .decode = decode_column,
    .name = name_column,
    .warn = warn_of_blocks,
};

/* Marketplace worlds, and those of the edition for China, mark each file that they encrypt. */
static bool has_encryption_mark(vx_bytes head)
{
    return vx_bytes_start_with(head, "\x80\x1d\x30\x01") ||
           (head.size >= 8 && memcmp(head.data + 4, "\xfc\xb9\xcf\x9b", 4) == 0);
}

static bool is_binary(vx_bytes head)
{
    for (size_t i = 0; i < head.size; i++)
        if (head.data[i] > '~')
            return true;
    return false;
}

/* Only the files of a database that could not be read whole are looked at. */
static vx_status refuse_if_encrypted(vx_context *context, const vx_files *files)
{
    enum { HEAD_SIZE = 16 };
    vx_names paths = {0};
    vx_buffer head = {0};
    vx_error earlier = context->error;
    vx_status status = vx_files_list(context, files, VX_BEDROCK_DATABASE, &paths);
    bool encrypted = false;
    for (size_t i = 0; i <= paths.count && status == VX_OK && !encrypted; i++) {
        char path[PATH_MAX] = "contents.json"; /* It lists the keys of the other files. */
        if (i < paths.count)
            snprintf(path, sizeof path, VX_BEDROCK_DATABASE "/%s", paths.items[i]);
        vx_buffer_truncate(&head, 0);
        status = vx_unless_unreadable(vx_files_read(context, files, path, 0, HEAD_SIZE, &head));
        encrypted = has_encryption_mark(vx_buffer_bytes(&head)) ||
                    (strcmp(path, VX_BEDROCK_DATABASE "/CURRENT") == 0 &&
                     is_binary(vx_buffer_bytes(&head)));
    }
    vx_buffer_free(&head);
    vx_names_free(&paths);
    VX_TRY(vx_unless_unreadable(status));
    context->error = earlier;
    if (encrypted)
        return vx_fail(context, VX_INVALID,
                       "it is encrypted, as worlds from the Marketplace are, and only the game has "
                       "the key");
    return VX_OK;
}

static vx_status read_database(const vx_import_job *job, bedrock_world *world,
                               vx_world_facts *facts)
{
    vx_context *context = job->context;
    vx_damage damage = {0};
    vx_status status = vx_leveldb_open(context, job->files, VX_BEDROCK_DATABASE, &world->database);
    if (status == VX_OK)
        status = vx_bedrock_find_pages(context, world->database, &damage, world->pages);
    if (status == VX_INVALID || (status == VX_OK && damage.count > 0))
        VX_TRY(refuse_if_encrypted(context, job->files));
    VX_TRY(status);
    for (size_t kind = 0; kind < VX_COUNT(world->pages); kind++)
        if (world->pages[kind].all.count > 0)
            VX_TRY(vx_facts_add_dimension(context, facts, &vx_game_dimensions[kind]));
    VX_TRY(vx_damage_report(context, &damage, "database part", facts->dimension_count > 0));
    if (facts->dimension_count == 0)
        return vx_fail(context, VX_INVALID,
                       "it has no chunk with blocks; the game saves those that a player has seen");
    return VX_OK;
}

static vx_status read_world(const vx_import_job *job, bedrock_world *world, vx_world_facts *facts)
{
    VX_TRY(read_database(job, world, facts));
    VX_TRY(vx_bedrock_read_facts(job->context, job->files, facts));
    VX_TRY(vx_facts_finish(job, facts));
    world->dimension = facts->dimension->kind;
    world->unfinished =
        job->options->unfinished || world->pages[world->dimension].finished.count == 0;
    world->base = (vx_page_source){&source_type, 2u * world->dimension + world->unfinished};
    world->bedrock_blocks.game = VX_GAME_BEDROCK;
    world->java_blocks.game = VX_GAME_JAVA;
    return vx_import_pages(job, &world->base);
}

static vx_status read_folder(const vx_import_job *job)
{
    bedrock_world *world = vx_new(job->context, sizeof *world, release_world);
    vx_world_facts *facts = world ? vx_facts_new(job->context) : NULL;
    vx_status status = facts ? read_world(job, world, facts) : VX_NO_MEMORY;
    vx_drop(facts);
    vx_drop(world);
    return status;
}

/* The files LOCK and LOG change whenever the game starts, and hold nothing of the world. */
static vx_status list_folder(vx_context *context, const vx_files *files, vx_names *paths)
{
    vx_names names = {0};
    vx_status status = vx_files_list(context, files, VX_BEDROCK_DATABASE, &names);
    for (size_t i = 0; i < names.count && status == VX_OK; i++)
        if (strncmp(names.items[i], "LO", 2) != 0)
            status = vx_names_add(context, paths, VX_BEDROCK_DATABASE, names.items[i]);
    vx_names_free(&names);
    return status;
}

/* A plug-in may keep a folder of the database's name in a world of Java Edition. */
static bool recognizes_folder(const vx_files *files)
{
    return vx_files_has_folder(files, VX_BEDROCK_DATABASE) &&
           (vx_files_has(files, VX_BEDROCK_LEVEL_FILE, NULL) ||
            vx_files_has(files, VX_BEDROCK_NAME_FILE, NULL)) &&
           !vx_files_has_folder(files, "region") && !vx_files_has_folder(files, "dimensions");
}

static bool resembles_folder(const vx_files *files)
{
    return vx_files_has(files, VX_BEDROCK_DATABASE "/CURRENT", NULL);
}

const vx_format vx_format_bedrock = {
    .name = "bedrock",
    .title = "Bedrock Edition world",
    .extensions = {".mcworld"},
    .recognizes_folder = recognizes_folder,
    .resembles_folder = resembles_folder,
    .read_folder = read_folder,
    .list_folder = list_folder,
    .marker_file = VX_BEDROCK_LEVEL_FILE,
};
