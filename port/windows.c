/* The port to Windows, with MinGW. It has no fork: run_tests.sh --console goes on after a crash. */
#include "system.h"

#include <direct.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>
/* After windows.h. */
#include <psapi.h>

/* Reports have the same bytes on every system, and no dialog waits for a click. */
__attribute__((constructor)) static void start(void)
{
    for (int file = 0; file < 3; file++)
        _setmode(file, _O_BINARY);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

double poclu_now(void)
{
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

/* Sleep() counts whole milliseconds, and may end early. */
void poclu_sleep(double seconds)
{
    for (const double end = poclu_now() + seconds; seconds > 0; seconds = end - poclu_now())
        Sleep((DWORD)(1e3 * seconds));
}

void *poclu_aligned_alloc(size_t alignment, size_t size)
{
    return _aligned_malloc(size, alignment);
}

void poclu_aligned_free(void *memory)
{
    _aligned_free(memory);
}

/* MinGW's fma and fmaf round twice, and the math tests take them for references. In 113 bits the
 * product is exact, and a sum that is rounded to odd can be rounded again. */
static __float128 odd_fma(__float128 a, __float128 b, __float128 c)
{
    const __float128 product = a * b, sum = product + c, rest = sum - product;
    const __float128 error = (product - (sum - rest)) + (c - rest);
    union {
        __float128 value;
        unsigned long long word[2]; /* the low one first */
    } odd = {sum};
    if (error < 0 || error > 0) {
        if ((error < 0) != (sum < 0))
            odd.word[1] -= odd.word[0]-- == 0;
        odd.word[0] |= 1;
    }
    return odd.value;
}

double fma(double a, double b, double c)
{
    return (double)odd_fma(a, b, c);
}

float fmaf(float a, float b, float c)
{
    return (float)odd_fma(a, b, c);
}

/* ---- threads ---- */

static SRWLOCK lock = SRWLOCK_INIT, words_lock = SRWLOCK_INIT;
static CONDITION_VARIABLE changed = CONDITION_VARIABLE_INIT;

struct started {
    HANDLE handle;
    void (*work)(void *);
    void *argument;
};

static DWORD WINAPI begin_thread(void *started)
{
    const struct started *thread = started;
    thread->work(thread->argument);
    return 0;
}

void *poclu_start_thread(void (*work)(void *), void *argument)
{
    struct started *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (struct started){NULL, work, argument};
    if ((thread->handle = CreateThread(NULL, 0, begin_thread, thread, 0, NULL)))
        return thread;
    free(thread);
    return NULL;
}

void poclu_join_thread(void *started)
{
    struct started *thread = started;
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

unsigned poclu_cores(void)
{
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return machine.dwNumberOfProcessors;
}

void poclu_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

void poclu_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}

unsigned poclu_await_change(const unsigned *word, unsigned value)
{
    AcquireSRWLockExclusive(&words_lock);
    while (*word == value)
        SleepConditionVariableSRW(&changed, &words_lock, INFINITE, 0);
    value = *word;
    ReleaseSRWLockExclusive(&words_lock);
    return value;
}

void poclu_publish(unsigned *word, unsigned value)
{
    AcquireSRWLockExclusive(&words_lock);
    *word = value;
    ReleaseSRWLockExclusive(&words_lock);
    WakeAllConditionVariable(&changed);
}

/* ---- signals ---- */

static void (*on_crash)(const char *), (*on_tick)(void);

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    const DWORD code = exception->ExceptionRecord->ExceptionCode;
    char event[32];
    snprintf(event, sizeof event, "exception %#lx", code);
    on_crash(code == EXCEPTION_ACCESS_VIOLATION ? "an access violation" : event);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int number)
{
    (void)number;
    on_crash("abort()");
}

void poclu_catch_crashes(void (*crash)(const char *event))
{
    on_crash = crash;
    SetUnhandledExceptionFilter(on_exception);
    signal(SIGABRT, on_abort);
}

static void keep_ticking(void *unused)
{
    for ((void)unused;; on_tick())
        Sleep(100);
}

void poclu_start_ticks(void (*tick)(void))
{
    on_tick = tick;
    poclu_start_thread(keep_ticking, NULL);
}

/* ---- files ---- */

FILE *poclu_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

enum poclu_file_kind poclu_file_kind(const char *path)
{
    const DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return POCLU_NO_FILE;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? POCLU_FOLDER : POCLU_PLAIN_FILE;
}

char *poclu_real_path(const char *path)
{
    return _fullpath(NULL, path, 0);
}

bool poclu_replace_file(const char *from, const char *target)
{
    errno = EACCES;
    return MoveFileExA(from, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

bool poclu_remove(const char *path)
{
    return (poclu_file_kind(path) == POCLU_FOLDER ? _rmdir(path) : remove(path)) == 0;
}

bool poclu_make_folder(const char *path, bool is_private)
{
    (void)is_private; /* TEMP is the user's own */
    return _mkdir(path) == 0;
}

bool poclu_list_folder(const char *path, void (*visit)(const char *name, void *), void *data)
{
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (entry->d_namlen > 2 || strspn(entry->d_name, ".") != entry->d_namlen)
            visit(entry->d_name, data);
    return folder && closedir(folder) == 0;
}

/* One lock for all files: it is held only for a moment. */
bool poclu_lock_file(const char *path)
{
    static HANDLE mutex;
    if (!path)
        return ReleaseMutex(mutex);
    mutex = CreateMutexA(NULL, FALSE, "clbringup");
    return WaitForSingleObject(mutex, INFINITE) != WAIT_FAILED;
}

unsigned long poclu_process_number(void)
{
    return GetCurrentProcessId();
}

char **poclu_variables(void)
{
    return _environ;
}

void poclu_set_variable(const char *name, const char *value)
{
    _putenv_s(name, value);
}

/* Not every console knows the escapes for colour. */
bool poclu_output_is_screen(void)
{
    return false;
}

static int saved_output, diverted[2];

bool poclu_divert_output(void)
{
    fflush(stdout);
    saved_output = _dup(1);
    return saved_output >= 0 && _pipe(diverted, 1 << 20, _O_BINARY) == 0 &&
           _dup2(diverted[1], 1) == 0;
}

bool poclu_restore_output(char *text, size_t size)
{
    fflush(stdout);
    const bool restored = _dup2(saved_output, 1) == 0;
    _close(saved_output);
    _close(diverted[1]);
    const int got = _read(diverted[0], text, (unsigned)size - 1);
    text[got > 0 ? got : 0] = 0;
    _close(diverted[0]);
    return restored;
}

void poclu_memory_use(long long *heap, long long *resident)
{
    PROCESS_MEMORY_COUNTERS use = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &use, sizeof use);
    *heap = 0;
    *resident = (long long)use.WorkingSetSize;
}

/* ---- libraries ---- */

const char *const poclu_default_library = CLBRINGUP_ICD_LOADER;

bool poclu_is_loader_name(const char *path)
{
    const size_t length = strlen(path), name = strlen("OpenCL.dll");
    return length >= name && strcasecmp(path + length - name, "OpenCL.dll") == 0 &&
           (length == name || strchr("/\\", path[length - name - 1]));
}

void *poclu_library_open(const char *name, const char **why)
{
    static char error[256];
    HMODULE library = LoadLibraryA(name);
    if (!library)
        FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                           FORMAT_MESSAGE_MAX_WIDTH_MASK,
                       NULL, GetLastError(), 0, error, sizeof error, NULL);
    *why = error;
    return library;
}

poclu_function poclu_library_symbol(void *library, const char *name)
{
    return (poclu_function)GetProcAddress(library, name);
}

void *poclu_library_of(poclu_function function)
{
    HMODULE library = NULL;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       (const char *)function, &library);
    return library;
}
