# Reads coverage_spec.txt, coverage_built_ins.txt, the names that kernels call and a trace, and lists
# what the run reached and what it did not.
# An error counts when the driver returned it, or when a case failed because the driver did not.

function add(kind, entry, name, traced) {
    count[kind]++
    entry_of[kind, count[kind]] = entry
    name_of[kind, count[kind]] = name
    key_of[kind, count[kind]] = entry " " traced
}

function is_reached(kind, i) {
    return key_of[kind, i] in seen || (entry_of[kind, i] " " name_of[kind, i]) in seen
}

# Names of one entry point share a line, which is folded.
function list(kind, reached, title,    i, line, entry, name) {
    for (i = 1; i <= count[kind]; i++) {
        if (is_reached(kind, i) != reached) continue
        if (line == "") print title ":"
        name = name_of[kind, i]
        if (name == "") {
            name = entry_of[kind, i]
            if (line == "") line = " "
        } else if (entry != entry_of[kind, i]) {
            if (line != "") print line
            line = "  " (entry = entry_of[kind, i]) ":"
        }
        if (length(line name) >= 100) {
            print line
            line = entry == "" ? " " : "     "
        }
        line = line " " name
    }
    if (line != "") print line "\n"
}

FNR == NR {
    sub(/#.*/, "")
    for (i = 1; i <= NF; i++) {
        if ($i ~ /^cl[A-Z]/) {
            add("entry points", entry = $i, "", "")
            kind = "errors"
        } else if ($i == "queries:") {
            kind = "queries"
        } else {
            split($i, part, "=")
            add(kind, entry, "CL_" part[1], part[2] == "" ? "CL_" part[1] : part[2])
        }
    }
    next
}

FILENAME ~ /coverage_built_ins.txt$/ {
    sub(/#.*/, "")
    for (i = 1; i <= NF; i++) {
        if (sub(/:$/, "", $i)) kind = $i " built-ins"
        else add(kind, $i, "", "")
    }
    next
}

/^built-in / {
    sub(/\($/, "", $2)
    if ($2 ~ /^v(load|store)/) sub(/[0-9]+/, "n", $2)
    if ($2 ~ /^(convert|as)_/) sub(/[0-9]*(_sat)?(_rt.)?$/, "", $2)
    seen[$2 " "] = 1
    next
}

/^program / { in_runner = $2 ~ /^runner\// }
in_runner { next }
/^clbringup: / { print }

match($0, /: cl[A-Za-z0-9]+\([a-z_)]/) {
    entry = substr($0, RSTART + 2, RLENGTH - 4)
    seen[entry " "] = ++calls
    if (match($0, /param_name=[^,]+/)) seen[entry " " substr($0, RSTART + 11, RLENGTH - 11)] = 1
}

/^    .*cl[A-Za-z0-9]+ -> CL_/ {
    sub(/\[thread [0-9]+\] /, "")
    seen[$1 " " $3] = 1
}

match($0, /: cl[A-Za-z0-9]+ returned [^,]*, want CL_/) {
    for (i = split(substr($0, RSTART + 2), part, /[ ,]+/); i > 4; i--) seen[part[1] " " part[i]] = 1
}

END {
    if (!calls) {
        print "coverage: the trace holds no calls"
        exit 2
    }
    kinds = split("entry points,queries,errors,core built-ins,extension built-ins", order, ",")
    for (k = 1; k <= kinds; k++) list(order[k], 1, "Reached " order[k])
    for (k = 1; k <= kinds; k++) list(order[k], 0, "NOT reached " order[k])
    for (k = 1; k <= kinds; k++) {
        for (i = reached = 0; i < count[order[k]];) reached += is_reached(order[k], ++i)
        printf "%-19s %4d of %4d  %5.1f%%\n", order[k], reached, i, 100 * reached / i
    }
}
