#!/bin/sh
# on_board.sh SETTINGS prepare | serve | run OPTIONS PATTERNS | finish
# The board's side of run_tests.sh --ssh and --adb. SETTINGS is a script, alone in a scratch folder,
# that sets transport, board, binary, kernels and record_kernels.
# The board needs a POSIX shell and what BusyBox or toybox has; it needs no scp.
# shellcheck disable=SC2016,SC2154 # the board expands what is in single quotes
set -eu
# shellcheck source=scripts/words.sh
. "$(dirname "$0")/words.sh"
# shellcheck disable=SC1090
. "$1"
scratch=$(dirname "$1")

if [ "$transport" = --adb ]; then parent=/data/local/tmp; else parent=/tmp; fi
parent=${CLBRINGUP_BOARD_DIR:-$parent}
# On the board: our own folder, the copy of the binary in it, and a folder for this run's packs.
enter="own=$(quote "$parent" | cut -c2-)"'/clbringup-$(id -u) && { mkdir -m 700 "$own" 2>/dev/null; test -O "$own"; }'
[ "$transport" != --adb ] || enter=$enter' && export TMPDIR="${TMPDIR:-$own}"'
copy='"$own"'/clbringup-$(cksum <"$binary" | tr ' ' -)
packs='"$own"'/run.$(basename "$scratch")
own_options=${kernels:+ --kernels $packs/kernels}${record_kernels:+ --record-kernels $packs/recorded}

on_board() {
    # shellcheck disable=SC2029,SC2086 # the commands may hold options
    if [ "$transport" = --adb ]; then
        ${CLBRINGUP_ADB:-adb} -s "$board" shell "$enter && $1"
    else
        ${CLBRINGUP_SSH:-ssh} -T -o ConnectTimeout=10 -o ServerAliveInterval=5 -o ServerAliveCountMax=4 \
            -- "$board" "$enter && $1"
    fi
}

# Is this file on the board a whole copy of the binary? BusyBox may be built without cksum.
is_intact() {
    answer=$(on_board "{ echo; test -x $1 && { cksum <$1 || md5sum <$1; } 2>/dev/null; true; }" </dev/null) ||
        die "cannot reach $board, or make a folder of our own under $parent there"
    sum=$(printf '%s\n' "$answer" | tail -n 1) # a login script may have printed first
    [ -n "$sum" ] && { [ "$sum" = "$(cksum <"$binary")" ] || [ "$sum" = "$(md5sum <"$binary")" ]; }
}

copy_binary() {
    ! is_intact "$copy" || return 0
    new='"$own"'/new.$(basename "$scratch")
    on_board "cat >$new && chmod +x $new" <"$binary" || die "cannot copy $binary to $board"
    is_intact "$new" || die "the copy of $binary on $board is damaged, or $board has neither cksum nor md5sum"
    on_board "for old in \"\$own\"/clbringup-*; do test \"\$old\" = $copy || rm -f \"\$old\"; done &&
        mv $new $copy" </dev/null || die "cannot copy $binary to $board"
}

copy_packs() {
    [ -n "$own_options" ] && ! on_board "test -d $packs/recorded" </dev/null || return 0
    [ ! -e "$scratch/copied" ] || : >"$scratch/lost"
    # A folder that is no pack is for the runner to refuse.
    [ ! -d "$kernels" ] || (cd "$kernels" && tar cf - .) |
        on_board "mkdir -p $packs/kernels && tar xf - -C $packs/kernels" || die "cannot copy $kernels to $board"
    on_board "mkdir -p $packs/recorded" </dev/null || die "cannot make a folder on $board"
    : >"$scratch/copied"
}

# The runner has written the index, but before the files were here.
bring_recorded_kernels() {
    { on_board "cd $packs/recorded && tar cf - ." </dev/null >"$scratch/recorded" && mkdir -p "$record_kernels" &&
        tar xf "$scratch/recorded" -C "$record_kernels"; } ||
        die "cannot bring the recorded kernels back from $board; they are under $parent there"
    [ ! -e "$scratch/lost" ] ||
        echo "run_tests.sh: $board lost what was recorded before it started again, so the pack lacks that" >&2
    [ -f "$record_kernels/index" ] || return 0
    (cd "$record_kernels" && grep -v -e '^[0-9]' -e '^end' index &&
        for file in *.bin *.log; do [ ! -f "$file" ] || cksum "$file"; done && echo end) >"$scratch/index"
    cp "$scratch/index" "$record_kernels/index" || die "cannot write $record_kernels/index"
}

case $2 in
prepare)
    copy_binary
    case $(on_board "$copy --version" </dev/null | tail -n 1) in
    'clbringup '*) copy_packs ;;
    *) die "$board cannot run $binary: is it built for that board?" ;;
    esac
    ;;
serve)
    # A board that has started again may have an empty folder. Silence would count as a loss.
    while sleep 4 >/dev/null 2>&1; do echo "run_tests.sh: getting $board ready"; done &
    trap 'kill $!' EXIT
    copy_binary
    copy_packs
    kill $!
    trap - EXIT
    on_board "exec $copy --serve$own_options 2>&1"
    ;;
run)
    on_board "{ $copy --announce$3$own_options$4; echo \"clbringup: exit \$?\" >&2; }" </dev/null
    ;;
finish)
    [ -z "$record_kernels" ] || bring_recorded_kernels
    [ -z "$own_options" ] || on_board "rm -rf $packs" </dev/null || true
    ;;
esac
