/* Finds how many CPUs and how much memory this process may use, given its affinity and cgroup
 * limits. The defaults of --workers and --max-memory come from this. */
#ifndef VX_POOL_MACHINE_H
#define VX_POOL_MACHINE_H

#include <stddef.h>

typedef struct vx_machine {
    size_t cpus;   /* at least 1; a fractional quota is rounded up */
    size_t memory; /* bytes */
} vx_machine;

vx_machine vx_machine_measure(void);

/* Lowers `machine` to the limits of a cgroup and its ancestors. `membership` is a file like
 * /proc/self/cgroup, and `mount` is where the hierarchies of version 1 or 2 are mounted. */
void vx_machine_apply_cgroups(vx_machine *machine, const char *membership, const char *mount);

#endif
