/* What the device can do, in groups of words. A test skips what the device does not advertise, so
 * a list records these in lines like "# has extension: cl_khr_fp64", and a loss fails the run. */
#include "runner.h"

#define LINE_WIDTH 100
#define ANSWER_SIZE POCLU_ROOM(16384, 2048)

const struct program abilities_program = {
    .name = "device/abilities",
    .proves = "The device can still do what it could when the list was written."};
static struct result *groups;     /* the name of each is a group's, and its message the words */
static struct result *unanswered; /* the first group whose question failed */
static char *covered, *last_answer;

/* A query's answer counts as this word if it has one of these bits, or is no less than this. */
static const struct {
    const char *word;
    cl_device_info query;
    cl_ulong bits, least;
} features[] = {
    {"compiler", CL_DEVICE_COMPILER_AVAILABLE, 0, 1},
    {"linker", CL_DEVICE_LINKER_AVAILABLE, 0, 1},
    {"images", CL_DEVICE_IMAGE_SUPPORT, 0, 1},
    {"doubles", CL_DEVICE_DOUBLE_FP_CONFIG, 0, 1},
    {"denormals", CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_DENORM, 0},
    {"infinities", CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_INF_NAN, 0},
    {"exact_division", CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, 0},
    {"out_of_order_queues", CL_DEVICE_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0},
    {"native_kernels", CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_NATIVE_KERNEL, 0},
    {"coarse_grain_svm", CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, 0},
    {"fine_grain_svm", CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_FINE_GRAIN_BUFFER, 0},
    {"system_svm", CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM, 0},
    {"svm_atomics", CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_ATOMICS, 0},
    {"pipes", CL_DEVICE_MAX_PIPE_ARGS, 0, 1},
    {"device_queues", CL_DEVICE_MAX_ON_DEVICE_QUEUES, 0, 1},
    {"sub_groups", CL_DEVICE_MAX_NUM_SUB_GROUPS, 0, 1},
    {"non_uniform_groups", CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, 0, 1},
};

/* Not judged here: a query that fails says that the device has nothing. */
static char *ask(cl_device_info query, size_t *size)
{
    char *answer = memset(last_answer, 0, ANSWER_SIZE);
    if (clGetDeviceInfo(poclu_device(), query, ANSWER_SIZE - 1, answer, size) != CL_SUCCESS ||
        *size >= ANSWER_SIZE)
        *size = 0, answer[0] = 0;
    return answer;
}

static cl_ulong ask_number(cl_device_info query)
{
    size_t size;
    const void *answer = ask(query, &size);
    return size == sizeof(cl_uint)    ? *(const cl_uint *)answer
           : size == sizeof(cl_ulong) ? *(const cl_ulong *)answer
                                      : 0;
}

static void note_words(cl_device_info query)
{
    size_t size;
    for (char *rest = ask(query, &size), *word; (word = text_cut(&rest, ' '));)
        if (word[0])
            probe_note(word);
}

static void note_features(void)
{
    static const int versions[] = {110, 120, 200, 210, 220, 300, 310};
    size_t size;
    const int version = poclu_parse_version(ask(CL_DEVICE_VERSION, &size), "OpenCL ");

    for (size_t i = 0; i < POCLU_COUNT(versions) && versions[i] <= version; i++)
        poclu_note("OpenCL_%d.%d", versions[i] / 100, versions[i] / 10 % 10);
    if (strcmp(ask(CL_DEVICE_PROFILE, &size), "FULL_PROFILE") == 0)
        poclu_note("full_profile");
    for (size_t i = 0; i < POCLU_COUNT(features); i++) {
        const cl_ulong answer = ask_number(features[i].query);
        if (features[i].bits ? answer & features[i].bits : answer >= features[i].least)
            poclu_note("%s", features[i].word);
    }
    const cl_device_partition_property *schemes =
        (void *)ask(CL_DEVICE_PARTITION_PROPERTIES, &size);
    if (size && schemes[0])
        poclu_note("sub_devices");
    note_words(CL_DEVICE_IL_VERSION);
    const cl_name_version *names = (void *)ask(CL_DEVICE_OPENCL_C_FEATURES, &size);
    for (size_t i = 0; i < size / sizeof *names; i++)
        probe_note(poclu_format("%.*s", (int)sizeof names->name, names[i].name));
}

static const char *short_name(cl_uint constant)
{
    const char *name = poclu_name(constant);
    return poclu_format("%s", name[0] == 'C' ? name + strlen("CL_") : name);
}

static void note_formats(cl_mem_object_type type, cl_mem_flags flags)
{
    cl_image_format formats[256];
    cl_uint count = 0;
    if (clGetSupportedImageFormats(poclu_context(), flags, type, 0, NULL, &count) != CL_SUCCESS ||
        !count || count > POCLU_COUNT(formats) ||
        clGetSupportedImageFormats(poclu_context(), flags, type, count, formats, NULL) !=
            CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < count; i++)
        poclu_note("%s.%s", short_name(formats[i].image_channel_order),
                   short_name(formats[i].image_channel_data_type));
}

int ask_abilities(int argc, char **argv)
{
    /* In the order of their constants. */
    static const char *const types[] = {"2d", "3d", "2d_array", "1d", "1d_array", "1d_buffer"};
    (void)argc, (void)argv;
    poclu_settings.wants_case = NULL;
    last_answer = poclu_alloc(ANSWER_SIZE);

    CASE("feature")
        note_features(), poclu_count_check();
    CASE("extension")
        note_words(CL_DEVICE_EXTENSIONS), poclu_count_check();
    for (cl_uint i = 0; i < 2 * POCLU_COUNT(types) && ask_number(CL_DEVICE_IMAGE_SUPPORT); i++)
        CASE("%s.%s", i % 2 ? "write" : "read", types[i / 2]) {
            note_formats(CL_MEM_OBJECT_IMAGE2D + i / 2,
                         i % 2 ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY);
            poclu_count_check();
        }
    return poclu_done();
}

static void probe(void)
{
    if (groups)
        return;
    groups = probe_run("runner/abilities", ask_abilities);
    for (struct result *group = groups; group; group = group->next) {
        if (group->verdict >= POCLU_FAIL && !unanswered)
            unanswered = result_copy(group);
        if (group->verdict != POCLU_PASS)
            group->message[0] = 0;
        for (char *c = group->message; (c = strchr(c, '\n'));)
            *c = ' ';
    }
}

static const char *words_of(const char *name)
{
    probe();
    for (const struct result *group = groups; group; group = group->next)
        if (strcasecmp(group->case_name, name) == 0)
            return group->message;
    return "";
}

static void add_lost(char **lost, const char *group, const char *words)
{
    char *copy = must(strdup(words));
    const bool is_format = strchr(group, '.');
    for (char *rest = copy, *word; (word = text_cut(&rest, ' '));)
        if (word[0] && !poclu_has_word(words_of(group), word))
            text_add(lost, is_format ? " %s (%s)" : " %s", word, group);
    free(copy);
}

static void report_lost(const char *lost)
{
    struct poclu_news news = {.verdict = POCLU_FAIL, .symptom = "a lost ability"};
    if (unanswered) {
        news.flags = unanswered->flags;
        snprintf(news.symptom, sizeof news.symptom, "%s", unanswered->symptom);
        snprintf(news.anchor, sizeof news.anchor, "%s", unanswered->anchor);
        snprintf(news.message, sizeof news.message,
                 "%.600s\nso the device could not be asked for the abilities that %s lists",
                 unanswered->message, expected.path);
    } else {
        snprintf(news.message, sizeof news.message,
                 "the device no longer advertises these, so their tests skip:%.600s%s\n"
                 "%s lists them; if the loss is meant, bring it up to date with --write-expect",
                 lost, strlen(lost) > 600 ? " ..." : "", expected.path);
    }
    struct result *result = result_new(&abilities_program, &news);
    text_add(&result->command, "%s%s", options.command, options.arguments);
    results_report(result);
}

void abilities_check(void)
{
    char *copy = must(strdup(expected.text ? expected.text : "")), *lost = NULL;

    /* Now, since no process can be started while the report and the list are written. */
    if (options.write_expect || selects_whole_run())
        probe();
    for (char *rest = copy, *line; (line = text_cut(&rest, '\n'));) {
        line = text_trim(line, " \t\r,\"");
        if (strncasecmp(line, HAS_MARK, strlen(HAS_MARK)) != 0 || !strchr(line, ':'))
            continue;
        line += strlen(HAS_MARK);
        for (char *names = text_cut(&line, ':'), *name; (name = text_cut(&names, ' '));)
            if (strchr(name, '.') || strcasecmp(name, "feature") == 0 ||
                strcasecmp(name, "extension") == 0)
                add_lost(&lost, name, line);
    }
    if (lost)
        report_lost(lost);
    free(lost), free(copy);
}

static void add_lines(char **text, const char *names, const char *words)
{
    while (*words) {
        const size_t room =
            LINE_WIDTH / 2 + (strlen(names) < LINE_WIDTH / 3 ? LINE_WIDTH / 5 : LINE_WIDTH);
        size_t length = strnlen(words, room);
        length += strcspn(words + length, " ");
        text_add(text, HAS_MARK "%s: %.*s\n", names, (int)length, words);
        words += length + (words[length] == ' ');
    }
}

/* Groups with the same words share their lines. */
char *abilities_as_lines(void)
{
    char *text = NULL;
    for (const struct result *group = groups; group; group = group->next) {
        const struct result *same = groups;
        char *names = NULL;
        while (strcmp(same->message, group->message) != 0)
            same = same->next;
        for (const struct result *each = group; each && same == group; each = each->next)
            if (strcmp(each->message, group->message) == 0)
                text_add(&names, "%s%s", names ? " " : "", each->case_name);
        if (names)
            add_lines(&text, names, group->message);
        free(names);
    }
    return text;
}

void abilities_note_covered(const char *extensions)
{
    if (extensions[0] && !(covered && strstr(covered, extensions)))
        text_add(&covered, " %s", extensions);
}

char *abilities_not_covered(void)
{
    char *copy = must(strdup(words_of("extension"))), *text = NULL;
    for (char *rest = copy, *word; (word = text_cut(&rest, ' '));)
        if (word[0] && !(covered && poclu_has_word(covered, word)))
            text_add(&text, " %s", word);
    free(copy);
    return text;
}
