#!/usr/bin/env bash
# Counts one shard of Q(N) in each task of a Slurm job array. `submit`, beside this file, is the usual way to start it.
# See docs/long-runs.md.
#
#   sbatch --array=1-K --export=ALL --cpus-per-task=C --time=T count.sbatch N K FOLDER [options for queens count]
#
# K is given apart from --array so that any of the shards can be submitted again. Every node must see FOLDER.
# $QUEENS names the binary, if it is not `queens` on the PATH. $QUEENS_OFFSET is added to the task's index to give
# its shard, since Slurm allows no index above 1,000 by default. For a graphics card, give sbatch --gres=gpu:1,
# and queens --kernel gpu.
#
#SBATCH --job-name=queens
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
#SBATCH --output=queens-%A_%a.log
#SBATCH --open-mode=append
set -euo pipefail

if (($# < 3)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} || ! ${QUEENS_OFFSET:-0} =~ ^[0-9]+$ ]]; then
    echo "usage: sbatch --array=1-K --export=ALL[,QUEENS_OFFSET=NUMBER] count.sbatch N K FOLDER [options for queens count]" >&2
    exit 2
fi
n=$1 shards=$2 folder=$3 shard=$((SLURM_ARRAY_TASK_ID + 10#${QUEENS_OFFSET:-0}))
shift 3
mkdir -p -- "$folder"
echo "shard $shard/$shards of n = $n has ${SLURM_CPUS_ON_NODE:-an unknown number} of the CPUs of $HOSTNAME" >&2

# USR1 is the warning asked for above. TERM is a pre-emption, which Slurm requeues by itself, or an scancel, which
# must stay cancelled. Either way queens is told to save and stop.
signal='' is_ended=false
trap 'signal=USR1' USR1 USR2 XCPU
trap 'signal=TERM is_ended=true' TERM HUP INT

# In the background, because bash runs no trap until a command in the foreground has ended. The wait is twice as long
# as NFS 4 keeps a dead client's locks.
"${QUEENS:-queens}" count "$n" --shard "$shard/$shards" --checkpoint="$folder/q$n-$shard-of-$shards.ckpt" \
    --wait 180 --mend "$@" &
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

# A warning may also go straight to queens, as the one for a limit on CPU time does.
((status > 128)) && [[ -n $signal || $(kill -l "$status") =~ ^(USR1|USR2|XCPU)$ ]] || exit "$status"

# A busy controller refuses requests for a while, and there are two minutes in which to ask.
for pause in 1 2 4 8 15 30 30 0; do
    ! "$is_ended" || exit "$status"
    echo "the time limit is near: requeueing shard $shard/$shards" >&2
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" && exit "$status"
    sleep "$pause" || true
done
echo "Slurm would not requeue shard $shard/$shards; its work is saved, so submit it again" >&2
exit "$status"
