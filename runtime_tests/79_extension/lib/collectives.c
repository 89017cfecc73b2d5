#include "collectives.h"

#include "lib/query.h"
#include "poclu_extensions.h"

/* No power of two from 8 on divides the work-group, so the last sub-group is a partial one. */
enum {
    GROUP = 100,
    GROUPS = 6,
    UNIFORM_ROUNDS = 3,
    ROUNDS = 6,
    MOST_MEMBERS = 128,
    MOST_COLUMNS = DOUBLE + 1
};

/* One call in the kernel. Each work-item has a slot in each column, for input and for output. */
struct column {
    number_type type, result;
    int width, result_width;
    cl_uint cluster;
};

struct place {
    cl_uint team, id, size, max_size;
};

/* One work-item's view of a column. */
struct view {
    struct place place;
    cl_uint k, index;
    const void *inputs[MOST_MEMBERS]; /* by id; NULL for a work-item that is not active */
};

static bool is_fold(const struct collective *function)
{
    return function->kind <= CLUSTERED;
}

static bool is_operator(const struct collective *function, const char *name)
{
    return is_fold(function) && strcmp(strrchr(function->name, '_') + 1, name) == 0;
}

static bool is_logical(const struct collective *function)
{
    return strstr(function->name, "logical");
}

static bool is_of_work_group(const struct collective *function)
{
    return function->name[0] == 'w';
}

static size_t slot_size(const struct collective *function)
{
    return function->traits & VECTORS ? 128 : 16;
}

static size_t columns_of(const struct collective *function, struct column *columns)
{
    const enum collective_kind kind = function->kind;
    size_t count = 0;
    for (number_type type = CHAR; type <= DOUBLE; type++) {
        const char *needs = number_formats[type].needs;
        if (!IS_IN(function->types, type) || (needs && needs[0] && !poclu_has(needs)))
            continue;
        int width = function->traits & VECTORS                ? vector_widths[1 + type % 5]
                    : kind >= INVERSE_BALLOT && kind < BALLOT ? 4
                                                              : 1;
        columns[count++] = (struct column){
            type, kind < ELECT ? type : UINT, width,
            kind < ELECT    ? width
            : kind < BALLOT ? 1
                            : 4,
            kind == CLUSTERED || kind == CLUSTERED_ROTATE ? (cl_uint[]){4, 2, 8, 1}[type % 4] : 0};
    }
    return count;
}

static const char *arguments_of(enum collective_kind kind, cl_uint cluster)
{
    switch (kind) {
    case CLUSTERED:
        return poclu_format("x, %u", cluster);
    case CLUSTERED_ROTATE:
        return poclu_format("x, k %% %u, %u", cluster, cluster);
    case ROTATE:
        return "x, k % get_max_sub_group_size()";
    case BROADCAST:
        return "x, k % get_sub_group_size()";
    case SHUFFLE:
    case BIT_EXTRACT:
        return "x, index % get_sub_group_size()";
    case SHUFFLE_XOR:
    case SHUFFLE_UP:
    case SHUFFLE_DOWN:
        return "x, index % 8";
    default:
        return kind == ELECT || kind > BALLOT ? "" : "x";
    }
}

static const char *write_kernel(const void *of)
{
    const struct collective *function = of;
    const bool is_truth =
        is_logical(function) || (function->kind >= ELECT && function->kind <= BIT_EXTRACT);
    struct column columns[MOST_COLUMNS];
    struct code code = {0};

    code_append(&code,
                "uint item = get_global_id(0), index = control[item].y;\nplaces[item] = "
                "(uint4)(%s);\n%s{\n",
                is_of_work_group(function)
                    ? "0, get_local_id(0), get_local_size(0), get_local_size(0)"
                    : "get_sub_group_id(), get_sub_group_local_id(), get_sub_group_size(), "
                      "get_max_sub_group_size()",
                function->traits & UNIFORM_ONLY ? "" : "if (control[item].x) ");
    for (size_t i = 0, count = columns_of(function, columns); i < count; i++) {
        const struct column *column = &columns[i];
        if (column->cluster > 1)
            code_append(&code, "if (get_max_sub_group_size() >= %u) ", column->cluster);
        code_append(
            &code,
            "{ size_t slot = (%zu * get_global_size(0) + item) * %zu; %s\n  %s = %s(%s)%s; }\n", i,
            slot_size(function),
            code_expanded("$T x = *(global const $T *)(in + slot);", column->type, column->width),
            code_expanded("*(global $T *)(out + slot)", column->result, column->result_width),
            function->name, arguments_of(function->kind, column->cluster), is_truth ? " != 0" : "");
    }
    code_append(&code, "}");
    return code.text;
}

/* By work-group: all true, all false, nearly all true, nearly all false, and twice at random. */
static bool predicate(size_t group, uint64_t random)
{
    return group < 2 ? !group : group < 4 ? (random % 16 != 0) == (group == 2) : random % 2;
}

/* Sums and products are exact in any order, and fit a signed type. */
static cl_ulong input(const struct collective *function, number_type type, size_t group,
                      size_t item, uint64_t *state)
{
    const uint64_t random = random_bits(state),
                   bit = (uint64_t)1 << (random >> 32) % (unsigned)BITS(type);
    const bool is_real = IS_IN(REALS, type), is_signed = IS_IN(SIGNED, type);
    const int sign = random & 64 ? -1 : 1;
    const enum collective_kind kind = function->kind;

    if (is_logical(function) || kind == ALL || kind == ANY || kind == BALLOT)
        return number_wrap(type, predicate(group, random) ? bit : 0);
    if (kind == ALL_EQUAL) /* The two zeros are equal. */
        return is_real ? number_from_real(type, group == 1                 ? sign * 0.0
                                                : predicate(group, random) ? 1.5
                                                                           : 1.75)
                       : number_wrap(type, group == 1 || predicate(group, random) ? 0 : bit);
    if (kind == INVERSE_BALLOT)
        return (cl_uint)(0x9e3779b9u * (group + 1));
    if (kind >= BIT_EXTRACT)
        return (cl_uint)(group % 2 ? random : random & random_bits(state) & random_bits(state));
    if (is_operator(function, "and") || is_operator(function, "or"))
        return number_wrap(type, (random % 4 ? 0 : bit) ^
                                     (is_operator(function, "and") ? ~(cl_ulong)0 : 0));
    if (is_operator(function, "mul"))
        return is_real     ? number_from_real(type, sign * (item % 25 == 1   ? 3
                                                            : item % 25 == 2 ? 0.5
                                                                             : 1))
               : is_signed ? (cl_ulong)(cl_long)(sign * (item % 25 == 1 ? 3 : 1))
                           : number_wrap(type, random | 1);
    if (is_real)
        return number_from_real(type, is_operator(function, "add")
                                          ? sign * (double)(random % 16) / 2
                                          : sign * (1 + (double)(random >> 11) / 9e12));
    return is_operator(function, "add") && is_signed
               ? (cl_ulong)((cl_long)number_wrap(type, random) / 128) + (random % 8 == 0)
               : number_wrap(type, random);
}

static cl_ulong fold(const struct collective *function, number_type type, const struct view *view,
                     size_t from, size_t to)
{
    const bool is_real = IS_IN(REALS, type), adds = is_operator(function, "add"),
               multiplies = is_operator(function, "mul");
    const bool is_min = is_operator(function, "min"), is_max = is_operator(function, "max");
    cl_ulong all = is_real                        ? number_from_real(type, is_min   ? INFINITY
                                                                           : is_max ? -INFINITY
                                                                                    : multiplies)
                   : is_min                       ? number_max(type)
                   : is_max                       ? number_min(type)
                   : is_operator(function, "and") ? (is_logical(function) ? 1 : ~(cl_ulong)0)
                                                  : multiplies;
    for (size_t id = from; id < to; id++) {
        if (!view->inputs[id])
            continue;
        cl_ulong x = number_load(type, view->inputs[id], 0);
        x = is_logical(function) ? x != 0 : x;
        if (is_min || is_max)
            all = number_less(type, x, all) == is_min ? x : all;
        else if (is_real)
            all = number_from_real(type, adds ? number_real(type, all) + number_real(type, x)
                                              : number_real(type, all) * number_real(type, x));
        else
            all = adds                           ? all + x
                  : multiplies                   ? all * x
                  : is_operator(function, "and") ? all & x
                  : is_operator(function, "or")  ? all | x
                                                 : all ^ x;
    }
    return is_real ? all : number_wrap(type, all);
}

static size_t first_active(const struct view *view)
{
    size_t id = 0;
    while (!view->inputs[id])
        id++;
    return id;
}

static size_t source_of(enum collective_kind kind, const struct view *view, cl_uint cluster)
{
    const size_t id = view->place.id;
    switch (kind) {
    case BROADCAST:
        return view->k % view->place.size;
    case SHUFFLE:
        return view->index % view->place.size;
    case SHUFFLE_XOR:
        return id ^ view->index % 8;
    case SHUFFLE_UP:
        return id - view->index % 8;
    case SHUFFLE_DOWN:
        return id + view->index % 8;
    case ROTATE:
        return (id + view->k % view->place.max_size) % view->place.max_size;
    case CLUSTERED_ROTATE:
        return id - id % cluster + (id + view->k % cluster) % cluster;
    default:
        return first_active(view);
    }
}

static bool vote(enum collective_kind kind, number_type type, const struct view *view)
{
    const cl_ulong own = number_load(type, view->inputs[view->place.id], 0);
    bool all = true, any = false;
    for (size_t id = 0; id < view->place.size; id++) {
        if (!view->inputs[id])
            continue;
        cl_ulong x = number_load(type, view->inputs[id], 0);
        bool yes =
            kind != ALL_EQUAL ? x != 0 : !number_less(type, x, own) && !number_less(type, own, x);
        all &= yes;
        any |= yes;
    }
    return kind == ELECT ? view->place.id == first_active(view) : kind == ANY ? any : all;
}

/* False if the result is undefined. */
static bool of_bit_field(enum collective_kind kind, const struct view *view, cl_ulong *want)
{
    const size_t id = view->place.id,
                 chosen = kind == BIT_EXTRACT ? view->index % view->place.size : id;
    const size_t from = kind <= BIT_EXTRACT ? chosen : 0;
    const size_t to = kind <= BIT_EXTRACT || kind == BITS_INCLUSIVE ? chosen + 1
                      : kind == BITS_EXCLUSIVE                      ? id
                                                                    : view->place.max_size;
    size_t count = 0;
    for (size_t bit = from; bit < to; bit++)
        if (number_load(UINT, view->inputs[id], bit / 32) >> bit % 32 & 1) {
            count++;
            *want = kind < FIND_LSB ? count : kind == FIND_MSB || count == 1 ? bit : *want;
        }
    return count || kind < FIND_LSB;
}

static bool has_bit(enum collective_kind kind, const struct view *view, size_t bit)
{
    const size_t id = view->place.id;
    if (kind == BALLOT)
        return view->inputs[bit] && number_load(INT, view->inputs[bit], 0);
    return bit == id  ? kind == EQ_MASK || kind == GE_MASK || kind == LE_MASK
           : bit < id ? kind == LE_MASK || kind == LT_MASK
                      : kind == GE_MASK || kind == GT_MASK;
}

/* False if the result is undefined. */
static bool model(const struct collective *function, const struct column *column,
                  const struct view *view, cl_ulong *want)
{
    const enum collective_kind kind = function->kind;
    const size_t id = view->place.id, start = kind == CLUSTERED ? id - id % column->cluster : 0;

    if (column->cluster > view->place.max_size)
        return false;
    if (is_fold(function)) {
        const size_t ends[] = {[REDUCE] = view->place.size,
                               [INCLUSIVE] = id + 1,
                               [EXCLUSIVE] = id,
                               [CLUSTERED] = start + column->cluster};
        *want = fold(function, column->type, view, start, ends[kind]);
    } else if (kind < ELECT) {
        size_t source = source_of(kind, view, column->cluster);
        if (source >= view->place.size || !view->inputs[source])
            return false;
        for (int lane = 0; lane < column->width; lane++)
            want[lane] = number_load(column->type, view->inputs[source], (size_t)lane);
    } else if (kind < INVERSE_BALLOT) {
        *want = vote(kind, column->type, view);
    } else if (kind < BALLOT) {
        return of_bit_field(kind, view, want);
    }
    for (size_t bit = 0; kind >= BALLOT && bit < view->place.max_size; bit++)
        want[bit / 32] |= (cl_ulong)has_bit(kind, view, bit) << bit % 32;
    return true;
}

struct launch {
    size_t group, items;
    cl_uint k;
    struct place *places;
    cl_uint2 *control; /* whether the work-item is active, and its `index` */
    unsigned char *in, *out;
};

static const char *check_item(const struct collective *function, const struct column *column,
                              const struct launch *launch, size_t first_slot, size_t item)
{
    const size_t slot = slot_size(function), base = item - item % launch->group;
    struct view view = {
        .place = launch->places[item], .k = launch->k, .index = launch->control[item].s[1]};
    cl_ulong want[16] = {0};

    for (size_t other = base; other < base + launch->group; other++)
        if (launch->places[other].team == view.place.team && launch->control[other].s[0])
            view.inputs[launch->places[other].id] = launch->in + (first_slot + other) * slot;
    if (!launch->control[item].s[0] || !model(function, column, &view, want))
        return NULL;
    for (int lane = 0; lane < column->result_width; lane++) {
        const number_type type = column->result;
        cl_ulong got = number_load(type, launch->out + (first_slot + item) * slot, (size_t)lane);
        if (got != want[lane] &&
            !(IS_IN(REALS, type) && number_real(type, got) == number_real(type, want[lane])))
            return poclu_format("%s(%s) on %s gave %s, want %s; component %d, for work-item %u of "
                                "%u (at most %u), with k = %u and index = %u",
                                function->name, arguments_of(function->kind, column->cluster),
                                code_expanded("$T", column->type, column->width),
                                number_show(type, got), number_show(type, want[lane]), lane,
                                view.place.id, view.place.size, view.place.max_size, view.k,
                                view.index);
    }
    return NULL;
}

static void prepare(const struct collective *function, const struct column *columns, size_t count,
                    struct launch *launch, size_t round, uint64_t *random)
{
    static const unsigned active_eighths[] = {4, 7, 1};
    launch->k = round < 2 ? (cl_uint)round : (cl_uint)random_bits(random) % 1000;
    for (size_t item = 0; item < launch->items; item++) {
        const size_t group = item / launch->group;
        launch->control[item].s[0] =
            round < UNIFORM_ROUNDS || random_bits(random) % 8 < active_eighths[(group + round) % 3];
        launch->control[item].s[1] = (cl_uint)random_bits(random) % 1000;
        for (size_t i = 0; i < count; i++)
            for (int lane = 0; lane < columns[i].width; lane++)
                number_store(columns[i].type,
                             launch->in + (i * launch->items + item) * slot_size(function),
                             (size_t)lane,
                             input(function, columns[i].type, group, item % launch->group, random));
    }
}

static struct finding check_function(const void *of, struct batch_run *run)
{
    const struct collective *function = of;
    struct column columns[MOST_COLUMNS];
    const size_t count = columns_of(function, columns),
                 group = work_group_size(batch_kernel(run), run->batch->group);
    const size_t items = GROUPS * group, size = count * items * slot_size(function);
    struct launch launch = {group,
                            items,
                            0,
                            poclu_alloc(items * sizeof(struct place)),
                            poclu_alloc(items * sizeof(cl_uint2)),
                            poclu_alloc(size),
                            poclu_alloc(size)};

    for (size_t round = 0; round < (function->traits & UNIFORM_ONLY ? UNIFORM_ROUNDS : ROUNDS);
         round++) {
        prepare(function, columns, count, &launch, round, &run->random);
        LAUNCH(batch_kernel(run), RANGE(.global = {items}, .local = {group}),
               ARG_OUT(launch.out, size), ARG_OUT(launch.places, items), ARG_IN(launch.in, size),
               ARG_IN(launch.control, items), ARG_VALUE(launch.k));
        for (const struct place *place = launch.places; place < launch.places + items; place++)
            if (place->id >= place->size || place->size > place->max_size ||
                place->max_size > MOST_MEMBERS)
                return WRONG(
                    "an impossible sub-group",
                    "a work-item is number %u in a sub-group of %u, and the largest has %u",
                    place->id, place->size, place->max_size);
        for (size_t i = 0; i < count; i++)
            for (size_t item = 0; item < items; item++) {
                const char *wrong = check_item(function, &columns[i], &launch, i * items, item);
                if (wrong)
                    return round < UNIFORM_ROUNDS
                               ? WRONG("a wrong value", "%s", wrong)
                               : WRONG("a wrong value when only some work-items call",
                                       "%s\nIt is right while all work-items make the call.",
                                       wrong);
            }
    }
    poclu_count_check();
    return NOTHING_WRONG;
}

static void check_all(const char *name, const char *needs, const char *attribute, size_t group,
                      const struct collective *functions, size_t count)
{
    struct batch *batch = poclu_alloc(sizeof *batch);
    *batch = (struct batch){
        .name = name,
        .options = poclu_c_option(),
        .head = poclu_format(
            "#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif\n"
            "#define PART(n) %skernel void test##n(global uchar *out, global uint4 *places, "
            "global const uchar *in, global const uint2 *control, uint k)\n",
            attribute),
        .kernel_each = true,
        .group = group,
        .write = write_kernel,
        .check = check_function};
    for (const struct collective *function = functions; function < functions + count; function++)
        batch_add(batch, (struct batch_case){
                             .name = poclu_format("%s%s", function->name,
                                                  function->traits & VECTORS ? ".vectors" : ""),
                             .needs = needs,
                             .subject = function});
    batch_cases(batch);
}

void collectives_check(const char *extension, bool in_3_1, const struct collective *functions,
                       size_t count)
{
    const char *needs = poclu_format(
        "%s 2.0 __opencl_c_%s",
        in_3_1 && poclu_c_version() >= 310 && !poclu_has(extension) ? "3.1" : extension,
        is_of_work_group(functions) ? "work_group_collective_functions" : "subgroups");
    check_all(extension, needs, "", GROUP, functions, count);
}

void collectives_check_at_size(size_t size, const char *extension,
                               const struct collective *functions, size_t count)
{
    check_all(
        extension[0] ? extension : "core",
        poclu_format("%s cl_intel_required_subgroup_size 2.0 __opencl_c_subgroups", extension),
        poclu_format("__attribute__((intel_reqd_sub_group_size(%zu))) ", size), 4 * size, functions,
        count);
}

size_t sub_group_size_near(size_t wanted)
{
    size_t count, best = 0;
    const size_t *sizes = query_array(of_device(poclu_device()), CL_DEVICE_SUB_GROUP_SIZES_INTEL,
                                      sizeof *sizes, &count);
    CHECK(count, "CL_DEVICE_SUB_GROUP_SIZES_INTEL is empty");
    for (size_t i = 0; i < count; i++)
        if (labs((long)sizes[i] - (long)wanted) < labs((long)sizes[best] - (long)wanted))
            best = i;
    return sizes[best];
}

size_t collectives_of_operators(struct collective *functions, const char *prefix,
                                enum collective_kind kind, unsigned types, bool with_add_min_max)
{
    static const struct collective operators[] = {
        {"mul", .types = ALL_TYPES},         {"and", .types = INTEGERS},
        {"or", .types = INTEGERS},           {"xor", .types = INTEGERS},
        {"logical_and", .types = ONLY(INT)}, {"logical_or", .types = ONLY(INT)},
        {"logical_xor", .types = ONLY(INT)}, {"add", .types = ALL_TYPES},
        {"min", .types = ALL_TYPES},         {"max", .types = ALL_TYPES}};
    const size_t count = POCLU_COUNT(operators) - (with_add_min_max ? 0 : 3);
    for (size_t i = 0; i < count; i++)
        functions[i] = (struct collective){poclu_format("%s_%s", prefix, operators[i].name), kind,
                                           types & operators[i].types,
                                           prefix[0] == 'w' ? UNIFORM_ONLY : SCALARS};
    return count;
}
