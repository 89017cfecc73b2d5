#!/bin/sh
# plots.sh CSV FOLDER: draws the figures of `clbringup bench --format csv` as SVG, with gnuplot.
set -eu
command -v gnuplot >/dev/null || { echo 'plots.sh: there is no gnuplot' >&2 && exit 2; }
[ -r "$1" ] || { printf 'plots.sh: cannot read %s\n' "$1" >&2 && exit 2; }
csv=$1 folder=$2 drawn=
mkdir -p "$folder"

# draw BENCHMARK TITLE SETTINGS. Only figures' names, cut down to letters and digits, reach gnuplot.
draw() {
    curves=$(awk -F, -v benchmark="$1" -f "$(dirname "$0")/plots.awk" <"$csv")
    [ -n "$curves" ] || return 0
    printf '%s\n' "set terminal svg size 860,480 font 'sans,13' background 'white' noenhanced" \
        "set title '$2'; set grid; set key outside; $3" "$curves" | gnuplot >"$folder/$1.svg"
    echo "$folder/$1.svg"
    drawn=yes
}

sizes="set logscale x 2; set format x '%.0b %BB'; set xlabel 'size'; set ylabel 'GB/s (median)'"
draw transfer 'Buffer transfers' "$sizes; set logscale y; set format y '%g'; set xtics 16"
draw image_copy 'Copies of RGBA8 images' "$sizes; set xtics 4; set yrange [0:*]"
draw queue_delay 'Queue delay, from submit to start' \
    "set logscale x; set xlabel 'microseconds'; set ylabel 'percent of samples at most this'"
[ -n "$drawn" ] || { printf 'plots.sh: %s holds nothing to draw\n' "$csv" >&2 && exit 2; }
