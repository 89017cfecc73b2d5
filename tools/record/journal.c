/* The layer's files. Each is opened for one write, since an application may close descriptors. */
#include "layer.h"
#include "recent.h"

#include <errno.h>
#include <fcntl.h>
#include <search.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define ALIGNMENT 16

char *journal_keep_pattern;
static char *journal_path, *data_path;
static struct recent *recent;
static cl_ulong limit, journal_size, data_size;
static bool is_full;

bool journal_open(void)
{
    const char *folder = getenv(FOLDER_VARIABLE), *data = getenv(DATA_VARIABLE),
               *megabytes = getenv(LIMIT_VARIABLE), *keep = getenv(KEEP_VARIABLE);
    struct text path = {0};
    struct timespec now;

    if (!folder || !data || !megabytes || !keep)
        return false;
    limit = strtoull(megabytes, NULL, 10) << 20;
    journal_keep_pattern = record_must(strdup(keep));
    data_path = record_must(strdup(data));
    clock_gettime(CLOCK_MONOTONIC, &now);
    record_add(&path, "%s/%012lld%09ld-%ld", folder, (long long)now.tv_sec, now.tv_nsec,
               (long)getpid());
    journal_path = record_must(strdup(path.data));
    record_add(&path, RECENT_ENDING);

    const size_t size = sizeof *recent;
    const int file = open(path.data, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    const int error = file < 0 ? errno : posix_fallocate(file, 0, (off_t)size);
    recent = error ? MAP_FAILED : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (recent == MAP_FAILED)
        fprintf(stderr, "clbringup-record: cannot write %s: %s\n", path.data,
                strerror(error ? error : errno));
    else
        journal_write("\n");
    close(file);
    free(path.data);
    return recent != MAP_FAILED;
}

/* Returns where the data went, or -1. Other processes of the application share the data file. */
static off_t append(const char *path, const void *data, size_t size, off_t alignment)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    const off_t end = file < 0 || lockf(file, F_LOCK, 0) != 0 ? -1 : lseek(file, 0, SEEK_END);
    off_t start = end < 0 ? -1 : (end + alignment - 1) / alignment * alignment;

    for (size_t done = 0; start >= 0 && done < size;) {
        const ssize_t count = pwrite(file, (const char *)data + done, size - done, start + done);
        done += count > 0 ? (size_t)count : 0;
        if (count < 0 && errno != EINTR)
            start = -1;
    }
    if (start < 0 && !is_full) {
        fprintf(stderr, "clbringup-record: the recording stops: cannot write %s: %s\n", path,
                strerror(errno));
        is_full = true;
    }
    close(file);
    return start;
}

void journal_write(const char *lines)
{
    journal_size += strlen(lines);
    append(journal_path, lines, strlen(lines), 1);
}

#define FORMAT_LINE(text, format)                         \
    do {                                                  \
        va_list arguments;                                \
        va_start(arguments, format);                      \
        vsnprintf(text, sizeof(text), format, arguments); \
        va_end(arguments);                                \
        for (char *end; (end = strpbrk(text, "\r\n"));)   \
            *end = ' ';                                   \
    } while (0)

void journal_line(const char *kind, const char *format, ...)
{
    char rest[2048];
    struct text line = {0};
    FORMAT_LINE(rest, format);
    record_add_line(&line, kind, record_new_id(), "", "", 0, rest);
    journal_write(line.data);
    free(line.data);
}

void journal_note(const char *format, ...)
{
    char note[1024];
    FORMAT_LINE(note, format);
    if (!journal_memo(record_hash('n', note, strlen(note)))[0]++)
        journal_line("note", "%s", note);
}

static int by_key(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(cl_ulong));
}

cl_ulong *journal_memo(cl_ulong key)
{
    static void *tree;
    cl_ulong **found = (cl_ulong **)tfind(&key, &tree, by_key);
    if (found)
        return *found + 1;
    cl_ulong *memo = record_must(calloc(1 + MEMO_SIZE, sizeof *memo));
    memo[0] = key;
    record_must(tsearch(memo, &tree, by_key));
    return memo + 1;
}

bool journal_has_room(size_t size)
{
    if (!is_full && journal_size + data_size + size > limit) {
        journal_note("the recording stopped at its limit of %llu MB, so later launches are "
                     "missing; use --limit, or a smaller run",
                     (unsigned long long)(limit >> 20));
        is_full = true;
    }
    return !is_full;
}

unsigned journal_store(const char *stem, const void *data, size_t size)
{
    cl_ulong *id = journal_has_room(0) ? journal_memo(record_hash('s', data, size)) : NULL;
    if (!id || *id || !journal_has_room(size))
        return id ? (unsigned)*id : 0;
    const off_t offset = append(data_path, data, size, ALIGNMENT);
    if (offset < 0)
        return 0;

    struct text line = {0};
    char place[24];
    data_size = (cl_ulong)offset + size;
    *id = record_new_id();
    snprintf(place, sizeof place, "%lld", (long long)offset);
    record_add_line(&line, "stored", (unsigned)*id, "", stem, size, place);
    journal_write(line.data);
    free(line.data);
    return (unsigned)*id;
}

unsigned journal_text(const char *text, size_t length)
{
    cl_ulong *id = journal_has_room(0) ? journal_memo(record_hash('t', text, length)) : NULL;
    if (!id || *id || !journal_has_room(length))
        return id ? (unsigned)*id : 0;

    struct text line = {0};
    *id = record_new_id();
    record_add_hex_line(&line, "text", (unsigned)*id, "source", text, length);
    journal_write(line.data);
    free(line.data);
    return (unsigned)*id;
}

void journal_count_launch(void)
{
    recent->launches++;
}

/* It takes a free slot, or else the oldest command's. */
void journal_call_begins(struct call *call, const char *name, const char *earlier_lines)
{
    static uint64_t calls;
    struct recent_call *slot = NULL;
    for (struct recent_call *next = recent->calls; next < recent->calls + RECENT_CALLS; next++)
        if (!next->is_in_flight && (!slot || next->number < slot->number))
            slot = next;
    if (!(call->recent = slot))
        return;

    slot->number = 0;
    strncpy(slot->name, name, sizeof slot->name - 1);
    slot->lines[0] = 0;
    if (call->recipes.size + strlen(earlier_lines) + call->lines.size < sizeof slot->lines)
        strcpy(stpcpy(stpcpy(slot->lines, record_string(&call->recipes)), earlier_lines),
               call->lines.data);
    slot->is_in_flight = true;
    __atomic_store_n(&slot->number, ++calls, __ATOMIC_RELEASE);
}

void journal_call_ends(struct call *call)
{
    struct recent_call *slot = call->recent;
    if (!slot)
        return;
    const bool has_waited = record_blocks(call);
    for (struct recent_call *next = recent->calls;
         has_waited && next < recent->calls + RECENT_CALLS; next++)
        if (!next->is_in_flight && next->number < slot->number)
            next->number = 0;
    if (has_waited || call->status != CL_SUCCESS || !record_is(call, "clEnqueue*"))
        slot->number = 0;
    slot->is_in_flight = false;
}
