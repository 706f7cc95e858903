# Writes each C block of Markdown pages to snippet-N.c. One with an #include is a whole file. In any
# other, definitions go to file scope and the remaining lines into a function. A block below
# `<!-- file: PATH -->` is saved as PATH, so that other blocks can include it and a test can build it.

function place() {
    return "#line " FNR " \"" FILENAME "\"\n" $0 "\n"
}

/^ *<!-- given: .* -->$/ {
    given = $0
    gsub(/^ *<!-- given: | -->$/, "", given)
}

/^ *<!-- file: [^ ]* -->$/ {
    path = $3
}

/^ *```[cC]$/ {
    inside = 1
    indent = index($0, "`")
    whole = definitions = statements = ""
    defining = 0
    next
}

inside && /^ *```$/ {
    file = "snippet-" (++count) ".c"
    if (path != "") {
        system("mkdir -p \"$(dirname " path ")\"")
        printf "%s", whole >path
        close(path)
        printf "#include \"%s\"\n", path >file
    } else if (whole ~ /#include/) {
        printf "%s", whole >file
    } else {
        printf "#include \"given.h\"\n%s\n%svoid fragment_(void) {\n%s}\n", given, definitions, statements >file
    }
    close(file)
    inside = 0
    given = path = ""
}

inside {
    line = substr($0, indent)
    whole = whole place()
    if (line ~ /^(static |typedef |struct [A-Za-z]* \{|enum |TN_(COMPONENT|SWITCHABLE_COMPONENT|RESOURCE|MESSAGE|STRUCT|TYPE|TAG|ENUM|GAME|GAME_NEEDING|PLUGIN)\()/) {
        defining = 1
    }
    if (!defining) {
        statements = statements place()
        next
    }
    definitions = definitions place()
    # A definition ends where its brackets are closed.
    depth += gsub(/[({]/, "&", line) - gsub(/[)}]/, "&", line)
    defining = depth > 0 || line !~ /[;}] *(\/\*.*)?$/
}
