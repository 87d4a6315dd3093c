# shellcheck shell=bash
# Stages that use Sunder from outside the checkout, as an engine would.

# Builds a copy of the quickstart in a new folder, with the settings given, and runs it.
check_quickstart() {
    local project
    project=$(mktemp -d -p "$scratch")
    cp examples/quickstart/* "$project"
    cmake -S "$project" -B "$project/build" -G Ninja --log-level=WARNING "$@" >/dev/null
    cmake --build "$project/build" --parallel "$jobs" >/dev/null
    "$project/build/quickstart" | grep 'pieces came off'
}

# Uses an install through its command, find_package and pkg-config. It has been moved since it was made.
check_install() {
    local prefix=$1 project flags
    project=$(mktemp -d -p "$scratch")
    (cd "$project" && "$prefix/bin/sunder" shatter builtin:vase -o vase.glb)
    check_quickstart "-DCMAKE_PREFIX_PATH=$prefix"

    cmake -S tests/package -B "$project/build" -G Ninja --log-level=WARNING "-DCMAKE_PREFIX_PATH=$prefix" >/dev/null
    cmake --build "$project/build" --parallel "$jobs" >/dev/null
    "$project/build/read_model" "$project/vase.glb"

    read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs sunder-io)
    c++ -std=c++20 tests/package/read_model.cpp "${flags[@]}" -o "$project/read_model"
    LD_LIBRARY_PATH=$prefix/lib "$project/read_model" "$project/vase.glb"
}

# The game sees nothing of the checkout but its own files.
check_game() {
    local project flags
    project=$(mktemp -d -p "$scratch")
    cp examples/game/* "$project"
    cmake -S "$project" -B "$project/build" -G Ninja --log-level=WARNING "-DCMAKE_PREFIX_PATH=$1" >/dev/null
    cmake --build "$project/build" --parallel "$jobs" >/dev/null
    "$project/build/game"

    cmake -S tests/package/own_bullet -B "$project/own" -G Ninja --log-level=WARNING "-DCMAKE_PREFIX_PATH=$1" >/dev/null
    cmake --build "$project/own" --parallel "$jobs" >/dev/null

    read -ra flags < <(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --libs sunder-bullet)
    c++ "$project"/build/CMakeFiles/game.dir/*.o "${flags[@]}" -o "$project/game"
}

needs_package() {
    install_packages "${deb_packages[@]}"
}

stage_package() {
    ./run package "$scratch/packages"
    tar --extract --file "$scratch"/packages/*.tar.gz --one-top-level="$scratch/static" --strip-components=1
    check_install "$scratch/static"
    check_game "$scratch/static"
    dpkg-deb --extract "$scratch"/packages/*.deb "$scratch/deb"
    "$scratch/deb/usr/bin/sunder" --version

    build_scalar
    cmake --install build-scalar --prefix "$scratch/unmoved" >/dev/null
    mv "$scratch/unmoved" "$scratch/shared"
    check_install "$scratch/shared"

    # Only the core may be built, so none of the other libraries may be looked for.
    check_quickstart "-DSUNDER_GIT_URL=file://$root" "-DSUNDER_GIT_TAG=$(git rev-parse HEAD)" "${unity[@]}" \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_FIND_ROOT_PATH=/nowhere \
        -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY --no-warn-unused-cli
}

needs_languages() {
    install_packages mcs:mono-mcs
}

# The C# declarations name every function that the library in the folder given exports, and have C's layouts.
check_csharp_declarations() {
    local check=(env "LD_LIBRARY_PATH=$1" mono "$scratch/CheckNative.exe")
    mcs -langversion:7.2 -warn:4 -warnaserror -out:"$scratch/CheckNative.exe" \
        examples/csharp/{Native,Sunder}.cs tests/c_api/CheckNative.cs
    "${check[@]}" functions | sort -u >"$scratch/declared"
    nm --dynamic --defined-only --just-symbols "$1/libsunder_c.so" | sort | diff - "$scratch/declared"
    "${check[@]}" layouts | cc -std=c11 -fsyntax-only -Ibindings/c/include -xc -
    "${check[@]}" calls
    echo "C# declares all $(wc -l <"$scratch/declared") functions, and its layouts are C's."
}

# The examples in C and C# do the same things, so they must end with the same digest.
stage_languages() {
    local prefix=$scratch/for-c flags
    ./run install "$prefix" >/dev/null
    read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs sunder-c)
    cc -std=c99 -pedantic -Wall -Wextra -Werror examples/c/shoot_crate.c "${flags[@]}" -o "$scratch/shoot_crate"
    LD_LIBRARY_PATH=$prefix/lib "$scratch/shoot_crate" | tee "$scratch/from-c"
    ./run example csharp | tee "$scratch/from-csharp"

    local digest
    digest=$(grep -oE '\b[0-9a-f]{16}\b' "$scratch/from-c")
    grep -q "$digest" "$scratch/from-csharp"
    grep -q '^0 handles are left' "$scratch/from-csharp"
    check_csharp_declarations "$prefix/lib"
}

needs_npm() {
    install_packages chromium:chromium
    install_emscripten
    install_npm_packages "$root/bindings/js"
}

stage_npm() {
    has_shared 'the tests of real models' || true
    npm --prefix bindings/js run build
    npm --prefix bindings/js run lint
    npm --prefix bindings/js test
}
