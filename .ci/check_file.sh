#!/usr/bin/env bash
# check_file.sh nvcc|tidy FILE: compiles or lints one source file, and is quiet unless that fails.
set -euo pipefail
tool=$1 file=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# CMake has no flags to offer for second answers, nor for CUDA in the form that Clang can read.
includes=("-I$PWD/common" "-I$PWD/chapters" "-I$PWD/$(dirname "$file")" "-I$PWD/tests/emulator"
  "-I$PWD/build/generated" "-I$PWD/build/finished/15" "-I$PWD/build/finished/24" "-I$PWD/solutions/library/include")
folder=
if [[ $file =~ /([0-9]{2}_[a-z_]+(/challenge)?)/ ]]; then folder=${BASH_REMATCH[1]}; fi
includes+=("-I$PWD/chapters/$folder")
# Before version 22, clang-tidy searches the system headers too, which takes three times as long.
tidy=("$(command -v clang-tidy-22 || echo clang-tidy)" --quiet --config-file=.clang-tidy --extra-arg=-Wno-unknown-warning-option)
# Debian installs omp.h for one version of Clang at a time.
tidy+=("--extra-arg=-idirafter$(clang++ -print-resource-dir)/include")
emulator=$PWD/common/emulator/include
# The lint build has no toolkit, so it has no flags for the files that need one.
toolkit=$(dirname "$(realpath "$(command -v nvcc)")")/../include
architecture=75
case $file in
  common/interpreter/*)
    # They define CUDA's functions, with our names for the parameters.
    tidy+=('--extra-arg=-DFFTBOOK_PTXAS="ptxas"' "--extra-arg=-isystem$toolkit" --checks=-readability-inconsistent-declaration-parameter-name)
    ;;
  */23_gpu_spectrogram/*.cu) tidy+=(--checks=-misc-unused-using-decls) ;; # It has no use for ch15::Scale.
  */cluster_*.cu | */teams.cu) architecture=90 ;;
  */interpreter_kernels.cu) tidy+=(--checks=-bugprone-integer-division) ;; # It tests just that.
esac

# The headers that instantiate an exercise's templates are compiled after it, as the build does.
if [[ $file == *.cu && $file != */program/* && -n $folder ]]; then
  unit=$scratch/unit.cu
  for part in "$file" "chapters/$folder/given/entry_points.cuh" "tests/chapters/$folder/kernels.cuh"; do
    if [[ -f $part ]]; then echo "#include \"$PWD/$part\""; fi
  done >"$unit"
fi

check() {
  if [[ $tool == nvcc ]]; then
    # The object is thrown away, so no time is spent on optimising it.
    nvcc -std=c++20 "-arch=sm_$architecture" -Xcicc -O0 -Xptxas -O0 --expt-relaxed-constexpr --extended-lambda \
      "${includes[@]}" -c "${unit:-$file}" -o "$scratch/out.o"
  elif [[ $file == *.cu ]]; then
    build/bin/fftbook_rewrite "${unit:-$PWD/$file}" "$scratch/rewritten.cpp" "${includes[@]}" &&
      "${tidy[@]}" "$scratch/rewritten.cpp" -- -std=c++20 "${includes[@]}" "-I$emulator" "-include$emulator/emulated/prelude.hpp"
  elif [[ $file =~ ^common/gpu/run_time/|^common/timing/rivals/(callbacks|cufftdx|vkfft)|^tests/kernels/cache ]]; then
    "${tidy[@]}" "$file" -- -std=c++20 "${includes[@]}" "-isystem$toolkit" '-DFFTBOOK_CUFFTDX_INCLUDES=""'
  elif [[ $file == tests/chapters/*/answers/* || $file == docs/examples/* ]]; then
    read -r -a mpi < <(mpicxx --showme:compile)
    "${tidy[@]}" "$file" -- -std=c++20 -fopenmp -DOMPI_SKIP_MPICXX "${mpi[@]/#-I/-isystem}" "${includes[@]}"
  else
    "${tidy[@]}" -p build/lint "$file"
  fi
}

check >"$scratch/log" 2>&1 && exit
printf '%s fails %s:\n%s\n' "$file" "$tool" "$(<"$scratch/log")"
exit 1
