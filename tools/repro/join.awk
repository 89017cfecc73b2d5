# Prints the C files given, as they are, with the project's headers in place of their #include
# lines. Macros end with their file, and a name that two files define gets a number in each.
#   -v search=FOLDERS  where headers are
#   -v names=FILE      lines of a symbol, its source or "a_header", and its kind as nm gives it

function load(path,   line, text) {
    if (!(path in contents)) {
        while ((getline line <path) > 0) text = text line "\n"
        close(path)
        contents[path] = text
    }
    return contents[path]
}

function find(name, from,   folders, count, i, path) {
    sub(/[^\/]*$/, ".", from)
    count = split(from " " search, folders, " ")
    for (i = 1; i <= count; i++) {
        path = folders[i] "/" name
        while (sub(/\/\.\//, "/", path) || sub(/[^\/.]+\/\.\.\//, "", path)) continue
        if (load(path) != "") return path
    }
}

# A macro would rename a member or a tag too, so a name that is also one is changed in the text.
function respell(text, name, suffix,   done) {
    for (; match(text, "[^A-Za-z_0-9.>\"]" name "[^A-Za-z_0-9]"); text = substr(text, RSTART + RLENGTH - 1))
        done = done substr(text, 1, RSTART + RLENGTH - 2) (substr(text, RSTART - 6, 7) ~ /(\(\*|struct )$/ ? "" : suffix)
    return done text
}

function emit(path, renames,   lines, count, i, last_include, parts) {
    if (path in printed && path ~ /\.h$/) return
    printed[path]
    count = split(load(path), lines, "\n") - 1
    for (i = 1; i <= count; i++) if (lines[i] ~ /^#include .*\.h[">]/) last_include = i
    for (i = 1; i <= count; i++) {
        if (lines[i] !~ /^#include "/) print lines[i]
        else if (split(lines[i], parts, "\"")) emit(find(parts[2], path), "")
        if (i == last_include) printf "%s", renames
    }
}

# Adds "NAME " for each match of a pattern that ends with a name, or with a name and " {".
function names_in(text, pattern,   found, word) {
    for (; match(text, pattern); text = substr(text, RSTART + RLENGTH)) {
        word = substr(text, RSTART, RLENGTH)
        sub(/ \{$/, "", word)
        sub(/.*[ \n]/, "", word)
        found = found word " "
    }
    return found
}

function count_tags(path,   tags, words, count) {
    if (path in counted) return
    counted[path]
    tags = names_in(load(path), "(struct|union|enum) [A-Za-z_0-9]+ \\{")
    for (count = split(tags, words, " "); count; count--) {
        own[path] = own[path] "tag:" words[count] " "
        definitions["tag:" words[count]]++
    }
    for (count = split(names_in(load(path), "#include \"[^\"]+"), words, " "); count; count--)
        count_tags(find(substr(words[count], 2), path))
}

# poclu's macros differ between its own files and a test's.
function leave_library(   text) {
    text = load("poclu/poclu_support.h")
    text = substr(text, index(text, "#ifdef POCLU_LIBRARY"))
    text = substr(text, index(text, "#else\n") + 6)
    text = substr(text, 1, index(text, "#endif") - 1)
    undefine(names_in(text, "#define [A-Za-z_0-9]+"))
    printf "%s", text
}

function undefine(list,   words, count, i) {
    count = split(list, words, " ")
    for (i = 1; i <= count; i++) print "#undef " words[i]
}

BEGIN {
    while ((getline <names) > 0) {
        definitions[$1]++
        if ($3 ~ /[a-z]/) own[$2] = own[$2] $1 " "
    }
    for (i = 1; i < ARGC; i++) count_tags(ARGV[i])
    for (i = 1; i < ARGC; i++) {
        text = load(ARGV[i])
        renames = renamed = ""
        for (count = split(own[ARGV[i]], words, " "); count; count--) {
            name = words[count]
            if (definitions[name] < 2) continue
            is_tag = sub(/^tag:/, "", name)
            if (text !~ "(\\.|->" (is_tag ? "" : "|struct ") ")" name "[^A-Za-z_0-9]") {
                renames = renames "#define " name " " name "_" i "\n"
                renamed = renamed name " "
            } else if (is_taken[name]++) {
                contents[ARGV[i]] = respell(contents[ARGV[i]], name, "_" i)
            }
        }
        if (ARGV[i] !~ /^poclu\// && !has_left++) leave_library()
        print "\n/* ---- " ARGV[i] " ---- */"
        if (i == ARGC - 1) print "#define main(...) main(int argc, char **argv)"
        emit(ARGV[i], renames)
        undefine(renamed names_in(text, "#define [A-Za-z_0-9]+"))
    }
}
