/* --trace: a line when a call starts, so that it is there if the call never ends, and one after. */
#include "internal.h"

#include <inttypes.h>

#define LINE_SIZE POCLU_ROOM(2048, 512)
#define ADD(...) poclu_append(line, LINE_SIZE, __VA_ARGS__)

static void add_sizes(char *line, const size_t *sizes, cl_ulong count)
{
    for (cl_ulong i = 0; i < count && i < 3; i++)
        ADD("%s%zu", i ? ", " : "{", sizes[i]);
    ADD(count ? "}" : "{}");
}

static void add_string(char *line, const char *text)
{
    ADD("\"");
    for (size_t i = 0; text[i] && i < 200; i++)
        ADD(text[i] >= ' ' && text[i] < 127 && text[i] != '"' ? "%c" : "\\x%02x",
            (unsigned char)text[i]);
    ADD("\"");
}

static cl_ulong work_dim(const struct poclu_call *call, unsigned i)
{
    while (poclu_entries[call->id].parameters[i] == POCLU_WORK_SIZES)
        i--;
    return call->args[i].number;
}

static void add_argument(char *line, const struct poclu_call *call, unsigned i)
{
    enum poclu_kind kind = poclu_entries[call->id].parameters[i];
    const union poclu_value *arg = &call->args[i];

    if (kind < POCLU_CALLBACK && !arg->pointer) {
        ADD("NULL");
    } else if (kind == POCLU_STRING) {
        add_string(line, arg->pointer);
    } else if (kind == POCLU_TRIPLE || kind == POCLU_WORK_SIZES) {
        add_sizes(line, arg->pointer, kind == POCLU_TRIPLE ? 3 : work_dim(call, i));
    } else if (kind == POCLU_EVENT_LIST) {
        for (cl_ulong n = 0; n < arg[-1].number && n < 4; n++)
            ADD("%s%p", n ? ", " : "{", (void *)((const cl_event *)arg->pointer)[n]);
        ADD(arg[-1].number > 4 ? ", ...}" : arg[-1].number ? "}" : "{}");
    } else if (kind == POCLU_IMAGE_FORMAT) {
        const cl_image_format *format = arg->pointer;
        ADD("{%s, %s}", poclu_name(format->image_channel_order),
            poclu_name(format->image_channel_data_type));
    } else if (kind == POCLU_IMAGE_DESC) {
        const cl_image_desc *image = arg->pointer;
        ADD("{%s, %zu x %zu x %zu, array %zu, pitches %zu %zu}", poclu_name(image->image_type),
            image->image_width, image->image_height, image->image_depth, image->image_array_size,
            image->image_row_pitch, image->image_slice_pitch);
    } else if (kind < POCLU_CALLBACK) {
        ADD("%p", arg->pointer);
    } else if (kind == POCLU_CALLBACK) {
        ADD(arg->number ? "function" : "NULL");
    } else if (kind == POCLU_CONSTANT) {
        ADD("%s", poclu_name((cl_long)arg->number));
    } else if (kind == POCLU_SIGNED) {
        ADD("%d", (int)(cl_long)arg->number);
    } else {
        ADD(kind == POCLU_FLAGS ? "%#" PRIx64 : "%" PRIu64, (uint64_t)arg->number);
    }
}

static void add_thread(char *line)
{
    if (poclu_thread_number() > 1)
        ADD("[thread %u] ", poclu_thread_number());
}

/* A helper may call before its thread has passed any line of the test. */
static void add_site(char *line, struct poclu_call_site site)
{
    if (!site.file)
        return;
    const char *slash = strrchr(site.file, '/');
    ADD("%s:%d: ", slash ? slash + 1 : site.file, site.line);
}

void poclu_trace_begin(const struct poclu_call *call)
{
    const struct poclu_entry *entry = &poclu_entries[call->id];
    const char *name = entry->parameter_names;
    char line[LINE_SIZE] = "";

    add_thread(line);
    add_site(line, call->site);
    ADD("%s(", entry->name);
    for (unsigned i = 0; i < entry->parameter_count; i++) {
        int length = (int)strcspn(name, " ");
        ADD("%s%.*s%s", i ? ", " : "", length, name, length ? "=" : "");
        add_argument(line, call, i);
        name += length + (name[length] == ' ');
    }
    fprintf(poclu_settings.trace, "%s)\n", line);
}

void poclu_trace_end(const struct poclu_call *call)
{
    const struct poclu_entry *entry = &poclu_entries[call->id];
    char line[LINE_SIZE] = "    ";

    add_thread(line);
    ADD("%s ->", entry->name);
    if (call->status != POCLU_UNSET_STATUS)
        ADD(" %s", poclu_name(call->status));
    if (entry->returns <= POCLU_POINTER)
        ADD(call->made ? " %p" : " NULL", call->made);
    if (call->new_event && call->status == CL_SUCCESS)
        ADD(" event %p", (void *)*call->new_event);
    fprintf(poclu_settings.trace, "%s\n", line);
}
