/* The host needs no threads for barriers. It runs each work-item to its end and records its shared
 * word at each barrier. Each pass gets one more barrier's reads right, until nothing changes. */
#include "flow.h"

#define GROUPS 3
#define MAX_BARRIERS 128

struct lang_item {
    unsigned (*history)[MAX_BARRIERS];
    unsigned id, word, barriers;
    bool changed;
};

unsigned *lang_mine(struct lang_item *item)
{
    return &item->word;
}

unsigned lang_theirs(const struct lang_item *item, unsigned other)
{
    return item->history[other][item->barriers - 1];
}

void lang_barrier(struct lang_item *item)
{
    if (item->barriers == MAX_BARRIERS)
        FAIL("the flow has too many barriers for the host's model");
    unsigned *recorded = &item->history[item->id][item->barriers++];
    item->changed |= *recorded != item->word;
    *recorded = item->word;
}

unsigned lang_exchange(struct lang_item *item, unsigned value, unsigned other)
{
    item->word = value;
    lang_barrier(item);
    value = lang_theirs(item, other);
    lang_barrier(item);
    return value;
}

static const char *const sharings[] = {
    "#define SPACE local\n#define FENCE CLK_LOCAL_MEM_FENCE\n#define words in_local\n",
    "#define SPACE global\n#define FENCE CLK_GLOBAL_MEM_FENCE\n#define words (in_global + group * "
    "size)\n"};
static const char head[] =
    "#define ITEM ((get_global_id(0) * get_global_size(1) + get_global_id(1)) * get_global_size(2) "
    "+ get_global_id(2))\n"
    "#define result out[ITEM]\n"
    "#define mine words[id]\n"
    "#define theirs(i) words[(i) % size]\n"
    "#define exchange(x, i) swap(words, id, x, (i) % size)\n"
    "uint swap(SPACE uint *shared, uint id, uint x, uint other)\n"
    "{ shared[id] = x; barrier(FENCE); x = shared[other]; barrier(FENCE); return x; }\n"
    "#define PART(number) kernel void test##number(global uint *out, global const uint2 *in, uint "
    "n, local uint *in_local, global uint *in_global)\n";
static const char variables[] =
    "uint a = in[ITEM].x, b = in[ITEM].y, group = get_group_id(0);\n"
    "uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);\n"
    "uint id = (get_local_id(0) * get_local_size(1) + get_local_id(1)) * get_local_size(2) + "
    "get_local_id(2);\n";

static void model_group(const struct lang_flow *flow, const cl_uint *in, unsigned n, unsigned size,
                        unsigned group, unsigned *want)
{
    struct lang_item item = {.history = poclu_alloc(size * sizeof *item.history), .changed = true};
    while (item.changed) {
        item.changed = false;
        for (item.id = 0; item.id < size; item.id++) {
            unsigned at = group * size + item.id;
            item.word = item.barriers = want[at] = 0;
            flow->run(&item, in[2 * at], in[2 * at + 1], n, item.id, size, group, &want[at]);
        }
    }
}

static struct finding check(const void *subject, struct batch_run *run)
{
    const struct lang_flow_case *chosen = subject;
    const struct lang_flow *flow = chosen->flow;
    static const cl_uint counts[] = {0, 1, 2, 5};
    size_t x = chosen->local[0] ? chosen->local[0] : 67, y = chosen->local[1], z = chosen->local[2];
    size_t local[3] = {x, y, z};
    cl_ulong room = poclu_device_number(CL_DEVICE_LOCAL_MEM_SIZE) / 2 / sizeof(cl_uint);
    local[0] = x < room ? x : (size_t)room;
    fit_work_group(batch_kernel(run), local);
    size_t size = local[0] * (y ? local[1] : 1) * (z ? local[2] : 1), items = GROUPS * size;
    cl_uint *in = poclu_alloc(2 * items * sizeof *in), *got = poclu_alloc(items * sizeof *got);
    cl_uint *want = poclu_alloc(items * sizeof *want), *words = poclu_alloc(items * sizeof *words);

    for (size_t i = 0; i < POCLU_COUNT(counts); i++) {
        poclu_trying("n = %u in groups of (%zu, %zu, %zu)", counts[i], local[0], local[1],
                     local[2]);
        for (size_t k = 0; k < 2 * items; k++)
            in[k] = (cl_uint)random_bits(&run->random);
        for (unsigned group = 0; group < GROUPS; group++)
            model_group(flow, in, counts[i], (unsigned)size, group, want);
        memset(got, 0, items * sizeof *got);
        LAUNCH(batch_kernel(run),
               RANGE(.global = {GROUPS * local[0], local[1], local[2]},
                     .local = {local[0], local[1], local[2]}),
               ARG_INOUT(got, items), ARG_IN(in, 2 * items), ARG_VALUE(counts[i]),
               ARG_LOCAL(size * sizeof(cl_uint)), ARG_OUT(words, items));
        for (size_t k = 0; k < items; k++)
            if (got[k] != want[k])
                return WRONG("wrong result",
                             "the code of %s gives %u in work-item %zu, want %u as from the same "
                             "code in C;\n"
                             "a = %u, b = %u, n = %u",
                             flow->name, got[k], k, want[k], in[2 * k], in[2 * k + 1], counts[i]);
    }
    return NOTHING_WRONG;
}

void lang_check_flows(const struct lang_flow_case *cases, size_t count, enum lang_sharing sharing)
{
    bool is_renamed = sharing == SHARE_GLOBAL_WITH_WORK_GROUP_BARRIER;
    struct batch batch = {
        sharing == SHARE_LOCAL ? "local" : "global", is_renamed ? poclu_c_option() : NULL,
        poclu_format("%s%s%s",
                     is_renamed ? "#undef barrier\n#define barrier work_group_barrier\n" : "",
                     sharings[sharing != SHARE_LOCAL], head),
        .kernel_each = true, .check = check};
    for (const struct lang_flow_case *each = cases; each < cases + count; each++)
        batch_add(&batch,
                  (struct batch_case){each->name ? each->name : each->flow->name, each->needs, each,
                                      .code = poclu_format("%s%s", variables, each->flow->text)});
    batch_cases(&batch);
}
