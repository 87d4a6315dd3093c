# shellcheck shell=bash
# Stages that read the code.

needs_format() {
    install_packages clang-format:clang-format
}

stage_format() {
    files '*.cpp' '*.hpp' '*.c' '*.h' | xargs -d '\n' clang-format --dry-run --Werror
    local code=('*.cpp' '*.hpp' '*.c' '*.h' '*.cs' '*.js' '*.mjs' '*.ts' '*.html' '*.css' '*.sh' '*.yml' '*.cmake*'
        '*CMakeLists.txt' run .ci/run '*.glsl' '*.vert' '*.frag' 'demos/*.json') long
    long=$(files "${code[@]}" | LC_ALL=C.UTF-8 xargs -d '\n' grep -HnE '^.{121}' || true)
    [[ -z $long ]] || {
        printf 'Lines over 120 columns:\n%s\n' "$long"
        return 1
    }
}

needs_scripts() {
    install_packages shellcheck:shellcheck flake8:flake8
    install_conda_package actionlint "$root/build-tools/actionlint"
}

stage_scripts() {
    # The stages are read as parts of this script, which sets their variables.
    shellcheck --external-sources --check-sourced .ci/run
    files '*.sh' run ':!.ci' | xargs -d '\n' shellcheck --external-sources
    files '*.py' | xargs -d '\n' flake8 --max-line-length=120
    build-tools/actionlint/bin/actionlint
    files '*.js' '*.mjs' ':!bindings/js' | xargs -d '\n' tools/node_modules/.bin/eslint --config tools/eslint.config.js
    tools/node_modules/.bin/tsc --project tools
}

needs_tidy() {
    install_packages clang-tidy-22:clang-tidy-22 libclang-rt-22-dev
}

# Reads paths, and passes its arguments to clang-tidy.
tidy_each() {
    xargs -d '\n' --max-args=1 --max-procs="$jobs" clang-tidy-22 --quiet --config-file=.clang-tidy "$@" 2>&1 |
        sed -E '/^[0-9]+ warnings? generated/d'
}

# Nearly all of a file's time goes to the headers that it includes, so each target is checked as one unit. Two checks
# look only at a unit's main file, and get the files that they could fault one by one.
stage_tidy() {
    local everything=(-DSUNDER_BUILD_{BENCH,VIEW,FUZZERS}"=ON" "-DJolt_DIR=$jolt_folder")
    configure release -B "$scratch/units" "${everything[@]}" "${unity[@]}" -DSUNDER_WARNINGS_AS_ERRORS=OFF
    # The viewer's embedded texts and the guide's program are generated.
    jq -r '.[].file | select(endswith("/embedded.cpp") | not)' "$scratch/units/compile_commands.json" |
        tidy_each -p "$scratch/units" --checks=-bugprone-suspicious-include

    # The C headers are read as C, whose names and idioms are not those of C++.
    clang-tidy-22 --quiet --header-filter=bindings/c/include \
        --checks=-readability-identifier-naming,-modernize-macro-to-enum \
        examples/c/shoot_crate.c -- -std=c99 -Ibindings/c/include

    configure release -B "$scratch/files" "${everything[@]}" -DCMAKE_UNITY_BUILD=OFF -DSUNDER_WARNINGS_AS_ERRORS=OFF
    files '*.cpp' | xargs -d '\n' grep -lP '^ *(using (?!namespace )[^=]*::[^=]*;|namespace \w+ =)' |
        tidy_each -p "$scratch/files" --checks='-*,misc-unused-using-decls,misc-unused-alias-decls'
}
