# shellcheck shell=bash
# Stages that take Sunder to other programs and systems.

needs_godot() {
    install_godot
}

# Godot exits with 0 after an error in a script, so the last line counts. Set PICTURE to a path to see what it imported.
stage_godot() {
    local project=$scratch/godot run=("$godot" --headless) picture=()
    cp -r tests/godot "$project"
    ./run play tests/godot/anchored_wall.json -o "$project/anchored_wall.glb" >/dev/null
    if has_shared 'the barrel and the knight'; then
        ./run shatter "$shared/models/props/barrel.glb" -o "$project/barrel.glb" >/dev/null
        ./run shatter "$shared/models/characters/kaykit_knight.glb" --skinned -o "$project/knight.glb" >/dev/null
    else
        ./run shatter builtin:mannequin --skinned -o "$project/mannequin.glb" >/dev/null
    fi
    "${run[@]}" --path "$project" --import >"$scratch/import.log" 2>&1 || { cat "$scratch/import.log" && return 1; }
    if [[ -n ${PICTURE:-} ]]; then
        run=(xvfb-run --auto-servernum "$godot" --audio-driver Dummy --resolution 1600x800)
        picture=(-- "$(realpath "$PICTURE")")
    fi
    timeout 300 "${run[@]}" --fixed-fps 60 --path "$project" --script check.gd "${picture[@]}" 2>&1 |
        tee "$scratch/godot.log"
    grep -q '^Every GLB is as it should be' "$scratch/godot.log" && ! grep -q 'SCRIPT ERROR' "$scratch/godot.log"
}

needs_debian13() {
    install_debian_13
}

in_debian_13() {
    chroot "$debian_13" /usr/bin/env --chdir=/sunder PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 bash -euo pipefail -c "$1"
}

# What each model is read and baked as, at rest and in its first animation. The first argument runs a shell command.
model_digests() {
    local model pose
    for model in "${@:2}"; do
        for pose in '' '--animation 0 --time 0.4'; do
            "$1" "build/bin/sunder inspect '$model' $pose --json 2>/dev/null || true" |
                jq -c '[.model, .digest, .source.bounds_min, .source.bounds_max]'
        done
    done
}

here() {
    bash -c "$1"
}

# Builds the command, the viewer and the readers' tests with that system's g++ 14 and its newer libraries.
stage_debian13() {
    local copy=$debian_13/sunder models=()
    mkdir -p "$copy/build/models" build/models
    # An earlier run may have left sources that are gone now.
    find "$copy" -mindepth 1 -maxdepth 1 ! -name build -exec rm -r {} +
    files | tar --create --files-from=- | tar --extract --directory "$copy"
    # shellcheck disable=SC2016  # It is expanded in there.
    in_debian_13 'root=$PWD; source tools/packages.sh; install_packages "${cli_packages[@]}" "${test_packages[@]}"' \
        >"$scratch/packages.log" 2>&1 || { tail "$scratch/packages.log" && return 1; }
    in_debian_13 "cmake --preset release --log-level=WARNING -DSUNDER_BUILD_VIEW=ON -DSUNDER_WARNINGS_AS_ERRORS=ON \
        -DCMAKE_CXX_FLAGS_RELEASE=-O0 ${unity[*]} >/dev/null
        cmake --build build --target sunder_cli sunder_view sunder_io_tests same_bits --parallel $jobs
        build/bin/same_bits tests/platforms/digests.txt
        build/bin/sunder_io_tests --gtest_brief=1"

    has_shared 'the characters on both systems' || return 0
    ./run build
    for folder in build/models "$copy/build/models"; do
        cp "$shared"/models/characters/*.{fbx,glb} "$folder"
    done
    models=(build/models/*)
    model_digests here "${models[@]}" >"$scratch/on-12"
    model_digests in_debian_13 "${models[@]}" | diff --unified=0 "$scratch/on-12" -
    echo "${#models[@]} characters have the same bounds and digests on Debian 13"
}
