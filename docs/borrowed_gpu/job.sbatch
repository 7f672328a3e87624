#!/usr/bin/env bash
# Checks and times your CUDA chapters on one of a cluster's GPUs. From the workbook's top folder:
#
#   sbatch docs/borrowed_gpu/job.sbatch 07 08
#
# First activate the conda environment, which the job inherits. Its nvcc needs a driver for CUDA 13. With an older
# driver, see docs/installing.md.
# Your cluster may also want --partition or --account.
#SBATCH --job-name=fftbook
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G
#SBATCH --time=00:20:00
set -uo pipefail
cd "${SLURM_SUBMIT_DIR:-.}" || exit 2

# A build of its own, since the one on the login node knows nothing of this card.
export FFTBOOK_BUILD_DIR=$PWD/build-gpu
./fftbook doctor || exit

(($# > 0)) || set -- 06 07 08 09
status=0
for chapter in "$@"; do
  ./fftbook check "$chapter" --backend gpu && ./fftbook bench "$chapter" || status=1
done
exit $status
