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
listed hang:$copy 'demo/three:second,Timeout,0.2\n'
expect 'a known hang, with a limit of its own' 0 '^1 known failure' 'ended after 0.2 s'
listed slow:$copy 'demo/three:second,Timeout\n'
expect 'a known hang that now takes half a second is fixed' 1 '^UNEXPECTED PASS demo/three:second'
printf 'loose/late_callback:comes,Fail\n' >list.txt
lying '' --expect list.txt loose/late_callback
expect 'and so is a lost callback' 1 '^UNEXPECTED PASS loose/late_callback:comes'

listed error:$copy "demo/three:second,Fail # symptom: a crash | $copy returned CL_OUT_OF_* # why\r\n"
expect 'a symptom, among others' 0 '^1 known failure'
listed error:$copy 'demo/three:second,Fail # symptom: wrong data\n'
expect 'another symptom' 1 'with another symptom: wrong data' "now: $copy returned CL_OUT" '0 new, 1 changed and 0 fixed'
listed crash:$copy 'demo/three:second,Crash # symptom: a crash while commands ran\n'
expect "a command's crash may come in the call that enqueues it" 0 '^1 known failure'
listed crash:$copy 'demo/three:second,Crash # symptom: a crash during clCreateBuffer\n'
expect 'but a crash in another kind of call is another symptom' 1 '0 new, 1 changed'
listed crash:$copy 'demo/three:second,Fail|Crash\n'
expect 'a wild access may crash' 0 '^1 known failure'
listed '' 'demo/three:second,Fail|Crash\n'
expect 'but not pass' 1 '^UNEXPECTED PASS'
listed crash:$copy 'demo/three:*,Skip\ndemo/three:first,Pass\n'
expect 'a glob, and an exception to it' 0 '^1 passed, 0 failed, 2 skipped'
listed error:$copy 'demo/three:first,Warn,1\ndemo/three:second,ExpectedFail,2\ndemo/three:third,KnownFlake\na/b,Missing
a/c,UnexpectedPass\na/d,UnexpectedImprovement(Pass)\n'
expect "deqp-runner's statuses" 0 '^1 known failure'
listed '' 'demo/three:fourth,Fail\ndemo/three:x*,Skip\ndemo/tree:first,Fail\ndemo/many:none,Fail\n'
expect 'lines that match no case are named' 0 'list.txt:1: no case matches demo/three:fourth' 'list.txt:2: ' 'list.txt:3: ' '!list.txt:4'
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
1:.the.status a/b,Skip|Fail\n
2:.line.1.gives a/b,Fail\nA/b,Crash\n
1:.*not.ASCII \377\376d\0e\0
1:.lines.must.end #\rdemo/three,Fail\r
END

lying crash:$copy --write-expect new.txt demo/three
lying crash:$copy --expect new.txt demo/three
expect 'a written list explains its run' 0 '^1 known failure'
printf '# a reason\ndemo/three:first,Fail # fixed\ndemo/three:second,Fail # changed\nnot/run,Crash\n' >old.txt
cp old.txt before.txt
ln -s old.txt link.txt
lying crash:$copy --fail-fast --write-expect link.txt demo/three
holds 'a run that is cut short leaves the list' cmp old.txt before.txt
run sh -c "ulimit -f 0; LIAR_FAULT=crash:$copy '$demo' --driver '$liar' --write-expect link.txt demo/three 2>&1 | cat"
holds 'and so does a full disk' cmp old.txt before.txt
lying crash:$copy,error:clFlush --write-expect link.txt demo/three
printf '# a reason\n# fixed\ndemo/three:second,Crash # symptom: a crash during %s # changed\nnot/run,Crash\n
demo/three:third,Fail # symptom: clFlush returned CL_OUT_OF_RESOURCES\n\n' $copy >wanted.txt
holds 'an update keeps comments, other tests and links' sh -c 'grep -v "^# has " old.txt | cmp - wanted.txt && test -L link.txt'
cp old.txt before.txt
lying crash:$copy,error:clFlush --seed 9 --write-expect old.txt demo/three
holds 'and a second one changes nothing' cmp old.txt before.txt

echo demo/three:second,Skip >skips.txt
lying crash:$copy --expect none --write-expect skips.txt demo/three
expect '--write-expect does not run what its file skips' 0 '^2 passed, 0 failed, 1 skipped'
echo demo/three:first,Flake >flakes.txt
lying '' --expect flakes.txt --write-expect fresh.txt demo/three
holds "a new file takes over the flakes of the run's list" grep -qx demo/three:first,Flake fresh.txt
for shard in 1 2 3; do "$demo" --shard $shard/3 --write-expect shards.txt wrong >/dev/null & done
wait
run "$demo" --expect shards.txt wrong
expect 'shards that write one file lose no line' 0 '^13 known failures'

run env LIAR=no_compiler "$demo" --driver "$liar" --expect fresh.txt demo/three demo/with_kernel
expect 'a lost compiler fails the run' 1 '^FAIL device/abilities' 'no longer advertises.* compiler'
printf '# has extension: cl_khr_byte_addressable_store cl_khr_gone\r\n# has read.2d write.2d: RGBA.FLOAT GONE.FLOAT\r\n' >had.txt
lying '' --expect had.txt demo/three
expect 'and so does a lost extension or image format' 1 'skip: cl_khr_gone GONE.FLOAT \(read.2d\) GONE.FLOAT \(write.2d\)$'
lying crash:clGetSupportedImageFormats --expect had.txt demo/three
expect 'a crash is not taken for a loss' 1 'SIGSEGV during clGetSupportedImageFormats' 'could not be asked' '!no longer' '!--driver.*--driver'

run "$kit" platform/basics
expect "the driver's shipped list applies, and the summary says so" 0 'by the list expected/pocl-'
run env LIAR=rude_name "$kit" --driver "$liar" platform/basics
expect 'a port to another device does not inherit it' 0 '!by the list'
run "$kit" --expect none platform/basics
expect '--expect none' 0 '!by the list'

for list in "$root"/expected/*.txt; do
    "$kit" --expect "$list" platform/basics:count >/dev/null || [ $? = 1 ] || echo "$list does not load"
    awk '/^$/ { rule = 0 } /^#/ && !/^# (match|has) / { rule = 1 } /^[a-z]/ && !rule { print FILENAME ":" FNR ": no rule" }' "$list"
    sed -n 's/^\([a-z][^:,]*\).*/\1/p' "$list" | sort -u | grep -v -e /together -e '[*]' | grep -vxF "$("$kit" --list)"
done >output 2>&1
holds 'each shipped line names a program and has a rule above it' test ! -s output

run "$demo" --expect "$root/selftest/fixtures/list_0.1.txt" --driver "$liar" demo/three
expect 'a list that 0.1 wrote' 1 'UNEXPECTED PASS demo/three:second' 'lists it as Crash'
