# shellcheck shell=sh disable=SC2154
# The --ssh half of run_tests.sh, which sets host, binary and command, and has quote and die.
# The board needs a POSIX shell and what BusyBox has; it needs no scp.

on_board() {
    # shellcheck disable=SC2029,SC2086 # CLBRINGUP_SSH may hold options
    ${CLBRINGUP_SSH:-ssh} -T -o ConnectTimeout=20 -o ServerAliveInterval=5 -o ServerAliveCountMax=4 \
        -- "$host" "$1"
}

# Sets board, the kit's folder there, and remote, a new folder for this run's files. The binary is
# named by its checksum, so it is copied only when it has changed.
prepare_board() {
    size=$(wc -c <"$binary" | tr -d ' ')
    name=clbringup-$(cksum <"$binary" | cut -d' ' -f1)-$size
    # shellcheck disable=SC2016 # the board expands it
    folder=$(quote "${CLBRINGUP_BOARD_DIR:-/tmp}")/clbringup-'$(id -u)'
    answer=$(on_board "cd$(quote "${CLBRINGUP_BOARD_DIR:-/tmp}") && { mkdir -m 700$folder 2>/dev/null; cd$folder; } &&
        test -O . && mkdir -p run.\$\$ && echo && echo \"\$(test -x $name && echo has || echo lacks) \$PWD/run.\$\$\"" </dev/null) ||
        die "cannot reach $host, or make a folder of our own under ${CLBRINGUP_BOARD_DIR:-/tmp} there"
    answer=$(printf '%s\n' "$answer" | tail -n 1) # a login script may have spoken first
    remote=$(quote "${answer#* }")
    [ "${answer%% *}" = has ] ||
        on_board "cd$remote && cat >new && test \$(wc -c <new) -eq $size && chmod +x new &&
            for old in ../clbringup-*; do test \$old = ../$name || rm -f \$old; done && mv new ../$name" <"$binary" ||
        die "cannot copy $binary to $host"
}

send() {
    [ -r "$2" ] || die "cannot read $2"
    if [ -d "$2" ]; then
        (cd "$2" && tar cf - .) | on_board "cd$remote && mkdir -p $1 && tar xf - -C $1"
    else
        on_board "cd$remote && cat >$1" <"$2"
    fi || die "cannot copy $2 to $host"
}

# A file here is replaced only once its new text has come whole.
bring_file() {
    on_board "cd$remote && cat $1" </dev/null >"$scratch/file" 2>/dev/null && cat "$scratch/file" >"$2"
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
            [ "$option" = --junit ] || [ ! -e "$file" ] || send write-expect "$file"
            [ -w "$file" ] || [ -w "$(dirname "$file")" ] || die "cannot write $file"
            bring="$bring && bring_file$(quote "${option#--}" "$file")"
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

# Passes the board's stderr on, but for the lines that say where the run is and how it ended.
follow_board() {
    while IFS= read -r line; do
        case $line in
        'clbringup: running '*) printf '%s\n' "${line#clbringup: running }" >"$scratch/running" ;;
        'clbringup: exit '*) printf '%s\n' "${line#clbringup: exit }" >"$scratch/exit" ;;
        *) printf '%s\n' "$line" >&2 ;;
        esac
    done
}

report_loss() {
    running=$(cat "$scratch/running")
    printf 'run_tests.sh: lost %s during %s\n' "$host" "${running:-the start of the run}" >&2
    printf 'Go on with:%s%s%s\n' "$command" "${running:+ --from$(quote "${running%% *}")}" "$resume" >&2
    exit 1
}

run_over_ssh() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    trap 'exit 130' INT TERM
    : >"$scratch/running"
    : >"$scratch/exit"
    prepare_board
    carry_files "$@"

    {
        on_board "CLBRINGUP_COMMAND=$(quote "${command# }" | sed '1s/^ //') CLBRINGUP_OWN_ARGUMENTS=$own_count \
            $remote/../$name$own$passed; echo \"clbringup: exit \$?\" >&2" </dev/null 2>&1 >&3 3>&- | follow_board
    } 3>&1
    status=$(cat "$scratch/exit")
    case $status in
    0 | 1 | 77 | 125) eval "$bring" || die "cannot bring the run's files back from $host; they are in$remote" ;;
    2) ;;
    126 | 127) die "$host cannot run $binary: is it built for that board?" ;;
    *) report_loss ;;
    esac
    on_board "rm -rf$remote" </dev/null || true
    exit "$status"
}
