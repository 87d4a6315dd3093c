# shellcheck shell=bash
# Stages that run under a sanitizer.

stage_sanitizers() {
    configure sanitizers "${unity[@]}" -DSUNDER_BUILD_IO=OFF -DSUNDER_BUILD_APPS=OFF
    cmake --build --preset sanitizers --target sunder_core_tests sunder_race_tests sunder_adapter_tests \
        sunder_c_tests shoot_crate --parallel "$jobs"
    ctest --preset sanitizers --parallel "$jobs"
}

stage_races() {
    configure thread-sanitizer "${unity[@]}" -DSUNDER_BUILD_IO=OFF -DSUNDER_BUILD_APPS=OFF
    cmake --build --preset thread-sanitizer --target sunder_race_tests --parallel "$jobs"
    build-thread-sanitizer/bin/sunder_race_tests
}
