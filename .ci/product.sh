# shellcheck shell=bash
# Stages that test the default build.

stage_tests() {
    has_shared 'the tests of real models' || true
    ./run test
    # Jolt is optional, so its tests could go missing unseen.
    ctest --test-dir build --show-only --tests-regex Jolt | grep 'JoltExample' >/dev/null
}

# Timings are not judged here. This row shows that the benchmarks build, run and pass their own audits.
stage_benchmarks() {
    ./run bench humanoid
}

stage_models() {
    has_shared 'all of it' || return 0
    ./run build
    python3 "$shared/tools/check-models" --sunder "$root/build/bin/sunder" --pieces 32
    tests/cli/check_standing.py --sunder build/bin/sunder "$shared/models" builtin:{house,tower,bridge}
}

stage_cases() {
    has_shared 'all of it' || return 0
    ./run build
    python3 "$shared/tools/check-cases" --sunder "$root/build/bin/sunder"
    python3 "$shared/tools/check-fbx" --sunder "$root/build/bin/sunder"
}

stage_damage() {
    has_shared 'all of it' || return 0
    ./run build
    node tools/check_damage.js --seed 1 --jobs "$jobs" --shared "$shared"
}

# Shatters a model with its skeleton, and plays it in three.js beside any source that is given.
check_skinned() {
    local output
    output=$scratch/valid/skinned_$(basename "${1#builtin:}").glb
    build/bin/sunder shatter "$1" --skinned --soften 0 -o "$output" >/dev/null
    node tools/check_skinned.js "$output" "${@:2}"
}

stage_validator() {
    local models
    mapfile -t models < <(subjects)
    ./run shatter "${models[@]}" -o "$scratch/valid" >/dev/null
    local script
    for script in demos/*.json tests/cli/scripts/*.json; do
        ./run play "$script" -o "$scratch/valid/played_$(basename "$script" .json).glb" >/dev/null
    done
    ./run stress tests/cli/scripts/shed.json -o "$scratch/valid/stress.glb" >/dev/null
    check_skinned builtin:mannequin
    if has_shared 'the characters'; then
        local character
        for character in "$shared"/models/characters/*.{glb,fbx}; do
            check_skinned "$character" "$character"
        done
    fi
    node tools/validate_glb.js "$scratch"/valid/*.glb
}

stage_limits() {
    ./run build
    tests/limits/check.py
}

needs_surface() {
    install_packages clang-14:clang-14 clang-format:clang-format python3-clang
    install_npm_packages "$root/bindings/js"
}

# Set RECORD=1 to bring the record up to date.
stage_surface() {
    tests/surface/record_test.py
    tools/bindings/generate.py --check
    ./run view --version >/dev/null
    ./run build
    tests/surface/check.py ${RECORD:+--record}
}
