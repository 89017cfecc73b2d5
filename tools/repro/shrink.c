/*
 * shrink [--driver LIB] [--device SPEC] [--timeout S] --seed N CASE
 * Finds the program that fails in a case of stress/random_programs, shrinks it and prints it as C.
 *
 * Each try has a process of its own. So a crash or a hang shrinks too, and what is left is known to
 * fail with no calls before it. This process never loads the driver.
 */
#include "85_stress/lib/trial.h"
#include "record.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NO_SEQUENCE = POCLU_EXIT_SKIP };
/* A process costs more than a round, and a race need not show in each. */
enum { ROUNDS = 4 * TRIES, SHOWN_BYTES = 16 };
enum outcome { PASSED, WRONG, LEFT, CRASHED, HUNG };

struct evidence {
    char complaint[256];
    size_t wrong_at, wanted; /* no bytes are wanted unless data was wrong */
    unsigned char want[SHOWN_BYTES];
};

/* What a child leaves behind, even if it dies. */
static struct {
    enum outcome outcome;
    struct scene scene;
    struct sequence generated;
    struct evidence evidence;
    struct poclu_record record;
} * shared;

static const struct mix *mix;
static double seconds = 10;
static enum outcome sought;
static const char *sought_call; /* NULL for any */
static struct evidence evidence;

static POCLU_NORETURN void give_up(int code, const char *why, const char *what)
{
    fprintf(stderr, "make repro: %s%s\n", why, what);
    exit(code);
}

static POCLU_NORETURN void leave(enum outcome outcome)
{
    shared->outcome = outcome;
    _exit(0);
}

static void restart_clock(void)
{
    alarm(1 + (unsigned)(seconds * poclu_settings.time_scale));
}

static void leave_if_wrong(struct trial *t, const struct sequence *generated)
{
    struct evidence *found = &shared->evidence;
    restart_clock();
    if (!trial_fails(t, generated))
        return;
    snprintf(found->complaint, sizeof found->complaint, "%s", t->complaint);
    if (t->wrong_at != SIZE_MAX) {
        size_t rest = t->scene.room - t->wrong_at % t->scene.room;
        found->wrong_at = t->wrong_at;
        found->wanted = rest < SHOWN_BYTES ? rest : SHOWN_BYTES;
        memcpy(found->want, t->want + t->wrong_at, found->wanted);
    }
    leave(WRONG);
}

/* The programs of the case, as the test runs them. */
static void search(void)
{
    unsigned features = trial_features(mix);
    CASE("%s", mix->name) {
        REQUIRE((mix->needs & ~features) == 0, "all of the mix");
        struct trial *t = trial_start(features);
        shared->scene = t->scene;
        for (unsigned program = 0; program < PROGRAMS; program++) {
            sequence_generate(&t->scene, &shared->generated);
            leave_if_wrong(t, &shared->generated);
        }
        leave(PASSED);
    }
}

static void replay(void)
{
    int null = open("/dev/null", O_WRONLY);
    dup2(null, STDOUT_FILENO);
    dup2(null, STDERR_FILENO);
    struct trial *t = trial_start(shared->scene.features);
    memcpy(t->scene.shapes, shared->scene.shapes, sizeof t->scene.shapes);
    for (unsigned round = 0; round < ROUNDS; round++)
        leave_if_wrong(t, &shared->generated);
    leave(PASSED);
}

static enum outcome in_child(void (*work)(void))
{
    int status;
    shared->outcome = LEFT;
    shared->evidence = (struct evidence){.wanted = 0};
    memset(&shared->record, 0, sizeof shared->record);
    pid_t child = fork();
    if (child == 0) {
        poclu_record = &shared->record;
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        dup2(STDERR_FILENO, STDOUT_FILENO);
        restart_clock();
        work();
        leave(LEFT);
    }
    if (child < 0 || waitpid(child, &status, 0) < 0)
        give_up(EXIT_NO_SEQUENCE, "cannot start a process", "");
    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGALRM ? HUNG : CRASHED;
    if (WEXITSTATUS(status) == POCLU_EXIT_USAGE && !shared->generated.length)
        exit(POCLU_EXIT_USAGE);
    return shared->outcome;
}

/* The call that the last child died in. Without it, one crash could shrink into another. */
static const char *fatal_call(void)
{
    const struct poclu_call_site *call = poclu_call_in_flight(&shared->record);
    return call ? poclu_entries[call->id].name : NULL;
}

static bool fails_alike(const struct sequence *generated, void *scene)
{
    shared->scene = *(struct scene *)scene;
    shared->generated = *generated;
    if (in_child(replay) != sought || (sought_call && fatal_call() != sought_call))
        return false;
    evidence = shared->evidence;
    return true;
}

static void print_lines(const char *before, const char *text, const char *after)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("%s%.*s%s\n", before, length, text, after);
        text += length + (text[length] != 0);
    }
}

static void print_sequence(const struct scene *scene, const struct sequence *linked)
{
    const char *calls = sequence_text(scene, linked);
    unsigned steps = linked->length;
    printf("static void sequence(void)\n{\n"
           "    /* Step n has the host memory host[n]. */\n"
           "    static unsigned char host[%u][ROOM] __attribute__((aligned(128)));\n",
           steps);
    if (strstr(calls, "initial["))
        printf("    static unsigned char initial[%d][ROOM] __attribute__((aligned(128)));\n",
               FIRST_SUB);
    if (strstr(calls, "&e[") || strstr(calls, "UserEvent"))
        printf("    cl_event e[%u];\n", steps);
    if (strstr(calls, "EnqueueMap"))
        printf("    void *p[%u];\n", steps);
    if (strstr(calls, "EnqueueMapImage"))
        printf("    size_t row[%u] = {0}, slice[%u] = {0};\n", steps, steps);
    printf("    memset(host, %#x, sizeof host);\n\n", POCLU_POISON);
    print_lines("    ", calls, "");

    if (evidence.wanted) {
        printf("\n    expect_bytes(host, %zu, %zu, \"", evidence.wrong_at / scene->room,
               evidence.wrong_at % scene->room);
        for (size_t i = 0; i < evidence.wanted; i++)
            printf("\\x%02x", evidence.want[i]);
        printf("\", %zu);\n", evidence.wanted);
    }
    puts("");
    for (unsigned i = 0; i < steps; i++)
        if (linked->steps[i].needs_event)
            printf("    OK(clReleaseEvent(e[%u]));\n", i);
    for (enum object o = OBJECTS; o--;)
        if (scene->shapes[o].name)
            printf("    OK(clReleaseMemObject(%s));\n", scene->shapes[o].name);
    puts("}\n");
}

static void print_main(const struct scene *scene, const bool *queue_is_used)
{
    puts("int main(void)\n{\n"
         "    atexit(exited);\n"
         "    cl_device_id device = choose_device();\n"
         "    context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &status));");
    for (unsigned q = 0; q < QUEUES; q++)
        if (queue_is_used[q])
            printf("    q%u = MADE(clCreateCommandQueue(context, device, %s, &status));\n", q,
                   q && scene->features & WITH_OUT_OF_ORDER
                       ? "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE"
                       : "0");
    if (scene->features & WITH_KERNEL) {
        puts("    const char *source =");
        print_lines("        \"", sequence_source, "\\n\"");
        puts("        ;\n"
             "    cl_program program = MADE(clCreateProgramWithSource(context, 1, &source, NULL, "
             "&status));\n"
             "    OK(clBuildProgram(program, 1, &device, NULL, NULL, NULL));\n"
             "    mix_in = MADE(clCreateKernel(program, \"mix_in\", &status));");
    }
    puts("\n    /* A race need not show each time. */\n"
         "    for (int round = 0; round < 100; round++)\n"
         "        sequence();\n"
         "    fprintf(stderr, \"ok\\n\");\n"
         "    _Exit(0);\n}");
}

static void print_test(const struct scene *scene, const struct sequence *linked)
{
    static const char *const symptoms[] = {[LEFT] = "a call fails, or the driver ends the process",
                                           [CRASHED] = "it crashes",
                                           [HUNG] = "it hangs"};
    bool queue_is_used[QUEUES] = {false};
    printf("#define ROOM %zu\n", scene->room);
    printf("/* Shrunk from seed %llu. On the driver at fault, %s%s%s. */\n",
           (unsigned long long)poclu_settings.seed,
           sought != WRONG   ? symptoms[sought]
           : evidence.wanted ? evidence.complaint
                             : poclu_format("a call%s", strstr(evidence.complaint, " returned")),
           sought_call ? " in " : "", sought_call ? sought_call : "");
    puts("static cl_context context;");
    for (unsigned i = 0; i < linked->length; i++)
        queue_is_used[linked->steps[i].queue] = true;
    for (unsigned q = 0; q < QUEUES; q++)
        if (queue_is_used[q])
            printf("static cl_command_queue q%u;\n", q);
    puts(scene->features & WITH_KERNEL ? "static cl_kernel mix_in;\n" : "");
    print_sequence(scene, linked);
    print_main(scene, queue_is_used);
}

static double positive(const char *text)
{
    char *end;
    double value = strtod(text, &end);
    if (*end || !(value > 0 && value < 1e6))
        give_up(POCLU_EXIT_USAGE, "a time is a positive number, not ", text);
    return value;
}

static void read_options(char **word)
{
    /* run_tests.sh --ssh puts it first. */
    word += word[0] && strcmp(word[0], "--announce") == 0;
    for (; word[0] && word[1]; word += 2)
        if (strcmp(word[0], "--driver") == 0)
            poclu_settings.driver = word[1];
        else if (strcmp(word[0], "--device") == 0)
            poclu_settings.device = word[1];
        else if (strcmp(word[0], "--timeout") == 0)
            seconds = positive(word[1]);
        else if (strcmp(word[0], "--timeout-scale") == 0)
            poclu_settings.time_scale = positive(word[1]);
        else if (strcmp(word[0], "--seed") == 0 && word[2] && !word[3])
            poclu_settings.seed = strtoull(word[1], NULL, 10);
        else
            break;
    if (!word[0] || word[1])
        give_up(POCLU_EXIT_USAGE, "ARGS takes --driver LIB, --device SPEC and --timeout S; ",
                "the seed is SEED=N");
    for (mix = trial_mixes; mix->name && strcmp(mix->name, word[0]) != 0;)
        mix++;
    if (!mix->name)
        give_up(POCLU_EXIT_USAGE, "stress/random_programs has no case ", word[0]);
}

int main(int argc, char **argv)
{
    static struct sequence best, linked;
    read_options(argv + (argc > 0));
    poclu_settings.wrapped = true;
    FILE *file = tmpfile();
    if (!file || ftruncate(fileno(file), sizeof *shared) != 0 ||
        (shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file),
                       0)) == MAP_FAILED)
        give_up(EXIT_NO_SEQUENCE, "cannot share memory through a temporary file", "");

    for (int i = 0; i < TRIES && sought == PASSED; i++)
        sought = in_child(search);
    if (sought == PASSED)
        give_up(EXIT_NO_SEQUENCE, "the case passes here; ",
                "to choose the driver, give ARGS='--driver LIB --device SPEC'");
    struct scene scene = shared->scene;
    best = shared->generated;
    if (!best.length)
        give_up(EXIT_NO_SEQUENCE, "the case does not get as far as its first program", "");
    sought_call = fatal_call();
    if (!fails_alike(&best, &scene)) {
        /* A crash on one of the driver's threads comes during any call. */
        sought_call = NULL;
        if (!fails_alike(&best, &scene))
            give_up(EXIT_NO_SEQUENCE, "the program that fails does not fail on its own", "");
    }

    sequence_shrink(&best, fails_alike, &scene);
    sequence_link(&scene, &best, &linked);
    struct scene narrow = sequence_narrow(&scene, &linked);
    print_test(fails_alike(&best, &narrow) ? &narrow : &scene, &linked);
    return fflush(stdout) != 0;
}
