#!/usr/bin/env bash
# Every header of the SDK compiles alone, in each language and compiler that it promises.
# shellcheck source=../support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

# compile_each COMPILER FLAG...
compile_each() {
    local header
    for header in "$SOURCE_DIR"/sdk/include/tenon/*.h; do
        printf '#include <tenon/%s>\nint main(void) { return 0; }\n' "${header##*/}" |
            "$@" -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror -fsyntax-only \
                -I "$SOURCE_DIR/sdk/include" -
    done
}

test_gcc_c11() { compile_each gcc -std=c11 -x c; }
test_clang_c11() { compile_each clang -std=c11 -x c; }
test_gcc_cpp() { compile_each g++ -std=c++11 -x c++; }
test_clang_cpp() { compile_each clang++ -std=c++17 -x c++; }

# With one missing, a game could not use that type; with one more, it could take that name.
test_the_names_that_need_no_prefix_are_those_of_the_sdk_s_types() {
    sed -n '/char stock\[\]/,/;/p' "$SOURCE_DIR/sdk/support/names.h" | grep -oP '"\K.*(?=")' |
        xargs -n 1 | sort >listed
    grep -hoP '^TN_(TYPE|COMPONENT|RESOURCE|TAG|\w*MESSAGE_?|\w+_TYPE_)\(\w+, "\K\w+' \
        "$SOURCE_DIR"/sdk/include/tenon/*.h | sort >described
    [ -s described ] || fail "no types were found"
    diff listed described
}

run_tests
