#!/bin/sh
# update_lists.sh [LIB...]: runs each driver, and brings the shipped list that matches it up to date.
# With no LIB, the drivers are those of the system's loader and those under .deps/drivers.
# update_lists.sh --install: puts there the released drivers that conda-forge has.
set -eu
drivers=$PWD/.deps/drivers

if [ "${1:-}" = --install ]; then
    for package in pocl-cpu=5.0 pocl-cpu=7.1 intel-opencl-rt=2026.2; do
        folder=$drivers/$(echo $package | tr '=' -)
        [ -d "$folder" ] || micromamba create -q -y -p "$folder" --override-channels -c conda-forge $package
    done
    exit
fi

# Drops each rule that has no line left under it.
without_empty_rules() {
    awk -v RS= '{ n = split($0, line, "\n"); keep = 0
                  for (i = 1; i <= n; i++) keep += line[i] !~ /^#/ || line[i] ~ /^# (match|has) /
                  if (keep) printf "%s%s\n", blocks++ ? "\n" : "", $0 }' "$1"
}

if [ $# = 0 ]; then
    for icd in /etc/OpenCL/vendors/*.icd "$drivers"/*/etc/OpenCL/vendors/*.icd; do
        [ ! -f "$icd" ] || set -- "$@" "$(head -n 1 "$icd")"
    done
fi
status=0
for driver; do
    list=$(eval "$RUN"' --driver "$driver" --level basics platform/basics' 2>&1 |
        sed -n 's/.*by the list \(expected\/[^ ;]*\).*/\1/p')
    if [ -z "$list" ]; then
        echo "No shipped list matches $driver. To start one: $RUN --driver $driver --write-expect expected/NAME.txt"
        continue
    fi
    eval "$RUN"' --driver "$driver" --write-expect "$list"' || [ $? = 1 ] || exit
    without_empty_rules "$list" >"$list.new" && mv "$list.new" "$list"
    awk '/^$/ { rule = 0 } /^#/ && !/^# (match|has) / { rule = 1 }
         /^[a-z*]/ && !rule { print FILENAME ":" FNR ": write the rule that this breaks above it"; bad = 1 }
         END { exit bad }' "$list" || status=1
done
exit $status
