#!/usr/bin/env bash
# installed.sh cpu|gpu WORKBOOK BUILD COMPILER: installs the library, and builds and runs the manual's example against it,
# in a project outside the workbook.
set -euo pipefail
example=$1 workbook=$2 build=$3 compiler=$4
skipped=77
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "$1" >&2
  exit 1
}

# block LANGUAGE TEXT: the manual's first listing in that language that contains TEXT.
block() {
  awk -v fence="\`\`\`$1" -v wanted="$2" '
    $0 == fence { text = ""; inside = 1; next }
    inside && /^```$/ { if (index(text, wanted)) { printf "%s", text; exit } inside = 0 }
    inside { text = text $0 "\n" }' "$workbook/docs/library.md"
}

# It must not matter where it was first installed.
cmake --install "$build" --component library --prefix "$scratch/first" >/dev/null
mv first "the prefix"
if grep -rIl -e "$workbook" -e "$build" "the prefix"; then fail "Those files name the workbook's own folders."; fi

mkdir project
block cmake 'fftbook::fft)' >project/CMakeLists.txt
cp "$workbook/tests/library/examples/$example.cpp" project/main.cpp
if [[ $example == gpu ]]; then
  [[ -f "the prefix/include/fftbook/fft_cuda.hpp" ]] || exit $skipped
  sed -i 's/fftbook::fft)/fftbook::fft_cuda)/' project/CMakeLists.txt
fi
cmake -S project -B project/build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/the prefix" -DCMAKE_CXX_COMPILER="$compiler" --log-level=WARNING
cmake --build project/build --verbose | tee log
if grep -E -e ' -W[a-km-z]| -include|fftw|cufft|libfmt' log; then fail "The library passed on what its users should not get."; fi
if ldd project/build/example | grep fftw; then fail "The example loads FFTW."; fi

# The linker might choose a function that two files share from the one that was compiled for wider vectors.
if nm --print-file-name "the prefix"/lib*/libfftbook_fft.a 2>/dev/null | grep -E ':kernels\.cpp\.o:.* W '; then
  fail "The kernels define functions that other files may define too."
fi

if [[ $example == gpu ]] && ! nvidia-smi >/dev/null 2>&1; then exit $skipped; fi
project/build/example | tee output
block text 'bin 3' | diff - output
