# shellcheck shell=bash disable=SC2034,SC2154 # libraries.sh sets and reads the variables
# The compiler of $target, and the options with which it builds libraries.

case $target in
windows)
    # The POSIX variant has the C++ threads that OpenAL needs.
    target_cc=x86_64-w64-mingw32-gcc-posix
    target_ar=x86_64-w64-mingw32-ar
    target_flags=(-O2 -DNDEBUG -D_WIN32_WINNT=0x0A00)
    target_cmake=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64
        "-DCMAKE_C_COMPILER=$target_cc" -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix
        -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres)
    ;;
web)
    target_cc=emcc
    target_ar=emar
    target_flags=(-Os -DNDEBUG)
    target_cmake=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=wasm32
        -DCMAKE_{C,CXX}"_COMPILER=$here/web_cc.sh" "-DCMAKE_AR=$(command -v emar)"
        "-DCMAKE_RANLIB=$(command -v emranlib)")
    WEB_CHECK_FLAGS=$(emcc --cflags)
    WEB_LLVM_CLANG=$(em-config LLVM_ROOT)/clang-$(em-config CLANG_ADD_VERSION)
    WEB_SYSTEM_LIBRARIES=$(em-config CACHE)/sysroot/lib/wasm32-emscripten
    export WEB_CHECK_FLAGS WEB_LLVM_CLANG WEB_SYSTEM_LIBRARIES
    ;;
*)
    echo "There is no target $target." >&2
    exit 2
    ;;
esac
