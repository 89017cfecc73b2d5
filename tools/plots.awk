# Turns one benchmark's rows of a saved run into a gnuplot command with its data.
function add(curve, x, y) {
    gsub(/[^A-Za-z0-9_]/, "", curve)
    if (!(curve in points)) order[++curves] = curve
    points[curve] = points[curve] (x + 0) " " (y + 0) "\n"
}

{ gsub(/["\r]/, "") }
tolower($1) ~ /name$/ { for (i = 1; i <= NF; i++) column[tolower($i)] = i }

index($1, benchmark ":") == 1 {
    name = substr($1, length(benchmark) + 2)
    if ($column["size"] > 0) {
        add(substr(name, 1, index(name, ".") - 1), $column["size"], $column["median"])
    } else if (name !~ /\.|round_trip/) {
        count = split($column["quantiles"], value, " ")
        for (i = 1; i <= count; i++) add(name, value[i], 100 * (i - 1) / (count - 1 + (count == 1)))
    }
}

END {
    for (i = 1; i <= curves; i++)
        printf "%s'-' with linespoints linewidth 2 title '%s'%s", i == 1 ? "plot " : "", order[i], i < curves ? ", " : "\n"
    for (i = 1; i <= curves; i++) print points[order[i]] "e"
}
