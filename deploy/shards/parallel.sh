#!/bin/sh
# A batch or a map in shards under GNU parallel, and then the run that writes the page:
#   deploy/shards/parallel.sh 8 batch models -o thumbnails
# For several machines that see the same folders, name them in parallel's own variable:
#   PARALLEL='--sshlogin 1/alpha,1/beta --workdir .' deploy/shards/parallel.sh 8 tiles world -o map
set -eu

shards=${1:?usage: $0 SHARDS batch|tiles INPUT -o DIR [FLAGS]}
shift
voxshot=${VOXSHOT:-voxshot}
command -v parallel >/dev/null || { echo "$0: GNU parallel is not installed" >&2; exit 2; }

# The last run does whatever a shard left undone, and its status is that of the whole.
seq 0 $((shards - 1)) | parallel --quote -I '{shard}' "$voxshot" "$@" --shard "{shard}/$shards" || true
exec "$voxshot" "$@"
