# shellcheck shell=bash
# Installs what ./run and .ci/run need. Source it, with `root` set to the checkout.
# shellcheck disable=SC2034,SC2154  # The lists are for those scripts.

cli_packages=(c++:g++ cmake:cmake ninja:ninja-build libcli11-dev libfmt-dev nlohmann-json3-dev
    libtinygltf-dev libdraco-dev libmeshoptimizer-dev libstb-dev libfast-float-dev)
bullet_packages=(libbullet-dev)
view_packages=("${bullet_packages[@]}" pkg-config:pkg-config ffmpeg:ffmpeg libglfw3-dev libepoxy-dev libimgui-dev
    libglm-dev libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri fonts-dejavu-core)
test_packages=("${view_packages[@]}" libgtest-dev libgmock-dev librapidcheck-dev libeigen3-dev
    Xvfb:xvfb xauth:xauth xdotool:xdotool)
deb_packages=(file:file dpkg-dev)
fuzz_packages=(clang++-22:clang-22 libclang-rt-22-dev llvm-symbolizer-22:llvm-22)
bench_packages=("${bullet_packages[@]}" libbenchmark-dev libeigen3-dev voro++-dev)

# Each argument is a Debian package, or COMMAND:PACKAGE for a tool that may have come from anywhere.
# Without dpkg nothing is known of libraries, and CMake names those that it cannot find.
missing_packages() {
    local need installed=''
    if command -v dpkg-query >/dev/null; then
        installed=$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "${@#*:}" 2>/dev/null || true)
    fi
    for need in "$@"; do
        if [[ $need == *:* ]]; then
            command -v "${need%%:*}" >/dev/null || echo "${need#*:}"
        elif command -v dpkg-query >/dev/null && [[ $'\n'$installed$'\n' != *$'\n'"$need installed"$'\n'* ]]; then
            echo "$need"
        fi
    done
}

install_packages() {
    local missing as_root=()
    read -ra missing <<<"$(missing_packages "$@" | tr '\n' ' ')"
    ((${#missing[@]} > 0)) || return 0

    if ! command -v apt-get >/dev/null; then
        echo "run: install your system's equivalents of these Debian packages: ${missing[*]}" >&2
        return 1
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "run: there is no sudo here; as root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "run: installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Installs the npm packages of the folder given, unless they are newer than its lock file.
install_npm_packages() {
    install_packages node:nodejs npm:npm
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return 0
    echo "run: installing the npm packages of ${1##*/}/package.json" >&2
    npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund >&2
}

# Installs a package of conda-forge, such as jolt-physics=5.5.0, into the folder given, unless it is there.
install_conda_package() {
    compgen -G "$2/conda-meta/${1/=/-}-*.json" >/dev/null && return 0
    if ! command -v micromamba >/dev/null; then
        echo "run: $1 comes from conda-forge; install micromamba, and put it on the PATH" >&2
        return 1
    fi
    echo "run: installing $1" >&2
    micromamba create --yes --quiet --prefix "$2" --override-channels --channel conda-forge "$1" >&2 </dev/null
}

jolt_folder=$root/build-tools/jolt/lib/cmake/Jolt
install_jolt() {
    install_conda_package jolt-physics=5.5.0 "$root/build-tools/jolt"
}

# It goes last on the path, so that the node and the clang that come with it hide nothing.
install_emscripten() {
    install_conda_package emscripten=3.1.58 "$root/build-tools/emscripten"
    PATH=$PATH:$root/build-tools/emscripten/bin
}
