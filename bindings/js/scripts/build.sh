#!/usr/bin/env bash
# Builds the package into dist/: the core as WebAssembly in ../../build-wasm, and then the TypeScript.
set -euo pipefail

package=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
root=$(readlink -f "$package/../..")
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

install_packages cmake:cmake ninja:ninja-build
install_npm_packages "$package"
command -v emcmake >/dev/null || install_emscripten

cd "$root"
[[ -f build-wasm/build.ninja ]] || emcmake cmake --preset wasm --log-level=WARNING >/dev/null
cmake --build build-wasm --target sunder_wasm --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"

cd "$package"
rm -rf dist
node_modules/.bin/tsc --project .
printf "export const binary = '%s';\n" "$(base64 <"$root/build-wasm/bin/sunder.wasm" | tr -d '\n')" >dist/wasm/binary.js
cp "$root/LICENSE" .
