/* The port to POSIX: Linux, Android, macOS and the BSDs. */
#define _GNU_SOURCE /* dladdr and flock */
#include "system.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#if defined __GLIBC__ && !defined __UCLIBC__
#define HAS_MALLINFO
#include <malloc.h>
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

double poclu_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void poclu_sleep(double seconds)
{
    struct timespec time = {(time_t)seconds, 0};
    time.tv_nsec = (long)(1e9 * (seconds - (double)time.tv_sec));
    while (nanosleep(&time, &time) != 0 && errno == EINTR)
        continue;
}

void *poclu_aligned_alloc(size_t alignment, size_t size)
{
    void *memory;
    return posix_memalign(&memory, alignment, size) == 0 ? memory : NULL;
}

void poclu_aligned_free(void *memory)
{
    free(memory);
}

#if POCLU_HAS_THREADS

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER, words_lock = PTHREAD_MUTEX_INITIALIZER;

struct started {
    pthread_t id;
    void (*work)(void *);
    void *argument;
};

static void *begin_thread(void *started)
{
    const struct started *thread = started;
    thread->work(thread->argument);
    return NULL;
}

void *poclu_start_thread(void (*work)(void *), void *argument)
{
    pthread_attr_t attributes;
    struct started *thread = malloc(sizeof *thread);
    bool runs = thread && pthread_attr_init(&attributes) == 0;
    if (runs) {
        *thread = (struct started){.work = work, .argument = argument};
        runs = pthread_attr_setstacksize(&attributes, 8 << 20) == 0 &&
               pthread_create(&thread->id, &attributes, begin_thread, thread) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (!runs)
        free(thread);
    return runs ? thread : NULL;
}

void poclu_join_thread(void *thread)
{
    pthread_join(((struct started *)thread)->id, NULL);
    free(thread);
}

unsigned poclu_cores(void)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : (unsigned)cores;
}

void poclu_lock(void)
{
    pthread_mutex_lock(&lock);
}

void poclu_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

/* Several, so that a change wakes few threads but those that wait for it. Needs words_lock. */
static pthread_cond_t *condition_of(const unsigned *word)
{
    enum { CONDITIONS = 61 };
    static pthread_cond_t conditions[CONDITIONS];
    static size_t made;
    while (made < CONDITIONS)
        pthread_cond_init(&conditions[made++], NULL);
    return &conditions[(uintptr_t)word % CONDITIONS];
}

unsigned poclu_await_change(const unsigned *word, unsigned value)
{
    pthread_mutex_lock(&words_lock);
    while (*word == value)
        pthread_cond_wait(condition_of(word), &words_lock);
    value = *word;
    pthread_mutex_unlock(&words_lock);
    return value;
}

void poclu_publish(unsigned *word, unsigned value)
{
    pthread_mutex_lock(&words_lock);
    *word = value;
    pthread_cond_t *changed = condition_of(word);
    pthread_mutex_unlock(&words_lock);
    pthread_cond_broadcast(changed);
}

#endif

const char *poclu_signal_name(int number)
{
    static char unknown[32];
    static const char *const names[] = {
        [SIGSEGV] = "SIGSEGV", [SIGABRT] = "SIGABRT", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",
        [SIGILL] = "SIGILL",   [SIGTRAP] = "SIGTRAP", [SIGKILL] = "SIGKILL", [SIGTERM] = "SIGTERM",
        [SIGPIPE] = "SIGPIPE", [SIGINT] = "SIGINT"};
    if ((size_t)number < COUNT(names) && names[number])
        return names[number];
    snprintf(unknown, sizeof unknown, "signal %d", number);
    return unknown;
}

#if POCLU_HAS_SIGNALS

static void (*on_crash)(const char *), (*on_tick)(void);

static void on_signal(int number)
{
    signal(number, SIG_DFL);
    on_crash(poclu_signal_name(number));
    raise(number);
}

void poclu_catch_crashes(void (*crash)(const char *event))
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
    const struct sigaction action = {.sa_handler = on_signal};
    on_crash = crash;
    for (size_t i = 0; i < COUNT(crashes); i++)
        sigaction(crashes[i], &action, NULL);
}

static void *keep_ticking(void *unused)
{
    for (;;) {
        poclu_sleep(0.1);
        on_tick();
    }
    return unused;
}

/* A thread, since SIGALRM would interrupt the driver's own system calls. */
void poclu_start_ticks(void (*tick)(void))
{
    pthread_t thread;
    on_tick = tick;
    if (pthread_create(&thread, NULL, keep_ticking, NULL) == 0)
        pthread_detach(thread);
}

#endif
#if POCLU_HAS_FILES

FILE *poclu_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

enum poclu_file_kind poclu_file_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return POCLU_NO_FILE;
    return S_ISREG(status.st_mode)   ? POCLU_PLAIN_FILE
           : S_ISDIR(status.st_mode) ? POCLU_FOLDER
                                     : POCLU_OTHER_FILE;
}

char *poclu_real_path(const char *path)
{
    return realpath(path, NULL);
}

/* The new file is on the disk before an old one is given up. */
bool poclu_replace_file(const char *from, const char *target)
{
    struct stat old;
    const int file = stat(target, &old) == 0 ? open(from, O_RDONLY) : -1;
    if (file >= 0) {
        fchmod(file, old.st_mode & 07777);
        fsync(file);
        close(file);
    }
    return rename(from, target) == 0;
}

bool poclu_remove(const char *path)
{
    return remove(path) == 0;
}

bool poclu_make_folder(const char *path, bool is_private)
{
    return mkdir(path, is_private ? 0700 : 0777) == 0;
}

bool poclu_list_folder(const char *path, void (*visit)(const char *name, void *), void *data)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(entry->d_name, data);
    return closedir(folder) == 0;
}

/* The lock is on the folder, since the file itself is replaced. */
bool poclu_lock_file(const char *path)
{
    static int folder = -1;
    char *copy = path ? strdup(path) : NULL;
    if (folder >= 0)
        close(folder);
    folder = copy ? open(dirname(copy), O_RDONLY) : -1;
    free(copy);
    return folder >= 0 && flock(folder, LOCK_EX) == 0;
}

unsigned long poclu_process_number(void)
{
    return (unsigned long)getpid();
}

char **poclu_variables(void)
{
    extern char **environ;
    return environ;
}

void poclu_set_variable(const char *name, const char *value)
{
    setenv(name, value, 1);
}

/* A serial line is a terminal too, but mostly ends in a log. */
bool poclu_output_is_screen(void)
{
    const char *term = getenv("TERM"), *tty = isatty(STDOUT_FILENO) ? ttyname(STDOUT_FILENO) : NULL;
    if (!tty || !term || strcmp(term, "dumb") == 0 || strncmp(term, "vt", 2) == 0)
        return false;
    return strncmp(tty, "/dev/pts/", 9) == 0 ||
           (strncmp(tty, "/dev/tty", 8) == 0 && strchr("0123456789s", tty[8]));
}

static int saved_output, diverted[2];

bool poclu_divert_output(void)
{
    fflush(stdout);
    saved_output = dup(STDOUT_FILENO);
    return saved_output >= 0 && pipe(diverted) == 0 &&
           fcntl(diverted[0], F_SETFL, O_NONBLOCK) == 0 && dup2(diverted[1], STDOUT_FILENO) >= 0;
}

bool poclu_restore_output(char *text, size_t size)
{
    fflush(stdout);
    const bool restored = dup2(saved_output, STDOUT_FILENO) >= 0;
    const ssize_t got = read(diverted[0], text, size - 1);
    text[got > 0 ? got : 0] = 0;
    close(saved_output);
    close(diverted[0]);
    close(diverted[1]);
    return restored;
}

/* Without /proc, the peak has to do. */
static long long resident_bytes(void)
{
    char text[128] = "";
    struct rusage usage;
    FILE *file = fopen("/proc/self/statm", "r");
    const char *second_field = file && fgets(text, sizeof text, file) ? strchr(text, ' ') : NULL;
    if (file)
        fclose(file);
    if (second_field)
        return strtoll(second_field, NULL, 10) * sysconf(_SC_PAGESIZE);
#ifdef __APPLE__
    const long long unit = 1;
#else
    const long long unit = 1024;
#endif
    return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_maxrss * unit : 0;
}

void poclu_memory_use(long long *heap, long long *resident)
{
#ifdef HAS_MALLINFO
    /* Aligned blocks can wander through a large free heap, touching new pages all the way. */
    malloc_trim(0);
#endif
    *resident = resident_bytes();
#ifndef HAS_MALLINFO
    *heap = 0;
#elif __GLIBC__ > 2 || __GLIBC_MINOR__ >= 33
    const struct mallinfo2 blocks = mallinfo2();
    *heap = (long long)blocks.uordblks + (long long)blocks.hblkhd;
#else
    const struct mallinfo blocks = mallinfo();
    *heap = (long long)(unsigned)blocks.uordblks + (unsigned)blocks.hblkhd;
#endif
}

#endif
#if POCLU_HAS_LIBRARIES

const char *const poclu_default_library = CLBRINGUP_ICD_LOADER;

bool poclu_is_loader_name(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return strncmp(name, "libOpenCL.", strlen("libOpenCL.")) == 0;
}

void *poclu_library_open(const char *name, const char **why)
{
    /* Lazily, because an unfinished driver may refer to functions that nobody has written. */
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (library)
        return library;
    *why = dlerror();
    /* glibc passes over a library for another machine, and then reports that it found none. */
    size_t length = strlen(name);
    if (strchr(name, '/') && access(name, R_OK) == 0 && strncmp(*why, name, length) == 0 &&
        (strstr(*why, "No such file") || strstr(*why, "ELF class")))
        *why = "it is built for another architecture";
    return NULL;
}

static void *owner_of(void *address, const char **path)
{
    Dl_info info;
    if (!dladdr(address, &info))
        return NULL;
    void *owner = dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    if (owner)
        dlclose(owner);
    *path = info.dli_fname;
    return owner;
}

void *poclu_library_of(poclu_function function)
{
    const char *path;
    void *address;
    memcpy(&address, &function, sizeof address);
    return owner_of(address, &path);
}

/* A stub may leave everything to a library that it depends on. A loader does not count: a driver
 * that is linked to one would seem to have every entry point. */
poclu_function poclu_library_symbol(void *library, const char *name)
{
    const char *path = "";
    void *symbol = dlsym(library, name);
    poclu_function function;
    if (!symbol || (owner_of(symbol, &path) != library && poclu_is_loader_name(path)))
        return NULL;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

#endif
