/* Votes, broadcasts, reductions, scans and shuffles are right across a work-group or a sub-group.
 * Specification: OpenCL_C.html#work-group-functions */
#include "lib/kernels.h"

#define GROUPS 4

/* A team is the work-group or a sub-group. All parts run at each launch, since a branch around a
 * barrier is a test of its own, but only the chosen one gets real inputs. */
static const char head[] =
    "#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif\n"
    "#define PART(n) chosen = which == n; x = chosen ? in[item] : 0; k = chosen ? pick : 0;\n"
    "kernel void test(global $t *out, global uint2 *places, global const $t *in, uint pick, uint "
    "which)\n"
    "{\n"
    "uint nx = get_local_size(0), ny = get_local_size(1), size = nx * ny * get_local_size(2);\n"
    "uint id = get_local_linear_id(), item = get_group_id(0) * size + id, team = 0, chosen, k;\n"
    "$t x, result;\n";
static const char in_sub_group[] =
    "team = get_sub_group_id(); id = get_sub_group_local_id(); size = get_sub_group_size();\n";

enum kind { REDUCE, INCLUSIVE, EXCLUSIVE, ALL, ANY, BROADCAST, SHUFFLE, XOR, UP, DOWN };
enum scope { WORK_GROUP = 1, SUB_GROUP, BOTH };
static const struct function {
    const char *name, *call;
    enum kind kind;
    enum scope scopes;
    const char *needs;
} functions[] = {
    {"all", "all(x != 0) != 0", ALL, BOTH, ""},
    {"all_not_0_or_1", "all(x) != 0", ALL, BOTH, ""},
    {"any", "any(x) != 0", ANY, BOTH, ""},
    {"reduce_add", "reduce_add(x)", REDUCE, BOTH, ""},
    {"reduce_min", "reduce_min(x)", REDUCE, BOTH, ""},
    {"reduce_max", "reduce_max(x)", REDUCE, BOTH, ""},
    {"scan_inclusive_add", "scan_inclusive_add(x)", INCLUSIVE, BOTH, ""},
    {"scan_inclusive_min", "scan_inclusive_min(x)", INCLUSIVE, BOTH, ""},
    {"scan_inclusive_max", "scan_inclusive_max(x)", INCLUSIVE, BOTH, ""},
    {"scan_exclusive_add", "scan_exclusive_add(x)", EXCLUSIVE, BOTH, ""},
    {"scan_exclusive_min", "scan_exclusive_min(x)", EXCLUSIVE, BOTH, ""},
    {"scan_exclusive_max", "scan_exclusive_max(x)", EXCLUSIVE, BOTH, ""},
    {"broadcast", "broadcast(x, k % size)", BROADCAST, BOTH, ""},
    {"broadcast_2d", "broadcast(x, k % nx, k / nx % ny)", BROADCAST, WORK_GROUP, ""},
    {"broadcast_3d", "broadcast(x, k % nx, k / nx % ny, k % size / nx / ny)", BROADCAST, WORK_GROUP,
     ""},
    {"shuffle", "shuffle(x, (id * 3 + k) % size)", SHUFFLE, SUB_GROUP, "cl_khr_subgroup_shuffle"},
    {"shuffle_xor", "shuffle_xor(x, k % 4)", XOR, SUB_GROUP, "cl_khr_subgroup_shuffle"},
    {"shuffle_up", "shuffle_up(x, k % 4)", UP, SUB_GROUP, "cl_khr_subgroup_shuffle_relative"},
    {"shuffle_down", "shuffle_down(x, k % 4)", DOWN, SUB_GROUP, "cl_khr_subgroup_shuffle_relative"},
};

static cl_ulong fold(const char *name, number_type type, const cl_ulong *values, size_t count)
{
    bool real = IS_IN(REALS, type), adds = strstr(name, "add"), least = strstr(name, "min");
    cl_ulong all = adds    ? 0
                   : real  ? number_from_real(type, least ? INFINITY : -INFINITY)
                   : least ? number_max(type)
                           : number_min(type);
    for (size_t i = 0; i < count; i++)
        if (adds)
            all =
                real ? number_from_real(type, number_real(type, all) + number_real(type, values[i]))
                     : all + values[i];
        else if (number_less(type, values[i], all) == least)
            all = values[i];
    return number_wrap(type, all);
}

/* False if the result is undefined. */
static bool model(const struct function *function, number_type type, const cl_ulong *team,
                  size_t size, size_t id, size_t k, cl_ulong *want)
{
    size_t votes = 0;
    CHECK(size > 0, "a work-item is in no sub-group");
    for (size_t i = 0; i < size; i++)
        votes += team[i] != 0;
    const size_t numbers[] = {[REDUCE] = size,
                              [INCLUSIVE] = id + 1,
                              [EXCLUSIVE] = id,
                              [ALL] = votes == size,
                              [ANY] = votes > 0,
                              [BROADCAST] = k % size,
                              [SHUFFLE] = (id * 3 + k) % size,
                              [XOR] = id ^ k % 4,
                              [UP] = id - k % 4,
                              [DOWN] = id + k % 4};
    size_t number = numbers[function->kind];
    if (function->kind >= BROADCAST && number >= size)
        return false;
    *want = function->kind >= BROADCAST ? team[number]
            : function->kind >= ALL     ? number
                                        : fold(function->name, type, team, number);
    return true;
}

/* Votes are unanimous in two groups, and have one dissenter in the others. Sums stay exact. */
static cl_ulong input(const struct function *function, number_type type, size_t group,
                      bool dissents, uint64_t *random)
{
    cl_ulong value = number_random(type, random);
    if (function->kind == ALL || function->kind == ANY)
        return group % 2 != (group >= 2 && dissents) ? (cl_ulong)1 << value % 31 : 0;
    if (IS_IN(REALS, type))
        return number_from_real(type, (double)(random_bits(random) % 31) - 15.5);
    return strstr(function->name, "add") && IS_IN(SIGNED, type) ? (cl_ulong)((cl_long)value / 128)
                                                                : value;
}

static struct finding check_function(struct batch_run *run, const struct function *function,
                                     const char *prefix, number_type type, cl_uint k)
{
    int dimensions = strstr(function->name, "_3d") ? 3 : strstr(function->name, "_2d") ? 2 : 1;
    size_t shapes[][3] = {{k % 2 ? 64 : 43}, {4, 3}, {2, 3, 4}}, *local = shapes[dimensions - 1];
    fit_work_group(batch_kernel(run), local);
    size_t size = local[0] * (local[1] ? local[1] : 1) * (local[2] ? local[2] : 1),
           items = GROUPS * size;
    CHECK(size > 0 && items > 0, "the largest work-group is empty");
    size_t bytes = items * (size_t)BYTES(type);
    char *in = poclu_alloc(bytes), *out = poclu_alloc(bytes);
    cl_uint2 *places = poclu_alloc(items * sizeof *places);
    for (size_t i = 0; i < items; i++)
        number_store(type, in, i,
                     input(function, type, i / size, i % size == k % size, &run->random));
    poclu_trying("groups of %zu, k = %u", size, k);
    LAUNCH(batch_kernel(run),
           RANGE(.global = {GROUPS * local[0], local[1], local[2]},
                 .local = {local[0], local[1], local[2]}),
           ARG_OUT(out, bytes), ARG_OUT(places, items), ARG_IN(in, bytes), ARG_VALUE(k),
           ARG_VALUE(run->which));

    for (size_t i = 0; i < items; i++) {
        cl_ulong team[64] = {0}, want, got = number_load(type, out, i);
        size_t members = 0;
        for (size_t other = i - i % size; other < i - i % size + size; other++) {
            if (places[other].s[0] != places[i].s[0])
                continue;
            CHECK(places[other].s[1] < size, "a work-item's local id in its group is %u",
                  places[other].s[1]);
            team[places[other].s[1]] = number_load(type, in, other);
            members++;
        }
        if (model(function, type, team, members, places[i].s[1], k, &want) && got != want &&
            !(IS_IN(REALS, type) && number_real(type, got) == number_real(type, want))) {
            return WRONG("wrong result", "%s_%s is %s for work-item %u of %zu, want %s", prefix,
                         function->call, number_show(type, got), places[i].s[1], members,
                         number_show(type, want));
        }
    }
    return NOTHING_WRONG;
}

struct subject {
    const struct function *function;
    const char *prefix;
    number_type type;
};

static struct finding check(const void *opaque, struct batch_run *run)
{
    static const cl_uint picks[] = {0, 1, 42, 23, 63};
    const struct subject *subject = opaque;
    struct finding found = NOTHING_WRONG;
    for (size_t k = 0; k < POCLU_COUNT(picks) && !found.message; k++)
        found = check_function(run, subject->function, subject->prefix, subject->type, picks[k]);
    return found;
}

static void check_type(enum scope scope, number_type type)
{
    const char *prefix = scope == SUB_GROUP ? "sub_group" : "work_group",
               *name = number_formats[type].name;
    const char *needs = poclu_format(
        "2.0 __opencl_c_%s %s %s",
        scope == SUB_GROUP ? "subgroups" : "work_group_collective_functions",
        number_formats[type].needs, type < INT ? "cl_khr_subgroup_extended_types" : "");
    struct batch batch = {
        poclu_format("%s.%s", prefix, name),
        poclu_c_option(),
        poclu_format("%s%s", code_expanded(head, type, 1), scope == SUB_GROUP ? in_sub_group : ""),
        "places[item] = (uint2)(team, id);\n}\n",
        .group = 64,
        .check = check};
    struct subject subjects[POCLU_COUNT(functions)];
    for (size_t i = 0; i < POCLU_COUNT(functions); i++) {
        const struct function *function = &functions[i];
        subjects[i] = (struct subject){function, prefix, type};
        if (function->scopes & scope &&
            (type == INT || (function->kind != ALL && function->kind != ANY)))
            batch_add(&batch,
                      (struct batch_case){
                          poclu_format("%s_%s.%s", prefix, function->name, name),
                          poclu_format("%s %s", needs, function->needs), &subjects[i],
                          .code = poclu_format("result = %s_%s; if (chosen) out[item] = result;",
                                               prefix, function->call)});
    }
    batch_cases(&batch);
}

int main(void)
{
    for (number_type type = INT; type <= DOUBLE; type++)
        check_type(WORK_GROUP, type);
    for (number_type type = CHAR; type <= DOUBLE; type++)
        check_type(SUB_GROUP, type);
    return poclu_done();
}
