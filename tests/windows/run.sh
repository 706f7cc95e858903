#!/usr/bin/env bash
# run.sh BUILD [TEST...]: runs the tests of BUILD/windows under Wine and Xvfb, and prints TAP. BUILD
# is the build for Linux, which packs for Windows and makes the files to compare with.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
BUILD_DIR=$(realpath "$1")
shift
export BUILD_DIR TENON=$BUILD_DIR/tenon
export WINEPREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/tenon/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# Wine would offer to download Mono and Gecko, add menu entries, and open a debugger on a crash.
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d'
work=$(mktemp -d)

finish() {
    wineserver --kill || true
    jobs -p | xargs -r kill
    wait
    rm -rf "$work"
}

# Wine keeps the display and the sound server that it started with, so all the tests share one.
start_wine() {
    Xvfb -displayfd 3 -screen 0 1600x900x24 -nolisten tcp -noreset 3>"$work/display" \
        >/dev/null 2>&1 9>&- &
    export PULSE_SERVER=unix:$work/socket
    HOME=$work XDG_RUNTIME_DIR=$work DBUS_SESSION_BUS_ADDRESS=unix:path=$work/no-bus \
        DBUS_SYSTEM_BUS_ADDRESS=unix:path=$work/no-bus \
        pulseaudio -n --daemonize=no --exit-idle-time=-1 --disable-shm --realtime=no \
        --high-priority=no -L "module-native-protocol-unix socket=$work/socket auth-anonymous=1" \
        -L "module-null-sink sink_name=speakers norewinds=1" 2>/dev/null 9>&- &
    for _ in $(seq 600); do
        if [ -s "$work/display" ] && [ -S "$work/socket" ]; then break; fi
        sleep 0.1
    done
    WINE_DISPLAY=:$(cat "$work/display")
    export WINE_DISPLAY DISPLAY=$WINE_DISPLAY
    wineserver --persistent 9>&-
    wine wineboot >/dev/null 2>&1 9>&-
}

mkdir -p "$WINEPREFIX"
exec 9>"$WINEPREFIX.lock"
flock 9
trap finish EXIT
start_wine
if [ $# = 0 ]; then
    BUILD_DIR=$BUILD_DIR/windows RECORDER=$TENON EMULATOR=$here/wine.sh PROGRAM_SUFFIX=.exe \
        "$here/../golden/golden.sh"
fi
bash "$here/tests.sh" "$@"
