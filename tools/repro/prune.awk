# Keeps the chunks of read.awk that main() needs, and prints them as one file.
# -v: test, sources (the harness first), search (folders for includes), names (table), only_case.

function words(code, list) {
    gsub(/[^A-Za-z0-9_]+/, " ", code)
    return split(code, list, " ")
}

# The names that a chunk defines or declares, each after a space.
function names_of(code,    found, name, inner) {
    gsub(/\n/, " ", code)
    if (code ~ /^# *define /) return words(code, list) > 1 ? " " list[2] : ""
    if (code ~ /^#|^[A-Z_0-9]+\(/) return ""
    gsub(/POCLU_PRINTF\([0-9]\)|POCLU_NORETURN|__attribute__\(\([^)]*\)+/, "", code)
    if (code ~ /^typedef/ && match(code, /\((CL_[A-Z_]+ )?\* ?[a-z_0-9]+\)/) && index(code, "(") == RSTART)
        return words(substr(code, RSTART, RLENGTH), list) > 1 ? " " list[2] : " " list[1]
    if (match(code, /^(typedef |static |const )*enum[^{(]*\{[^}]*/)) {
        inner = substr(code, index(code, "{"), RLENGTH - index(code, "{") + 1)
        gsub(/=[^,]*/, "", inner)
        gsub(/[^A-Za-z0-9_]+/, " ", inner)
        found = inner
    }
    while (gsub(/\([^(){}]*\)/, "<", code) + gsub(/\{[^(){}]*\}/, "@", code)) continue
    gsub(/\[[^]]*\]/, "", code)
    gsub(/=[^,;]*/, "", code)
    while (match(code, /[A-Za-z_][A-Za-z0-9_]* *[<@,;]/)) {
        name = substr(code, RSTART, RLENGTH - 1)
        code = substr(code, RSTART + RLENGTH)
        sub(/ +$/, "", name)
        if (name !~ /^(struct|union|enum)$/) found = found " " name
    }
    return found
}

function keep(chunk) {
    if (chunk in kept || chunk in replaced) return
    kept[chunk] = 1
    queue[++queued] = chunk
}

function can_see(file, chunk,    home) {
    home = chunk_file[chunk]
    if (home == file || home ~ /^poclu\/.*\.h$|harness|\.cl$/) return 1
    return home ~ /\.h$/ ? index(includes[file], " " home " ") : !is_private[chunk]
}

function is_tag(chunk, name) {
    return chunk_code[chunk] ~ "^(struct|union|enum) " name "( [{]|;)"
}

function keep_what_it_uses(chunk,    used, count, i, makers, n, j, file, twin) {
    file = chunk_file[chunk]
    count = words(chunk_code[chunk], used)
    for (i = 1; i <= count; i++) {
        needed[used[i]] = uses[file, used[i]] = 1
        n = split(made_by[used[i]], makers, " ")
        for (j = 1; j <= n; j++)
            if (can_see(file, makers[j])) keep(makers[j])
    }
    # What a macro defines cannot be seen from here, so it goes with the rest of its file.
    if (!(file in opened) && (file !~ /^poclu\// || file ~ /bswap/)) {
        opened[file] = 1
        twin = file
        sub(/\.h$/, ".c", twin)
        for (i = 1; i <= chunks; i++)
            if (chunk_file[i] == file && chunk_names[i] == "" || chunk_file[i] == twin && pastes[twin]) keep(i)
    }
}

function index_chunks(    chunk, file, count, i, own) {
    for (chunk = 1; chunk <= chunks; chunk++) {
        file = chunk_file[chunk]
        count = split(chunk_names[chunk] = names_of(chunk_code[chunk]), own, " ")
        pastes[file] += chunk_code[chunk] ~ /##/ && file ~ /\.c$/
        is_private[chunk] = file ~ /\.c$/ && chunk_code[chunk] ~ /^(static|typedef|#|(enum|struct|union)[^(=]*\{)/
        for (i = 1; i <= count; i++) {
            made_by[own[i]] = made_by[own[i]] " " chunk
            if (file ~ /harness/) in_harness[own[i]] = chunk_code[chunk] ~ /^(#|static)/ ? "wholly" : "body"
        }
    }
    for (chunk = 1; chunk <= chunks; chunk++) {
        count = chunk_file[chunk] ~ /^poclu\// ? split(chunk_names[chunk], own, " ") : 0
        for (i = 1; i <= count; i++)
            if (own[i] in in_harness && (in_harness[own[i]] == "wholly" || chunk_file[chunk] ~ /\.c$/))
                replaced[chunk] = 1
    }
}

# Errors, and the constants that this test can meet.
function name_table(    line, name, table, row, case_words) {
    case_words = "_" toupper(only_case) "_"
    gsub(/[^A-Za-z0-9]/, "_", case_words)
    while ((getline line < names) > 0) {
        split(line, part, "\"")
        name = part[2]
        if (line !~ /^\{-/ && !(name in needed) && !index(case_words, substr(name, 3) "_")) continue
        row = row " NAMED(" name "),"
        if (length(row) > 62) { table = table "   " row "\n"; row = "" }
    }
    return "#define NAMED(constant) {constant, #constant}\n" table (row == "" ? "" : "   " row "\n")
}

# Two files may each have a private thing of one name, or one a variable that is the other's macro.
function opening_of(file,    chunk, count, own, i, text, name) {
    closing = ""
    for (chunk = 1; chunk <= chunks; chunk++) {
        if (!(chunk in kept)) continue
        name = substr(chunk_names[chunk], 2)
        if (chunk_code[chunk] ~ /^#/ && !is_private[chunk] && file ~ /\.c$/ && (file, name) in uses && !can_see(file, chunk)) {
            text = text "#pragma push_macro(\"" name "\")\n#undef " name "\n"
            closing = closing "#pragma pop_macro(\"" name "\")\n"
        }
        if (chunk_file[chunk] != file) continue
        count = split(chunk_names[chunk], own, " ")
        for (i = 1; i <= count; i++) {
            if ((file, own[i]) in handled) continue
            handled[file, own[i]] = 1
            if (!is_private[chunk] || is_tag(chunk, own[i])) continue
            if (chunk_code[chunk] !~ /^#/ && own[i] in taken)
                text = text "#define " own[i] " " own[i] "_" chunk "\n"
            if (file != test && (chunk_code[chunk] ~ /^#/ || own[i] in taken)) closing = closing "#undef " own[i] "\n"
            if (chunk_code[chunk] !~ /^#/) taken[own[i]] = 1
        }
    }
    return text
}

function print_kept(    chunk, file, text, last, count, own, i, closings) {
    for (chunk = 1; chunk <= chunks; chunk++) {
        if (!(chunk in kept)) continue
        last[chunk_file[chunk]] = chunk
        count = is_private[chunk] ? 0 : split(chunk_names[chunk], own, " ")
        for (i = 1; i <= count; i++)
            if (!is_tag(chunk, own[i])) taken[own[i]] = 1
    }
    for (chunk = 1; chunk <= chunks; chunk++) {
        if (!(chunk in kept) || chunk_code[chunk] ~ /^#include </) continue
        file = chunk_file[chunk]
        text = chunk_text[chunk]
        if (!(file in closings) && (chunk_names[chunk] != "" || chunk == last[file])) {
            if (file == test) printf "\n/* ---- The test ---- */\n\n%s", heading
            printf "%s", opening_of(file)
            closings[file] = closing
        }
        if (file ~ /^poclu\/|harness/) sub(/^(\/\*([^*]|\*+[^*\/])*\*+\/\n+)*(\/\*([^*]|\*+[^*\/])*\*+\/\n\n)/, "", text)
        sub(/#include "poclu_names.inc"\n/, index(text, "poclu_names.inc") ? name_table() : "", text)
        printf "%s%s", text, text ~ /\n.*\n/ ? "\n" : ""
        if (chunk == last[file]) printf "%s", closings[file]
    }
}

BEGIN {
    count = split(sources " " test, source, " ")
    for (s = 1; s <= count; s++) read_file(source[s])
    index_chunks()
    for (c = 1; c <= chunks; c++)
        if (chunk_file[c] == test && chunk_names[c] == " main" || chunk_code[c] ~ /^__attribute__\(\(constructor/) keep(c)
    for (done = 1; done <= queued; done++) keep_what_it_uses(queue[done])

    for (c = 1; c <= chunks; c++)
        if (chunk_code[c] ~ /^#include <[a-z]/ && c in kept && !(chunk_code[c] in printed)) {
            printed[chunk_code[c]] = 1
            printf "%s", chunk_code[c]
        }
    print ""
    print_kept()
}
