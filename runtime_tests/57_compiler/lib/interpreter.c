/*
 * Interprets statements. A group's work-items go through them together, and one that takes another
 * path waits until the others get to where it goes on. A barrier is valid if nobody is waiting.
 */
#include "interpreter.h"

enum { MOST_TURNS = 40, MOST_STEPS = 4000 };

/* A work-item waits for the start or for the end of a statement. */
#define START_OF(id) (2u * (id))
#define END_OF(id) (2u * (id) + 1)

#define FOR_EACH_RUNNING(in)                                              \
    for ((in)->m->item = 0; (in)->m->item < (in)->items; (in)->m->item++) \
        if (!(in)->waits_for[(in)->m->item])

static void execute(struct interpreter *in, const struct node *n);

void interpreter_stop(struct interpreter *in, enum fault_kind kind, const struct node *at)
{
    in->fault.kind = kind;
    in->fault.node = id_of(in->s, at);
    longjmp(in->stop, 1);
}

static void wait_for(struct interpreter *in, unsigned point)
{
    in->waits_for[in->m->item] = point;
    in->running--;
}

static void arrive_at(struct interpreter *in, unsigned point)
{
    for (unsigned item = 0; in->running < in->items && item < in->items; item++)
        if (in->waits_for[item] == point) {
            in->waits_for[item] = 0;
            in->running++;
        }
}

static void enter(struct interpreter *in, const struct node *statement)
{
    in->fault.statement = id_of(in->s, statement);
    in->fault.whole_group = in->running == in->items;
}

static void require_whole_group(struct interpreter *in, const struct node *n)
{
    if (in->running < in->items)
        interpreter_stop(in, PART_OF_GROUP, n);
}

static void wait_unless(struct interpreter *in, const struct node *condition, unsigned point)
{
    FOR_EACH_RUNNING(in) {
        if (!evaluate_scalar(in, condition))
            wait_for(in, point);
    }
}

static void execute_if(struct interpreter *in, const struct node *n)
{
    wait_unless(in, child(in->s, n, 0), START_OF(n->children[2]));
    execute(in, child(in->s, n, 1));
    FOR_EACH_RUNNING(in) {
        wait_for(in, END_OF(id_of(in->s, n)));
    }
    execute(in, child(in->s, n, 2));
}

static void execute_switch(struct interpreter *in, const struct node *n)
{
    FOR_EACH_RUNNING(in) {
        cl_ulong selector = evaluate_scalar(in, child(in->s, n, 0));
        unsigned match = 0, otherwise = END_OF(id_of(in->s, n));
        for (unsigned i = 1; i < n->count; i++)
            if (child(in->s, n, i)->form)
                otherwise = START_OF(n->children[i]);
            else if (child(in->s, n, i)->value == selector)
                match = START_OF(n->children[i]);
        wait_for(in, match ? match : otherwise);
    }
    for (unsigned i = 1; i < n->count; i++)
        execute(in, child(in->s, n, i));
}

static void execute_loop(struct interpreter *in, const struct node *n)
{
    execute(in, child(in->s, n, LOOP_START));
    for (unsigned turn = 0; in->running; turn++) {
        enter(in, n);
        if (turn > MOST_TURNS || in->steps > MOST_STEPS)
            interpreter_stop(in, MUST_NOT_RUN, n);
        if (turn || n->form == FOR_LOOP)
            wait_unless(in, child(in->s, n, LOOP_CONDITION), END_OF(id_of(in->s, n)));
        execute(in, child(in->s, n, LOOP_BODY));
        execute(in, child(in->s, n, LOOP_STEP));
    }
}

static void execute_call(struct interpreter *in, const struct node *n)
{
    const struct fault caller = in->fault;
    for (unsigned i = 0; i < n->count; i++) {
        unsigned parameter = sample_parameter(in->s, (unsigned)n->value, i);
        FOR_EACH_RUNNING(in) {
            if (in->m->survey.uses[parameter])
                evaluate_into(in, parameter, child(in->s, n, i));
        }
    }
    execute(in, &in->s->nodes[in->s->bodies[n->value]]);
    in->fault = caller;
}

static void execute_collective(struct interpreter *in, const struct node *n)
{
    enum operation operation = n->form == REDUCE_MIN ? MIN : n->form == REDUCE_MAX ? MAX : ADD;
    const struct place result = {.variable = n->variable};
    cl_ulong total = 0;
    require_whole_group(in, n);
    FOR_EACH_RUNNING(in) {
        const cl_ulong operands[3] = {total, evaluate_scalar(in, child(in->s, n, 0))};
        if (in->m->item == 0)
            total = operands[1];
        else if (n->form != BROADCAST)
            sample_operate(operation, UINT, operands, &total);
        memory_store(in->m, result, UINT, n->form == EXCLUSIVE_ADD ? operands[0] : total);
    }
    FOR_EACH_RUNNING(in) {
        if (n->form != INCLUSIVE_ADD && n->form != EXCLUSIVE_ADD)
            memory_store(in->m, result, UINT, total);
    }
}

/* The statements that each work-item does by itself, after any call in them. */
static void execute_simple(struct interpreter *in, const struct node *n)
{
    const struct node *value = n->count ? child(in->s, n, n->count - 1) : NULL;
    if (value && value->kind == CALL)
        execute_call(in, value);
    if (value && value->kind == COLLECTIVE)
        execute_collective(in, value);
    if (n->kind == ATOMIC && n->value)
        require_whole_group(in, n);
    FOR_EACH_RUNNING(in) {
        if (n->kind == ASSIGNMENT)
            evaluate_assignment(in, n);
        else if (n->kind == ATOMIC)
            evaluate_atomic(in, n);
        else if (value)
            evaluate_into(in, n->variable, value);
        if (n->kind == JUMP)
            wait_for(in, END_OF((node_id)n->value));
    }
}

static void execute(struct interpreter *in, const struct node *n)
{
    arrive_at(in, START_OF(id_of(in->s, n)));
    if (!in->running)
        return;
    in->steps++;
    enter(in, n);
    switch (n->kind) {
    case BLOCK:
    case ARM:
        for (unsigned i = 0; i < n->count; i++)
            execute(in, child(in->s, n, i));
        break;
    case IF:
        execute_if(in, n);
        break;
    case SWITCH:
        execute_switch(in, n);
        break;
    case LOOP:
        execute_loop(in, n);
        break;
    case CALL:
        execute_call(in, n);
        break;
    case BARRIER:
        require_whole_group(in, n);
        in->m->fences[LOCAL] += (n->form & LOCAL_FENCE) != 0;
        in->m->fences[GLOBAL] += (n->form & GLOBAL_FENCE) != 0;
        break;
    case PRINT:
        interpreter_stop(in, MUST_NOT_RUN, n);
    default:
        execute_simple(in, n);
    }
    arrive_at(in, END_OF(id_of(in->s, n)));
}

static void execute_groups(struct interpreter *in)
{
    if (setjmp(in->stop))
        return;
    execute(in, &in->s->nodes[in->s->constants]);
    for (unsigned group = 0; group < sample_group_count(in->s); group++) {
        in->steps = 0;
        memory_start_group(in->m, group);
        execute(in, &in->s->nodes[in->s->bodies[0]]);
    }
}

struct fault sample_interpret(struct memory *m)
{
    unsigned items = (unsigned)sample_group_size(m->sample), waits_for[LARGEST_GROUP] = {0};
    struct interpreter in = {
        .s = m->sample, .m = m, .items = items, .running = items, .waits_for = waits_for};
    execute_groups(&in);
    m->item = 0;
    return in.fault;
}

struct fault sample_find_fault(const struct sample *s)
{
    struct memory *m = memory_create(s);
    struct fault fault = sample_interpret(m);
    memory_destroy(m);
    return fault;
}
