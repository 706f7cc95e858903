# Turns the tutorial into a shell script. A `sh` block is run, and a `console` block is not. Any other is
# written to a file, as the last sentence of the paragraph before it says.

function say(command) {
    print command " <<'END_OF_BLOCK'"
    closing = "END_OF_BLOCK"
}

inside && /^```$/ {
    print closing
    inside = 0
    paragraph = ""
    next
}

inside {
    print
    next
}

/^```/ {
    inside = 1
    closing = ""
    count = split(paragraph, quoted, "`")
    if ($0 == "```sh") {
        next
    } else if ($0 == "```console") {
        say(":")
    } else if (paragraph ~ /Write `[^`]*`:$/) {
        say("cat >'" quoted[count - 1] "'")
    } else if (paragraph ~ /Add to the end of `[^`]*`:$/) {
        say("cat >>'" quoted[count - 1] "'")
    } else if (paragraph ~ /In `[^`]*`, add (above|below) `[^`]*`:$/) {
        say("edit '" quoted[count - 3] "' " substr(quoted[count - 2], 7, 5) " '" quoted[count - 1] "'")
    } else if (paragraph ~ /In `[^`]*`, replace the line with `[^`]*`:$/) {
        say("edit '" quoted[count - 3] "' instead '" quoted[count - 1] "'")
    } else {
        say("fail 'line " NR " of the tutorial: nothing says where this block goes'")
    }
    next
}

/./ {
    paragraph = paragraph " " $0
}
