# shellcheck shell=sh disable=SC2154
# Two boards on this machine: dropbear on 127.0.0.1, with only BusyBox on the PATH.
has dropbear dropbearkey ssh ssh-keygen busybox parallel || exit 0
[ "$(id -u)" = 0 ] || { echo "skip $group: needs root, to give dropbear a home of its own" && exit 0; }
mkdir -p home/.ssh bin
chmod 700 home home/.ssh
for applet in $(busybox --list); do ln -s "$(command -v busybox)" "bin/$applet"; done
ssh-keygen -q -t ed25519 -N '' -f key
dropbearkey -t ed25519 -f host_key >/dev/null 2>&1
cat >login <<END
#!$PWD/bin/sh
export PATH='$PWD/bin' OCL_ICD_VENDORS='$OCL_ICD_VENDORS' LIAR_POWER='$PWD/power'
[ ! -f '$PWD/fault' ] || export LIAR_FAULT=\$(cat '$PWD/fault')
exec sh -c "\$SSH_ORIGINAL_COMMAND"
END
chmod +x login
cp key.pub home/.ssh/authorized_keys
echo "root:x:0:0::$PWD/home:/bin/sh" >passwd

trap 'kill ${switch:-} $(cat board?.pid) 2>/dev/null' EXIT
# start_board NUMBER: on the first free port. Its own /etc/passwd keeps the real home out of this.
start_board() {
    for port in $(seq $((22000 + 100 * $1)) $((22020 + 100 * $1))); do
        unshare -m sh -c "mount --bind passwd /etc/passwd && exec dropbear -F -E -s -r host_key -P board$1.pid \
            -p 127.0.0.1:$port -c '$PWD/login'" 2>"board$1.log" &
        wait_for 'Not backgrounding|Early exit|unshare:|mount:' "board$1.log"
        sleep 0.2
        kill -0 $! 2>/dev/null && break
    done
    printf 'Host board%s\n Port %s\n' "$1" "$port" | cat - config >config.new && mv config.new config
}
cat >config <<END
Host *
 HostName 127.0.0.1
 IdentityFile $PWD/key
 UserKnownHostsFile $PWD/known_hosts
 StrictHostKeyChecking no
 BatchMode yes
 LogLevel ERROR
END
start_board 1
start_board 2
export CLBRINGUP_SSH="ssh -F $PWD/config" CLBRINGUP_BOARD_DIR="$PWD" O="$build"
script=$root/run_tests.sh
low='platform context buffer/basics buffer/copy_errors'

run "$script" --ssh board1 --junit "it's a report.xml" platform/basics
expect 'a run over ssh' 0 ' 0 failed' '!running'
holds 'brings its report back' xmllint --noout "it's a report.xml"
before=$(ls -i clbringup-0/clbringup-*)
# shellcheck disable=SC2016 # text that no shell may expand
odd='a b '\''c"d $HOME `x` \ ;
*'
run "$script" --ssh=board1 "$odd"
printf "clbringup: nothing matches '%s'; --list shows the names\n" "$odd" >wanted
holds 'arguments arrive intact' cmp output wanted
holds 'and so does the exit code' test "$status" = 2
holds 'the binary is copied once' test "$before" = "$(ls -i clbringup-0/clbringup-*)"
echo platform/basics:count,Fail >list.txt
run "$script" --ssh board1 --expect list.txt --write-expect list.txt platform/basics
expect 'a list goes there' 1 'UNEXPECTED PASS' 'Start with: .*run_tests.sh --ssh board1 --expect list.txt --trace platform/basics:count$'
holds 'and comes back' sh -c '! grep platform/basics:count list.txt'
printf '# mine\nplatform/basics:count,Fail\n' >list.txt
mkdir small
run unshare -m sh -c "mount -t tmpfs -o size=16k none small && cp list.txt small && ! cat /dev/zero >small/filler &&
    { '$script' --ssh board1 --write-expect small/list.txt platform/basics; cmp list.txt small/list.txt; }"
expect 'a full disk leaves the list as it was' 0 'cannot write'
for damage in empty zeros; do
    copy=$(ls clbringup-0/clbringup-*)
    if [ $damage = empty ]; then : >"$copy"; else dd if=/dev/zero of="$copy" bs=4k count=1 conv=notrunc 2>/dev/null; fi
    run "$script" --ssh board1 platform/basics
    expect "a damaged copy on the board is replaced: $damage" 0 '^[1-9][0-9]* passed, 0 failed'
done
mkdir damaged
for text in '' 'exit 0'; do
    printf %s "$text" >damaged/clbringup && chmod +x damaged/clbringup
    run env O="$PWD/damaged" "$script" platform/basics
    expect "a local binary that holds '$text' is refused" 2 'clbringup is (empty|damaged)'
done
run env O="$PWD/damaged" "$script" --ssh board1 platform/basics
expect 'and on a board it gives no pass' 2 'board1 cannot run .*: is it built for that board'
run "$script" --emulator true platform/basics
expect 'nor does an emulator that runs nothing' 2 'did not report that it finished'
run "$script" --emulator 'sh -c '\''"$@"; exit 0'\'' sh' --expect list.txt platform/basics
expect 'or that loses the exit code' 2 'UNEXPECTED PASS' 'did not report that it finished'
run "$script" --emulator env platform/basics
expect 'an emulator that works' 0 ' 0 failed' '!clbringup:'
run in_project check O="$build" SSH=board1 ARGS=platform/basics
expect 'make check SSH=' 0 ' 0 failed'

# shellcheck disable=SC2086 # a list of words
{
    "$script" --ssh board1 --format tap $low | verdicts >one
    run sh "$root/lab/spread.sh" 'board1 board2' shared $low
}
expect 'two boards share a run' 0 '^[1-9][0-9]* passed, 0 failed'
holds "and its verdicts equal one board's" test "$(verdicts shared/*.tap)" = "$(cat one)"
# The boards have no linker for pocl to run, so the parts of this sweep build no kernel.
run env EACH='buffer/basics:copy buffer/*:offset' sh "$root/lab/spread.sh" 'board1 board2' sweep --inputs all
expect 'and a sweep by patterns' 0 '^[2-9][0-9]* passed, 0 failed'

printf '%s,Fail\n' buffer/basics:copy platform/basics:count event/basics:not_run >list.txt
run env EACH='buffer/basics platform/basics' sh "$root/lab/spread.sh" 'board1 board2' lists --write-expect list.txt
holds 'two boards write one list' test "$(grep , list.txt | grep -v '^#')" = event/basics:not_run,Fail

printf '# mine\nbuffer/gone:case,Fail\n' >list.txt
echo error:clEnqueueCopyBuffer >fault
run "$script" --ssh board1 --driver "$liar" --write-expect list.txt buffer/basics:copy
holds "a list gains a line, and keeps the user's" test "$(grep -c -e '^# mine$' -e '^buffer/gone:case,Fail$' \
    -e '^buffer/basics:copy,Fail' list.txt)" = 3
rm fault
run "$script" --ssh board1 --wrap env platform/basics:count
expect 'one program under a command on the board' 0 '^ok count'

descendants() { for child in $(pgrep -P "$1"); do echo "$child" && descendants "$child"; done; }
# Board 2 goes down when its driver says so, and loses its files. It starts again unless it is dead.
mkfifo power
while read -r _ <power; do
    server=$(cat board2.pid)
    # shellcheck disable=SC2046 # a list of numbers
    kill -9 "$server" $(descendants "$server")
    rm -rf board2.pid clbringup-0
    [ ! -e once ] || rm fault once
    [ -e dead ] || start_board 2
done >/dev/null 2>&1 &
switch=$!
some='buffer/basics buffer/write buffer/read'
# shellcheck disable=SC2086 # a list of words
{
    LIAR_FAULT=crash:clEnqueueCopyBuffer "$script" --driver "$liar" --format tap $some | verdicts >crashing
    echo panic:clEnqueueCopyBuffer >fault
    run "$script" --ssh board2 --driver "$liar" -j2 --isolate --junit "it's a report.xml" --format tap $some
    expect 'a board that reboots' 1 '^not ok .* buffer/basics:copy' 'the loss of the target' '!Bail out'
    holds 'has the verdicts of a driver that crashes' test "$(verdicts output)" = "$(cat crashing)"
    holds 'in one report' test "$(xmllint --xpath 'count(//testcase)' "it's a report.xml")" = "$(wc -l <crashing)"

    : >once
    run "$script" --ssh board2 --driver "$liar" -j2 --isolate $some
    expect 'a reboot that comes only once is no pass either' 1 'The target was lost while several|the loss of the target'

    echo panic:clEnqueueCopyBuffer >fault && : >dead && cp list.txt before.txt
    run "$script" --ssh board2 --driver "$liar" -j1 --timeout-scale 0.02 --timeout 500 --write-expect list.txt buffer/basics
}
expect 'a board that stays down fails the run' 1 'did not come back' 'Go on with: .*--ssh board2 --from buffer/basics '
holds 'and leaves the list as it was' cmp list.txt before.txt
run "$script" --ssh board2 platform
expect 'a dead board' 2 'cannot reach board2'
