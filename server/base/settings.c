#include "server/base/settings.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Reads "AMOUNT" or "AMOUNT PERIOD" as a ratio. "max", -1 and a missing file are no limit. */
static double read_limit(const char *group, const char *name)
{
    char path[PATH_MAX + 64], line[64];
    snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", group, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    char *rest = fgets(line, sizeof line, file);
    fclose(file);
    if (!rest)
        return INFINITY;
    double amount = strtod(line, &rest), period = strtod(rest, NULL);
    if (amount <= 0)
        return INFINITY;
    return period > 0 ? amount / period : amount;
}

/* The tightest limit from this process's control group (version 2) up to the root. */
static double group_limit(const char *name)
{
    char line[PATH_MAX], group[PATH_MAX] = "";
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (groups) {
        while (fgets(line, sizeof line, groups))
            if (strncmp(line, "0::", 3) == 0)
                snprintf(group, sizeof group, "%.*s", (int)strcspn(line + 3, "\n"), line + 3);
        fclose(groups);
    }
    double limit = read_limit(group, name);
    for (char *slash; (slash = strrchr(group, '/'));) {
        *slash = '\0';
        limit = fmin(limit, read_limit(group, name));
    }
    return limit;
}

size_t vx_usable_cpus(void)
{
    cpu_set_t allowed;
    double cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                      ? CPU_COUNT(&allowed)
                      : (double)sysconf(_SC_NPROCESSORS_ONLN);
    double version_1 = read_limit("/cpu", "cpu.cfs_quota_us");
    if (isfinite(version_1))
        version_1 /= read_limit("/cpu", "cpu.cfs_period_us");
    return (size_t)fmax(1, ceil(fmin(cpus, fmin(group_limit("cpu.max"), version_1))));
}

size_t vx_usable_memory(void)
{
    double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double version_1 = read_limit("/memory", "memory.limit_in_bytes");
    return (size_t)fmin(installed, fmin(group_limit("memory.max"), version_1));
}

double vx_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
