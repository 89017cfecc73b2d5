# differences.awk REASONS LINUX.tap WINE.tap: counts the cases whose verdicts differ, by their reason.

FNR == 1 { file++; name = "" }

file == 1 && /^#/ { next }
file == 1 && /^[^ ]/ { reason[++reasons] = $0 }
file == 1 && sub(/^ +/, "") { pattern[++patterns] = $0; reason_of[patterns] = reasons }
file == 1 { next }

/^(not )?ok [0-9]+ - / {
    name = $1 == "ok" ? $4 : $5
    verdict[file, name] = $1 == "not" ? "fails" : $5 == "#" ? "skips" : "passes"
    text[file, name] = $5 == "#" ? substr($0, index($0, "# SKIP") + 7) : ""
    if (!(name in seen)) order[seen[name] = ++names] = name
}
/^# [0-9]+ passed/ { print (file == 2 ? "Linux:" : "Wine: "), substr($0, 3) }
/^1\.\./ { whole++ }
/^# / { text[file, name] = text[file, name] " " substr($0, 3) }

# A case that one side never came to shares the fate of its program there.
function fate(file, name,    program) {
    program = name
    sub(/:.*/, "", program)
    if ((file, name) in verdict) return verdict[file, name] ": " text[file, name]
    return (file, program) in verdict ? verdict[file, program] ": " text[file, program] : "lacks it"
}

END {
    for (i = 1; i <= names; i++) {
        linux = fate(2, order[i])
        wine = fate(3, order[i])
        if (substr(linux, 1, 5) == substr(wine, 1, 5)) { same++; continue }
        line = order[i] " Wine " wine " | Linux " linux
        for (p = 1; p <= patterns && line !~ pattern[p];) p++
        if (p <= patterns) count[reason_of[p]]++
        else if (++unexplained) print "unexplained: " substr(line, 1, 400)
    }
    for (r = 1; r <= reasons; r++) if (count[r]) printf "%5d %s\n", count[r], reason[r]
    if (whole != 2) print "A run did not come to its end."
    printf "%d the same, %d unexplained\n", same, unexplained
    exit unexplained || !same || whole != 2
}
