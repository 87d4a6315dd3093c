# shellcheck shell=bash
# What the stages share.

root=$PWD
shared=$root/../shared
jobs=$(nproc)
scratch=$(mktemp -d)

# Builds after the first compile each target as one unit, which is several times quicker. So no two files of a target
# may give one name to different things of their own.
unity=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

# Our files that match the patterns, committed or not.
files() {
    git ls-files --cached --others --exclude-standard --deduplicate -- "$@" | while IFS= read -r file; do
        if [[ -f $file ]]; then echo "$file"; fi
    done
}

# Without ../shared, it notes what goes unchecked for the stage's line in the summary.
has_shared() {
    [[ -f $shared/models/index.tsv ]] && return 0
    echo "Skipped, as there is no ../shared: $1" >&2
    echo "$1" >>"$skips"
    return 1
}

# The built-in subjects, and the shared models if they are there.
subjects() {
    printf 'builtin:%s\n' humanoid bust wall pane vase seam crate mannequin window
    if has_shared 'the shared models'; then
        awk -F '\t' -v folder="$shared/models" 'NR > 1 { print folder "/" $1 }' "$shared/models/index.tsv"
    fi
}

# Configures a preset with warnings as errors and any further settings.
configure() {
    cmake --preset "$1" --log-level=WARNING -DSUNDER_WARNINGS_AS_ERRORS=ON "${@:2}" >/dev/null
}
