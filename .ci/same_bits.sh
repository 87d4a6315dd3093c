# shellcheck shell=bash
# Stages that compare results between thread counts, builds and platforms.

# Its libraries are shared, so that one build serves both the digests and the check of a shared install.
build_scalar() {
    configure scalar "${unity[@]}" -DBUILD_SHARED_LIBS=ON -DSUNDER_BUILD_SAME_BITS=ON \
        -DSUNDER_BUILD_{TESTS,BULLET,JOLT,EXAMPLES,C}=OFF "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG"
    cmake --build --preset scalar --parallel "$jobs"
}

# Prints every subject's digests, and the checksums of the files written, which cover the drawn meshes too.
fingerprints() {
    local binary=$1 threads=$2 models settings
    mapfile -t models < <(subjects)
    for settings in '' '--material flesh --pieces 100 --seed 7' '--material wood --pattern voronoi'; do
        # shellcheck disable=SC2086  # The settings are several words.
        "$binary" shatter "${models[@]}" $settings --threads "$threads" -o "$scratch/same" --json 2>"$scratch/errors" |
            jq -r '.models[] | "\(.digest) \(.model)"' || {
            cat "$scratch/errors" >&2
            return 1
        }
        cksum "$scratch"/same/*.glb
    done
}

# The same for every script, whose live cuts take no threads.
play_fingerprints() {
    local script
    for script in demos/*.json tests/cli/scripts/*.json; do
        "$1" play "$script" -o "$scratch/played.glb" --json | jq -r '"\(.digest) \(.script)"'
        cksum <"$scratch/played.glb"
    done
}

stage_digests() {
    ./run build
    build_scalar

    fingerprints build/bin/sunder 1 >"$scratch/one-thread"
    fingerprints build/bin/sunder 2 >"$scratch/two-threads"
    fingerprints build/bin/sunder 7 >"$scratch/seven-threads"
    fingerprints build-scalar/bin/sunder 2 >"$scratch/scalar"
    diff --unified=0 --from-file="$scratch/one-thread" "$scratch"/{two-threads,seven-threads,scalar}
    echo "$(($(wc -l <"$scratch/scalar") / 2)) bakes are equal on 1, 2 and 7 threads and in the scalar build"

    play_fingerprints build/bin/sunder >"$scratch/played"
    play_fingerprints build-scalar/bin/sunder >"$scratch/played-scalar"
    diff --unified=0 "$scratch/played" "$scratch/played-scalar"
    echo "$(($(wc -l <"$scratch/played") / 2)) scripts play the same in the scalar build"
}

needs_platforms() {
    install_packages clang++:clang objdump:binutils aarch64-linux-gnu-g++:g++-aarch64-linux-gnu qemu-aarch64:qemu-user \
        x86_64-w64-mingw32-g++-posix:g++-mingw-w64-x86-64-posix wine:wine wine64 g++-11:g++-11 \
        clang++-22:clang-22 libc++-22-dev libc++abi-22-dev
    install_emscripten
}

build_platform() {
    local settings=(--preset "$1" --log-level=ERROR --no-warn-unused-cli -DSUNDER_WARNINGS_AS_ERRORS=ON "${unity[@]}")
    # These two try another version of a compiler or of its library, which needs no optimisation.
    [[ $1 != gcc11 && $1 != libcxx ]] || settings+=("-DCMAKE_CXX_FLAGS_RELEASE=-O0 -DNDEBUG")
    if [[ $1 == wasm ]]; then
        emcmake cmake "${settings[@]}" >/dev/null
    else
        cmake "${settings[@]}" >/dev/null
    fi
    cmake --build "build-$1" --target same_bits --parallel "$jobs"
    [[ $1 != windows ]] || cmake --build build-windows --target shoot_crate --parallel "$jobs"
}

# Runs a Windows program, in a Windows of its own.
under_wine() {
    local -x WINEPREFIX=$scratch/wine WINEDEBUG=-all
    [[ -d $WINEPREFIX ]] || wineboot --init >/dev/null 2>&1
    wine "$@" | tr -d '\r'
    wineserver --wait
}

same_bits_on() {
    local arguments=(tests/platforms/digests.txt "${@:2}")
    case $1 in
    g++) build/bin/same_bits "${arguments[@]}" ;;
    aarch64) qemu-aarch64 -L /usr/aarch64-linux-gnu build-aarch64/bin/same_bits "${arguments[@]}" ;;
    windows) under_wine build-windows/bin/same_bits.exe "${arguments[@]}" ;;
    wasm) node build-wasm/bin/same_bits.js "${arguments[@]}" ;;
    *) "build-$1/bin/same_bits" "${arguments[@]}" ;;
    esac
}

# A fused multiply-add changes bits, even where no workload happens to show it.
check_nothing_is_fused() {
    local fused
    fused=$(find "build-$1" -name '*.o' -exec "$2" --disassemble --no-show-raw-insn {} + |
        awk '$2 ~ /^(v?fn?m(add|sub)|fml[as]|fcmla)/')
    [[ -z $fused ]] || {
        printf 'The %s build has fused instructions:\n%s\n' "$1" "$fused"
        return 1
    }
}

# There are no headers for Microsoft's ABI here, so only the preprocessor can be asked.
check_clang_cl_has_lanes() {
    grep -v '^#include <' src/math/simd.hpp | sed '/#include "math\/lanewise/d' |
        clang-22 --driver-mode=cl /EP /TP /Isrc -Wno-pragma-once-outside-header - | grep 'struct FourLanes' >/dev/null
}

# Each platform matches the committed digests, stores a game, and plays on from the games of those before it.
stage_platforms() {
    cmake --build build --target same_bits --parallel "$jobs"
    build_scalar
    local platform stored=()
    for platform in gcc11 clang libcxx avx2 aarch64 windows wasm; do
        build_platform "$platform"
    done
    check_clang_cl_has_lanes
    check_nothing_is_fused avx2 objdump
    check_nothing_is_fused aarch64 aarch64-linux-gnu-objdump

    for platform in g++ gcc11 clang libcxx scalar avx2 aarch64 windows wasm g++; do
        same_bits_on "$platform" "$scratch/$platform" "${stored[@]}" >/dev/null
        echo "$platform gives the same bits, and loads the ${#stored[@]} games stored before it"
        stored+=("$scratch/$platform")
    done
    under_wine build-windows/bin/shoot_crate.exe | grep "the peer's is the same"
}
