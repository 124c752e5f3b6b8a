#include "server/pool/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Reads the number at index `place` on a file's first line. Returns 0, for no limit, if it is "max"
 * or -1 or the file is missing. */
static size_t read_limit(const char *folder, const char *name, int place)
{
    char path[PATH_MAX + 32], line[64] = "", *rest = line;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    long long number = 0;
    if (fgets(line, sizeof line, file))
        for (; place >= 0; place--)
            number = strtoll(rest, &rest, 10);
    fclose(file);
    return number > 0 ? (size_t)number : 0;
}

static void lower(size_t *value, size_t limit)
{
    if (limit && limit < *value)
        *value = limit;
}

static size_t cpus_of_quota(size_t quota, size_t period)
{
    return period ? (quota + period - 1) / period : 0;
}

static void apply_folder(vx_machine *machine, const char *folder)
{
    lower(&machine->memory, read_limit(folder, "memory.max", 0));
    lower(&machine->memory, read_limit(folder, "memory.high", 0));
    lower(&machine->memory, read_limit(folder, "memory.limit_in_bytes", 0));
    lower(&machine->cpus,
          cpus_of_quota(read_limit(folder, "cpu.max", 0), read_limit(folder, "cpu.max", 1)));
    lower(&machine->cpus, cpus_of_quota(read_limit(folder, "cpu.cfs_quota_us", 0),
                                        read_limit(folder, "cpu.cfs_period_us", 0)));
}

void vx_machine_apply_cgroups(vx_machine *machine, const char *membership, const char *mount)
{
    FILE *file = fopen(membership, "re");
    if (!file)
        return;
    char line[PATH_MAX / 2], folder[PATH_MAX];
    while (fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        if (!group || (*controllers && !strstr(controllers, "cpu") && !strstr(controllers, "mem")))
            continue;
        size_t top = (size_t)snprintf(folder, sizeof folder, "%s/%s", mount, controllers);
        snprintf(folder, sizeof folder, "%s/%s%s/", mount, controllers, group);
        for (char *slash; (slash = strrchr(folder, '/')) >= folder + top;) {
            *slash = '\0';
            apply_folder(machine, folder);
        }
    }
    fclose(file);
}

vx_machine vx_machine_measure(void)
{
    cpu_set_t allowed;
    vx_machine machine = {
        .cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                    ? (size_t)CPU_COUNT(&allowed)
                    : (size_t)sysconf(_SC_NPROCESSORS_ONLN),
        .memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
    };
    vx_machine_apply_cgroups(&machine, "/proc/self/cgroup", "/sys/fs/cgroup");
    return machine;
}
