#!/usr/bin/env bash
# The headers and the build still keep every promise of each release, and follow docs/abi.md.
# shellcheck source=../support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=release.sh
source "$SOURCE_DIR/tests/compat/release.sh"

sdk=$SOURCE_DIR/sdk/include

# expect_kept PROMISED FOUND
expect_kept() {
    [ -s "$1" ] || fail "$1 promises nothing"
    comm -23 "$1" "$2" >broken
    [ ! -s broken ] || fail "These no longer hold:"$'\n'"$(cat broken)"
}

# expect_headers_keep_all FOLDER
expect_headers_keep_all() {
    local release
    header_promises "$1" >found
    while read -r release; do
        header_promises "$release/vendor" >promised
        expect_kept promised found
    done < <(releases)
}

# edit HEADER SED_SCRIPT: changes a copy of the SDK in ./edited.
edit() {
    [ -d edited ] || cp -r "$sdk" edited
    sed -i "$2" "edited/tenon/$1"
}

# expect_broken TEXT...
expect_broken() {
    local text
    if (expect_headers_keep_all edited) 2>/dev/null; then fail "the change went unnoticed"; fi
    for text in "$@"; do expect_text broken "$text"; done
}

test_the_headers_keep_every_promise() {
    expect_headers_keep_all "$sdk"
}

test_the_build_keeps_its_exports_commands_statuses_keys_report_and_plugins() {
    local release optional
    for optional in window-glfw render-{vulkan,opengl,software} audio-openal tenon-relay; do
        [ -f "$BUILD_DIR/plugins/$optional.so" ] || skip "$optional is not built"
    done
    build_promises >found
    while read -r release; do expect_kept "$release/promises.txt" found; done < <(releases)
}

test_an_entry_inserted_in_the_middle_of_a_table_breaks_a_promise() {
    edit render.h 's/^    TnResult (\*draw)/    void (*flush)(TnInstance *self);\n&/'
    expect_broken 'member TnRenderTable.draw at' 'member TnRenderTable.read at'
    expect_equal "$(wc -l <broken)" 2
}

test_other_kinds_of_change_break_one_too() {
    edit jobs.h 's/bool (\*done)/int32_t (*done)/'
    edit ecs.h 's/TN_STAGE_STARTUP,/TN_STAGE_LOADING, &/; s|tenon.ecs/1"|tenon.ecs/2"|'
    edit tilemap.h 's/bool hidden;/& bool wraps;/'
    edit scene.h 's/"parent"/"owner"/; /TN_DEFAULTS(TnTransform,/s/{1, 1}/{2, 2}/'
    edit sprite.h 's/"nearest"/"pixelated"/'
    edit math.h 's/tn_vec2_lerp/tn_vec2_mix/'
    edit log.h 's/(\*TnLogSink)(TnInstance \*self, uint32_t/(*TnLogSink)(TnInstance *self, uint64_t/'
    edit world.h '/^#define TN_REMOVE(/d'
    expect_broken 'member TnJobsTable.done is' 'constant TN_STAGE_STARTUP is 1' 'macro TN_ECS is' \
        'struct TnTilemap has 4 members' 'described parent has' 'described transform.scale has' \
        'described filter.nearest is 1' 'function tn_vec2_lerp' 'type TnLogSink' 'macro TN_REMOVE('
}

test_appending_to_every_table_descriptor_and_enum_breaks_none() {
    grow_headers later
    expect_headers_keep_all later
    expect_text found 'member TnRenderTable.later at'
    expect_text found 'described event_kind.later is 1000'
    expect_equal "$(grep -c '^member .*\.later at' found)" "$(grep -c ' may grow$' found)"
}

# Users copy the examples, so those must show the way that lasts.
test_appending_brings_no_warning_to_an_example() {
    grow_headers later
    find "$SOURCE_DIR/examples" "$SOURCE_DIR"/sdk/template/*/src -name '*.c' -print0 |
        xargs -0 cc -std=c11 -D_GNU_SOURCE -Wall -Wextra -Werror -fsyntax-only -I later
}

# expect_none WHAT: fails if anything comes on standard input.
expect_none() {
    local lines
    lines=$(cat)
    [ -z "$lines" ] || fail "$1:"$'\n'"$lines"
}

test_structs_and_calls_follow_the_rules() {
    header_promises "$sdk" >found
    local growing described
    growing=$(growing_structs <found)
    described=$(grep -hoP '^TN_(TYPE|COMPONENT|RESOURCE|MESSAGE|STRUCT)\(\K\w+' "$sdk"/tenon/*.h |
        paste -sd '|')
    grep -E "^member .* is ($growing)(\[.*)?$" found | expect_none "Descriptors embedded by value"
    grep -E '^member Tn\w*Table\.\w+ is ' found | grep -vE '\.size is |\(\*\)\(' |
        expect_none "Data in a table"
    grep -E '^member .* is .*(\.\.\.|\b(enum|int|long|short|unsigned|size_t)\b)' found |
        grep -v '^member TnTest\.' | expect_none "Members of no fixed width"
    grep -E '^(member|function) .* is TnResult \(' found |
        grep -vE 'TnError \*\)$|^function tn_(yaml_)?fail ' | expect_none "Results without an error"
    # A described type accounts for its padding, and two layouts are shared by several messages.
    clang -fsyntax-only -Wpadded -I "$sdk" all.c 2>&1 | grep 'warning: padding' |
        grep -vE "padding size of '(struct )?($described|TnCastFact|TnEffectFact)'" |
        expect_none "Hidden padding"
}

test_each_function_names_its_thread() {
    awk '/^\/\*/ { tagged = /^\/\* \[/ }
        /^(static inline|TN_EXPORT) / && !tagged && !/_\(/ { print FILENAME ": " $0 }
        /^$/ { tagged = 0 }' "$sdk"/tenon/*.h | expect_none "Functions that name no thread"
}

test_each_plugin_has_one_export_and_imports_nothing_from_the_host() {
    local plugin exports
    for plugin in "$BUILD_DIR"/plugins/*.so; do
        # The linker adds three when a library that the plugin uses has them. The last is data for `pack`.
        exports=$(nm -D --defined-only "$plugin" | awk '$3 !~ /^(__bss_start|_edata|_end|pack_signs)$/ { print $3 }')
        expect_equal "$plugin: $exports" "$plugin: tn_plugin_entry"
        objdump -pT "$plugin" | grep -E 'NEEDED +libtenon|\*UND\*.* tn_' | expect_none "$plugin imports"
    done
}

# Each of these fences something that the system or a library makes process-wide.
# So a third party's provider that was built for 1.0 still serves them.
test_stock_plugins_require_only_entries_that_1_0_had() {
    local vendor
    vendor=$(dirname "$(find "$SOURCE_DIR/tests/compat/1.0/vendor" -type d -name tenon)")
    {
        (cd "$vendor" && printf '#include <%s>\n' tenon/*.h)
        echo 'const uint32_t required[] = {'
        grep -rhoE 'TN_NEED\(\w+, \w+, \w+\)' "$SOURCE_DIR/plugins" | sed -E 's/TN_NEED\(\w+, (.*)/TN_UP_TO(\1,/'
        echo '};'
    } >needs.c
    expect_text needs.c "TN_UP_TO(TnEcsTable, "
    cc -fsyntax-only -I "$vendor" needs.c
}

test_only_fenced_files_have_mutable_statics() {
    local fenced='host_os_linux|os_posix_interrupt|assimp_parse|import_sound_codec_wave|render_vulkan_api'
    fenced+='|render_opengl_display_linux|watch_resume_linux|audio-openal_(quiet_linux|output)'
    fenced+='|window-glfw_(library|native_linux|compose_linux)|crash_signals_linux'
    (cd "$BUILD_DIR" && find libtenon* sdk/support plugins -name '*.c.o' -print0 | xargs -0 nm -A -f sysv) |
        grep -E '\| *(OBJECT|TLS)\|.*\|\.t?(data|bss)' | grep -v '|\.data\.rel\.ro' >statics
    grep -vE "($fenced)\.c\.o:" statics | expect_none "Mutable statics"
}

run_tests
