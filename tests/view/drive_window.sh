#!/usr/bin/env bash
# Usage, under xvfb-run: drive_window.sh VIEWER [ARGUMENT]... -- [STEP]...
# A step is a command of xdotool's, or "await TEXT", which waits for the viewer to print it. Then Q ends the viewer.
set -euo pipefail

viewer=()
while [[ $1 != -- ]]; do
    viewer+=("$1")
    shift
done
shift

timeout 300 "${viewer[@]}" >said.txt &
process=$!
trap 'kill "$process" 2>/dev/null || true; cat said.txt' EXIT

window=$(timeout 120 xdotool search --sync --onlyvisible --name '^Sunder$')
xdotool windowmove "$window" 0 0 mousemove 5 5
for step in "$@"; do
    if [[ $step == await\ * ]]; then
        until grep -qF -- "${step#await }" said.txt; do
            kill -0 "$process"
            sleep 0.1
        done
    else
        read -ra words <<<"$step"
        xdotool "${words[@]}"
    fi
done
xdotool key q
wait "$process"
