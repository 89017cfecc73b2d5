# shellcheck shell=sh disable=SC2154
# The --ssh half of run_tests.sh, which sets host, binary, command and scratch, and has the helpers.
# The board needs a POSIX shell and what BusyBox has; it needs no scp.

on_board() {
    # shellcheck disable=SC2029,SC2086 # CLBRINGUP_SSH may hold options
    ${CLBRINGUP_SSH:-ssh} -T -o ConnectTimeout=20 -o ServerAliveInterval=5 -o ServerAliveCountMax=4 \
        -- "$host" "$1"
}

# Is this file on the board a whole copy of the binary? BusyBox may be built without cksum.
is_intact() {
    sum=$(on_board "cd$remote && test -x $1 && { cksum <$1 || md5sum <$1; } 2>/dev/null" </dev/null | tail -n 1)
    [ -n "$sum" ] && { [ "$sum" = "$(cksum <"$binary")" ] || [ "$sum" = "$(md5sum <"$binary")" ]; }
}

# Sets remote, a new folder on the board for this run's files, and name, the binary beside it. The
# binary is copied only when it has changed, or the board's copy is damaged.
prepare_board() {
    name=clbringup-$(cksum <"$binary" | tr ' ' -)
    # shellcheck disable=SC2016 # the board expands it
    folder=$(quote "${CLBRINGUP_BOARD_DIR:-/tmp}")/clbringup-'$(id -u)'
    answer=$(on_board "cd$(quote "${CLBRINGUP_BOARD_DIR:-/tmp}") && { mkdir -m 700$folder 2>/dev/null; cd$folder; } &&
        test -O . && rm -rf run.\$\$ && mkdir run.\$\$ && echo && echo \"\$PWD/run.\$\$\"" </dev/null) ||
        die "cannot reach $host, or make a folder of our own under ${CLBRINGUP_BOARD_DIR:-/tmp} there"
    remote=$(quote "$(printf '%s\n' "$answer" | tail -n 1)") # a login script may have printed first
    ! is_intact "../$name" || return 0
    on_board "cd$remote && cat >new && chmod +x new" <"$binary" || die "cannot copy $binary to $host"
    is_intact new || die "the copy of $binary on $host is damaged, or $host has neither cksum nor md5sum"
    on_board "cd$remote && for old in ../clbringup-*; do test \$old = ../$name || rm -f \$old; done &&
        mv new ../$name" </dev/null || die "cannot copy $binary to $host"
}

send() {
    [ -r "$2" ] || die "cannot read $2"
    if [ -d "$2" ]; then
        (cd "$2" && tar cf - .) | on_board "cd$remote && mkdir -p $1 && tar xf - -C $1"
    else
        on_board "cd$remote && cat >$1" <"$2"
    fi || die "cannot copy $2 to $host"
}

fetch() { on_board "cd$remote && cat $1" </dev/null >"$scratch/$1" 2>/dev/null; }

# replace FILE NEW: in one step, so that a full disk leaves the old text. Links and modes stay.
replace() {
    [ -f "$1" ] || [ ! -e "$1" ] || { cat "$2" >"$1"; return; }
    target=$(readlink -f -- "$1")
    { [ ! -e "$target" ] || cp -p "$target" "$target.$$.tmp"; } && cat "$2" >"$target.$$.tmp" &&
        mv -f "$target.$$.tmp" "$target" && return
    rm -f "$target.$$.tmp"
    return 1
}

bring_junit() { fetch junit && replace "$1" "$scratch/junit"; }

# Another board may have written the list during this run. Then only this run's changes are applied.
bring_list() {
    fetch write-expect || return
    for try in 1 2 3 4 5 6 7 8 9 10; do
        ! mkdir "$1.lock" 2>/dev/null || break
        [ $try != 10 ] || { echo "run_tests.sh: cannot make the folder $1.lock" >&2 && return 1; }
        sleep 1
    done
    brought=0
    if [ ! -e "$1" ] || cmp -s "$scratch/sent" "$1"; then cat "$scratch/write-expect"; else
        awk 'file == "sent" { sent[$0] } file == "new" { new[$0]; line[++count] = $0 }
             file == "current" && ($0 in new || !($0 in sent)) { print; written[$0] }
             END { for (i = 1; i <= count; i++) if (!(line[i] in sent || line[i] in written)) print line[i] }' \
            file=sent "$scratch/sent" file=new "$scratch/write-expect" file=current - <"$1"
    fi >"$scratch/merged" && replace "$1" "$scratch/merged" || brought=1
    rmdir "$1.lock"
    return $brought
}

bring_folder() {
    on_board "cd$remote/$1 && tar cf - ." </dev/null >"$scratch/file" && mkdir -p "$2" &&
        tar xf "$scratch/file" -C "$2"
}

# Options that name a file here get a file on the board instead. Sets own (what the board is given
# for them), passed (the other arguments), resume (those but --from) and bring (what to do after).
carry_files() {
    own=' --announce' own_count=1 passed='' resume='' bring=true
    while [ $# -gt 0 ]; do
        option=${1%%=*} file=${2:-} words=2
        [ "$option" = "$1" ] || file=${1#*=} words=1
        [ $# -ge $words ] || option=incomplete
        case $option in
        --) passed=$passed$(quote "$@") resume=$resume$(quote "$@") && break ;;
        --from) passed=$passed$(quote --from "$file") && shift $words && continue ;;
        --expect | --kernels | --baseline)
            if [ "$option" = --expect ] && [ "$(echo "$file" | tr NOE noe)" = none ]; then
                option=other
            else
                send "${option#--}" "$file"
                command=$command$(quote "$option" "$file")
            fi
            ;;
        --write-expect | --junit)
            [ -w "$file" ] || [ -w "$(dirname "$file")" ] || die "cannot write $file"
            if [ "$option" = --junit ]; then
                bring="$bring && bring_junit$(quote "$file")"
            else
                [ ! -e "$file" ] || { cat "$file" >"$scratch/sent" && send write-expect "$scratch/sent"; } ||
                    die "cannot read $file"
                bring="$bring && bring_list$(quote "$file")"
            fi
            ;;
        --record-kernels)
            [ ! -d "$file" ] || send record-kernels "$file"
            bring="$bring && bring_folder$(quote record-kernels "$file")"
            ;;
        *) option=other ;;
        esac
        if [ "$option" = other ]; then
            passed=$passed$(quote "$1") resume=$resume$(quote "$1")
            shift
        else
            own="$own $option$remote/${option#--}" own_count=$((own_count + 2))
            shift $words
        fi
    done
}

report_loss() {
    running=$(cat "$scratch/running")
    printf 'run_tests.sh: lost %s during %s\n' "$host" "${running:-the start of the run}" >&2
    printf 'Go on with:%s%s%s\n' "$command" "${running:+ --from$(quote "${running%% *}")}" "$resume" >&2
    exit 1
}

run_over_ssh() {
    : >"$scratch/sent"
    prepare_board
    carry_files "$@"

    {
        on_board "CLBRINGUP_COMMAND=$(quote "${command# }" | sed '1s/^ //') CLBRINGUP_OWN_ARGUMENTS=$own_count \
            $remote/../$name$own$passed; echo \"clbringup: exit \$?\" >&2" </dev/null 2>&1 >&3 3>&- | follow
    } 3>&1
    status=$(cat "$scratch/exit")
    case $status in
    0 | 1 | 77 | 125)
        require_finished "$host"
        eval "$bring" || die "cannot bring the run's files back from $host; they are in$remote"
        ;;
    2) ;;
    126 | 127) die "$host cannot run $binary: is it built for that board?" ;;
    *) report_loss ;;
    esac
    on_board "rm -rf$remote" </dev/null || true
    exit "$status"
}
