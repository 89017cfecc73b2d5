# Reads C files, with what they include, into chunks: one for each top-level definition.
# It relies on the layout that clang-format gives. prune.awk chooses and prints the chunks.

function exists(path,    line, found) {
    if (path in seen) return 1
    found = (getline line < path) > 0
    close(path)
    return found
}

function locate(name, from,    count, folder, i, path) {
    sub(/[^\/]*$/, "", from)
    count = split(from ". " search, folder, " ")
    for (i = 1; i <= count; i++) {
        sub(/\/\.$/, "", folder[i])
        path = folder[i] "/" name
        while (sub(/[^\/.]+\/\.\.\//, "", path)) continue
        if (exists(path)) return path
    }
}

# The line without its strings and comments. in_comment carries over to the next.
function bare(line,    code, at) {
    for (code = ""; line != ""; line = substr(line, at)) {
        if (in_comment) {
            in_comment = !(at = index(line, "*/"))
            at = at ? at + 2 : length(line) + 1
        } else if (match(line, /\/[*\/]|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/)) {
            if (substr(line, RSTART, 2) == "//") return code substr(line, 1, RSTART - 1)
            in_comment = substr(line, RSTART, 1) == "/"
            code = code substr(line, 1, RSTART - 1) (in_comment ? " " : "0")
            at = RSTART + RLENGTH
        } else {
            return code line
        }
    }
    return code
}

function depth_of(code) {
    return gsub(/[({]/, "", code) - gsub(/[)}]/, "", code)
}

function add_chunk(path, text, code) {
    chunks++
    chunk_file[chunks] = path
    chunk_text[chunks] = text
    chunk_code[chunks] = code
}

function add_kernel(path,    name, line, text) {
    name = path
    sub(/.*\//, "", name)
    gsub(/[.-]/, "_", name)
    while ((getline line < path) > 0) {
        sub(/\r$/, "", line)
        gsub(/[\\"]/, "\\\\&", line)
        text = text "\n    \"" line "\\n\""
    }
    close(path)
    add_chunk(path, "static const char " name "[] =" text ";\n", "static const char " name "[] = 0;")
}

function include(name, from,    path) {
    if (name ~ /^(poclu_calls|poclu_ids|config)\.h$/) return
    if (name ~ /\.cl\.h$/) {
        path = locate("kernels/" substr(name, 1, length(name) - 2), from)
        if (!(path in seen)) add_kernel(path)
        seen[path] = 1
    } else if ((path = locate(name, from)) != "") {
        read_file(path)
        includes[from] = includes[from] " " path " " includes[path]
    }
}

function load(path, lines,    count, line, skipping) {
    while ((getline line < path) > 0) {
        sub(/\r$/, "", line)
        if (line ~ /^#if(def __cplusplus|def POCLU_LIBRARY|def POCLU_TEST_ID)/) skipping = 1
        # Besides these, the harness has no use for poclu's bookkeeping.
        if (!skipping && line !~ /^#define _[A-Z]+_SOURCE|^ *\/\/ clang-format/ &&
            line !~ /^ +(POCLU_SETUP_|poclu_(making_fixture|plain_program|own_memory|count_check))/)
            lines[++count] = line
        if (line ~ /^#endif/) skipping = 0
    }
    close(path)
    return count
}

# Is this the start of a case with a fixed name that is not the wanted one?
function is_other_case(line, before) {
    if (line !~ /^ +(CASE|CASE_IF|REJECTS)\(/ || before !~ /^ *$|[;{}]$|\*\/$/) return 0
    return match(line, /"[^"%]*"(\)( \{)?$|, CL_)/) && !index(line, "\"" only_case "\"")
}

function read_file(path,    lines, count, i, text, code, line, depth, dropping, guard) {
    if (path in seen) return
    seen[path] = 1
    count = load(path, lines)
    for (i = 1; i <= count; i++) {
        if (!guard && lines[i] ~ /^#ifndef [A-Z_0-9]+_H$/) {
            while (lines[count] !~ /^#endif/) count--
            count--
            guard = ++i
            text = ""
            continue
        }
        if (code !~ /[^ \n]/ && !in_comment && split(lines[i], part, "\"") > 2 && part[1] == "#include ") {
            if (path == test) heading = heading text
            text = ""
            include(part[2], path)
            continue
        }
        line = bare(lines[i])
        sub(/ +$/, "", line)
        if (!dropping && path == test && is_other_case(lines[i], lines[i - 1])) dropping = depth + 1
        depth += depth_of(line)
        if (dropping) {
            if (depth == dropping - 1 && line ~ /[;}]$/ && lines[i + 1] !~ /^ *else/) dropping = 0
            continue
        }
        if (text != "" || lines[i] != "") text = text lines[i] "\n"
        if (code != "" || line != "") code = code line "\n"
        if (line ~ /\\$/ || code == "" || in_comment) continue
        if (code ~ /^#/ || (!depth && (line ~ /[;}]$/ || (code ~ /^[A-Z_0-9]+\(/ && line ~ /\)$/ && lines[i + 1] != "{")))) {
            add_chunk(path, text, code)
            text = code = ""
            depth = 0
        }
    }
}
