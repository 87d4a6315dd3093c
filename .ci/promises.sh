# shellcheck shell=bash
# Stages that hold the project to docs/compatibility.md.

first_release=315f78d

# Within one cut_version, workloads may be added to the platform digests, but no digest may change or go.
stage_cut_version() {
    local header=include/sunder/version.hpp digests=tests/platforms/digests.txt raised changed
    if git diff HEAD -- "$header" | grep -q '^+.* cut_version = '; then
        echo 'cut_version is being raised, so the digests may change.'
        return
    fi
    if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
        echo 'This stage needs the whole history: git fetch --unshallow' >&2
        return 1
    fi
    raised=$(git log -1 --format=%h -G ' cut_version = ' -- "$header")
    changed=$(git show "$raised:$digests" | grep -vxFf "$digests" || true)
    [[ -z $changed ]] || {
        printf 'These digests have changed since %s set cut_version. Raise it in %s:\n%s\n' \
            "$raised" "$header" "$changed" >&2
        return 1
    }
    echo "The platform digests are as they were when $raised set cut_version."
}

# Compiles sources as one unit against an install, with the flags of a pkg-config package, and runs the program.
run_against() {
    local prefix=$1 package=$2 flags program
    program=$(mktemp -p "$scratch")
    read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs --static "$package")
    printf '#include "%s"\n' "${@:3}" | c++ -std=c++20 -xc++ - -xnone "${flags[@]}" -o "$program"
    "$program" >/dev/null
    echo "${3#"$scratch"/} compiles as it was, and runs"
}

# The examples and the guide's program of the first release, and what it stored, meet today's install.
stage_released() {
    local prefix=$scratch/for-released old=$scratch/$first_release source flags
    ./run install "$prefix" >/dev/null
    mkdir "$old"
    git archive "$first_release" examples docs/guide.md | tar --extract --directory "$old"

    awk '/^```/ { is_code = ($0 == "```cpp"); next } is_code' "$old/docs/guide.md" >"$old/guide.cpp"
    for source in "$old"/guide.cpp "$old"/examples/*.cpp "$old"/examples/quickstart/*.cpp; do
        run_against "$prefix" sunder "$source"
    done
    run_against "$prefix" sunder-bullet "$old"/examples/game/*.cpp

    read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs sunder-c)
    cc -std=c99 "$old/examples/c/shoot_crate.c" "${flags[@]}" -o "$old/shoot_crate"
    mcs -out:"$old/ShootCrate.exe" "$old"/examples/csharp/*.cs
    LD_LIBRARY_PATH=$prefix/lib "$old/shoot_crate" | tail -n 1
    LD_LIBRARY_PATH=$prefix/lib mono "$old/ShootCrate.exe" | tail -n 1

    cmake -S tests/package/with_jolt -B "$old/jolt" -G Ninja --log-level=WARNING "-DCMAKE_PREFIX_PATH=$prefix" \
        "-DJolt_DIR=$jolt_folder" "-DSOURCE=$old/examples/jolt/wall.cpp" >/dev/null
    cmake --build "$old/jolt" >/dev/null
    "$old/jolt/program" | tail -n 1

    has_shared 'what the first release stored' || return 0
    python3 "$shared/tools/check-stored" "$prefix"
}

needs_released() {
    install_packages mcs:mono-mcs
}
