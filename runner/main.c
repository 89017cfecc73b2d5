/* clbringup: from the command line to the exit code. */
#include "runner.h"
#include "config.h"

#include <signal.h>

static int run_in_this_process(const struct program **programs)
{
    if (!programs[0] || programs[1] || programs[0]->only_case)
        die("%s takes one program or case, as in buffer/write:offset",
            options.wrap ? "--wrap" : "--no-fork");
    if (!options.wrap)
        return run_alone(programs[0]);

    char *command = NULL;
    text_add(&command, "%s", options.wrap);
    text_add_word(&command, options.self);
    text_add(&command, " --no-fork%s", options.arguments);
    process_run_wrapped(command);
}

static void choose_jobs(void)
{
    /* Traces would mix, and benchmarks would slow each other. */
    if (options.trace || options.bench || !POCLU_HAS_PROCESSES)
        options.jobs = 1;
    const unsigned cores = options.console ? remote.sessions : poclu_cores();
    if (!options.jobs)
        options.jobs = cores && strcmp(identity.field[FIELD_TYPE], "cpu") == 0 ? cores : 1;
    if (options.jobs > MOST_JOBS)
        options.jobs = MOST_JOBS;
}

static int exit_code(const char *cut_short)
{
    bool nothing_ran = !tally.passed && !tally.known && !tally.unexpected;
    bool only_blocked = tally.unexpected && tally.by_verdict[POCLU_BLOCKED] == tally.unexpected;
    if (options.bisect && (nothing_ran || only_blocked))
        return BISECT_SKIP_COMMIT;
    if (tally.unexpected || cut_short)
        return POCLU_EXIT_FAIL;
    return nothing_ran ? POCLU_EXIT_SKIP : POCLU_EXIT_PASS;
}

static int run(const struct program **programs)
{
    if (!POCLU_HAS_PROCESSES && options.repeat > 1)
        die("--repeat needs a new process for each round, and this build has no processes");
    expect_load();
    probe_identity();
    /* A bisection looks for the change that broke a test, whatever a release was known for. */
    if (!options.expect && !expected.path && !options.bisect && !options.bench)
        expect_use_shipped();
    choose_jobs();
    options.announce |= !POCLU_HAS_PROCESSES;
    /* A shared process would go on unannounced, and would hold back the results of long sweeps. */
    options.isolate |= options.announce || poclu_settings.inputs;

    packs_begin();
    results_begin();
    const char *cut_short = schedule_run(programs);
    /* Last, so that a crash which also spoils this question is reported by a test. */
    if (!cut_short && !options.bench)
        abilities_check();
    packs_end();
    if (!cut_short)
        cut_short = remote.unexplained;
    const char *unmatched = cut_short ? NULL : select_unmatched();
    results_end(unmatched ? unmatched : cut_short);
    if (unmatched)
        die("%s", unmatched);
    return exit_code(cut_short);
}

static int act_on(const struct program **programs)
{
    if (options.devices) {
        probe_list_devices();
    } else if (options.list) {
        for (; *programs; programs++)
            puts((*programs)->name);
    } else {
        return options.no_fork || options.wrap ? run_in_this_process(programs) : run(programs);
    }
    return 0;
}

int main(int argc, char **argv)
{
    static char *built_in[] = {"clbringup",
#include "built_in_arguments.inc"
                               NULL};
    const char *complaint = argc > 1 || !built_in[1]
                                ? options_parse(argc ? argc : 1, argc ? argv : built_in)
                                : options_parse(POCLU_COUNT(built_in) - 1, built_in);
    if (complaint)
        die("%s", complaint);

    int code = 0;
    if (options.help)
        options_print_help();
    else if (options.version)
        puts("clbringup " CLBRINGUP_VERSION);
    else if (CAN_SERVE && options.serve)
        return serve();
    else
        code = act_on(select_programs(options.console ? probe_programs()
                                      : options.bench ? bench_programs
                                                      : test_programs));
    if (remote.stop)
        remote.stop();
    close_written(stdout, "the report");

    if (!process_interrupted())
        announce_end(code);
    /* A shell ends its own loop only if the signal is what ended us. */
    if (POCLU_HAS_PROCESSES && process_interrupted()) {
        signal(process_interrupted(), SIG_DFL);
        raise(process_interrupted());
    }
    return code;
}
