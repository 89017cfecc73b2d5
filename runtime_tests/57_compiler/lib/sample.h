/*
 * A sample is a generated kernel with its launch. It is one flat structure, so that it can be
 * copied to another process, and its parts refer to each other by index. docs/compiler.md has the
 * design.
 */
#ifndef SAMPLE_H
#define SAMPLE_H

#include "poclu.h"

enum {
    MOST_LANES = 16,
    MOST_MEMBERS = 5,
    MOST_TYPES = 128,
    MOST_VARIABLES = 128,
    MOST_FUNCTIONS = 4,
    MOST_CHILDREN = 40,
    MOST_NODES = 2000,
    LARGEST_GROUP = 8192
};

/* ---- Types ---- */

/* Each signed type comes just before its unsigned one. */
enum scalar { CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, FLOAT, DOUBLE, SCALARS };
enum space { PRIVATE, LOCAL, GLOBAL, CONSTANT, GENERIC };
enum shape { VOID, NUMBER, ARRAY, STRUCT, UNION, POINTER };
typedef unsigned char type_id; /* 0 is void */

struct type {
    enum shape shape;
    enum scalar scalar; /* of a number, which is a scalar or a vector */
    unsigned count;     /* lanes, members or elements; an array of 0 has one for each work-item */
    type_id element;    /* of an array or a pointer */
    enum space space;   /* that a pointer points into */
    type_id members[MOST_MEMBERS];
    unsigned offsets[MOST_MEMBERS], size, alignment;
    unsigned asked_alignment; /* by the attribute, or 0 */
    bool packed;
};

/* ---- The program ---- */

typedef unsigned short node_id; /* 0 is none */

/* The comments list each kind's children, and what else of the node it uses. */
enum kind {
    LITERAL,     /* value: the bits of each lane */
    VARIABLE,    /* variable */
    INDEX,       /* array or pointer, index */
    MEMBER,      /* struct or union; value: which member */
    DEREFERENCE, /* pointer */
    ADDRESS,     /* object */
    SWIZZLE,     /* vector; value: a hexadecimal digit for each lane; form: enum selector */
    VECTOR,      /* the parts, or one scalar for all lanes */
    LIST,        /* the first initializers of an array, struct or union */
    OPERATION,   /* the operands; form: enum operation */
    CONVERSION,  /* operand; form: enum conversion */
    CHOICE,      /* condition, if true, if false */
    QUERY,       /* the dimension, if it takes one; form: enum query */
    /* These two are never part of a larger expression. Their result goes through `variable`. */
    CALL,       /* the arguments; value: the function */
    COLLECTIVE, /* operand; form: enum collective */

    BLOCK,       /* statements */
    DECLARATION, /* the initializer, if any; variable */
    ASSIGNMENT,  /* object, value; form: the enum operation of a compound assignment */
    IF,          /* condition, block, block */
    SWITCH,      /* selector, then each ARM */
    ARM,         /* statements; value: its case; form: true for the default */
    LOOP,        /* see enum loop_part; form: enum loop_form */
    /* Goes to the end of the enclosing statement `value`. That makes it a break, a continue, a
     * return or a goto. A function's result is its child, and goes to `variable`. */
    JUMP,
    BARRIER, /* form: enum fence */
    ATOMIC,  /* object, operand; form: enum operation; value: true to reduce each sub-group first */
    PRINT,   /* value; it is never reached */
    FIRST_STATEMENT = BLOCK
};

enum selector { BY_NUMBER, LO, HI, EVEN, ODD };
enum conversion { CAST, SATURATE, REINTERPRET };
enum loop_part { LOOP_START, LOOP_CONDITION, LOOP_STEP, LOOP_BODY };
enum loop_form { FOR_LOOP, DO_LOOP, GOTO_LOOP };
enum fence { LOCAL_FENCE = 1, GLOBAL_FENCE = 2, BOTH_FENCES = 3 };
enum collective { REDUCE_ADD, REDUCE_MIN, REDUCE_MAX, INCLUSIVE_ADD, EXCLUSIVE_ADD, BROADCAST };
enum query {
    LOCAL_ID,
    GLOBAL_ID,
    GROUP_ID,
    LOCAL_SIZE,
    GLOBAL_SIZE,
    NUM_GROUPS,
    GLOBAL_OFFSET,
    /* These count over all dimensions. A group's global indices are consecutive. */
    LOCAL_INDEX,
    GLOBAL_INDEX,
    GROUP_SIZE
};

struct node {
    cl_ulong value;
    enum kind kind;
    type_id type;
    unsigned char form, variable, count;
    node_id children[MOST_CHILDREN];
};

/* A buffer is an array that is a parameter of the kernel. Variable 0 is none. */
struct variable {
    char prefix; /* of its name, which ends in its index */
    type_id type;
    enum space space;
    unsigned char function;
    bool is_parameter, is_volatile, is_restrict;
    /* What a parameter of the kernel holds at the launch. */
    enum { RANDOM_DATA, SMALL_DATA, ZERO_DATA, POISON_DATA } data;
};

struct launch {
    unsigned dimensions, local[3], groups[3], offset[3];
    bool unoptimized, newest_language, size_is_required;
};

struct sample {
    struct launch launch;
    bool big_endian;
    cl_uint data_seed;
    node_id constants;              /* the block of declarations at program scope */
    node_id bodies[MOST_FUNCTIONS]; /* the kernel is the first */
    unsigned type_count, variable_count, node_count;
    struct type types[MOST_TYPES];
    struct variable variables[MOST_VARIABLES];
    struct node nodes[MOST_NODES];
};

/* ---- types.c ---- */

extern const char *const sample_scalar_names[SCALARS];
unsigned sample_scalar_size(enum scalar scalar);
type_id sample_number_type(enum scalar scalar, unsigned lanes);
#define INT_TYPE sample_number_type(INT, 1)
#define UINT_TYPE sample_number_type(UINT, 1)
void sample_add_number_types(struct sample *s);
/* Works out the layout. A type that is there already is not added again. */
type_id sample_add_type(struct sample *s, struct type type);
/* The scalar that starts at this byte of an object, or SCALARS. A union counts as its first member.
 */
enum scalar sample_scalar_at(const struct sample *s, type_id type, size_t offset);
size_t sample_group_size(const struct sample *s);
size_t sample_group_count(const struct sample *s);
size_t sample_variable_size(const struct sample *s, unsigned variable);

/* ---- tree.c ---- */

static inline struct node *child(const struct sample *s, const struct node *n, unsigned index)
{
    return (struct node *)&s->nodes[n->children[index]];
}

static inline const struct type *type_of(const struct sample *s, const struct node *n)
{
    return &s->types[n->type];
}

static inline node_id id_of(const struct sample *s, const struct node *n)
{
    return (node_id)(n - s->nodes);
}

void sample_remove_child(struct node *parent, node_id which);
/* Puts the nodes in the order of the source, whatever the order in which they were made. */
void sample_renumber(struct sample *s);

/* What can be reached from the kernel. The rest of a sample is left over from edits. */
struct survey {
    struct site {
        node_id parent;
        unsigned char depth;     /* how many statements it lies in */
        bool is_used, is_object; /* is_object: it is written to, or its address is taken */
    } sites[MOST_NODES];
    unsigned short uses[MOST_VARIABLES];
    node_id declarations[MOST_VARIABLES];
};
void sample_survey(const struct sample *s, struct survey *survey);
/* The variable for a function's parameter, or 0 after the last. */
unsigned sample_parameter(const struct sample *s, unsigned function, unsigned position);

/* ---- print_*.c: each result is from poclu_alloc() ---- */

const char *sample_source(const struct sample *s);
const char *sample_number_text(enum scalar scalar, cl_ulong bits);

/* ---- edits.c: for the shrinker ---- */

extern const unsigned sample_edit_count;
bool sample_edit(void *sample, unsigned number);

#endif
