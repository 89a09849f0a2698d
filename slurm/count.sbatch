#!/usr/bin/env bash
# Counts one shard of Q(N) in each task of a Slurm job array. See docs/long-runs.md.
#
#   sbatch --array=1-K --cpus-per-task=C --time=T count.sbatch N K FOLDER [options for queens count]
#
# K is given apart from --array so that any of the shards can be submitted again. Every node must see FOLDER.
# $QUEENS names the binary, if it is not `queens` on the PATH.
#
#SBATCH --job-name=queens
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
#SBATCH --output=queens-%A_%a.log
#SBATCH --open-mode=append
set -euo pipefail

if (($# < 3)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    echo "usage: sbatch --array=1-K count.sbatch N K FOLDER [options for queens count]" >&2
    exit 2
fi
n=$1 shards=$2 folder=$3 shard=$SLURM_ARRAY_TASK_ID
shift 3
mkdir -p -- "$folder"

# queens takes its thread count from this, which Slurm sets only where --cpus-per-task was given.
export SLURM_CPUS_PER_TASK=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-}}

# USR1 is the warning asked for above. TERM is a pre-emption, which Slurm requeues by itself, or an scancel, which
# must stay cancelled. Either way queens is told to save and stop.
signal=''
trap 'signal=${signal:-USR1}' USR1
trap 'signal=TERM' TERM

# In the background, because bash runs no trap until a command in the foreground has ended.
"${QUEENS:-queens}" count "$n" --shard "$shard/$shards" --checkpoint="$folder/q$n-$shard-of-$shards.ckpt" "$@" &
counter=$!
while :; do
    [[ -z $signal ]] || kill -TERM "$counter" 2>/dev/null || true
    status=0
    wait "$counter" || status=$?
    # A signal cuts `wait` short, with a status that is not the counter's.
    kill -0 "$counter" 2>/dev/null || break
done
if [[ -n $signal ]]; then
    status=0
    wait "$counter" || status=$?
fi

if [[ $signal == USR1 && $status == 143 ]]; then
    echo "the time limit is near: requeueing shard $shard/$shards" >&2
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$shard"
fi
exit "$status"
