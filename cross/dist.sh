#!/usr/bin/env bash
# dist.sh BUILD: writes the SDK archives of BUILD and of BUILD/windows to BUILD/dist. Each holds one
# folder, which works wherever it is unpacked.
set -euo pipefail
build=$(realpath "$1")
source_folder=$(cd "$(dirname "$0")/.." && pwd)
version=$("$build/tenon" --version | cut -d ' ' -f 2)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# stage BUILD NAME
stage() {
    meson install -C "$1" --no-rebuild --quiet --strip --destdir "$work/root"
    mv "$(dirname "$(find "$work/root" -type d -name bin)")" "$work/$2"
    rm -r "$work/root"
    cp -r "$source_folder"/{README.md,LICENSE,docs} "$work/$2"
}

mkdir -p "$build/dist"
linux=tenon-$version-linux-$(uname -m)
stage "$build" "$linux"
tar -C "$work" --owner=0 --group=0 -czf "$build/dist/$linux.tar.gz" "$linux"

windows=tenon-$version-windows-x86_64
stage "$build/windows" "$windows"
rm -f "$build/dist/$windows.zip"
(cd "$work" && zip -qr "$build/dist/$windows.zip" "$windows")
printf '%s\n' "$build/dist/$linux.tar.gz" "$build/dist/$windows.zip"
