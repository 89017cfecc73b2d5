/* Work-group and sub-group functions: votes, broadcasts, reductions, scans and shuffles. */
#include "lib/source.h"
#include <math.h>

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

static cl_ulong fold(const char *name, lang_type type, const cl_ulong *values, size_t count)
{
    bool real = IS(REALS, type), adds = strstr(name, "add"), least = strstr(name, "min");
    cl_ulong all = adds    ? 0
                   : real  ? lang_from_real(type, least ? INFINITY : -INFINITY)
                   : least ? lang_max(type)
                           : lang_min(type);
    for (size_t i = 0; i < count; i++)
        if (adds)
            all = real ? lang_from_real(type, lang_real(type, all) + lang_real(type, values[i]))
                       : all + values[i];
        else if (lang_less(type, values[i], all) == least)
            all = values[i];
    return lang_wrap(type, all);
}

/* False if the result is undefined. */
static bool model(const struct function *function, lang_type type, const cl_ulong *team,
                  size_t size, size_t id, size_t k, cl_ulong *want)
{
    size_t votes = 0;
    TEST_ASSERT(size > 0);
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
static cl_ulong input(const struct function *function, lang_type type, size_t group, bool dissents)
{
    cl_ulong value = lang_random(type);
    if (function->kind == ALL || function->kind == ANY)
        return group % 2 != (group >= 2 && dissents) ? (cl_ulong)1 << value % 31 : 0;
    if (IS(REALS, type))
        return lang_from_real(type, (double)(poclu_random() % 31) - 15.5);
    return strstr(function->name, "add") && IS(SIGNED, type) ? (cl_ulong)((cl_long)value / 128)
                                                             : value;
}

static void check_function(cl_kernel kernel, cl_uint part, const struct function *function,
                           lang_type type, cl_uint k)
{
    int dimensions = strstr(function->name, "_3d") ? 3 : strstr(function->name, "_2d") ? 2 : 1;
    size_t shapes[][3] = {{k % 2 ? 64 : 43}, {4, 3}, {2, 3, 4}}, *local = shapes[dimensions - 1];
    lang_fit_group(kernel, local);
    size_t size = local[0] * (local[1] ? local[1] : 1) * (local[2] ? local[2] : 1),
           items = GROUPS * size;
    TEST_ASSERT(size > 0 && items > 0);
    size_t bytes = items * (size_t)lang_types[type].size;
    char *in = poclu_alloc(bytes), *out = poclu_alloc(bytes);
    cl_uint2 *places = poclu_alloc(items * sizeof *places);
    for (size_t i = 0; i < items; i++)
        lang_store(type, in, i, input(function, type, i / size, i % size == k % size));
    poclu_trying("groups of %zu, k = %u", size, k);
    LAUNCH(kernel,
           RANGE(.global = {GROUPS * local[0], local[1], local[2]},
                 .local = {local[0], local[1], local[2]}),
           ARG_OUT(out, bytes), ARG_OUT(places, items), ARG_IN(in, bytes), ARG_VALUE(k),
           ARG_VALUE(part));

    for (size_t i = 0; i < items; i++) {
        cl_ulong team[64] = {0}, want, got = lang_load(type, out, i);
        size_t members = 0;
        for (size_t other = i - i % size; other < i - i % size + size; other++) {
            if (places[other].s[0] != places[i].s[0])
                continue;
            CHECK(places[other].s[1] < size, "a work-item's id in its team is %u",
                  places[other].s[1]);
            team[places[other].s[1]] = lang_load(type, in, other);
            members++;
        }
        if (model(function, type, team, members, places[i].s[1], k, &want) && got != want &&
            !(IS(REALS, type) && lang_real(type, got) == lang_real(type, want))) {
            FAIL_AND_CONTINUE("%s for member %u of %zu is %s, want %s", function->call,
                              places[i].s[1], members, lang_show(type, got), lang_show(type, want));
            return;
        }
    }
}

static void check_type(enum scope scope, lang_type type)
{
    static const cl_uint picks[] = {0, 1, 42, 23, 63};
    const char *prefix = scope == SUB_GROUP ? "sub_group" : "work_group",
               *lacks[POCLU_COUNT(functions)];
    const char *needs =
        poclu_format("2.0 __opencl_c_%s %s %s",
                     scope == SUB_GROUP ? "subgroups" : "work_group_collective_functions",
                     lang_types[type].needs, type < INT ? "cl_khr_subgroup_extended_types" : "");
    struct lang_pack pack = {.head = poclu_format("%s%s", lang_expanded(head, type, 1),
                                                  scope == SUB_GROUP ? in_sub_group : ""),
                             .tail = "places[item] = (uint2)(team, id);\n}\n",
                             .options = poclu_c_option()};
    const struct function *chosen[POCLU_COUNT(functions)];
    cl_uint parts[POCLU_COUNT(functions)], count = 0;
    for (const struct function *function = functions; function < functions + POCLU_COUNT(functions);
         function++) {
        if (!(function->scopes & scope) ||
            (type != INT && (function->kind == ALL || function->kind == ANY)))
            continue;
        lacks[count] = lang_lacks(poclu_format("%s %s", needs, function->needs));
        parts[count] =
            lacks[count]
                ? 0
                : lang_add_part(&pack,
                                poclu_format("result = %s_%s; if (chosen) out[item] = result;",
                                             prefix, function->call));
        chosen[count++] = function;
    }
    for (cl_uint i = 0; i < count; i++) {
        CASE_UNLESS(lacks[i], "%s_%s.%s", prefix, chosen[i]->name, lang_types[type].name) {
            for (size_t k = 0; k < POCLU_COUNT(picks); k++)
                check_function(lang_pack_kernel(&pack, parts[i]), parts[i], chosen[i], type,
                               picks[k]);
        }
    }
}

int main(void)
{
    for (lang_type type = INT; type <= DOUBLE; type++)
        check_type(WORK_GROUP, type);
    for (lang_type type = CHAR; type <= DOUBLE; type++)
        check_type(SUB_GROUP, type);
    return poclu_done();
}
