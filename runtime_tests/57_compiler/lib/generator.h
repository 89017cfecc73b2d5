/*
 * Makes random samples. A draft has the right types, but may overflow, race or hang. The
 * interpreter finds each such place, and repair.c guards only that one, so the rest of the code
 * stays undiluted.
 *
 * C leaves the order of a call's arguments open. So no call here has two arguments that draw random
 * numbers: then a seed gives the same kernel with every host compiler.
 */
#ifndef GENERATOR_H
#define GENERATOR_H

#include "interpreter.h"

enum feature {
    BRANCHES,
    SWITCHES,
    LOOPS,
    OTHER_LOOPS, /* do, a backward goto, and no condition */
    BREAKS,      /* and continue */
    GOTOS,
    RETURNS,
    DIVERGENCE,
    BARRIERS,
    UNTAKEN_PATHS,
    ENDLESS_LOOPS,
    PRINTF,
    HELPERS,
    COLLECTIVES,
    SUB_GROUPS,

    SIGNED_INTEGERS,
    NARROW_INTEGERS,
    LONG_INTEGERS,
    FLOATS,
    DOUBLES,
    VECTORS,
    DIVISION,
    BUILT_INS,
    ARRAYS,
    STRUCTS,
    UNIONS,
    ATTRIBUTES, /* packed, aligned and reqd_work_group_size */
    QUALIFIERS, /* volatile and restrict */
    POINTERS,
    GENERIC_POINTERS,
    LOCAL_MEMORY,
    GLOBAL_EXCHANGE,
    CONSTANT_MEMORY,
    ATOMICS,

    DIMENSIONS,
    OFFSETS,
    LARGEST_GROUPS,
    UNOPTIMIZED,
    FEATURES
};
#define WITH(feature) ((cl_ulong)1 << (feature))

/* The features that a kernel always has, and those that it has half of the time. Any other is rare.
 */
struct theme {
    cl_ulong always, often;
    bool ends_with_barrier; /* else the first nest of statements often leaves no room for one */
};

/* What the device reports. */
struct target {
    cl_ulong features;
    int c_version;
    bool big_endian;
    size_t local_memory, largest_group, largest_side[3];
};

void sample_generate(struct sample *s, const struct target *target, struct theme theme,
                     cl_ulong seed);

/* ---- The rest is between the generator's own files. ---- */

enum trait { UNIFORM = 1, READ_ONLY = 2, ADDRESSABLE = 4 };

struct generator {
    struct sample *s;
    const struct target *target;
    cl_ulong features, random;
    jmp_buf start_again; /* when a draft outgrows the sample, or cannot be repaired */

    /* The few types that this kernel uses, so that its values meet often. */
    type_id numbers[8], aggregates[8];
    unsigned number_count, aggregate_count;
    unsigned char traits[MOST_VARIABLES];
    struct function {
        unsigned char zero;   /* a parameter that is 0, which the compiler cannot know */
        unsigned char result; /* 0 if it returns nothing */
        bool has_barrier;
    } functions[MOST_FUNCTIONS];
    unsigned function_count; /* those that are complete, and the kernel */
    unsigned char counters;  /* the global buffer for atomics */

    /* Where the next statement goes. A nested block saves and restores this. */
    struct scope {
        unsigned function, visible_count, depth;
        node_id enclosing[16]; /* the statements that a jump may leave, the function's body first */
        bool is_divergent, is_untaken;
    } scope;
    unsigned char visible[MOST_VARIABLES];
    int statements_left, barriers_left;
    unsigned statement_weights[16];
    bool wants_uniform; /* expressions are to be the same in all work-items of a group */
};

/* ---- building.c ---- */

cl_ulong gen_random(struct generator *g);
unsigned gen_below(struct generator *g, unsigned limit);
bool gen_chance(struct generator *g, unsigned percent);
#define GEN_PICK(g, array) (array)[gen_below(g, POCLU_COUNT(array))]
bool gen_has(const struct generator *g, enum feature feature);
static inline void gen_require(struct generator *g, bool condition)
{
    if (!condition)
        longjmp(g->start_again, 1);
}

struct node *gen_node(struct generator *g, enum kind kind, type_id type);
/* Returns the parent. */
struct node *gen_add(struct generator *g, struct node *parent, const struct node *new_child);
void gen_insert(struct generator *g, struct node *parent, unsigned position,
                const struct node *new_child);
struct node *gen_literal(struct generator *g, type_id type, cl_ulong bits);
struct node *gen_uint(struct generator *g, unsigned value);
struct node *gen_use(struct generator *g, unsigned variable);
struct node *gen_query(struct generator *g, enum query query);
struct node *gen_binary(struct generator *g, enum operation operation, struct node *a,
                        struct node *b);
struct node *gen_assignment(struct generator *g, struct node *object, enum operation operation,
                            struct node *value);
/* if (condition) { statement }; the statement may be NULL. */
struct node *gen_guarded(struct generator *g, struct node *condition, struct node *statement);
struct node *gen_barrier(struct generator *g, enum fence fence);
type_id gen_type(struct generator *g, struct type type);
unsigned gen_variable(struct generator *g, struct variable variable, unsigned traits);
void gen_make_visible(struct generator *g, unsigned variable);
/* Also makes the variable visible. The initializer may be NULL. */
struct node *gen_declaration(struct generator *g, unsigned variable, struct node *initializer);

/* ---- objects.c ---- */

struct wish {
    type_id type; /* 0 for any number */
    enum { TO_READ, TO_WRITE, TO_POINT_AT } use;
    enum space space; /* of the pointer, for TO_POINT_AT */
};
/* A part of a visible variable, or NULL if there is none. */
struct node *gen_object(struct generator *g, struct wish wish);
struct node *gen_part_of(struct generator *g, unsigned variable, struct wish wish);
/* The element of a work-item, in an array that has one for each. */
struct node *gen_own_element(struct generator *g, unsigned variable);
struct node *gen_other_element(struct generator *g, unsigned variable);
struct node *gen_element(struct generator *g, struct node *array, struct node *index);
/* A pointer of the type, or NULL. */
struct node *gen_pointer(struct generator *g, type_id type);

/* ---- expressions.c ---- */

type_id gen_number_type(struct generator *g);
type_id gen_value_type(struct generator *g);
struct node *gen_number(struct generator *g, type_id type, unsigned depth);
/* An expression of any type. Only an initializer may be a list, so for a struct it may be NULL. */
struct node *gen_value(struct generator *g, type_id type, unsigned depth);
struct node *gen_initializer(struct generator *g, type_id type, bool of_literals);
struct node *gen_swizzle(struct generator *g, struct node *vector, unsigned lanes, bool to_write);
struct node *gen_adapted(struct generator *g, struct node *number, type_id type);
enum operation gen_compound_operation(struct generator *g, type_id type);
struct node *gen_condition(struct generator *g, bool uniform);
/* False at run time, and uses no variable but the function's `zero`. */
struct node *gen_false(struct generator *g, unsigned function);
/* A uint that is less than the limit. */
struct node *gen_small(struct generator *g, unsigned limit, bool uniform);

/* ---- statements.c ---- */

void gen_weigh_statements(struct generator *g);
void gen_statements(struct generator *g, struct node *block, unsigned count);
void gen_declare(struct generator *g, struct node *block, type_id type);
void gen_add_barrier(struct generator *g, struct node *block);
/* Assigns the number to some object, or combines it with one. */
void gen_add_use_of(struct generator *g, struct node *block, struct node *number);

/* ---- control_flow.c ---- */

void gen_add_branch(struct generator *g, struct node *block);
void gen_add_switch(struct generator *g, struct node *block);
void gen_add_loop(struct generator *g, struct node *block);
void gen_add_jump(struct generator *g, struct node *block);
void gen_add_early_return(struct generator *g, struct node *block);
void gen_add_untaken_path(struct generator *g, struct node *block);
struct node *gen_return(struct generator *g);

/* ---- repair.c ---- */

void gen_repair(struct generator *g);

#endif
