#!/usr/bin/env bash
# Installs, configures and builds on behalf of ./fftbook. Standard output is left alone, since it may be JSON.
#
#   setup.sh configure          make sure that the build folder is ready
#   setup.sh reconfigure        have CMake look again for libraries and the CUDA toolkit
#   setup.sh provide NAME...    install those of the named programs and libraries that are missing
#   setup.sh build TARGET...    build, quietly unless it fails
set -euo pipefail
exec 1>&2

root=$FFTBOOK_ROOT
build=$FFTBOOK_BUILD_DIR

declare -A packages=(
  [compiler]=g++ [cmake]=cmake [ninja]=ninja-build [gnuplot]=gnuplot-nox [gdb]=gdb [doxygen]=doxygen
  [mathjax]=libjs-mathjax [fftw]=libfftw3-dev [fmt]=libfmt-dev [doctest]=doctest-dev [cli11]=libcli11-dev
  [json]=nlohmann-json3-dev [icu]=libicu-dev [sndfile]=libsndfile1-dev [exif]=libexif-dev
  [boost_context]=libboost-context-dev
  [archive]=libarchive-dev [bwrap]=bubblewrap [png]=libpng-dev [jpeg]=libturbojpeg0-dev [openmp]=libomp-dev
  [mpi]="libopenmpi-dev openmpi-bin libfftw3-mpi-dev" [fftw_mpi]=libfftw3-mpi-dev
)
essentials=(fftw fmt doctest cli11 json icu)

fail() {
  printf 'fftbook: %s\n' "$1" || true
  exit 2
}

# A compiler on a full disk fails in many ways, few of which say so.
require_room() {
  local complaint
  complaint=$({ head -c 1M /dev/zero >"$build/room"; } 2>&1) && rm "$build/room" && return
  rm -f "$build/room"
  fail "cannot write in $build: ${complaint##*: }. Make room, or name another build folder in FFTBOOK_BUILD_DIR."
}

has() { command -v "$1" >/dev/null; }

is_present() {
  case $1 in
    compiler) has "${CXX:-c++}" || has g++ || has clang++ ;;
    ninja) has ninja || has make ;;
    cmake | gnuplot | gdb | doxygen | bwrap) has "$1" ;;
    *) [[ -f $build/missing.txt ]] && ! grep -qx "$1" "$build/missing.txt" ;;
  esac
}

# Sets `wanted` to the packages of those names that are missing.
find_missing() {
  wanted=()
  for name in "$@"; do
    is_present "$name" || read -r -a wanted <<<"${wanted[*]} ${packages[$name]}"
  done
}

# Sets `terminal` to where the user can be asked, whichever of our streams are redirected. It is empty if nobody is there.
find_terminal() {
  terminal=
  if (: </dev/tty) 2>/dev/null; then
    terminal=/dev/tty
  elif [[ -t 2 ]]; then
    terminal=/dev/stderr
  elif [[ -t 0 ]]; then
    terminal=/dev/stdin
  fi
}

install_wanted() {
  local command="sudo apt-get update && sudo apt-get install --no-install-recommends ${wanted[*]}" as_root=() answer terminal
  find_terminal
  has apt-get || fail "these are missing, by their Debian names: ${wanted[*]}
Install them with your package manager, or name a prefix that has them in CMAKE_PREFIX_PATH."
  if ((EUID != 0)); then
    as_root=(sudo)
    [[ -n $terminal ]] || as_root+=(-n)
    if ! has sudo || { [[ ${#as_root[@]} -gt 1 ]] && ! sudo -n true 2>/dev/null; }; then
      fail "some packages are missing. Install them with:
  $command"
    fi
  fi
  if [[ -n $terminal ]]; then
    printf 'This needs %s. Install with apt? [Y/n] ' "${wanted[*]}" >"$terminal"
    read -r answer <"$terminal" || answer=n
    [[ $answer != [nN]* ]] || fail "nothing was installed. To do it yourself:
  $command"
  fi
  echo "Installing ${wanted[*]} …"
  # A source that cannot be reached does not matter if the others have what we need.
  "${as_root[@]}" apt-get update >"$build/apt.log" 2>&1 </dev/null || true
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${wanted[@]}" \
    >>"$build/apt.log" 2>&1 </dev/null; then
    tail -n 5 "$build/apt.log"
    fail "apt could not install them. When it can:
  $command"
  fi
}

run_cmake() {
  local generator=()
  if [[ ! -f $build/CMakeCache.txt ]] && has ninja; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$build" "${generator[@]}" >"$build/configure.log" 2>&1
}

run_cmake_or_fail() {
  run_cmake && return
  require_room
  cat "$build/configure.log"
  fail "CMake could not configure the build."
}

configure() {
  # A build folder that came along when the workbook was moved or copied still points at the old place.
  if [[ -f $build/CMakeCache.txt ]]; then
    local home
    home=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$build/CMakeCache.txt")
    [[ $home -ef $root ]] || rm -rf "$build"/{CMakeCache.txt,CMakeFiles,build.ninja,Makefile,recipes,missing.txt}
  fi
  [[ -f $build/CMakeCache.txt && (-f $build/build.ninja || -f $build/Makefile) ]] && return

  echo "Setting up. The first build takes about a minute."
  find_missing compiler cmake ninja
  ((${#wanted[@]} == 0)) || install_wanted
  run_cmake && return
  if [[ -f $build/missing.txt ]]; then
    find_missing "${essentials[@]}"
    ((${#wanted[@]} == 0)) || install_wanted
  fi
  run_cmake_or_fail
}

provide() {
  find_missing "$@"
  ((${#wanted[@]} > 0)) || return 0
  run_cmake_or_fail # They may have been installed since CMake last looked.
  find_missing "$@"
  ((${#wanted[@]} > 0)) || return 0
  install_wanted
  run_cmake_or_fail
}

# Turns Ninja's and Make's "[3/12]" and "[ 25%]" into one line that is rewritten in place, on a terminal only.
show_progress() {
  local line
  while IFS= read -r line; do
    if [[ -t 2 && $line =~ ^\[\ *([0-9/%]+)\]\ (Building|Linking) ]]; then
      printf '\r\033[KBuilding %s' "${BASH_REMATCH[1]}"
    fi
  done
  if [[ -t 2 ]]; then printf '\r\033[K'; fi
}

run_build() {
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" 2>&1 </dev/null |
    tee "$build/build.log" | show_progress
}

build_targets() {
  run_build "$@" && return
  require_room
  # A newer workbook may need a library that the one which made this build folder did not.
  find_missing "${essentials[@]}"
  if ((${#wanted[@]} > 0)); then
    install_wanted
    run_cmake_or_fail
    run_build "$@" && return
  fi
  local fault
  fault=$(grep -m 1 -E 'No space left|quota exceeded|memory exhausted|out of memory|Killed signal' "$build/build.log") || true
  [[ -z $fault ]] || fail "the machine stopped the build: $fault"
  grep -vE '^(\[|ninja: |FAILED: |cd |/\S+ .* -o )' "$build/build.log" | head -n 40 || true
  local own_file
  own_file=$(grep -E ': (fatal )?error' "$build/build.log" | grep -oE 'chapters/[0-9]{2}_[a-z_]+/[a-z_]+\.(cpp|cu)' | head -n 1) || true
  if grep -qE '^(FAILED: |.*\*\*\* ).*ch[0-9]{2}_student_' "$build/build.log"; then
    fail "this chapter builds on your own ${own_file:-earlier file}, which does not compile. Mend that first."
  fi
  local generator
  generator=$(sed -nE 's,^(FAILED: |.*\*\*\* ).*generated/([0-9]{2})_[a-z_]+/.*,\2,p' "$build/build.log" | head -n 1)
  if [[ -n $generator ]]; then
    fail "this chapter needs the code that chapter $generator writes, and its generator crashed or wrote wrong code. ./fftbook check $generator says why."
  fi
  fail "the workbook's own code did not build; $build/build.log has the whole story. Try ./fftbook doctor."
}

complaint=$(mkdir -p "$build" 2>&1) || fail "cannot make $build: ${complaint##*: }. Name another build folder in FFTBOOK_BUILD_DIR."
# Two builds in one folder would trip over each other, as when `watch` runs in another terminal.
complaint=$({ : >"$build/setup.lock"; } 2>&1) ||
  fail "cannot write in $build: ${complaint##*: }. Name another build folder in FFTBOOK_BUILD_DIR."
exec 9>"$build/setup.lock"
flock 9

case $1 in
  configure) configure ;;
  reconfigure) run_cmake_or_fail ;;
  provide) provide "${@:2}" ;;
  build) build_targets "${@:2}" ;;
esac
