# shellcheck shell=bash
# Stages that run under a sanitizer.

# It is not the folder of `./run fuzz`, whose long runs repay optimising everything.
sanitized=build-ci-sanitizers

build_with_sanitizers() {
    # Clang 22 warns of what is deprecated within libstdc++ 12 itself.
    configure fuzz -B "$sanitized" "${unity[@]}" -DSUNDER_WARNINGS_AS_ERRORS=OFF \
        -DSUNDER_BUILD_JOLT=ON "-DJolt_DIR=$jolt_folder" \
        "-DCMAKE_PROJECT_sunder_INCLUDE=$root/.ci/optimise_less.cmake"
    cmake --build "$sanitized" --target "$@" --parallel "$jobs"
}

needs_sanitizers() {
    install_packages "${fuzz_packages[@]}"
}

stage_sanitizers() {
    build_with_sanitizers sunder_{core,race,adapter,c}_tests shoot_crate same_bits guide game jolt_wall
    ctest --test-dir "$sanitized" --output-on-failure --no-tests=error --parallel "$jobs" \
        --exclude-regex '_NOT_BUILT|^Upgrade|^JoltTarget'
}

needs_fuzz() {
    needs_sanitizers
}

# A short, seeded run of each, from its seeds and from the inputs that once found a fault.
stage_fuzz() {
    build_with_sanitizers sunder_fuzz
    local target runs fuzzer=$sanitized/bin/sunder-fuzz
    for target in asset snapshot edit scene stream script gltf model soup cuts; do
        runs=500
        [[ $target != scene && $target != stream ]] || runs=200 # Each of their runs opens a whole scene.
        "$fuzzer" "$target" "$scratch/corpus-$target" -seed=1 -runs="$runs" >"$scratch/fuzz.log" 2>&1 || {
            tail -n 60 "$scratch/fuzz.log"
            return 1
        }
        echo "$target: $(tail -n 1 "$scratch/fuzz.log")"
    done
}

stage_races() {
    configure thread-sanitizer "${unity[@]}" -DSUNDER_BUILD_IO=OFF -DSUNDER_BUILD_APPS=OFF
    cmake --build --preset thread-sanitizer --target sunder_race_tests --parallel "$jobs"
    build-thread-sanitizer/bin/sunder_race_tests
}
