# shellcheck shell=sh disable=SC2154
# Lists of known failures.
build_demo
copy=clEnqueueCopyBuffer
listed() {
    # shellcheck disable=SC2059 # the list is a format, for its escapes
    printf "$2" >list.txt
    lying "$1" --expect list.txt demo/three
}

listed error:$copy 'demo/three:second,Fail\nother/test,Crash\n'
expect 'a known failure, and a line for a test that was not chosen' 0 '^1 known failure, by the list list.txt' '^2 passed, 0 failed'
listed error:$copy '\357\273\277# why\r\n\r\n,,\r\n "Demo/Three:SECOND" , FAIL ,0.25 # more\r\n'
expect 'a list as people save it' 0 '^1 known failure'
listed crash:$copy 'demo/three:second,Fail\n'
expect 'a listed failure does not excuse a crash' 1 '^CRASH' 'lists it as Fail'
listed '' 'demo/three:second,Fail\n'
expect 'an unexpected pass' 1 '^UNEXPECTED PASS demo/three:second'
listed '' 'demo/three,Blocked\ndemo/three:teardown,Crash\n'
expect 'also of a set-up or a teardown' 1 '^3 passed, 2 failed'
listed hang:$copy 'demo/three:second,Timeout\n'
expect 'a known hang' 0 '^1 known failure'
holds 'is cut short' test "$seconds" -lt 8
listed hang:$copy 'demo/three:second,Timeout,0.05\n'
expect 'or shorter still' 0 'ended after 0.05 s'
listed hang:$copy 'demo/three:second,Timeout,60\n'
expect 'but not longer' 0 'ended after 0.1 s'
listed '' 'demo/three:second,Flake\n'
expect 'a flake may pass' 0 '^3 passed'
listed crash:$copy 'demo/three:second,Skip\n'
expect 'a case can be kept from running' 0 '^2 passed, 0 failed, 1 skipped'

while read -r wanted text; do
    listed '' "$text"
    expect "refuses $text" 2 "list.txt:$wanted"
done <<'END'
2:.the.status #\ndemo/three,Broken\n
3:.want.a.line \n\ndemo/three\n
1:.want.a.line demo/three;Fail\n
1:.only.a.number demo/three,Fail,soon\n
2:.line.1.gives a/b,Fail\nA/b,Crash\n
1:.*not.ASCII \377\376d\0e\0
1:.lines.must.end #\rdemo/three,Fail\r
END

lying crash:$copy --write-expect new.txt demo/three
lying crash:$copy --expect new.txt demo/three
expect 'a written list explains its run' 0 '^1 known failure'
printf '# a reason\ndemo/three:first,Fail # mended\ndemo/three:second,Fail # changed\nnot/run,Crash\n' >old.txt
cp old.txt before.txt
ln -s old.txt link.txt
lying crash:$copy --fail-fast --write-expect link.txt demo/three
holds 'a run that is cut short leaves the list' cmp old.txt before.txt
run sh -c "ulimit -f 0; LIAR_FAULT=crash:$copy '$demo' --driver '$liar' --write-expect link.txt demo/three 2>&1 | cat"
holds 'and so does a full disk' cmp old.txt before.txt
lying crash:$copy,error:clFlush --write-expect link.txt demo/three
printf '# a reason\n# mended\ndemo/three:second,Crash # changed\nnot/run,Crash\n\ndemo/three:third,Fail\n' >wanted.txt
holds 'an update keeps comments, other tests and links' sh -c 'cmp old.txt wanted.txt && test -L link.txt'

run "$kit" platform/basics
expect "the driver's shipped list applies, and the summary says so" 0 'by the list expected/pocl-'
run env LIAR=rude_name "$kit" --driver "$liar" platform/basics
expect 'a port to another device does not inherit it' 0 '!by the list'
run "$kit" --expect none platform/basics
expect '--expect none' 0 '!by the list'

for list in "$root"/expected/*.txt; do
    "$kit" --expect "$list" platform/basics:count >/dev/null || echo "$list does not load"
    awk '/^$/ { rule = 0 } /^#/ && !/^# match / { rule = 1 } /^[a-z]/ && !rule { print FILENAME ":" FNR ": no rule" }' "$list"
    sed -n 's/^\([a-z][^:,]*\).*/\1/p' "$list" | sort -u | grep -v /together | grep -vxF "$("$kit" --list)"
done >output 2>&1
holds 'each shipped line names a program and has a rule above it' test ! -s output

run "$demo" --expect "$root/selftest/fixtures/list_0.1.txt" --driver "$liar" demo/three
expect 'a list that 0.1 wrote' 1 'UNEXPECTED PASS demo/three:second' 'lists it as Crash'
