#!/usr/bin/env bash
# Builds the command for the launcher, with whatever that needs. The command builds the rest itself: see setup.hpp.
# Standard output is left alone, since it may be JSON.
set -euo pipefail
exec 1>&2
root=$FFTBOOK_ROOT
build=$FFTBOOK_BUILD_DIR

fail() {
  printf 'fftbook: %s\n' "$1" || true
  exit 2
}

has() { command -v "$1" >/dev/null; }

install() { (($# == 0)) || bash "$root/common/course/install.sh" "$@" || exit 2; }

# Turns Ninja's and Make's "[3/12]" and "[ 25%]" into one line that is rewritten in place, on a terminal only.
show_progress() {
  local line
  while IFS= read -r line; do
    if [[ -t 2 && $line =~ ^\[\ *([0-9/%]+)\]\ (Building|Linking) ]]; then printf '\r\033[KBuilding %s' "${BASH_REMATCH[1]}"; fi
  done
  if [[ -t 2 ]]; then printf '\r\033[K'; fi
}

is_configured() { [[ -f $build/CMakeCache.txt && (-f $build/build.ninja || -f $build/Makefile) ]]; }

configure() {
  local generator=()
  if [[ ! -f $build/CMakeCache.txt ]] && has ninja; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$build" "${generator[@]}" >"$build/build.log" 2>&1
}

build_command() {
  { is_configured || configure; } &&
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target fftbook 2>&1 </dev/null |
    tee "$build/build.log" | show_progress
}

# The value that common/cmake/Dependencies.cmake has recorded for a key.
configured() { sed -n "s/^$1=//p" "$build/configuration.txt" 2>/dev/null || true; }

elsewhere="name another build folder in FFTBOOK_BUILD_DIR."
complaint=$(mkdir -p "$build" 2>&1) || fail "cannot make $build: ${complaint##*: }. You can $elsewhere"
complaint=$({ : >"$build/setup.lock"; } 2>&1) || fail "cannot write in $build: ${complaint##*: }. You can $elsewhere"
# Two builds in one folder would trip over each other, as when `watch` runs in another terminal.
exec 9>"$build/setup.lock"
flock 9

# A build folder that came along when the workbook was moved or copied still points at the old place.
if [[ -f $build/CMakeCache.txt && ! $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$build/CMakeCache.txt") -ef $root ]]; then
  rm -rf "$build"/{CMakeCache.txt,CMakeFiles,build.ninja,Makefile,commands,configuration.txt}
fi
if ! is_configured; then
  echo "Setting up. The first build takes about a minute."
  tools=()
  has "${CXX:-c++}" || has g++ || has clang++ || tools+=(g++)
  has cmake || tools+=(cmake)
  has ninja || has make || tools+=(ninja-build)
  install "${tools[@]}"
fi

build_command && exit
read -r -a libraries <<<"$(configured essential)"
if ((${#libraries[@]} > 0)); then
  install "${libraries[@]}"
  configure && build_command && exit
fi

# A compiler on a full disk fails in many ways, few of which say so.
complaint=$({ head -c 1M /dev/zero >"$build/room"; } 2>&1) || true
rm -f "$build/room"
[[ -z $complaint ]] || fail "cannot write in $build: ${complaint##*: }. Make room, or $elsewhere"
fault=$(grep -m 1 -E 'No space left|quota exceeded|memory exhausted|out of memory|Killed signal' "$build/build.log") || true
[[ -z $fault ]] || fail "the machine stopped the build: $fault"
grep -vE '^(\[|ninja: |FAILED: |cd |/\S+ .* -o )' "$build/build.log" | head -n 40 || true
fail "the workbook's own code did not build; $build/build.log has the whole story."
