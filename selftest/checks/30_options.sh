# shellcheck shell=sh disable=SC2154
# Choosing what runs, and wrong use.
build_demo

while read -r wanted arguments; do
    eval "run \"\$demo\" $arguments"
    expect "refuses $arguments" 2 "^clbringup: .*$wanted" '!passed, 0 failed.*skipped'
done <<'END'
nothing.matches no_such_stage
nothing.matches demo 'x*/y'
no.case.matches demo/three:fourth
no.case.matches demo/three --from demo/three:fourth
nothing.matches --from nowhere
unknown.option --frobnicate
needs.a.value --seed
takes.no.value --list=1
1.to.256 -j0
1.to.256 -j 2x
above.0 --timeout -1
above.0 --timeout nan
whole.number --repeat 0
64.bits --seed 18446744073709551616
I/N --shard 3/2
I/N --shard 0/2
human,.tap --format xml
are.for --format csv
all..or --inputs many
basics,.valid.or.all --level most
not.empty --driver ''
cannot.write --junit no/folder.xml
cannot.read --expect missing.txt
one.program --no-fork demo
END

for arguments in '--bisect no_such_stage' '--bisect demo/three:fourth' '--frobnicate --bisect'; do
    eval "run \"\$demo\" $arguments"
    expect "$arguments ends a bisection" 128 '^clbringup: '
done
run "$demo" --bisect --driver ./missing.so demo/three
expect 'a driver that does not load skips the commit' 125

run "$demo" --help
expect '--help' 0 'usage: clbringup' '--write-expect FILE'
sed -n 's/^  \(-[-a-z]*\) .*/\1/p' output | while read -r option; do
    sed 's/\\-/-/g' "$root/docs/clbringup.1" | grep -q -e "$option" || echo "$option"
done >undocumented
holds 'the man page has every option' test ! -s undocumented

run "$demo" --list --driver ./not_needed.so 'demo/t*' wrong/names
expect '--list needs no driver' 0 '^demo/three$' '^wrong/names$' '!demo/many'
for pattern in demo/three three DEMO/Three 'd*/thr?e' 'demo/three:*'; do
    run "$demo" "$pattern"
    expect "pattern $pattern" 0 '^3 passed, 0 failed$'
done
run "$demo" 'demo/t*:*ir*' demo/many:n7
expect 'patterns of cases' 0 '^3 passed, 0 failed$'
run "$demo" --verbose demo/three demo/with_kernel --from demo/three:second
expect '--from a case' 0 '!three:first' 'three:second' '^4 passed'

"$kit" --list | sort >all
for shard in 1 2 3; do "$kit" --list --shard $shard/3 >shard$shard; done
holds 'shards lose and double nothing' sh -c 'sort shard1 shard2 shard3 | cmp - all'
holds 'and are even' test $(($(wc -l <shard1) - $(wc -l <shard3))) -le 1

lying error:clEnqueueCopyBuffer --fail-fast demo/three demo/with_kernel
expect '--fail-fast' 1 '^1 passed, 1 failed$' 'Stopped at the first failure'
run "$demo" --repeat 3 --seed 5 demo/many:n1
expect '--repeat' 0 '^3 passed'
sed -n 's/.*random //p' output >repeated
"$demo" --seed 7 --verbose demo/many | sed -n '/n1$/{n;s/.*random //p;}' >alone
holds 'each round has the next seed, and a case alone the same numbers' \
    test "$(sort -u repeated | wc -l) $(tail -n 1 repeated)" = "3 $(cat alone)"
lying error:clFlush --repeat 2 --verbose demo/three:third
expect 'a failure in a later round names its seed' 1 'again: .*--seed 2 --trace demo/three:third'

run "$demo" --wrap 'env WRAPPED=1' demo/three:first
expect '--wrap' 0 '^ok first$'
run "$demo" --wrap 'echo under' demo/three:first
expect 'runs the case with no fork' 0 '^under .*clbringup --no-fork demo/three:first$'

run sh -c "'$demo' demo/three >/dev/full"
expect 'a full disk under the report' 2 'cannot write the report: No space'
run "$demo" --junit /dev/full demo/three
expect 'a full disk under the JUnit file' 2 'cannot write /dev/full: No space'
