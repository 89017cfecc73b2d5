# For each stage of a trace: the entry points that no earlier program has called, those of its
# basics apart. Makes the table of docs/bring-up.md:
#     ./run_tests.sh --isolate --trace 2>&1 >/dev/null | awk -f tools/first_calls.awk
/^program / && $2 !~ /^runner/ {
    split($2, name, "/")
    if (!(name[1] in number)) order[number[name[1]] = ++stages] = name[1]
    stage = number[name[1]]
    part = name[2] == "basics" ? "basics" : "rest"
}
stages && match($0, /: cl[A-Za-z0-9]+\(/) {
    call = substr($0, RSTART + 2, RLENGTH - 3)
    if (!(call in seen))
        first[stage, part] = first[stage, part] " `" call "`"
    seen[call] = 1
}
END {
    print "| Stage | Its basics need | The rest of it adds |\n|---|---|---|"
    for (i = 1; i <= stages; i++)
        if (first[i, "basics"] first[i, "rest"] != "") print "| " order[i] " |" first[i, "basics"] " |" first[i, "rest"] " |"
}
