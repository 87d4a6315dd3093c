# shellcheck shell=bash
# Programs from Debian suites later than this machine's, kept under build-tools. Source it after tools/packages.sh.
# shellcheck disable=SC2154  # `root` is the checkout.

# The mirror that this machine's apt uses.
debian_mirror() {
    # shellcheck disable=SC2016  # It is apt's own variable.
    apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep --max-count=1 '/debian/$'
}

# Unpacks packages of a suite, with all that they need, into a folder. It installs nothing, and needs no root.
unpack_debian_packages() {
    local suite=$1 folder=$2 state package
    state=$(mktemp -d)
    mkdir -p "$state"/{lists,archives}/partial "$folder"
    touch "$state/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) $suite main" >"$state/sources"
    local apt=(apt-get -qq -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
        -o "Dir::Etc::sourcelist=$state/sources" -o Dir::Etc::sourceparts=/nonexistent
        -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends "${@:3}"
    for package in "$state"/archives/*.deb; do
        dpkg-deb --extract "$package" "$folder"
    done
    rm -rf "$state"
}

# Godot 4, with Mesa's software renderer for pictures. It runs through its own suite's loader and libraries.
godot=$root/build-tools/godot/godot
install_godot() {
    [[ ! -x $godot ]] || return 0
    echo "run: unpacking Godot" >&2
    unpack_debian_packages forky "${godot%/*}" godot libgl1 libglx-mesa0 libgl1-mesa-dri >&2
    cat >"$godot" <<'SCRIPT'
#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
libraries=$here/usr/lib/x86_64-linux-gnu
export XDG_CONFIG_HOME="$here/home" XDG_DATA_HOME="$here/home" XDG_CACHE_HOME="$here/home" LIBGL_ALWAYS_SOFTWARE=1
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:$libraries/pulseaudio" "$here/usr/bin/godot" "$@"
SCRIPT
    chmod +x "$godot"
}

# A bare Debian 13 to chroot into. Both need root.
debian_13=$root/build-tools/debian-13
install_debian_13() {
    [[ ! -e $debian_13/ready ]] || return 0
    install_packages debootstrap:debootstrap
    echo "run: making a Debian 13" >&2
    rm -rf "$debian_13"
    debootstrap --variant=minbase trixie "$debian_13" "$(debian_mirror)" >/dev/null
    cp /etc/hosts /etc/resolv.conf "$debian_13/etc"
    touch "$debian_13/ready"
}
