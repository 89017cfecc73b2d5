# shellcheck shell=sh disable=SC2154
# The benchmarks, on the lying driver.
bench() { "$kit" bench --driver "$liar" "$@"; }
median() { awk -F, -v name="$1" '$1 == name { print $3 }' "$2"; }
within() { awk -v got="$1" -v want="$2" 'BEGIN { exit !(got > 0.9 * want && got < 1.1 * want) }'; }
few='queue_delay:single queue_delay:round_trip transfer:copy.16M'

# shellcheck disable=SC2086 # a list of words
{
    bench --format csv $few >before.csv
    LIAR=slow_launch LIAR_DELAY_US=5000 bench --format csv --baseline before.csv $few >after.csv
}
for figure in queue_delay:single queue_delay:round_trip; do
    added=$(echo "$(median $figure after.csv) $(median $figure before.csv)" | awk '{ print $1 - $2 }')
    holds "a delay of 5000 us shows in $figure ($added)" within "$added" 5000
done
holds 'and is marked' grep '^queue_delay:round_trip,.*,worse$' after.csv

# Saved figures that are known, since two real runs depend on what else the machine does.
printf 'Name;Unit;Quantiles\r\n\r\ntransfer:copy.16M;GB/s;"1e-9 2e-9"\r\nqueue_delay:single;us;1e-9 1e9\r\n' >saved.csv
run bench --baseline saved.csv queue_delay:single transfer:copy.16M
expect 'a change is marked only beyond the noise' 0 'copy.16M .* better$' 'single .*x[0-9.]+ $'
run bench --baseline "$root/selftest/fixtures/bench_0.1.csv" transfer:copy.16M
expect 'a run that 0.1 saved' 0 'copy.16M .* x[0-9]'
printf 'name,unit,quantiles\nx,us,1 two\n' >bad.csv
run bench --baseline bad.csv transfer:copy.4
expect 'a malformed baseline' 2 'bad.csv:2: '

run env LIAR=copy_drops_last_byte "$kit" bench --driver "$liar" transfer:copy.16K transfer:read.16K
expect 'a wrong copy gives no figure' 1 '^FAIL bench/transfer:copy.16K' '!^transfer:copy' '^transfer:read.16K'
run env LIAR=clock_races "$kit" bench --driver "$liar" queue_delay:single
expect 'impossible profiling times give none either' 0 'cannot be true' '!^queue_delay:'

LIAR=rude_name bench --format csv transfer:copy.4 >rude.csv
run bench --baseline rude.csv transfer:copy.4
expect 'a rude name stays one cell' 0 'copy.4 .* x[0-9]'
run bench --format lava transfer:copy.4
expect 'LAVA measurements' 0 '^<LAVA_SIGNAL_TESTCASE TEST_CASE_ID=transfer:copy.4 RESULT=pass MEASUREMENT=[0-9.]+ UNITS=GB/s>$'

# The call layer fails a case that ends with a live event.
peak_after() {
    "$kit" bench --wrap "$PWD/peak" --inputs "$1" queue_delay:one_kernel | sed -n 's/^peak //p'
}
cc -o peak "$root/selftest/fixtures/peak_memory.c"
few=$(peak_after 2500) many=$(peak_after 250000)
holds "a million launches leave no event, and no growth ($few kB, then $many kB)" test "$many" -lt $((few + 4096))

run "$kit" bench --format csv
expect 'the default set' 0 '^startup:first_kernel,ms,' '^image_copy:image_to_image_x16.2048,GB/s,' '^math:sin.float.4,ns,'
cp output all.csv
if has gnuplot; then
    run in_project O="$PWD" plots CSV="$PWD/all.csv"
    holds 'plots' xmllint --noout --nonet plots/transfer.svg plots/image_copy.svg plots/queue_delay.svg
fi
