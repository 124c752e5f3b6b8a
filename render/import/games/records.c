#include "render/import/games/records.h"

typedef struct record_run {
    size_t next, end;
    vx_chunk_list chunks;
} record_run;

typedef struct shared_decoding {
    const vx_records *records;
    vx_block_cache read_only;
    record_run runs[VX_RECORD_RUNS];
} shared_decoding;

/* Decodes the rest of a run. It stops at a record that fails, and keeps none of that record's
 * chunks. */
static vx_status decode_run(const vx_records *records, record_run *run, vx_record *record)
{
    record->chunks = &run->chunks;
    for (; run->next < run->end; run->next++) {
        size_t before = run->chunks.count;
        record->number = run->next;
        vx_status status = records->decode(records->source, record);
        if (status != VX_OK) {
            vx_chunk_list_truncate(&run->chunks, before);
            return status;
        }
    }
    return VX_OK;
}

static vx_status start_run(vx_context *context, void *argument, size_t index)
{
    shared_decoding *decoding = argument;
    vx_record record = {.context = context, .cache = &decoding->read_only};
    decode_run(decoding->records, &decoding->runs[index], &record); /* finish_run tries again. */
    return VX_OK;
}

static vx_status finish_run(const vx_records *records, record_run *run, vx_record *record)
{
    vx_status status;
    while ((status = decode_run(records, run, record)) == VX_INVALID) {
        VX_TRY(records->damaged(records->source, record));
        run->next++;
    }
    return status;
}

vx_status vx_records_decode(vx_context *context, const vx_records *records, vx_block_cache *cache,
                            vx_chunk_list *chunks)
{
    shared_decoding decoding = {.records = records, .read_only = *cache};
    decoding.read_only.builder = NULL;
    for (size_t i = 0; i < VX_RECORD_RUNS; i++)
        decoding.runs[i] = (record_run){.next = records->count * i / VX_RECORD_RUNS,
                                        .end = records->count * (i + 1) / VX_RECORD_RUNS};

    vx_status status = vx_parallel(context, VX_RECORD_RUNS, start_run, &decoding);
    for (size_t i = 0; i < VX_RECORD_RUNS; i++) {
        record_run *run = &decoding.runs[i];
        if (status == VX_OK)
            status = finish_run(records, run, &(vx_record){.context = context, .cache = cache});
        if (status == VX_OK)
            status = vx_chunk_list_move(context, chunks, &run->chunks);
        vx_chunk_list_free(&run->chunks);
    }
    return status;
}
