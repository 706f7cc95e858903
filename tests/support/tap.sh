# shellcheck shell=bash
# For tests of whole commands. A script sources this, defines functions named test_*, and ends with
# `run_tests`. Each runs under `set -e` in an empty folder of its own. Arguments pick tests by name.
# TENON, SOURCE_DIR and BUILD_DIR come from `meson test`, or else from where this file lies.

: "${SOURCE_DIR:=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}"
: "${BUILD_DIR:=$SOURCE_DIR/build}"
: "${TENON:=$BUILD_DIR/tenon}"
chosen_tests=("$@")
readonly SKIPPED=77

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit "$SKIPPED"
}

# skip_if_sanitized WHY
skip_if_sanitized() {
    [ -z "${SANITIZER:-}" ] || skip "$*"
}

# expect_status STATUS COMMAND...: its output lands in the files `stdout` and `stderr`.
expect_status() {
    local wanted=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    [ "$status" = "$wanted" ] || fail "$* exited with $status, not $wanted: $(cat stderr)"
}

# expect_text FILE TEXT
expect_text() {
    grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\": $(head -c 2000 "$1")"
}

# expect_no_text FILE TEXT
expect_no_text() {
    [ -f "$1" ] || fail "$1 does not exist"
    if grep -F -- "$2" "$1"; then fail "$1 has \"$2\""; fi
}

# expect_equal ACTUAL WANTED
expect_equal() {
    [ "$1" = "$2" ] || fail "got \"$1\", not \"$2\""
}

# wait_until COMMAND...: for a minute at most.
wait_until() {
    for _ in $(seq 600); do
        if "$@"; then return 0; fi
        sleep 0.1
    done
    fail "gave up waiting for: $*"
}

# Starts an X server of the test's own, and points DISPLAY at it.
start_display() {
    Xvfb -displayfd 3 -screen 0 1600x900x24 -nolisten tcp -noreset 3>display >xvfb.log 2>&1 &
    wait_until test -s display
    DISPLAY=":$(cat display)"
    export DISPLAY
}

end_background_jobs() {
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
}

run_one_test() (
    set -e
    trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
    trap end_background_jobs EXIT
    cd "$2"
    unset DISPLAY WAYLAND_DISPLAY
    export XDG_CONFIG_HOME=$2/.config XDG_DATA_HOME=$2/.data XDG_CACHE_HOME=$2/.cache
    "$1"
)

run_tests() {
    local name folder status
    if [ ${#chosen_tests[@]} = 0 ]; then mapfile -t chosen_tests < <(compgen -A function test_); fi
    set +e -E
    echo "1..${#chosen_tests[@]}"
    for name in "${chosen_tests[@]}"; do
        folder=$(mktemp -d)
        run_one_test "$name" "$folder" >"$folder.log" 2>&1
        status=$?
        case $status in
        0) echo "ok - $name" ;;
        "$SKIPPED") echo "ok - $name # SKIP $(tail -n 1 "$folder.log")" ;;
        *) echo "not ok - $name" && sed 's/^/# /' "$folder.log" ;;
        esac
        rm -rf "$folder" "$folder.log"
    done
}
