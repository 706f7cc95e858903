# Turns clang's dumps of the SDK (-ast-dump, then -dM) into a C program that prints one line for each
# thing that the headers promise. A name that ends in `_` is private, and `reserved` may be put to use.

function say(text) {
    gsub(/[\\"]/, "\\\\&", text)
    printf "    puts(\"%s\");\n", text
}

function say_number(text, expression) {
    printf "    printf(\"%s %%lld\\n\", (long long)%s);\n", text, expression
}

# A declaration reads: KIND ADDRESS <PLACE> NAME 'TYPE'
function read_declaration(quoted, words) {
    split($0, quoted, "'")
    type = quoted[2]
    name = words[split(quoted[1], words, " ")]
    return name !~ /_$/
}

BEGIN {
    print "#include \"described.h\"\nint main(void) {"
    # Only the code that is compiled with these ever sees them, so their members may move.
    unshared["TnInstance"] = unshared["TnGameDesc"] = unshared["TnTest"] = 1
}

/^[|`]-/ { record = "" }

/^[|`]-RecordDecl .* struct Tn[A-Za-z0-9]+ definition/ {
    record = $(NF - 1)
    records[record] = 0
    next
}

record != "" && /^..[|`]-FieldDecl / {
    is_public = read_declaration()
    if (!records[record]++ && name == "size" && type == "uint32_t") grows[record] = 1
    # The items of an array that has a stride: `const Item *items; uint32_t item_count, item_stride;`
    if (name ~ /_stride$/) grows[last_pointee] = 1
    if (type ~ /^const Tn[A-Za-z0-9]+ \*$/) last_pointee = substr(type, 7, length(type) - 8)
    if (!is_public || name == "reserved") next
    say("member " record "." name " is " type)
    if (record in unshared) next
    say_number("member " record "." name " at", "offsetof(struct " record ", " name ")")
}

/^..[|`]-EnumConstantDecl / && read_declaration() && name ~ /^TN_/ {
    say_number("constant " name " is", name)
}
/^[|`]-TypedefDecl / && read_declaration() && name ~ /^Tn/ { say("type " name " is " type) }
/^[|`]-FunctionDecl / && read_declaration() && name ~ /^tn_/ { say("function " name " is " type) }
/^[|`]-VarDecl / && read_declaration() && name ~ /^tn_desc_/ { print "    print_described(&" name ");" }

$1 == "#define" && $2 ~ /^TN_[A-Z0-9_]*[A-Z0-9](\(|$)/ {
    call = $2
    gsub(/[A-Za-z_]+,/, "_,", call)
    sub(/[A-Za-z_]+\)/, "_)", call)
    is_value = call !~ /\(/ && $3 ~ /^("|[0-9]|UINT64_C)/ && call != "TN_ABI_VERSION"
    say("macro " call (is_value ? " is " $3 : ""))
}

END {
    for (record in records) {
        if (record in unshared) continue
        struct = "struct " record
        if (record in grows) say(struct " may grow")
        else say_number(struct " has " records[record] " members and the size", "sizeof(" struct ")")
    }
    print "    return 0;\n}"
}
