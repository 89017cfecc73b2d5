/* The command line. */
#include "runner.h"

#include <ctype.h>
#include <errno.h>

struct options options;

#define MOST_SECONDS 1e7

static bool read_number(const char *text, char **end, cl_ulong least, cl_ulong most,
                        cl_ulong *number)
{
    errno = 0;
    bool hex = text[0] == '0' && tolower((unsigned char)text[1]) == 'x';
    *number = strtoull(text, end, hex ? 16 : 10);
    return isdigit((unsigned char)text[0]) && !errno && *number >= least && *number <= most;
}

static bool read_whole(const char *text, cl_ulong least, cl_ulong most, cl_ulong *number)
{
    char *end;
    return read_number(text, &end, least, most, number) && !*end;
}

/* Each of these stores a value, and returns NULL or what the value should have been. */

static const char *as_text(const char *text, void *target)
{
    *(const char **)target = text;
    return text[0] ? NULL : "a value that is not empty";
}

static const char *as_jobs(const char *text, void *target)
{
    cl_ulong number;
    bool valid = read_whole(text, 1, MOST_JOBS, &number);
    *(unsigned *)target = (unsigned)number;
    return valid ? NULL : "a whole number from 1 to 256";
}

static const char *as_count(const char *text, void *target)
{
    cl_ulong number;
    bool valid = read_whole(text, 1, 1000000, &number);
    *(unsigned *)target = (unsigned)number;
    return valid ? NULL : "a whole number from 1 to 1000000";
}

static const char *as_seed(const char *text, void *target)
{
    return read_whole(text, 0, CL_ULONG_MAX, target) ? NULL : "a whole number of at most 64 bits";
}

static const char *as_inputs(const char *text, void *target)
{
    *(cl_ulong *)target = POCLU_ALL_INPUTS;
    if (strcasecmp(text, "all") == 0 || read_whole(text, 1, (cl_ulong)1 << 48, target))
        return NULL;
    return "'all' or a whole number from 1 to 2^48";
}

static const char *as_positive(const char *text, void *target)
{
    char *end;
    double number = *(double *)target = strtod(text, &end);
    return end != text && !*end && number > 0 && number <= MOST_SECONDS
               ? NULL
               : "a number above 0 and at most 10000000";
}

static const char *as_shard(const char *text, void *target)
{
    cl_ulong shard, shards;
    char *slash;
    (void)target;
    if (!read_number(text, &slash, 1, 1000000, &shard) || *slash != '/' ||
        !read_whole(slash + 1, shard, 1000000, &shards))
        return "I/N, with I from 1 to N";
    options.shard = (unsigned)shard;
    options.shards = (unsigned)shards;
    return NULL;
}

static const char *as_format(const char *text, void *target)
{
    static const char *const formats[] = {"human", "tap", "junit", "lava", "csv"};
    for (size_t i = 0; i < POCLU_COUNT(formats); i++)
        if (strcasecmp(text, formats[i]) == 0)
            return as_text(formats[i], target);
    return "human, tap, junit, lava or, for benchmarks, csv";
}

static const char *as_level(const char *text, void *target)
{
    static const char *const levels[POCLU_LEVELS] = {"basics", "valid", "all"};
    for (enum poclu_level level = 0; level < POCLU_LEVELS; level++)
        if (strcasecmp(text, levels[level]) == 0) {
            *(enum poclu_level *)target = level;
            return NULL;
        }
    return "basics, valid or all";
}

static const struct option {
    const char *name, *value; /* a switch has no value, and sets a bool */
    const char *(*store)(const char *text, void *target);
    void *target;
    bool needed_again; /* to repeat a case */
    const char *help;
} table[] = {
    /* clang-format off */
    {"--list", NULL, NULL, &options.list, false, "print the chosen programs, one a line"},
    {"--driver", "LIB", as_text, &poclu_settings.driver, true, "load this library instead of the ICD loader"},
    {"--device", "SPEC", as_text, &poclu_settings.device, true, "choose by index, type or part of a name"},
    {"--devices", NULL, NULL, &options.devices, false, "list the devices"},
    {"-j", "N", as_jobs, &options.jobs, false, "programs at a time (the cores on a CPU device, else 1)"},
    {"--timeout", "S", as_positive, &poclu_settings.timeout, true, "seconds for each case, instead of the usual limits"},
    {"--timeout-scale", "X", as_positive, &poclu_settings.time_scale, true, "multiply every limit, for simulators"},
    {"--level", "LEVEL", as_level, &poclu_settings.level, false, "basics; valid (adds all valid use); all (adds invalid use)"},
    {"--small", NULL, NULL, &poclu_settings.is_small, true, "the least data and work, for simulators and tiny devices"},
    {"--fail-fast", NULL, NULL, &options.fail_fast, false, "stop at the most important failure"},
    {"--isolate", NULL, NULL, &options.isolate, false, "start a new process for each program"},
    {"--repeat", "N", as_count, &options.repeat, false, "run N times, each with the next seed"},
    {"--seed", "N", as_seed, &poclu_settings.seed, false, "the seed of random inputs (1)"},
    {"--from", "NAME", as_text, &options.from, false, "start at this stage, program or case"},
    {"--shard", "I/N", as_shard, NULL, false, "run every Nth program, from the Ith"},
    {"--inputs", "N|all", as_inputs, &poclu_settings.inputs, true, "inputs for each swept function; samples for each benchmark"},
    {"--record-kernels", "DIR", as_text, &poclu_settings.record_kernels, false, "save the programs that the run builds"},
    {"--kernels", "DIR", as_text, &poclu_settings.kernels, true, "take programs from there, not from a compiler"},
    {"--trace", NULL, NULL, &options.trace, false, "print every call, its arguments and its result"},
    {"--verbose", NULL, NULL, &options.verbose, false, "print every case, and why it was skipped"},
    {"--announce", NULL, NULL, &options.announce, false, "name the programs on stderr before they run"},
    {"--format", "FORMAT", as_format, &options.format, false, "human, tap, junit or lava; csv for benchmarks"},
    {"--junit", "FILE", as_text, &options.junit, false, "write a JUnit file as well"},
    {"--expect", "FILE|none", as_text, &options.expect, true, "known failures (the driver's list in expected/)"},
    {"--write-expect", "FILE", as_text, &options.write_expect, false, "bring such a list up to date"},
    {"--baseline", "FILE", as_text, &options.baseline, false, "compare benchmarks with a saved CSV run"},
    {"--bisect", NULL, NULL, &options.bisect, false, "exit codes for git bisect run"},
    {"--no-fork", NULL, NULL, &options.no_fork, false, "run one program in this process"},
    {"--wrap", "COMMAND", as_text, &options.wrap, false, "do that under a command, such as 'gdb --args'"},
#if POCLU_HAS_PROCESSES
    {"--console", "COMMAND", as_text, &options.console, true, "run on the target that this command talks to"},
#endif
    {"--serve", NULL, NULL, &options.serve, false, "be such a target"},
    {"--help", NULL, NULL, &options.help, false, "print this"},
    {"--version", NULL, NULL, &options.version, false, "print the version"},
    /* clang-format on */
};

void options_print_help(void)
{
    puts("usage: clbringup [OPTION...] [PATTERN...]        run tests\n"
         "       clbringup bench [OPTION...] [PATTERN...]  run benchmarks\n\n"
         "A PATTERN is a stage, a program (stage/name), a case (stage/name:case) or a glob.\n");
    for (const struct option *option = table; option < table + POCLU_COUNT(table); option++)
        printf("  %s %-*s %s\n", option->name, 23 - (int)strlen(option->name),
               option->value ? option->value : "", option->help);
    puts("\nExit: 0 all as expected, 1 not, 2 wrong use or no device, 77 all skipped.");
}

/* Finds the option, and its value if that is attached, as in --seed=3 and -j2. */
static const struct option *find_option(const char *argument, const char **value)
{
    for (const struct option *option = table; option < table + POCLU_COUNT(table); option++) {
        size_t length = strlen(option->name);
        if (strncmp(argument, option->name, length) != 0)
            continue;
        const char *rest = argument + length;
        *value = !*rest ? NULL : *rest == '=' ? rest + 1 : rest;
        if (!*rest || *rest == '=' || option->name[1] != '-')
            return option;
    }
    return NULL;
}

static void add_option(char **command, const struct option *option, const char *value)
{
    text_add_word(command, option->name);
    if (value)
        text_add_word(command, value);
}

static const char *complain(const char *format, const char *first, const char *second,
                            const char *third)
{
    static char *message;
    if (message)
        message[0] = 0;
    text_add(&message, format, first, second, third);
    return message;
}

static const char *take_option(int argc, char **argv, int *at, bool typed)
{
    const char *value = NULL, *argument = strcmp(argv[*at], "-h") == 0 ? "--help" : argv[*at];
    const struct option *option = find_option(argument, &value);
    if (!option)
        return complain("unknown option '%.200s'; --help lists them", argument, "", "");
    if (!option->value && value)
        return complain("%s takes no value", option->name, "", "");
    if (option->value && !value && *at + 1 == argc)
        return complain("%s needs a value: %s", option->name, option->value, "");

    if (option->value) {
        value = value ? value : argv[++*at];
        const char *wanted = option->store(value, option->target);
        if (wanted)
            return complain("%s needs %s, not '%.200s'", option->name, wanted, value);
    } else {
        *(bool *)option->target = true;
    }
    if (typed && option->needed_again)
        add_option(&options.again, option, value);
    if (option->target != &options.from && option->target != &options.wrap && typed)
        add_option(&options.arguments, option, value);
    return NULL;
}

const char *options_parse(int argc, char **argv)
{
    bool only_patterns = false;

    options = (struct options){.self = argv[0], .format = "human", .repeat = 1};
    options.patterns = must(calloc((size_t)argc, sizeof *options.patterns));
    /* run_tests.sh says how it was called, since that is what the user would type again, and
     * how many arguments it put in front. */
    const char *count = getenv("CLBRINGUP_OWN_ARGUMENTS");
    long launchers_arguments = count ? strtol(count, NULL, 10) : 0;
    const char *launcher = getenv("CLBRINGUP_COMMAND");
    if (launcher && launcher[0])
        text_add(&options.command, "%s", launcher);
    else
        text_add_word(&options.command, argv[0]);
    text_add(&options.again, "%s", "");
    text_add(&options.arguments, "%s", "");

    /* It changes the exit code of a complaint about any other option. */
    for (int i = 1; i < argc; i++)
        options.bisect |= strcmp(argv[i], "--bisect") == 0;
    for (int i = 1; i < argc; i++) {
        if (!only_patterns && strcmp(argv[i], "--") == 0) {
            only_patterns = true;
        } else if (!only_patterns && argv[i][0] == '-') {
            const char *complaint = take_option(argc, argv, &i, i > launchers_arguments);
            if (complaint)
                return complaint;
        } else if (!options.bench && !options.pattern_count && strcmp(argv[i], "bench") == 0) {
            options.bench = true;
            text_add_word(&options.again, argv[i]);
            text_add_word(&options.arguments, argv[i]);
        } else {
            options.patterns[options.pattern_count++] = argv[i];
            text_add_word(&options.arguments, argv[i]);
        }
    }
    poclu_settings.trace = options.trace ? stderr : NULL;
    if (!options.bench && (options.baseline || strcmp(options.format, "csv") == 0))
        return "--baseline and --format csv are for 'clbringup bench'";
    if (!POCLU_HAS_FILES &&
        (options.junit || options.write_expect || poclu_settings.record_kernels))
        return "--junit, --write-expect and --record-kernels need files, and this build has none";
    if (options.console && (options.no_fork || options.wrap || options.serve))
        return "--no-fork, --wrap and --serve are for the target's own command line, not for "
               "--console";
    if (options.bench && poclu_settings.inputs == POCLU_ALL_INPUTS)
        return "a benchmark needs a number for --inputs";
    return NULL;
}
