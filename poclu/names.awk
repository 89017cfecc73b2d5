# Makes the table of error codes and constants from the macros of cl.h, as `cc -dM -E` lists them.
# Build statuses and exponents share their numbers with errors, and flags theirs with each other.
$2 ~ /^CL_/ && $2 !~ /^CL_BUILD_(NONE|ERROR|IN_PROGRESS)$|_EXP$/ &&
    $3 ~ /^(-[0-9][0-9]?|0x(09|1[0-3])[0-9A-F][0-9A-F])$/ {
    if (!($3 in name) || $2 < name[$3]) name[$3] = $2
}
END { for (value in name) print "{" value ", \"" name[value] "\"}," | "sort" }
