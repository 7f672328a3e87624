#!/usr/bin/env bash
# install.sh PACKAGE...: installs Debian packages, having asked whoever is at the terminal.
set -euo pipefail
exec 1>&2

fail() {
  printf 'fftbook: %s\n' "$1"
  exit 2
}

# Where the user can be asked, whichever of our streams are redirected. It is empty if nobody is there.
terminal=
if (: </dev/tty) 2>/dev/null; then
  terminal=/dev/tty
elif [[ -t 2 ]]; then
  terminal=/dev/stderr
elif [[ -t 0 ]]; then
  terminal=/dev/stdin
fi

command -v apt-get >/dev/null || fail "these are missing, by their Debian names: $*
Install them with your package manager, or name a prefix that has them in CMAKE_PREFIX_PATH."
by_hand="
  sudo apt-get update && sudo apt-get install --no-install-recommends $*"
as_root=()
if ((EUID != 0)); then
  as_root=(sudo)
  [[ -n $terminal ]] || as_root+=(-n)
  if ! command -v sudo >/dev/null || { [[ -z $terminal ]] && ! sudo -n true 2>/dev/null; }; then
    fail "some packages are missing. Install them with:$by_hand"
  fi
fi
if [[ -n $terminal ]]; then
  printf 'This needs %s. Install with apt? [Y/n] ' "$*" >"$terminal"
  read -r answer <"$terminal" || answer=n
  [[ $answer != [nN]* ]] || fail "nothing was installed. To do it yourself:$by_hand"
fi

echo "Installing $* …"
log=$FFTBOOK_BUILD_DIR/apt.log
# A source that cannot be reached does not matter if the others have what we need.
"${as_root[@]}" apt-get update >"$log" 2>&1 </dev/null || true
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@" >>"$log" 2>&1 </dev/null && exit
tail -n 5 "$log"
fail "apt could not install them. When it can:$by_hand"
