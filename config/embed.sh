#!/bin/sh
# embed.sh INPUT OUTPUT: writes a file's bytes as the items of a C array, to be included between
# braces. Meson's `embed` generator runs it, and turns NAME into NAME.inc.
set -eu
bytes=$(od -A n -v -t u1 "$1")
printf '%s\n' "$bytes" | sed 's/[0-9][0-9]*/&,/g' >"$2"
