/* Interprets expressions and assignments, for one work-item at a time. */
#include "interpreter.h"

static void evaluate(struct interpreter *in, const struct node *n, cl_ulong *lanes);

static void require(struct interpreter *in, bool holds, enum fault_kind kind, const struct node *at)
{
    if (!holds)
        interpreter_stop(in, kind, at);
}

static void touch(struct interpreter *in, const struct node *n, struct place at, size_t size,
                  unsigned how)
{
    in->fault.space = in->s->variables[at.variable].space;
    require(in, memory_access(in->m, at, size, how), RACE, n);
}

cl_ulong evaluate_scalar(struct interpreter *in, const struct node *n)
{
    cl_ulong lanes[MOST_LANES] = {0};
    evaluate(in, n, lanes);
    return lanes[0];
}

static struct place part_of(struct place whole, size_t offset, size_t size)
{
    size_t start = whole.offset + offset;
    return (struct place){whole.variable, start, start, start + size};
}

static struct place whole_variable(const struct interpreter *in, unsigned variable)
{
    return (struct place){variable, 0, 0, in->m->storage[variable].size};
}

static struct place evaluate_pointer(struct interpreter *in, const struct node *n)
{
    if (n->kind == ADDRESS)
        return evaluate_place(in, child(in->s, n, 0));
    if (n->kind == CHOICE)
        return evaluate_pointer(in,
                                child(in->s, n, evaluate_scalar(in, child(in->s, n, 0)) ? 1 : 2));
    return in->m->storage[n->variable].pointers[in->m->item];
}

static struct place element(struct interpreter *in, const struct node *n)
{
    const struct node *base = child(in->s, n, 0);
    const struct type *type = type_of(in->s, base);
    struct place at =
        type->shape == POINTER ? evaluate_pointer(in, base) : evaluate_place(in, base);
    if (type->shape == ARRAY && type->count)
        at = part_of(at, 0, type->size);
    cl_ulong distance = evaluate_scalar(in, child(in->s, n, 1)) * type_of(in->s, n)->size;
    require(in, distance < at.end - at.offset, OUT_OF_BOUNDS, n);
    at.offset += (size_t)distance;
    return at;
}

static struct place member(struct interpreter *in, const struct node *n)
{
    const struct node *outer = child(in->s, n, 0);
    const struct type *type = type_of(in->s, outer);
    struct place whole = evaluate_place(in, outer);
    size_t size = type_of(in->s, n)->size;
    /* A store to a member of a union may change the bytes of the larger members. */
    if (type->shape == UNION && in->m->survey.sites[id_of(in->s, n)].is_object) {
        touch(in, n, whole, type->size, WRITING);
        memory_forget(in->m, part_of(whole, size, 0), type->size - size);
    }
    return part_of(whole, type->offsets[n->value], size);
}

struct place evaluate_place(struct interpreter *in, const struct node *n)
{
    switch (n->kind) {
    case INDEX:
        return element(in, n);
    case MEMBER:
        return member(in, n);
    case DEREFERENCE:
        return evaluate_pointer(in, child(in->s, n, 0));
    default:
        return whole_variable(in, n->variable);
    }
}

static void load(struct interpreter *in, const struct node *n, struct place at, cl_ulong *lanes)
{
    const struct type *type = type_of(in->s, n);
    touch(in, n, at, type->size, READING);
    for (unsigned i = 0; i < type->count; i++, at.offset += sample_scalar_size(type->scalar))
        require(in, memory_load(in->m, at, type->scalar, &lanes[i]), NO_VALUE, n);
}

static void store(struct interpreter *in, const struct type *type, struct place at,
                  const cl_ulong *lanes)
{
    memory_forget(in->m, at, type->size);
    for (unsigned i = 0; i < type->count; i++, at.offset += sample_scalar_size(type->scalar))
        memory_store(in->m, at, type->scalar, lanes[i]);
}

static cl_ulong query(struct interpreter *in, const struct node *n)
{
    const struct launch *launch = &in->s->launch;
    unsigned item = in->m->item, group = in->m->group;
    if (n->form >= LOCAL_INDEX)
        return n->form == GROUP_SIZE ? in->items
                                     : item + (n->form == GLOBAL_INDEX) * group * in->items;

    cl_ulong dimension = evaluate_scalar(in, child(in->s, n, 0));
    if (dimension >= launch->dimensions)
        return n->form == LOCAL_SIZE || n->form == GLOBAL_SIZE || n->form == NUM_GROUPS;
    for (unsigned d = 0; d < dimension; d++) {
        item /= launch->local[d];
        group /= launch->groups[d];
    }
    unsigned size = launch->local[dimension], groups = launch->groups[dimension];
    const unsigned answers[] = {[LOCAL_ID] = item % size,
                                [GLOBAL_ID] =
                                    launch->offset[dimension] + group % groups * size + item % size,
                                [GROUP_ID] = group % groups,
                                [LOCAL_SIZE] = size,
                                [GLOBAL_SIZE] = size * groups,
                                [NUM_GROUPS] = groups,
                                [GLOBAL_OFFSET] = launch->offset[dimension]};
    return answers[n->form];
}

static void operate(struct interpreter *in, const struct node *n, cl_ulong *lanes)
{
    const struct type *type = type_of(in->s, child(in->s, n, 0));
    cl_ulong operands[3][MOST_LANES] = {{0}};
    for (unsigned i = 0; i < n->count; i++) {
        bool is_decided =
            i && type->count == 1 && n->form == (operands[0][0] ? LOGICAL_OR : LOGICAL_AND);
        if (!is_decided)
            evaluate(in, child(in->s, n, i), operands[i]);
    }
    for (unsigned i = 0; i < type->count; i++) {
        const cl_ulong lane[3] = {operands[0][i], operands[1][i], operands[2][i]};
        require(in, sample_operate(n->form, type->scalar, lane, &lanes[i]), BAD_OPERAND, n);
        if (n->form >= FIRST_TEST && type->count > 1)
            lanes[i] = -lanes[i];
    }
}

/* A scalar condition evaluates one side. A vector chooses each lane by its highest bit. */
static void choose(struct interpreter *in, const struct node *n, cl_ulong *lanes)
{
    cl_ulong condition[MOST_LANES] = {0}, if_true[MOST_LANES] = {0};
    unsigned count = type_of(in->s, child(in->s, n, 0))->count;
    evaluate(in, child(in->s, n, 0), condition);
    evaluate(in, child(in->s, n, count == 1 && condition[0] ? 1 : 2), lanes);
    if (count == 1)
        return;
    evaluate(in, child(in->s, n, 1), if_true);
    for (unsigned i = 0; i < count; i++)
        if (condition[i] >> 63)
            lanes[i] = if_true[i];
}

static void evaluate(struct interpreter *in, const struct node *n, cl_ulong *lanes)
{
    const struct type *type = type_of(in->s, n);
    const struct node *first = child(in->s, n, 0);
    cl_ulong whole[MOST_LANES];
    unsigned done = 0;
    switch (n->kind) {
    case LITERAL:
        while (done < type->count)
            lanes[done++] = n->value;
        break;
    case SWIZZLE:
        evaluate(in, first, whole);
        for (; done < type->count; done++)
            lanes[done] = whole[n->value >> 4 * done & 15];
        break;
    case VECTOR:
        for (unsigned i = 0; done < type->count; i = (i + 1) % n->count) {
            evaluate(in, child(in->s, n, i), lanes + done);
            done += type_of(in->s, child(in->s, n, i))->count;
        }
        break;
    case OPERATION:
        operate(in, n, lanes);
        break;
    case CONVERSION:
        evaluate(in, first, lanes);
        for (; done < type->count; done++)
            require(
                in,
                sample_convert(n->form, type_of(in->s, first)->scalar, type->scalar, &lanes[done]),
                BAD_OPERAND, n);
        break;
    case CHOICE:
        choose(in, n, lanes);
        break;
    case QUERY:
        lanes[0] = query(in, n);
        break;
    default:
        load(in, n, evaluate_place(in, n), lanes);
    }
}

static void put(struct interpreter *in, struct place to, const struct node *value);

/* What a list leaves out is 0, and padding has no value. */
static void put_list(struct interpreter *in, struct place to, const struct node *list)
{
    const struct type *type = type_of(in->s, list);
    memory_forget(in->m, to, type->size);
    for (size_t offset = 0; offset < type->size; offset++) {
        enum scalar scalar = sample_scalar_at(in->s, list->type, offset);
        if (scalar != SCALARS)
            memory_store(in->m, part_of(to, offset, 0), scalar, 0);
    }
    for (unsigned i = 0; i < list->count; i++) {
        const struct node *value = child(in->s, list, i);
        size_t size = type_of(in->s, value)->size;
        put(in, part_of(to, type->shape == ARRAY ? i * size : type->offsets[i], size), value);
    }
}

static void put(struct interpreter *in, struct place to, const struct node *value)
{
    const struct type *type = type_of(in->s, value);
    cl_ulong lanes[MOST_LANES] = {0};
    if (type->shape == NUMBER) {
        evaluate(in, value, lanes);
        store(in, type, to, lanes);
    } else if (type->shape == POINTER) {
        in->m->storage[to.variable].pointers[in->m->item] = evaluate_pointer(in, value);
    } else if (value->kind == LIST) {
        put_list(in, to, value);
    } else {
        struct place from = evaluate_place(in, value);
        touch(in, value, from, type->size, READING);
        require(in, memory_copy(in->m, to, from, type->size), NO_VALUE, value);
    }
}

void evaluate_into(struct interpreter *in, unsigned variable, const struct node *value)
{
    put(in, whole_variable(in, variable), value);
}

/* A store to some lanes counts as one to the whole vector. */
static void assign_number(struct interpreter *in, const struct node *n)
{
    const struct node *target = child(in->s, n, 0);
    const struct node *object = target->kind == SWIZZLE ? child(in->s, target, 0) : target;
    const struct type *type = type_of(in->s, target);
    cl_ulong value[MOST_LANES] = {0}, lanes[MOST_LANES] = {0};
    struct place at = evaluate_place(in, object);
    evaluate(in, child(in->s, n, 1), value);
    touch(in, n, at, type_of(in->s, object)->size, WRITING);
    if (n->form || object != target)
        load(in, object, at, lanes);
    for (unsigned i = 0; i < type->count; i++) {
        cl_ulong *lane = &lanes[object == target ? i : target->value >> 4 * i & 15];
        const cl_ulong operands[3] = {*lane, value[i]};
        *lane = value[i];
        require(in, !n->form || sample_operate(n->form, type->scalar, operands, lane), BAD_OPERAND,
                n);
    }
    store(in, type_of(in->s, object), at, lanes);
}

/* C forbids a plain assignment between objects that overlap in part, as members of a union may. */
static bool overlaps_in_part(struct interpreter *in, const struct node *to, const struct node *from)
{
    if (to->kind == SWIZZLE || (from->kind != INDEX && from->kind != MEMBER))
        return false;
    struct place a = evaluate_place(in, to), b = evaluate_place(in, from);
    size_t distance = a.offset < b.offset ? b.offset - a.offset : a.offset - b.offset;
    return a.variable == b.variable && distance && distance < type_of(in->s, to)->size;
}

void evaluate_assignment(struct interpreter *in, const struct node *n)
{
    const struct node *target = child(in->s, n, 0), *value = child(in->s, n, 1);
    require(in, !overlaps_in_part(in, target, value), NO_VALUE, n);
    if (type_of(in->s, target)->shape == NUMBER) {
        assign_number(in, n);
        return;
    }
    struct place at = evaluate_place(in, target);
    touch(in, n, at, type_of(in->s, target)->size, WRITING);
    put(in, at, value);
}

void evaluate_atomic(struct interpreter *in, const struct node *n)
{
    struct place at = evaluate_place(in, child(in->s, n, 0));
    cl_ulong operands[3] = {0, evaluate_scalar(in, child(in->s, n, 1))}, result = 0;
    touch(in, n, at, sizeof(cl_uint), n->form);
    require(in, memory_load(in->m, at, UINT, &operands[0]), NO_VALUE, n);
    sample_operate(n->form, UINT, operands, &result);
    memory_store(in->m, at, UINT, result);
}
