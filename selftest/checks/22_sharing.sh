# shellcheck shell=sh disable=SC2154
# Programs that share a process get the verdicts that they would get alone.
build_demo

# scripted SCRIPT LIST ARGUMENT...: both are words, and the names in them lack "shared/".
scripted() {
    script=$1
    for line in $2; do echo "shared/$line"; done >list.txt
    shift 2
    run env SCRIPT=" $script " "$demo" -j1 --expect list.txt --verbose "$@" shared
}
processes() { sed -n 's/^  process //p' output | sort -u | wc -l; }
in_order() { sed -n 's/^\([A-Za-z ]*\) \(shared\/[a-z:]*\)$/\2 \1/p' output; }

scripted '' ''
expect 'sound programs' 0 '^12 passed, 0 failed$'
holds 'take one process' test "$(processes)" = 1
scripted '' '' -j2
holds 'for each job' test "$(processes)" = 2
scripted '' '' --isolate
holds 'or with --isolate one each' test "$(processes)" = 4
scripted '' '' --trace
holds 'and one context, released once' test "$(grep -Ec 'cl(Create|Release)Context -> ' output)" = 2
scripted 'b:=skip' ''
holds 'a skipped program does not end it' test "$(processes) $status" = '1 0'
scripted 'c:=abandon' ''
holds 'a program can ask for a new one' test "$(processes) $status" = '2 0'

scripted 'a:two=fail b:one=fail b:three=fail d:one=fail' 'a:two,Fail b:one,Fail b:three,Fail d:one,Fail'
expect 'known failures' 0 '^4 known failures' '^8 passed, 0 failed$'
holds 'share another process' test "$(processes)" = 2
scripted 'a:two=spoil_and_fail a:three=fail_if_spoilt b:one=crash_if_spoilt' 'a:two,Fail'
expect 'and so cannot harm the other cases' 0 '^11 passed, 0 failed$'
scripted 'a:two=spoil_and_fail b:one=crash_if_spoilt' 'a:two,Fail b:one,Fail'
expect 'or give a listed one a wrong verdict' 1 '^UNEXPECTED PASS shared/b:one' '!CRASH'
scripted 'a:two=spoil_and_fail b:one=fail_unless_spoilt' 'a:two,Fail b:one,Fail'
expect 'or raise an alarm' 0 '^2 known failures'

scripted 'b:two=fail' ''
expect 'a failure after other programs is repeated alone' 1 'again: .* --trace shared/b:two' '^11 passed, 1 failed$'
scripted 'a:one=spoil c:two=fail_if_spoilt' '' --write-expect written.txt
expect 'one that needs them still fails' 1 '^FAIL shared/c:two' 'passed in a new process' '^11 passed, 1 failed$' \
    'again: .* -j1 shared/a shared/b shared/c$'
run env SCRIPT=" $script " sh -c "$(sed -n 's/^Start with: //p' output)"
expect 'and its command shows it again' 1 '^FAIL shared/c:two'
holds 'and a list calls it a flake' grep -qx 'shared/c:two,Flake' written.txt
scripted 'a:one=spoil c:=crash_if_spoilt' ''
expect 'so does a set-up' 1 '^CRASH shared/c$' 'passed in a new process' '^12 passed, 1 failed$'
scripted 'b:one=crash_at_exit' '' --write-expect written.txt
expect 'a crash at exit blames no one program' 1 '^CRASH shared/together:teardown' \
    'again: .* -j1 shared/a shared/b shared/c shared/d$'
scripted 'b:one=crash_at_exit' '' --expect written.txt -j2
expect 'so that its line in a list holds for any -j' 0 '^1 known failure'
scripted 'b:one=crash_at_exit' '' --isolate
expect 'and --isolate finds the program' 1 '^CRASH shared/b:teardown' '^12 passed, 1 failed$'
scripted 'b:=fail' 'b:two,Fail'
expect 'a failed set-up is reported once' 1 '^9 passed, 1 failed$'
scripted 'a:three=fail b:two=fail' 'a:three,Fail d:one,Fail' --fail-fast
expect '--fail-fast stops in order' 1 '^1 known failure' '^3 passed, 1 failed$'

# Seeded scripts and lists. Each line holds both, with a bar between them.
awk 'BEGIN {
    split("fail crash skip abandon fail fail hang", action); split("Fail Crash Flake Skip Fail", status)
    split("one two three", name); name[0] = ""
    for (seed = 1; seed <= 12; seed++) {
        srand(seed); script = list = ""
        for (p = 0; p < 4; p++) for (c = 0; c <= 3; c++) {
            place = substr("abcd", p + 1, 1) ":" name[c]
            does = rand() < (c ? 0.5 : 0.1) ? action[1 + int(rand() * (c ? 7 : 4))] : ""
            if (does) script = script " " place "=" does
            if (does == "hang") list = list " " place ",Timeout"
            else if (c && rand() < 0.5) list = list " " place "," status[1 + int(rand() * 5)]
        }
        print script "|" list
    }
}' >scripts
jobs_to_try=0
while IFS='|' read -r actions lines; do
    scripted "$actions" "$lines" -j2 --isolate
    in_order >isolated
    scripted "$actions" "$lines" -j$((jobs_to_try = jobs_to_try % 3 + 1))
    in_order | cmp -s - isolated && [ -s isolated ] || echo "-j$jobs_to_try:$actions |$lines"
    grep -E 'Sanitizer|runtime error:' output
done <scripts >differences
mv differences output
holds 'random faults and lists give the same report with and without --isolate' test ! -s output
