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
export PATH='$PWD/bin' OCL_ICD_VENDORS='$OCL_ICD_VENDORS'
[ ! -f '$PWD/fault' ] || export LIAR_FAULT=\$(cat '$PWD/fault')
exec sh -c "\$SSH_ORIGINAL_COMMAND"
END
chmod +x login
cp key.pub home/.ssh/authorized_keys
echo "root:x:0:0::$PWD/home:/bin/sh" >passwd

servers=
trap 'kill $servers 2>/dev/null' EXIT
# start_board NUMBER: on the first free port. Its own /etc/passwd keeps the real home out of this.
start_board() {
    for port in $(seq $((22000 + 100 * $1)) $((22020 + 100 * $1))); do
        unshare -m sh -c "mount --bind passwd /etc/passwd && exec dropbear -F -E -s -r host_key -P board$1.pid \
            -p 127.0.0.1:$port -c '$PWD/login'" 2>"board$1.log" &
        wait_for 'Not backgrounding|Early exit|unshare:|mount:' "board$1.log"
        sleep 0.2
        kill -0 $! 2>/dev/null && break
    done
    server=$! servers="$servers $!"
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
expect 'a full disk leaves the list as it was' 0 'cannot bring'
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
expect 'and on a board it gives no pass' 2 'did not report that it finished'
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

echo hang:clEnqueueCopyBuffer >fault
# shellcheck disable=SC2086 # a list of words
"$script" --ssh board2 --driver "$liar" -j1 --timeout 100 --junit "it's a report.xml" --format tap $low >first.tap 2>output &
client=$!
wait_for 'buffer/basics:' first.tap
descendants() { for child in $(pgrep -P "$1"); do echo "$child" && descendants "$child"; done; }
# shellcheck disable=SC2046 # a list of numbers
kill -9 "$server" $(descendants "$server")
wait $client
status=$?
expect 'a board that dies fails the run' 1 'lost board2 during buffer/basics' 'Go on with: .* --from buffer/basics '
holds 'and leaves no green report' test "$(xmllint --xpath 'count(//error)' "it's a report.xml")" = 1
resume=$(sed -n 's/^Go on with: //p' output)
run "$script" --ssh board2 platform
expect 'a dead board' 2 'cannot reach board2'
rm fault
start_board 2
sh -c "$resume" >second.tap
holds 'and --from finishes it' test "$(verdicts first.tap second.tap | uniq)" = "$(cat one)"
