# Writes the runner's tables of programs. Each line of the input is:
#   test|bench NAME ID SOURCE MAY_SHARE BUILDS_ARE_SETUP
# A source gives the first sentence of its opening comment, and the link after "Specification:" there.

function c_string(text,    quoted, i, c) {
    if (text == "") return "NULL"
    for (i = 1; i <= length(text); i++) {
        c = substr(text, i, 1)
        quoted = quoted (c ~ /["\\?]/ ? "\\" c : c ~ /[ -~]/ ? c : "\\?")
    }
    return "\"" quoted "\""
}

function read_source(file,    line, number, comment, in_comment) {
    proves = link = ""
    main_line = needs_own_process = 0
    while ((getline line <file) > 0) {
        sub(/\r$/, "", line)
        if (++number == 1) in_comment = line ~ /\/[*\/]/
        if (line ~ /main *\(/ && line ~ /^(int|main)/) main_line = number
        # Such a program would only find out in a shared process that it cannot be there.
        if (line ~ /poclu_abandon_process|poclu_apart_start|clCreateSubDevices/) needs_own_process = 1
        if (!in_comment) continue
        in_comment = line !~ /\*\// && line !~ /^\/\//
        sub(/\*\/.*/, "", line)
        gsub(/^[^\/*]*\/[*\/]+ *|^ *\*+ */, "", line)
        sub(/ +$/, "", line)
        if (line != "" && line !~ /^Reports?:/) comment = comment (comment == "" ? "" : " ") line
    }
    close(file)
    if (match(comment, / ?Specification: *[^ ]+/)) {
        link = substr(comment, RSTART, RLENGTH)
        comment = substr(comment, 1, RSTART - 1) substr(comment, RSTART + RLENGTH)
        sub(/^ ?Specification: */, "", link)
    }
    proves = match(comment, /\. /) ? substr(comment, 1, RSTART) : comment
}

NF {
    read_source($4)
    declarations = declarations "int " $3 "(int argc, char **argv);\n"
    rows[$1] = rows[$1] sprintf("{\"%s\", %s, %d, %d, %d, \"%s\", %s, %s, NULL},\n", $2, $3,
                                $5 && !needs_own_process, $6, main_line, $4,
                                c_string(substr(proves, 1, 300)), c_string(link))
}

END {
    printf "#include \"runner.h\"\n%s", declarations
    printf "const struct program test_programs[] = {\n%s{0}};\n", rows["test"]
    printf "const struct program bench_programs[] = {\n%s{0}};\n", rows["bench"]
    printf "const struct reporter *const figures_reporter = %s;\n", rows["bench"] == "" ? "NULL" : "&bench_reporter"
}
