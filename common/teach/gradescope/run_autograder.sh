#!/usr/bin/env bash
# Gradescope runs this for each submission.
set -euo pipefail
umask 022
top=${AUTOGRADER_ROOT:-/autograder}
export FFTBOOK_ROOT=$top/source/workbook FFTBOOK_BUILD_DIR=$top/source/workbook/build
export FFTBOOK_MEMORY_MB=500 # So that we stop a greedy submission before the container, with its 768 MB, stops us.
exec "$FFTBOOK_BUILD_DIR/bin/fftbook_teach" autograde "$top"
