#include "server/base/mapping.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "render/base/memory.h"
#include "server/base/clock.h"
#include "server/base/path.h"

/* Files stay wholly resident while together they take no more than this share of the budget. */
enum { MAX_MAPPINGS = 4096, RESIDENT_SHARE = 8 };

static const double SECONDS_A_RELEASE = 0.004;

struct vx_mapping {
    uint8_t *_Atomic start; /* NULL while this slot is free */
    atomic_size_t size;
    atomic_bool truncated;
    bool stays_resident;
    int descriptor;
    struct stat info;
};

/* A fixed table, because the signal handler searches it without the lock. */
static vx_mapping mappings[MAX_MAPPINGS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_size_t slots_ever_used, not_resident_count;
static size_t resident_bytes;
static struct sigaction earlier_handler;

/* Puts zeros in place of the whole file. The read that faulted is then repeated, and succeeds. */
static void on_bus_error(int received, siginfo_t *fault, void *unused)
{
    (void)unused;
    for (vx_mapping *each = mappings; each < mappings + slots_ever_used; each++) {
        uint8_t *start = each->start;
        if (!start || (uintptr_t)fault->si_addr - (uintptr_t)start >= each->size)
            continue;
        each->truncated = true;
        if (mmap(start, each->size, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
            start)
            return;
    }
    sigaction(received, &earlier_handler, NULL);
    raise(received);
}

/* Returns NULL if the table is full. Call it with the lock held. */
static vx_mapping *find_free_slot(void)
{
    if (slots_ever_used == 0)
        sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
                  &earlier_handler);
    for (size_t i = 0; i < slots_ever_used; i++)
        if (!mappings[i].start)
            return &mappings[i];
    return slots_ever_used < MAX_MAPPINGS ? &mappings[slots_ever_used++] : NULL;
}

vx_status vx_mapping_open(vx_context *context, int descriptor, const struct stat *info,
                          const char *name, vx_mapping **mapping, vx_bytes *bytes)
{
    size_t size = (size_t)info->st_size;
    int own = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    uint8_t *start = own < 0 ? MAP_FAILED : mmap(NULL, size, PROT_READ, MAP_PRIVATE, own, 0);
    if (start == MAP_FAILED) {
        vx_status status = vx_fail_system(context, "map", name);
        if (own >= 0)
            close(own);
        return status;
    }

    pthread_mutex_lock(&lock);
    vx_mapping *slot = *mapping = find_free_slot();
    if (slot) {
        slot->stays_resident = resident_bytes + size <= context->budget->limit / RESIDENT_SHARE;
        resident_bytes += slot->stays_resident ? size : 0;
        not_resident_count += !slot->stays_resident;
        slot->descriptor = own;
        slot->info = *info;
        slot->truncated = false;
        slot->size = size;
        slot->start = start;
    }
    pthread_mutex_unlock(&lock);
    if (!slot) {
        munmap(start, size);
        close(own);
        return vx_fail(context, VX_IO, "cannot map %s: %d large files are open already", name,
                       MAX_MAPPINGS);
    }
    *bytes = (vx_bytes){start, size};
    return VX_OK;
}

void vx_mapping_close(vx_mapping *mapping)
{
    if (!mapping)
        return;
    pthread_mutex_lock(&lock);
    resident_bytes -= mapping->stays_resident ? mapping->size : 0;
    not_resident_count -= !mapping->stays_resident;
    munmap(atomic_exchange(&mapping->start, NULL), mapping->size);
    close(mapping->descriptor);
    pthread_mutex_unlock(&lock);
}

bool vx_file_changed(int descriptor, const struct stat *info)
{
    struct stat now;
    return fstat(descriptor, &now) != 0 || now.st_size != info->st_size ||
           now.st_mtim.tv_sec != info->st_mtim.tv_sec ||
           now.st_mtim.tv_nsec != info->st_mtim.tv_nsec;
}

bool vx_mapping_changed(const vx_mapping *mapping)
{
    return mapping->truncated || vx_file_changed(mapping->descriptor, &mapping->info);
}

void vx_mappings_release_pages(void)
{
    static _Atomic double due;
    if (not_resident_count == 0 || vx_seconds() < due || pthread_mutex_trylock(&lock) != 0)
        return;
    for (vx_mapping *each = mappings; each < mappings + slots_ever_used; each++)
        if (each->start && !each->stays_resident)
            madvise(each->start, each->size, MADV_DONTNEED);
    due = vx_seconds() + SECONDS_A_RELEASE;
    pthread_mutex_unlock(&lock);
}
