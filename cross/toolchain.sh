# shellcheck shell=bash disable=SC2034 # the variables are for the callers
# The compiler of $target, and the options with which it builds libraries.

case $target in
windows)
    # The POSIX variant has the C++ threads that OpenAL needs.
    target_cc=x86_64-w64-mingw32-gcc-posix
    target_ar=x86_64-w64-mingw32-ar
    target_flags=(-O2 -DNDEBUG -D_WIN32_WINNT=0x0A00)
    target_cmake=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64
        "-DCMAKE_C_COMPILER=$target_cc" -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix
        -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres
        -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}"=ONLY")
    ;;
web)
    # Emscripten's own scripts need Debian's modules, whichever Node runs them.
    export NODE_PATH=/usr/share/nodejs
    target_cc=emcc
    target_ar=emar
    target_flags=(-Os -DNDEBUG)
    emscripten=$(dirname "$(realpath "$(command -v emcc)")")
    target_cmake=("-DCMAKE_TOOLCHAIN_FILE=$emscripten/cmake/Modules/Platform/Emscripten.cmake"
        -DCMAKE_CROSSCOMPILING_EMULATOR=/bin/false -DCMAKE_EXE_LINKER_FLAGS=-O0)
    ;;
*)
    echo "There is no target $target." >&2
    exit 2
    ;;
esac
