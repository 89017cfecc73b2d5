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
expect 'working programs' 0 '^12 passed, 0 failed$'
holds 'take one process' test "$(processes)" = 1
scripted '' '' -j2
holds 'whatever -j is' test "$(processes)" = 1
scripted '' '' --isolate
holds 'or with --isolate one each' test "$(processes)" = 4
scripted '' '' --trace
holds 'and one context, released once' test "$(grep -Ec 'cl(Create|Release)Context -> ' output)" = 2
scripted 'b:=skip a:two=skip' ''
holds 'a skipped program or case does not end it' test "$(processes) $status" = '1 0'
scripted 'c:=abandon' ''
holds 'a program can ask for its own' test "$(processes) $status" = '4 0'

scripted 'a:two=spoil_and_fail a:three=fail_if_spoilt b:one=crash_if_spoilt' 'a:two,Fail'
expect 'a failure cannot harm the other cases' 0 '^11 passed, 0 failed$'
scripted 'a:two=spoil_and_fail b:one=fail_if_spoilt' 'a:two,Fail b:one,Fail'
expect 'or hide that a listed one is fixed' 1 '^UNEXPECTED PASS shared/b:one'
scripted 'b:two=fail' ''
expect 'a failure after other programs' 1 'again: .* --trace shared/b:two' '^11 passed, 1 failed$' '!together'

scripted 'a:one=spoil c:two=fail_if_spoilt' '' --write-expect written.txt
expect 'one that needs them has a name of its own' 1 '^ok shared/c:two' '^FAIL shared/together:c.two' \
    '^12 passed, 1 failed$' 'again: .* shared/a shared/b shared/c$'
run env SCRIPT=" $script " sh -c "$(sed -n 's/^Start with: //p' output)"
expect 'and its command shows it again' 1 '^FAIL shared/together:c.two'
scripted 'a:one=spoil c:two=fail_if_spoilt' '' --expect written.txt
expect 'and a list can hold it' 0 '^12 passed, 0 failed$'
scripted 'a:one=spoil c:two=fail_if_spoilt' 'c:two,Flake'
expect 'also as a flake of the case' 0 '^12 passed, 0 failed$'
scripted 'a:one=spoil c:=crash_if_spoilt' ''
expect 'so has a set-up' 1 '^CRASH shared/together:c$' '^12 passed, 1 failed$'
scripted 'b:one=crash_at_exit' ''
expect 'a crash at exit finds its program' 1 '^CRASH shared/b:teardown' '^12 passed, 1 failed$'
scripted 'a:one=crash_at_exit b:two=fail' ''
expect 'also when a later program ends the process first' 1 '^CRASH shared/a:teardown' '^11 passed, 2 failed$'
scripted 'b:=fail' 'b:two,Fail'
expect 'a failed set-up is reported once' 1 '^9 passed, 1 failed$'
scripted 'a:three=fail b:two=fail' 'a:three,Fail d:one,Fail' --fail-fast
expect '--fail-fast stops in order' 1 '^1 known failure' '^3 passed, 1 failed$'
scripted 'a:one=hang a:two=hang a:three=hang b:one=hang' 'a:*,Timeout,0.1 b:one,Timeout,0.1'
expect 'hangs block no other program' 0 '^4 known failures' '^8 passed, 0 failed$'

# Seeded scripts and lists. Each line holds both, with a bar between them.
awk 'BEGIN {
    split("fail crash skip abandon fail crash_at_exit hang", action); split("Fail Crash Flake Skip Fail", status)
    split("one two three", name); name[0] = ""
    for (seed = 1; seed <= 8; seed++) {
        srand(seed); script = list = ""
        for (p = 0; p < 4; p++) for (c = 0; c <= 3; c++) {
            place = substr("abcd", p + 1, 1) ":" name[c]
            does = rand() < (c ? 0.5 : 0.1) ? action[1 + int(rand() * (c ? 7 : 4))] : ""
            if (does) script = script " " place "=" does
            if (does == "hang") list = list " " place ",Timeout,0.1"
            else if (c && rand() < 0.5) list = list " " place "," status[1 + int(rand() * 5)]
        }
        print script "|" list
    }
}' >scripts
jobs_to_try=0
while IFS='|' read -r actions lines; do
    scripted "$actions" "$lines" -j2 --isolate
    in_order >isolated
    for shard in 1 2 3; do
        scripted "$actions" "$lines" --shard $shard/3
        in_order
    done | sort >shards
    sort isolated | cmp -s - shards || echo "shards:$actions |$lines"
    scripted "$actions" "$lines" -j$((jobs_to_try = jobs_to_try % 3 + 1))
    in_order | cmp -s - isolated && [ -s isolated ] || echo "-j$jobs_to_try:$actions |$lines"
    grep -E 'Sanitizer|runtime error:' output
done <scripts >differences
mv differences output
holds 'random faults and lists give the same report with --isolate, any -j and shards' test ! -s output
