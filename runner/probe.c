/* Asks the driver who it is, in a process of its own like any test. */
#include "runner.h"
#include "config.h"

struct identity identity;
struct remote remote;

void probe_note(const char *text)
{
    char *clean = text_clean(text, strnlen(text, 120), false);
    poclu_note("%s", clean[0] ? clean : "?");
    free(clean);
}

struct result *probe_run(const char *name, int (*main)(int, char **))
{
    static struct program probe;
    const struct program *programs[] = {&probe};
    const struct poclu_settings settings = poclu_settings;

    probe = (struct program){.name = name, .main = main};
    poclu_settings.trace = NULL;
    poclu_settings.level = POCLU_INVALID;
    struct job *job = job_create(programs, 1, 0);
    while (job->state != JOB_FINISHED && !process_interrupted() && !remote.gone) {
        if (job->state == JOB_READY)
            job_launch(job);
        job_advance(job, process_wait(job));
    }
    job_stop(job);
    if (remote.gone)
        die_without_device(remote.gone);
    poclu_settings = settings;

    struct result *results = job->final.first;
    job->final.first = NULL;
    job_free(job);
    return results;
}

static int ask_identity(int argc, char **argv)
{
    cl_device_id device = poclu_device();
    char host[64];
    (void)argc, (void)argv;
    snprintf(host, sizeof host, "%s %d-bit", CLBRINGUP_HOST_CPU, (int)(8 * sizeof(void *)));

    /* In the order of enum field. */
    probe_note(poclu_ask_text(poclu_platform(), NULL, CL_PLATFORM_NAME));
    probe_note(poclu_ask_text(NULL, device, CL_DRIVER_VERSION));
    probe_note(poclu_ask_text(NULL, device, CL_DEVICE_NAME));
    probe_note(poclu_type_name(poclu_ask_type(device)));
    probe_note(host);
    probe_note(poclu_ask_text(NULL, device, CL_DEVICE_VERSION));
    probe_note(poclu_ask_text(NULL, device, CL_DEVICE_PROFILE));
    if (poclu_settings.kernels || poclu_settings.record_kernels) {
        poclu_note("%u", (unsigned)poclu_device_number(CL_DEVICE_ADDRESS_BITS));
        probe_note(poclu_ask_text(NULL, device, CL_DEVICE_IL_VERSION));
    }
    poclu_count_check();
    return poclu_done();
}

static bool describe_device(const struct poclu_listed_device *at)
{
    CASE("%u", at->index) {
        poclu_note("%s", poclu_type_name(poclu_ask_type(at->device)));
        probe_note(poclu_ask_text(NULL, at->device, CL_DEVICE_NAME));
        probe_note(poclu_ask_text(at->platform, NULL, CL_PLATFORM_NAME));
        poclu_count_check();
    }
    return false;
}

static int ask_devices(int argc, char **argv)
{
    (void)argc, (void)argv;
    poclu_settings.wants_case = NULL;
    poclu_each_device(describe_device);
    return poclu_done();
}

static int describe_programs(const struct program *table)
{
    for (const struct program *each = table; each->name; each++)
        CASE("%d", (int)(each - table)) {
            poclu_note("%s\n%s\n%u\n%d\n%d", each->name, each->source, each->main_line,
                       each->shares, each->builds_are_setup);
            poclu_note("%s", each->link ? each->link : "");
            poclu_note("%s", each->proves ? each->proves : "");
            poclu_count_check();
        }
    CASE("end")
        poclu_count_check();
    return poclu_done();
}

static int ask_tests(int argc, char **argv)
{
    (void)argc, (void)argv;
    return describe_programs(test_programs);
}

static int ask_benchmarks(int argc, char **argv)
{
    (void)argc, (void)argv;
    return describe_programs(bench_programs);
}

const struct program own_programs[] = {{.name = "runner/identity", .main = ask_identity},
                                       {.name = "runner/devices", .main = ask_devices},
                                       {.name = "runner/abilities", .main = ask_abilities},
                                       {.name = "runner/tests", .main = ask_tests},
                                       {.name = "runner/benchmarks", .main = ask_benchmarks},
                                       {0}};

static const char *next_line(char **text)
{
    char *line = *text;
    *text += strcspn(line, "\n");
    if (**text)
        *(*text)++ = 0;
    return line;
}

const struct program *probe_programs(void)
{
    struct program *table = NULL;
    struct result *results = options.bench ? probe_run("runner/benchmarks", ask_benchmarks)
                                           : probe_run("runner/tests", ask_tests);
    struct result *result = results;
    for (size_t count = 0;; count++, result = result->next) {
        if (!result || result->verdict != POCLU_PASS)
            die("the target did not list its programs: %s",
                result ? result->message : "interrupted");
        table = must(realloc(table, (count + 1) * sizeof *table));
        struct program *program = memset(&table[count], 0, sizeof *table);
        if (strcmp(result->case_name, "end") == 0)
            break;

        char *lines = result->message;
        result->message = NULL; /* the table keeps it */
        program->name = next_line(&lines);
        program->source = next_line(&lines);
        program->main_line = (unsigned)strtoul(next_line(&lines), NULL, 10);
        program->shares = next_line(&lines)[0] == '1';
        program->builds_are_setup = next_line(&lines)[0] == '1';
        const char *link = next_line(&lines);
        program->link = link[0] ? link : NULL;
        program->proves = lines[0] ? lines : NULL;
    }
    while ((result = results)) {
        results = result->next;
        result_free(result);
    }
    return table;
}

void probe_identity(void)
{
    static char *answer;
    static const struct result *result;
    result = probe_run("runner/identity", ask_identity);
    const char **field = identity.field;

    if (result && strcmp(result->symptom, POCLU_NO_DEVICE) == 0)
        die_without_device(result->message);
    bool answered = result && result->verdict == POCLU_PASS;
    char *lines = answer = must(strdup(answered ? result->message : ""));
    for (int i = 0; i < FIELD_COUNT; i++)
        field[i] = next_line(&lines);

    static const int in_banner[] = {FIELD_PLATFORM, FIELD_DRIVER, FIELD_DEVICE, FIELD_VERSION,
                                    FIELD_PROFILE};
    for (size_t i = 0; i < POCLU_COUNT(in_banner); i++) {
        const char *text = field[in_banner[i]];
        const bool follows = in_banner[i] == FIELD_DRIVER || in_banner[i] == FIELD_PROFILE;
        /* The version goes on with the vendor's own words. */
        const int length =
            in_banner[i] == FIELD_VERSION && poclu_parse_version(text, "OpenCL ") ? 10 : -1;
        if (text[0] && strcmp(text, "?") != 0)
            text_add(&identity.banner, "%s%.*s",
                     !identity.banner ? ""
                     : follows        ? " "
                                      : ", ",
                     length, text);
    }
    if (!identity.banner)
        text_add(&identity.banner, "A driver that cannot say its name");
    if (!answered)
        text_add(&identity.banner, " (%s)", result ? result->symptom : "interrupted");
    if (poclu_settings.driver) {
        char *library = text_clean(poclu_settings.driver, strlen(poclu_settings.driver), false);
        text_add(&identity.banner, ", through %s", library);
        free(library);
    }
}

void probe_list_devices(void)
{
    for (struct result *result = probe_run("runner/devices", ask_devices), *next; result;
         result = next) {
        char *lines = result->message;
        if (result->verdict != POCLU_PASS)
            die("%s", lines);
        const char *type = next_line(&lines), *name = next_line(&lines);
        if (!result->implied)
            printf("%-2s %-11s %s (%s)\n", result->case_name, type, name, lines);
        next = result->next;
        result_free(result);
    }
}
