#!/usr/bin/env bash
# source.sh PACKAGE FOLDER: unpacks one of the distribution's source packages as FOLDER. It asks the
# mirrors of the system's own apt, needs no root, and leaves the system's apt as it is.
#
# The system's release comes first, so that a library reads files as it does on Linux. A mirror may
# lack a version that it lists, so each is tried in turn, and then those of the next release.
set -euo pipefail
package=$1
folder=$2
cache=${XDG_CACHE_HOME:-$HOME/.cache}/tenon/sources
# shellcheck disable=SC1091 # it is the system's
. /etc/os-release
declare -A next_release=([bookworm]=trixie [trixie]=forky)

# Prints MIRROR RELEASE COMPONENT for each of the distribution's own sources of packages.
mirrors() {
    # shellcheck disable=SC2016 # these are apt's
    apt-get indextargets --format '$(ORIGIN) $(REPO_URI) $(RELEASE) $(COMPONENT)' |
        grep -i "^$ID " | cut -d ' ' -f 2- | sort -u
}

source_lines() {
    if [ "$1" = "$VERSION_CODENAME" ]; then
        mirrors
    else
        mirrors | sed -n "s/ $VERSION_CODENAME / $1 /p"
    fi | sed 's/^/deb-src /'
}

# use_release RELEASE: sets `apt` to the options of a private configuration that has only it.
use_release() {
    local state=$cache/apt-$1
    apt=(-qq -o "Dir::Etc::sourcelist=$state/sources.list" -o Dir::Etc::sourceparts=/dev/null
        -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state" -o Debug::NoLocking=true
        -o "APT::Sandbox::User=$(id -un)")
    [ -z "$(find "$state/updated" -mtime 0 2>/dev/null)" ] || return 0
    mkdir -p "$state/lists/partial"
    source_lines "$1" >"$state/sources.list"
    apt-get "${apt[@]}" update
    touch "$state/updated"
}

download_from() {
    local version
    use_release "$1"
    for version in $(apt-cache "${apt[@]}" showsrc --only-source "$package" |
        sed -n 's/^Version: //p' | sort -Vru); do
        apt-get "${apt[@]}" source --download-only --only-source "$package=$version" && return
        rm -f ./*
    done
    return 1
}

download() {
    rm -rf "$cache/download"
    mkdir -p "$cache/download"
    cd "$cache/download"
    if ! download_from "$VERSION_CODENAME" &&
        ! download_from "${next_release[$VERSION_CODENAME]:-$VERSION_CODENAME}"; then
        echo "No mirror of this system's apt serves the source package $package." >&2
        exit 1
    fi
    mv -T "$cache/download" "$cache/$package"
}

mkdir -p "$cache"
exec 9>"$cache/lock"
flock 9
[ -d "$cache/$package" ] || (download)
dpkg-source --no-check --extract "$cache/$package"/*.dsc "$folder"
