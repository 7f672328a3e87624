#!/usr/bin/env bash
# The installed command. It makes workbooks, and hands anything else to the workbook that it is run in.
set -euo pipefail
bin=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")

if [[ ${1:-} == init ]]; then
  FFTBOOK_ROOT=$(readlink -f "$bin/@bin_to_data@") exec "$bin/@bin_to_libexec@/fftbook_teach" "$@"
fi

folder=$PWD
while [[ -n $folder ]]; do
  # One that another user has put in a shared folder, such as /tmp, is not run.
  [[ -O $folder/fftbook && -d $folder/chapters ]] && exec bash "$folder/fftbook" "$@"
  folder=${folder%/*}
done
if [[ ${1:-} == --version ]]; then exec echo "FFT Workbook @PROJECT_VERSION@"; fi

cat >&2 <<'END'
fftbook: this folder is not in a workbook of yours. Make one, and work there:

  fftbook init my-workbook --solutions all
  cd my-workbook
  fftbook
END
[[ ${1:-} == --help || ${1:-} == -h ]] || exit 2
