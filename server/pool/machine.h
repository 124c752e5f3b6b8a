/* What the machine grants this process, after affinity and cgroup limits. */
#ifndef VX_POOL_MACHINE_H
#define VX_POOL_MACHINE_H

#include <stddef.h>

typedef struct vx_machine {
    size_t cpus;   /* at least 1; a fraction of a quota counts as a whole */
    size_t memory; /* bytes */
} vx_machine;

vx_machine vx_machine_measure(void);

/* Lowers `machine` to the limits of a cgroup and its ancestors. `membership` is a file in the form
 * of /proc/self/cgroup, and `mount` is the folder of the hierarchies, version 1 or 2. */
void vx_machine_apply_cgroups(vx_machine *machine, const char *membership, const char *mount);

#endif
