#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image. All that can be built ahead is built here.
set -euo pipefail
top=${AUTOGRADER_ROOT:-/autograder}
export FFTBOOK_ROOT=$top/source/workbook FFTBOOK_BUILD_DIR=$top/source/workbook/build
export CMAKE_BUILD_PARALLEL_LEVEL=1 # Two compilers at once may not fit in its memory.

# A submission's compiler is let into the folders of headers and libraries, and must be able to read what is in them.
umask 022
chmod -R go+rX "$FFTBOOK_ROOT"

bash "$FFTBOOK_ROOT/fftbook" autograde "$top" --prepare

# A submission runs as a user who cannot read this folder. What is no longer needed is taken away as well. The extra
# tests are compiled by now, and only their names are still used.
find "$FFTBOOK_BUILD_DIR" -name '*.cu.cpp' -delete
find "$top/source/extra_tests" -type f -exec truncate --size 0 {} +
rm -rf "$FFTBOOK_ROOT/solutions"
