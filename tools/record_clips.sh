#!/usr/bin/env bash
# Records the clips of docs/demos.md anew. Name demos to record only those.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
most_bytes=10000000

# Each is a clip's name, and then what to record.
clips=(
    'collapse collapse --width 640 --height 360 --stride 5 --colors 176 --no-text'
    'range range --width 580 --height 350 --stride 6 --colors 256 --ticks 1344'
    'character character --stride 7'
    'explode explode --ticks 148'
    'sever sever'
    'bullet_holes bullet_holes --stride 6'
    'carnage carnage --stride 8'
    'pooling pooling --stride 6'
    'fracture_modes fracture_modes'
    'decals decals'
    'model builtin:vase --stride 8'
)

for clip in "${clips[@]}"; do
    read -ra words <<<"$clip"
    [[ $# == 0 || " $* " == *" ${words[0]} "* ]] || continue
    ./run view --width 500 --height 340 --stride 5 --colors 112 "${words[@]:1}" --record "docs/clips/${words[0]}.gif"
done

bytes=$(cat docs/clips/*.gif | wc -c)
echo "The clips have $bytes bytes, and may have $most_bytes."
((bytes < most_bytes))
