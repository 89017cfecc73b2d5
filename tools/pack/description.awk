# Checks a device's description against the tables of names (the files before it), and prints it clean.
FILENAME != ARGV[ARGC - 1] {
    if (match($0, /CL_[A-Z0-9_]+/)) known[substr($0, RSTART, RLENGTH)] = 1
    known["CL_DEVICE_HALF_FP_CONFIG"] = 1
    next
}
{
    sub(/^\357\273\277/, "")
    gsub(/^[ \t]+|[ \t\r]+$/, "")
}
/^(#|$)/ { next }
{
    name = value = $0
    sub(/[ \t]*=.*/, "", name)
    sub(/^[^=]*=[ \t]*/, "", value)
    name = toupper(name)
    if (!(name in known)) complaint = name " is no query of cl.h"
    else if (name in seen) complaint = name " is given twice"
    else if (value !~ /^("[^"]*"|0|[1-9][0-9]*|0[xX][0-9a-fA-F]+)$/) complaint = "want NAME=NUMBER or NAME=\"TEXT\""
    else if (value ~ /[$`\\]/) complaint = "a text cannot hold $, ` or \\, since compilers read this file as a shell script"
    if (complaint) {
        print FILENAME ":" FNR ": " complaint | "cat >&2"
        exit 1
    }
    seen[name] = 1
    print name "=" value
}
