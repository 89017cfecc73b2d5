/* vload, vstore and their half forms work in every address space, at every allowed alignment.
 * Specification: OpenCL_C.html#vector-data-load-and-store-functions */
#include "lib/kernels.h"
#include "lib/small.h"

/* Each work-item has a tile of memory, which it copies to its address space and back. */
#define TILE 64
enum { GLOBAL, LOCAL, PRIVATE, CONSTANT, GENERIC };
static const char *const spaces[] = {"global", "local", "private", "constant", "generic"};

static const char head[] = "#define in_generic (space == 0 ? (uchar *)in_global : space == 1 ? "
                           "(uchar *)in_local : (uchar *)in_private)\n";
static const char parameters[] =
    "global uchar *in_global, constant uchar *in_constant, local uchar *in_local, "
    "private uchar *in_private, global uchar *v, uint space, uint width, uint start, uint offset";
static const char arguments[] =
    "in_global, in_constant, in_local, in_private, v, space, width, start, offset";
static const char kernel_source[] =
    "kernel WIDE void test(global uchar *memory, constant uchar *constants, local uint8 *tile,\n"
    "    global uchar *vectors, global const uint4 *tasks, uint size, uint which)\n"
    "{\n"
    "uint8 own[16];\n"
    "local uchar *in_local = (local uchar *)tile;\n"
    "private uchar *in_private = (private uchar *)own;\n"
    "global uchar *home = memory + get_global_id(0) * size;\n"
    "uint4 task = tasks[get_global_id(0)];\n"
    "uint copied = task.x == 1 || task.x == 2 ? size : 0;\n"
    "for (uint i = 0; i < copied; i++)\n"
    "    in_local[i] = in_private[i] = home[i];\n"
    "run(memory, constants, in_local, in_private, vectors + get_global_id(0) * 128, task.x, "
    "task.y, task.z, task.w, which);\n"
    "for (uint i = 0; i < copied; i++)\n"
    "    home[i] = task.x == 1 ? in_local[i] : in_private[i];\n"
    "}\n";

struct access {
    const char *function; /* the function has @ for the width */
    number_type type, stored;
    enum number_rounding rounding;
    int space;
};

static bool has(const struct access *access, const char *text)
{
    return strstr(access->function, text) != NULL;
}

static int first_width(const struct access *access)
{
    return has(access, "_half") && !has(access, "a_half") ? 0 : 1;
}

static const char *write_part(const void *subject)
{
    const struct access *access = subject;
    struct code code = {0};
    const char *space = spaces[access->space], *qualifier = access->space == GENERIC ? "" : space;
    const char *pointer = poclu_format("(%s %s *)in_%s + start", qualifier,
                                       number_formats[access->stored].name, space);
    const char *call = poclu_format(has(access, "load") ? "*(global $T *)v = %s(offset, %s);\n"
                                                        : "%s(*(global $T *)v, offset, %s);\n",
                                    access->function, pointer);
    for (int w = first_width(access); w < VECTOR_WIDTHS; w++) {
        code_append(&code, "%sif (width == %d) ", code.text ? "else " : "", vector_widths[w]);
        code_expand(&code, call, access->type, vector_widths[w]);
    }
    return code.text;
}

static bool is_right(const struct access *access, number_type from, number_type to, cl_ulong value,
                     cl_ulong got)
{
    cl_ulong want = from == to ? value : number_convert(to, from, value, access->rounding, NULL);
    if (got == want || (number_is_nan(to, got) && number_is_nan(to, want)))
        return true;
    if (from == to || !poclu_embedded())
        return false;
    bool rounds_to_zero =
        access->rounding == DEFAULT_ROUNDING && !(number_fp_config(FLOAT) & CL_FP_ROUND_TO_NEAREST);
    return (fabs(number_real(from, value)) < number_formats[HALF].min_normal &&
            number_real(to, got) == 0) ||
           (rounds_to_zero && got == number_convert(to, from, value, RTZ, NULL));
}

/* Chooses the work-item's width and address, and gives the index of its first element. */
static size_t plan_task(const struct access *access, size_t item, cl_uint4 *task)
{
    size_t widths = (size_t)(VECTOR_WIDTHS - first_width(access)), turn = item / widths;
    cl_uint width = (cl_uint)vector_widths[VECTOR_WIDTHS - 1 - item % widths];
    cl_uint stride = has(access, "a_half") ? width + (width == 3) : width;
    cl_uint space = access->space == GENERIC ? turn / 4 % 3 : (cl_uint)access->space;
    size_t within = (has(access, "a_half") ? turn % 2 * stride : turn % 4) + turn % 3 * stride;
    size_t index = item * TILE + within,
           from_base = space == LOCAL || space == PRIVATE ? within : index;
    /* The offset is 0, 1 or as much of the address as it can carry. */
    size_t offset = turn % 5 > 1 || from_base < stride ? from_base / stride : turn % 5;
    *task = (cl_uint4){{space, width, (cl_uint)(from_base - offset * stride), (cl_uint)offset}};
    return index;
}

static struct finding check_access(const void *subject, struct batch_run *run)
{
    const struct access *access = subject;
    bool loads = has(access, "load");
    number_type from = loads ? access->stored : access->type,
                to = loads ? access->type : access->stored;
    cl_ulong edges[NUMBER_MOST_EDGES + 32];
    size_t count = number_edges(from, to, edges),
           widths = (size_t)(VECTOR_WIDTHS - first_width(access));
    cl_device_fp_config config = number_fp_config(access->type) | (from == HALF ? CL_FP_DENORM : 0);
    for (size_t i = 0; i < 32; i++)
        edges[count++] = number_random(from, &run->random);

    /* Rounding takes every edge to every lane, but only in one address space. */
    bool every_edge = from != to && access->space == GLOBAL;
    cl_uint size = (cl_uint)(TILE * BYTES(access->stored));
    size_t items = widths * (every_edge ? count : 12),
           room = (size_t)poclu_device_number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    items = access->space == CONSTANT && items > room / size ? room / size : items;
    size_t few = SMALL_BUFFER / (size > 128 ? size : 128) - 1;
    items = poclu_small() && items > few ? few : items;
    char *memory = poclu_pattern(items * size, 0), *vectors = poclu_alloc(items * 128);
    cl_uint4 *tasks = poclu_alloc(items * sizeof *tasks);
    size_t *indices = poclu_alloc(items * sizeof *indices);
    for (size_t item = 0; item < items; item++) {
        indices[item] = plan_task(access, item, &tasks[item]);
        size_t first = every_edge ? item / widths : (size_t)(random_bits(&run->random) % count);
        for (size_t lane = 0; lane < tasks[item].s[1]; lane++)
            number_store(from, loads ? memory : vectors + item * 128,
                         loads ? indices[item] + lane : lane,
                         number_supported(from, config, edges[(first + lane) % count]));
    }
    char *before = memcpy(poclu_alloc(items * size), memory, items * size);
    cl_mem constants = poclu_buffer(memory, access->space == CONSTANT ? items * size : size);
    LAUNCH(batch_kernel(run), RANGE(.global = {items}, .local = {1}),
           ARG_INOUT(memory, items * size), ARG_VALUE(constants), ARG_LOCAL(size),
           ARG_INOUT(vectors, items * 128), ARG_IN(tasks, items), ARG_VALUE(size),
           ARG_VALUE(run->which));

    for (size_t item = 0; item < items; item++) {
        const cl_uint *task = tasks[item].s;
        for (size_t lane = 0; lane < task[1]; lane++) {
            cl_ulong in_memory = number_load(access->stored, memory, indices[item] + lane);
            cl_ulong in_vector = number_load(access->type, vectors + item * 128, lane);
            cl_ulong value = loads ? in_memory : in_vector, got = loads ? in_vector : in_memory;
            if (!loads)
                number_store(to, before, indices[item] + lane, got);
            if (is_right(access, from, to, value, got))
                continue;
            return WRONG("wrong value",
                         "%s with offset %u from %s element %u, lane %zu: %s became %s, want %s",
                         code_expanded(access->function, from, (int)task[1]), task[3],
                         spaces[task[0]], task[2], lane, number_show(from, value),
                         number_show(to, got),
                         number_show(to, number_convert(to, from, value, access->rounding, NULL)));
        }
        /* The fourth element of an aligned 3-vector is padding. */
        if (!loads && has(access, "a_half") && task[1] == 3)
            number_store(to, before, indices[item] + 3, number_load(to, memory, indices[item] + 3));
        if (memcmp(memory + item * size, before + item * size, size) != 0) {
            return WRONG("changed other memory",
                         "%s with offset %u from %s element %u changed memory outside its vector",
                         code_expanded(access->function, from, (int)task[1]), task[3],
                         spaces[task[0]], task[2]);
        }
    }
    return NOTHING_WRONG;
}

static void check_all(const char *name, const struct access *kinds, size_t kind_count,
                      int first_space, int last_space)
{
    struct batch batch = {name,
                          last_space == GENERIC ? poclu_c_option() : NULL,
                          head,
                          kernel_source,
                          parameters,
                          arguments,
                          .write = write_part,
                          .check = check_access};
    struct access accesses[POCLU_COUNT(batch.cases)], *access = accesses;
    for (size_t i = 0; i < kind_count; i++) {
        for (int space = first_space; space <= last_space && space <= GENERIC; space++) {
            const struct number_format *format = &number_formats[kinds[i].type];
            if (space == CONSTANT && !has(&kinds[i], "load"))
                continue;
            *access = kinds[i];
            access->space = space;
            batch_add(&batch,
                      (struct batch_case){
                          poclu_format("%s.%s.%s", code_expanded(access->function, access->type, 1),
                                       spaces[space], format->name),
                          poclu_format("%s %s", format->needs,
                                       space == GENERIC ? "__opencl_c_generic_address_space" : ""),
                          .subject = access});
            access++;
        }
    }
    batch_cases(&batch);
}

static struct access kind(const char *function, number_type type, number_type stored,
                          enum number_rounding rounding)
{
    return (struct access){
        .function = function, .type = type, .stored = stored, .rounding = rounding};
}

int main(void)
{
    struct access kinds[64];
    size_t count = 0;
    for (number_type type = CHAR; type <= DOUBLE; type++) {
        kinds[count++] = kind("vload@", type, type, RTE);
        kinds[count++] = kind("vstore@", type, type, RTE);
    }
    size_t plain = count;
    kinds[count++] = kind("vload_half@", FLOAT, HALF, RTE);
    kinds[count++] = kind("vloada_half@", FLOAT, HALF, RTE);
    for (number_type type = FLOAT; type <= DOUBLE; type++) {
        for (enum number_rounding mode = RTE; mode <= DEFAULT_ROUNDING; mode++) {
            kinds[count++] = kind(poclu_format("vstore_half@%s", number_rounding_suffix[mode]),
                                  type, HALF, mode);
            kinds[count++] = kind(poclu_format("vstorea_half@%s", number_rounding_suffix[mode]),
                                  type, HALF, mode);
        }
    }
    check_all("plain", kinds, plain, GLOBAL, CONSTANT);
    check_all("half", kinds + plain, count - plain, GLOBAL, CONSTANT);
    check_all("generic", kinds, count, GENERIC, GENERIC);
    return poclu_done();
}
