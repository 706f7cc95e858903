#!/usr/bin/env bash
# CMake's compiler for the web. It is emcc, but for CMake's hundreds of checks, each of which would
# take that a second. Those go straight to LLVM, by the variables of toolchain.sh.
set -euo pipefail
[[ $PWD = */CMakeFiles/CMake* ]] || exec emcc "$@"
read -ra flags <<<"$WEB_CHECK_FLAGS"
[[ " $* " != *" -c "* ]] || exec "$WEB_LLVM_CLANG" "${flags[@]}" "$@"

# The C library itself leaves some symbols to JavaScript, so only the check's own count as missing.
inputs=()
while [ $# -gt 0 ]; do
    case $1 in
    -o) inputs+=("$1" "$2") && shift ;;
    *.o | *.a) inputs+=("$1") ;;
    esac
    shift
done
said=$("${WEB_LLVM_CLANG/clang/wasm-ld}" --entry=main --warn-unresolved-symbols "${inputs[@]}" \
    "$WEB_SYSTEM_LIBRARIES"/lib{c,dlmalloc,compiler_rt}.a 2>&1)
! grep -E '\.o: undefined symbol' <<<"$said"
