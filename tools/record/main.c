/* clbringup-record: runs an application under the layer, and writes what it did as a test. */
#include "config.h"
#include "recent.h"
#include "script.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define LAYER "libclbringup-record.so"
#define LARGEST_LIMIT 1024 /* MB: the data has to fit into a binary */

static const char usage[] =
    "usage: clbringup-record -o FILE.c [--keep PATTERN] [--limit MB] -- COMMAND...\n"
    "Runs an OpenCL application, and writes its kernel launches as a test for EXTRA_TESTS.\n"
    "  -o FILE.c        the test. Large data goes into FILE.c.data. Neither is overwritten\n"
    "  --keep PATTERN   also keep these launches, as in blur.1234 or 'blur.*'\n"
    "  --limit MB       stop recording at this size: 256 by default, and 1024 at most\n"
    "The exit code is the application's. The recording holds its kernels and its data.\n";

static const char *output, *keep, *limit;
static struct text data_path, folder;
static bool made_output, made_data;
static volatile sig_atomic_t child;

static void remove_leftovers(void)
{
    DIR *list = folder.size ? opendir(folder.data) : NULL;
    for (struct dirent *entry; list && (entry = readdir(list));)
        unlinkat(dirfd(list), entry->d_name, 0);
    if (list) {
        closedir(list);
        rmdir(folder.data);
    }
    if (made_output)
        unlink(output);
    if (made_data)
        unlink(data_path.data);
}

static POCLU_PRINTF(1) POCLU_NORETURN void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("clbringup-record: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    remove_leftovers();
    exit(2);
}

static char **parse_options(int argc, char **argv)
{
    static const struct option options[] = {{"keep", required_argument, NULL, 'k'},
                                            {"limit", required_argument, NULL, 'l'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'v'},
                                            {0}};
    for (int option; (option = getopt_long(argc, argv, "+o:h", options, NULL)) != -1;) {
        if (option == 'h' || option == 'v')
            exit(fputs(option == 'h' ? usage : "clbringup-record " CLBRINGUP_VERSION "\n", stdout) <
                 0);
        const char **value = option == 'o' ? &output : option == 'k' ? &keep : &limit;
        if (option == '?' || *value)
            die("%s--help shows the options", option == '?' ? "" : "an option is given twice; ");
        *value = optarg;
    }
    if (!output || optind == argc)
        die("give -o FILE.c and a command; --help shows more");

    char *end;
    limit = limit ? limit : "256";
    const long megabytes = strtol(limit, &end, 10);
    if (*end || megabytes < 1 || megabytes > LARGEST_LIMIT)
        die("--limit takes a number of MB from 1 to %d, not '%s'", LARGEST_LIMIT, limit);
    const char *name = strrchr(output, '/') ? strrchr(output, '/') + 1 : output;
    const size_t stem =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    if (!stem || strcmp(name + stem, ".c") != 0)
        die("'%s' cannot be a test: its name takes letters, digits, '_' and '-', and then .c",
            name);
    return argv + optind;
}

static int create(const char *path)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno == EEXIST)
        die("%s is there already, and is never overwritten", path);
    if (file < 0)
        die("cannot write %s: %s", path, strerror(errno));
    return file;
}

/* Beside this program in a build folder, or in lib/ when installed. */
static char *find_layer(void)
{
    static const char *const places[] = {"%s/" LAYER, "%s/../lib/" LAYER};
    char *self = realpath("/proc/self/exe", NULL), *layer = NULL;
    if (!self)
        die("cannot find its own file: %s", strerror(errno));
    *strrchr(self, '/') = 0;
    for (size_t i = 0; i < POCLU_COUNT(places) && !layer; i++) {
        struct text path = {0};
        record_add(&path, places[i], self);
        layer = realpath(path.data, NULL);
        free(path.data);
    }
    if (!layer || strchr(layer, ':'))
        die("there is no " LAYER " in %s or ../lib, or its path holds a ':'", self);
    free(self);
    return layer;
}

static void set_path(const char *variable, const char *path)
{
    char *absolute = realpath(path, NULL);
    if (!absolute || setenv(variable, absolute, 1) != 0)
        die("cannot use %s: %s", path, strerror(errno));
    free(absolute);
}

static void prepare_environment(void)
{
    const char *others = getenv("OPENCL_LAYERS"), *temporary = getenv("TMPDIR");
    char *layer = find_layer();
    struct text layers = {0};

    record_add(&folder, "%s/clbringup-record.XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(folder.data))
        die("cannot make %s: %s", folder.data, strerror(errno));
    set_path(FOLDER_VARIABLE, folder.data);
    set_path(DATA_VARIABLE, data_path.data);
    /* The last layer is the nearest to the application. */
    record_add(&layers, "%s%s%s", others ? others : "", others && *others ? ":" : "", layer);
    if (setenv("OPENCL_LAYERS", layers.data, 1) || setenv(LIMIT_VARIABLE, limit, 1) ||
        setenv(KEEP_VARIABLE, keep ? keep : "", 1))
        die("cannot set the environment: %s", strerror(errno));
    free(layers.data);
    free(layer);
}

/* A terminal has sent its signal to the application too. One that hangs in its driver may not get
 * to handle any, so a second signal kills it. */
static void pass_on(int number, siginfo_t *info, void *context)
{
    static volatile sig_atomic_t count;
    (void)context;
    if (child > 0 && count++)
        kill(child, SIGKILL);
    else if (child > 0 && info->si_code == SI_USER)
        kill(child, number);
}

static int run(char **command)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    const struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART};
    int status;

    if ((child = fork()) < 0)
        die("cannot start a process: %s", strerror(errno));
    if (!child) {
        execvp(command[0], command);
        const int error = errno;
        fprintf(stderr, "clbringup-record: cannot run %s: %s\n", command[0], strerror(error));
        _exit(error == ENOENT ? 127 : 126);
    }
    for (size_t i = 0; i < POCLU_COUNT(signals); i++)
        if (signal(signals[i], SIG_IGN) != SIG_IGN) /* under nohup, a hang-up must kill nothing */
            sigaction(signals[i], &action, NULL);
    if (waitpid(child, &status, 0) < 0)
        die("cannot wait for %s: %s", command[0], strerror(errno));
    child = 0;
    return status;
}

int main(int argc, char **argv)
{
    char **command = parse_options(argc, argv);
    FILE *file = record_must(fdopen(create(output), "w"));
    made_output = true;
    record_add(&data_path, "%s.data", output);
    close(create(data_path.data));
    made_data = true;
    prepare_environment();

    bool uses_data;
    const int status = run(command);
    const size_t cases = write_test(file, folder.data, command, status != 0, &uses_data);
    if (ferror(file) | fclose(file)) {
        fprintf(stderr, "clbringup-record: cannot write %s: %s\n", output, strerror(errno));
    } else if (!cases) {
        fprintf(stderr, "clbringup-record: no launch was recorded, so there is no %s\n", output);
    } else {
        fprintf(stderr, "clbringup-record: %s has %zu case%s%s%s\n", output, cases,
                cases == 1 ? "" : "s", uses_data ? ", with their data in " : "",
                uses_data ? data_path.data : "");
        made_output = false;
        made_data = !uses_data;
    }
    remove_leftovers();

    if (WIFSIGNALED(status)) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* the application's core file stays */
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
