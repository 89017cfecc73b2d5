#include "printer.h"

static void print_statement(struct printer *p, const struct node *n);

static void new_line(struct printer *p)
{
    print_text(p, "\n%*s", 4 * p->indent, "");
}

static void print_jump(struct printer *p, const struct node *n)
{
    node_id target = (node_id)n->value;
    if (target == p->body) {
        print_text(p, n->count ? "return " : "return");
        if (n->count)
            print_converted(p, child(p->s, n, 0));
    } else if (target == p->break_target || target == p->continue_target) {
        print_text(p, target == p->break_target ? "break" : "continue");
    } else {
        print_text(p, "goto after%u", target);
        p->has_label[target] = true;
    }
}

static void print_atomic(struct printer *p, const struct node *n)
{
    static const char *const names[OPERATIONS] = {
        [ADD] = "add", [SUBTRACT] = "sub", [MIN] = "min", [MAX] = "max",
        [AND] = "and", [OR] = "or",        [XOR] = "xor"};
    if (n->value) {
        p->has_sub_groups = true;
        print_text(p, "{ uint part = sub_group_reduce_%s(", names[n->form]);
        print_expression(p, child(p->s, n, 1));
        print_text(p, "); if (get_sub_group_local_id() == 0) ");
    }
    print_text(p, "atomic_%s(&", names[n->form]);
    print_expression(p, child(p->s, n, 0));
    print_text(p, n->value ? ", part); }" : ", ");
    if (!n->value) {
        print_expression(p, child(p->s, n, 1));
        print_text(p, ");");
    }
}

void print_clause(struct printer *p, const struct node *n)
{
    static const char *const fences[] = {"0", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE",
                                         "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"};
    switch (n->kind) {
    case BLOCK:
        if (n->count)
            print_clause(p, child(p->s, n, 0));
        break;
    case DECLARATION:
    case ASSIGNMENT:
        if (n->kind == DECLARATION)
            print_variable(p, n->variable);
        else
            print_expression(p, child(p->s, n, 0));
        if (n->count) {
            print_text(p, " %s= ", sample_operations[n->form].text);
            print_converted(p, child(p->s, n, n->count - 1));
        }
        break;
    case JUMP:
        print_jump(p, n);
        break;
    case BARRIER:
        print_text(p, "barrier(%s)", fences[n->form]);
        break;
    case PRINT:
        print_children(p, n, "printf(\"%u\\n\", ", ")");
        break;
    default:
        print_expression(p, n);
    }
}

/* Whether it is written as one statement, which no `else` after it could be taken to belong to. */
static bool stands_alone(const struct printer *p, const struct node *n, bool before_else)
{
    if (p->has_label[id_of(p->s, n)] || n->kind == DECLARATION || n->kind == SWITCH)
        return false;
    if (n->kind == BLOCK || n->kind == ARM)
        return n->count == 1 && stands_alone(p, child(p->s, n, 0), before_else);
    if (n->kind == IF)
        return !before_else && !child(p->s, n, 2)->count;
    return n->kind != LOOP || (!before_else && n->form == FOR_LOOP);
}

void print_nested(struct printer *p, const struct node *block, bool in_braces)
{
    print_text(p, "%s", in_braces ? " {" : "");
    p->indent++;
    print_statement(p, block);
    p->indent--;
    if (in_braces && block->count)
        new_line(p);
    print_text(p, "%s", in_braces ? "}" : "");
}

static void print_head(struct printer *p, const char *keyword, const struct node *condition)
{
    print_text(p, "%s (", keyword);
    print_converted(p, condition);
    print_text(p, ")");
}

static void print_if(struct printer *p, const struct node *n)
{
    const struct node *first = child(p->s, n, 1), *second = child(p->s, n, 2);
    bool in_braces = !stands_alone(p, first, second->count) ||
                     (second->count && !stands_alone(p, second, false));
    print_head(p, "if", child(p->s, n, 0));
    print_nested(p, first, in_braces);
    if (!second->count)
        return;
    if (!in_braces)
        new_line(p);
    print_text(p, in_braces ? " else" : "else");
    print_nested(p, second, in_braces);
}

static void print_switch(struct printer *p, const struct node *n)
{
    print_head(p, "switch", child(p->s, n, 0));
    print_text(p, " {");
    p->break_target = id_of(p->s, n);
    for (unsigned i = 1; i < n->count; i++) {
        const struct node *arm = child(p->s, n, i);
        new_line(p);
        print_text(p, arm->form ? "default:" : "case %u:", (unsigned)arm->value);
        print_nested(p, arm, !arm->count || !stands_alone(p, child(p->s, arm, 0), false));
    }
    new_line(p);
    print_text(p, "}");
}

static void print_loop(struct printer *p, const struct node *n)
{
    const struct node *start = child(p->s, n, LOOP_START),
                      *condition = child(p->s, n, LOOP_CONDITION);
    const struct node *step = child(p->s, n, LOOP_STEP), *body = child(p->s, n, LOOP_BODY);
    if (n->form != GOTO_LOOP) {
        p->break_target = id_of(p->s, n);
        p->continue_target = id_of(p->s, body);
    }
    if (n->form == FOR_LOOP) {
        print_text(p, "for (");
        print_clause(p, start);
        print_text(p, "; ");
        print_converted(p, condition);
        print_text(p, step->count ? "; " : ";");
        print_clause(p, step);
        print_text(p, ")");
        print_nested(p, body, !stands_alone(p, body, false));
        return;
    }
    if (start->count) {
        print_clause(p, start);
        print_text(p, ";");
        new_line(p);
    }
    print_text(p, n->form == DO_LOOP ? "do" : "again%u:", id_of(p->s, n));
    print_nested(p, body, true);
    print_text(p, n->form == DO_LOOP ? " while (" : " if (");
    print_clause(p, step);
    print_text(p, "%s", step->count ? ", " : "");
    print_converted(p, condition);
    print_text(p, n->form == DO_LOOP ? ");" : ") goto again%u;", id_of(p->s, n));
}

static void print_statement(struct printer *p, const struct node *n)
{
    node_id break_target = p->break_target, continue_target = p->continue_target;
    if (n->kind != BLOCK && n->kind != ARM)
        new_line(p);
    switch (n->kind) {
    case BLOCK:
    case ARM:
        for (unsigned i = 0; i < n->count; i++)
            print_statement(p, child(p->s, n, i));
        break;
    case IF:
        print_if(p, n);
        break;
    case SWITCH:
        print_switch(p, n);
        break;
    case LOOP:
        print_loop(p, n);
        break;
    case ATOMIC:
        print_atomic(p, n);
        break;
    default:
        print_clause(p, n);
        print_text(p, ";");
    }
    p->break_target = break_target;
    p->continue_target = continue_target;
    if (p->has_label[id_of(p->s, n)])
        print_text(p, "\nafter%u:;", id_of(p->s, n));
}
