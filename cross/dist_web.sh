#!/usr/bin/env bash
# dist_web.sh BUILD: writes the archive of BUILD/web that `tenon pack --target web --sdk` takes, to
# BUILD/dist, and prints its path. It holds one folder, which works wherever it is unpacked.
set -euo pipefail
build=$(realpath "$1")
name=tenon-$("$build/tenon" --version | cut -d ' ' -f 2)-web
mkdir -p "$build/dist"
tar -C "$build/web" --owner=0 --group=0 --dereference --exclude '*.so.p' --exclude pkgconfig --exclude cmake \
    --transform "s,^,$name/," -czf "$build/dist/$name.tar.gz" \
    libtenon.so plugins libraries page licences include meson-uninstalled/tenon.pc
echo "$build/dist/$name.tar.gz"
