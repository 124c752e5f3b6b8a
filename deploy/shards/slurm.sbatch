#!/bin/sh
# A batch or a map as a Slurm job array. Submitted without --array, it writes the page:
#   array=$(sbatch --parsable --array=0-7 slurm.sbatch 8 batch models -o thumbnails)
#   sbatch --dependency=afterany:"$array" slurm.sbatch 8 batch models -o thumbnails
# A task that was killed goes on where it stopped:
#   sbatch --array=3 slurm.sbatch 8 batch models -o thumbnails
# That is why the number of shards is an argument: SLURM_ARRAY_TASK_COUNT would be 1 here.
#
#SBATCH --job-name=voxshot
#SBATCH --cpus-per-task=8
#SBATCH --requeue
set -eu

shards=${1:?usage: sbatch [--array=TASKS] slurm.sbatch SHARDS batch|tiles INPUT -o DIR [FLAGS]}
shift
if [ -n "${SLURM_ARRAY_TASK_ID:-}" ]; then
    set -- "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards"
fi
VOXSHOT_WORKERS=${SLURM_CPUS_PER_TASK:-1} exec "${VOXSHOT:-voxshot}" "$@"
