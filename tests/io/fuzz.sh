#!/usr/bin/env bash
# Fuzzes a reader with libFuzzer under AddressSanitizer and UndefinedBehaviorSanitizer. Needs clang and its runtime.
# Usage: tests/io/fuzz.sh text|npy [SECONDS] [FOLDER]
# The corpus, and any input that fails, stay in FOLDER.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
common=$here/../../common
reader=${1:-}
seconds=${2:-600}
if [[ $reader != text && $reader != npy ]]; then
  echo "usage: $0 text|npy [SECONDS] [FOLDER]" >&2
  exit 2
fi
work=${3:-$here/../../build/fuzz}/$reader
mkdir -p "$work/corpus"

# Each seed starts with a zero byte, which picks no flags.
if [[ $reader == text ]]; then
  for sample in "$here"/samples/*; do
    { printf '\0'; cat "$sample"; } >"$work/corpus/$(basename "$sample")"
  done
else
  for type in '<f8' '>f4' '<f2' '>i2' '|u1'; do
    for shape in '8,' '4, 2' '2, 4'; do
      printf '\0\1\0\100\0%-64s%s' "{'descr': '$type', 'fortran_order': False, 'shape': ($shape), }" \
        "$(printf '%s' {a..z} {A..Z} {10..20})" >"$work/corpus/seed-${type:1}-${shape//[, ]/}"
    done
  done
fi

printf '#include "%s"\n' "$common"/io/{.,arrays,audio,resampling,tables}/*.cpp "$common"/support/{encoding,text,format}.cpp "$here/fuzz.cpp" >"$work/all.cpp"
clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
  "-DFUZZ_${reader^^}" -I"$common" "$work/all.cpp" -lfmt -licui18n -licuuc -o "$work/fuzz"
"$work/fuzz" -max_total_time="$seconds" -max_len=4096 -timeout=10 -artifact_prefix="$work/" "$work/corpus"
