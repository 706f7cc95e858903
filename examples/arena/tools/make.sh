#!/bin/bash
# Makes Arena's pictures, maps and sounds, which are committed. Arguments pick parts by name.
# Needs rsvg-convert, ImageMagick, SoX and the DejaVu fonts.
set -euo pipefail
cd "$(dirname "$0")"
[ $# -gt 0 ] || set -- actors scenery effects icons maps sounds
for part in "$@"; do bash "$part.sh"; done
