# shellcheck shell=sh disable=SC2154
# Reports, as their readers take them, with a driver and a test that say rude things.
build_demo
export LIAR=rude_name
echo wrong/checks:leak,Fail >known.txt
report_as() { "$demo" --driver "$liar" --expect known.txt --format "$@" demo/three demo/skips wrong/checks; }

report_as tap --junit also.xml >report.tap
run prove -e cat report.tap
expect 'prove reads the TAP' 1 'Tests: 17 Failed: 9\)' '!Parse errors'
"$demo" --driver "$liar" --format tap demo >good.tap
run prove -e cat good.tap
expect 'and passes a good run' 0 'Result: PASS'

report_as junit >report.xml
for file in report.xml also.xml; do
    holds "xmllint reads $file" xmllint --xpath \
        '//testsuite[@tests=17 and @failures=9 and @skipped=4 and count(testcase)=17 and count(*/failure)=9]' $file
done
run xmllint --xpath 'string(//testcase[@name="wrong/checks:markup"]/failure)' report.xml
expect 'text stays text in XML' 0 '<b>&"\]\]>' '\\xff\\x1b\[2J'

report_as lava >report.lava
holds 'LAVA gets one signal a case, and none from text' \
    test "$(grep -c '<LAVA' report.lava) $(grep -Ec '^<LAVA_SIGNAL_TESTCASE TEST_CASE_ID=[^ ]+ RESULT=fail>$' report.lava)" = '17 9'
run report_as human
expect 'a pipe gets no control codes' 1 "!$(printf '[\033\r\377]')" '^demo +ok +3 passed, 3 skipped'
run "$demo" --driver "$liar" --devices
holds 'a device takes one line' test "$(wc -l <output)" = 1
unset LIAR

cp "$liar" "it's a \$lie.so"
run env LIAR_FAULT=error:clFlush "$demo" --driver "./it's a \$lie.so" demo/three
run env LIAR_FAULT=error:clFlush sh -c "$(sed -n 's/^Start with: //p' output)"
expect 'a path stays text in a command' 1 'clFlush returned CL_OUT_OF_RESOURCES'

if has script; then
    escape=$(printf '\033')
    # This program takes several processes, so the runner is sure to see it at work.
    run env TERM=xterm script -qec "'$demo' demo/many" /dev/null
    expect 'a terminal gets progress and colour' 0 "$escape\\[32mok" '\[0/1\] demo/many'
    run env TERM=xterm NO_COLOR=1 script -qec "'$demo' demo/three" /dev/null
    expect 'NO_COLOR' 0 "!$escape\\[[0-9;]*m"
    run env TERM=vt102 script -qec "'$demo' demo/three" /dev/null
    expect 'a serial console gets plain lines' 0 "!$escape"
fi
