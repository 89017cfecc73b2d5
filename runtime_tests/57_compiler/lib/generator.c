/* Drafts a whole sample: its features, launch, types, arguments and functions. */
#include "generator.h"

enum { LARGEST_TYPE = 256, LARGEST_BY_VALUE = 64, MOST_OUTPUTS = 8, ATOMIC_FUNCTIONS = 7 };

static void choose_features(struct generator *g, struct theme theme)
{
    static const cl_ulong implications[][2] = {
        {WITH(ENDLESS_LOOPS) | WITH(PRINTF), WITH(UNTAKEN_PATHS)},
        {WITH(GENERIC_POINTERS), WITH(POINTERS)},
        {WITH(SUB_GROUPS), WITH(ATOMICS)},
        {WITH(LOCAL_MEMORY) | WITH(GLOBAL_EXCHANGE), WITH(BARRIERS)}};
    g->features = theme.always;
    for (enum feature feature = 0; feature < FEATURES; feature++)
        if (gen_chance(g, theme.often & WITH(feature) ? 50 : feature == LARGEST_GROUPS ? 1 : 7))
            g->features |= WITH(feature);
    for (size_t i = 0; i < POCLU_COUNT(implications); i++)
        if (g->features & g->target->features & implications[i][0])
            g->features |= implications[i][1];
    /* This keeps the interpreter quick. */
    if (gen_has(g, LARGEST_GROUPS))
        g->features &= ~(WITH(VECTORS) | WITH(STRUCTS) | WITH(HELPERS));
    g->features &= g->target->features;
}

static unsigned least(size_t a, size_t b)
{
    return (unsigned)(a < b ? a : b);
}

static void choose_launch(struct generator *g)
{
    static const unsigned sizes[] = {1, 2, 2, 3, 4, 4, 5, 7, 8, 8, 13, 16, 32, 37, 64};
    struct launch *launch = &g->s->launch;
    size_t room = least(g->target->largest_group, gen_has(g, LARGEST_GROUPS) ? LARGEST_GROUP : 128);
    launch->dimensions = gen_has(g, DIMENSIONS) ? 2 + gen_below(g, 2) : 1;
    for (unsigned d = 0; d < 3; d++)
        launch->local[d] = launch->groups[d] = 1;
    for (unsigned d = 0; d < launch->dimensions; d++) {
        size_t size =
            launch->dimensions == 1 ? GEN_PICK(g, sizes) : sizes[gen_below(g, d ? 7 : 12)];
        if (gen_has(g, LARGEST_GROUPS))
            size = d + 1 < launch->dimensions ? 1u << gen_below(g, 4) : room;
        else
            launch->groups[d] = 1 + gen_below(g, d ? 2 : 3);
        launch->local[d] = least(least(size, room), g->target->largest_side[d]);
        room /= launch->local[d];
        launch->offset[d] = gen_has(g, OFFSETS) ? gen_below(g, 20) : 0;
    }
    launch->size_is_required =
        gen_has(g, ATTRIBUTES) && !gen_has(g, LARGEST_GROUPS) && gen_chance(g, 30);
    launch->unoptimized = gen_has(g, UNOPTIMIZED);
    launch->newest_language =
        gen_has(g, COLLECTIVES) || gen_has(g, SUB_GROUPS) || gen_has(g, GENERIC_POINTERS);
}

/* ---- Types ---- */

static type_id new_number_type(struct generator *g)
{
    static const unsigned widths[] = {1, 2, 2, 3, 3, 4, 4, 8, 16};
    static const cl_ulong needs[SCALARS] = {[CHAR] = WITH(NARROW_INTEGERS) | WITH(SIGNED_INTEGERS),
                                            [UCHAR] = WITH(NARROW_INTEGERS),
                                            [SHORT] = WITH(NARROW_INTEGERS) | WITH(SIGNED_INTEGERS),
                                            [USHORT] = WITH(NARROW_INTEGERS),
                                            [INT] = WITH(SIGNED_INTEGERS),
                                            [LONG] = WITH(LONG_INTEGERS) | WITH(SIGNED_INTEGERS),
                                            [ULONG] = WITH(LONG_INTEGERS),
                                            [FLOAT] = WITH(FLOATS),
                                            [DOUBLE] = WITH(DOUBLES)};
    enum scalar scalar;
    do
        scalar = gen_below(g, SCALARS);
    while (needs[scalar] & ~g->features);
    unsigned lanes = gen_has(g, VECTORS) && gen_chance(g, 70) ? GEN_PICK(g, widths) : 1;
    return sample_number_type(scalar, lanes == 3 && g->target->c_version < 110 ? 4 : lanes);
}

static type_id array_of(struct generator *g, type_id element, unsigned count)
{
    return gen_type(g, (struct type){.shape = ARRAY, .element = element, .count = count});
}

static type_id any_type(struct generator *g)
{
    if (g->aggregate_count && gen_chance(g, 35))
        return g->aggregates[gen_below(g, g->aggregate_count)];
    return gen_number_type(g);
}

/* Its members are integers, since not all bits make an exact float. Most are of one size. */
static type_id new_union(struct generator *g)
{
    struct type type = {.shape = UNION, .count = 2 + gen_below(g, 2)};
    for (unsigned i = 0; i < type.count; i++) {
        type_id member = new_number_type(g);
        member = is_float(g->s->types[member].scalar) ? UINT_TYPE : member;
        unsigned count = g->s->types[type.members[0]].size / g->s->types[member].size;
        type.members[i] = count > 1 && gen_chance(g, 80) ? array_of(g, member, count) : member;
    }
    return gen_type(g, type);
}

static type_id new_struct(struct generator *g)
{
    struct type type = {.shape = STRUCT, .count = 1 + gen_below(g, MOST_MEMBERS)};
    type.packed = gen_has(g, ATTRIBUTES) && gen_chance(g, 35);
    if (gen_has(g, ATTRIBUTES) && gen_chance(g, 40))
        type.asked_alignment = 8u << gen_below(g, 4);
    for (unsigned i = 0; i < type.count; i++)
        type.members[i] = type.packed || gen_chance(g, 40) ? new_number_type(g) : any_type(g);
    return gen_type(g, type);
}

static type_id new_array(struct generator *g)
{
    static const unsigned lengths[] = {1, 2, 2, 3, 4, 4, 5, 8, 17};
    type_id element = any_type(g);
    return array_of(g, element, GEN_PICK(g, lengths));
}

static void choose_types(struct generator *g)
{
    static const struct {
        enum feature needs;
        type_id (*make)(struct generator *);
    } makers[] = {{ARRAYS, new_array}, {STRUCTS, new_struct}, {UNIONS, new_union}};
    g->numbers[g->number_count++] = UINT_TYPE;
    for (unsigned more = 2 + gen_below(g, 3); more; more--)
        g->numbers[g->number_count++] = new_number_type(g);
    for (int i = 0; i < 6; i++) {
        unsigned which = gen_below(g, POCLU_COUNT(makers));
        type_id type = gen_has(g, makers[which].needs) ? makers[which].make(g) : 0;
        /* No buffer is promised a larger alignment than that of the largest vector. */
        if (type && g->s->types[type].size <= LARGEST_TYPE && g->s->types[type].alignment <= 64)
            g->aggregates[g->aggregate_count++] = type;
    }
}

/* ---- Functions ---- */

static unsigned add_parameter(struct generator *g, struct variable v, unsigned traits)
{
    v.is_parameter = true;
    unsigned id = gen_variable(g, v, traits);
    gen_make_visible(g, id);
    return id;
}

static struct node *open_function(struct generator *g, unsigned function, unsigned visible_count)
{
    struct node *body = gen_node(g, BLOCK, 0);
    g->s->bodies[function] = id_of(g->s, body);
    g->scope = (struct scope){function, visible_count, 1, {id_of(g->s, body)}, false, false};
    struct variable zero = {
        .prefix = 'z', .type = UINT_TYPE, .is_parameter = true, .data = ZERO_DATA};
    g->functions[function].zero = (unsigned char)gen_variable(g, zero, 0);
    return body;
}

static void add_helper_parameter(struct generator *g)
{
    static const enum space spaces[] = {PRIVATE, PRIVATE, GLOBAL, LOCAL, CONSTANT, GENERIC};
    static const cl_ulong needs[] = {[LOCAL] = WITH(LOCAL_MEMORY),
                                     [CONSTANT] = WITH(CONSTANT_MEMORY),
                                     [GENERIC] = WITH(GENERIC_POINTERS)};
    enum space space = GEN_PICK(g, spaces);
    type_id type = space == PRIVATE ? gen_value_type(g) : UINT_TYPE;
    if (gen_has(g, POINTERS) && !(needs[space] & ~g->features) && gen_chance(g, 60)) {
        type = gen_type(g, (struct type){.shape = POINTER, .space = space, .element = type});
        add_parameter(g, (struct variable){.prefix = 'p', .type = type}, 0);
    } else if (gen_chance(g, 30)) {
        add_parameter(g, (struct variable){.prefix = 'n', .type = UINT_TYPE}, UNIFORM | READ_ONLY);
    } else {
        add_parameter(g, (struct variable){.prefix = 'a', .type = gen_value_type(g)}, ADDRESSABLE);
    }
}

/* A helper calls only earlier ones, so nothing recurses. */
static void add_helper(struct generator *g, unsigned constants)
{
    unsigned function = g->function_count;
    struct node *body = open_function(g, function, constants);
    for (unsigned count = 1 + gen_below(g, 3); count; count--)
        add_helper_parameter(g);
    type_id type = gen_value_type(g);
    if (gen_chance(g, 75))
        g->functions[function].result =
            (unsigned char)gen_variable(g, (struct variable){.type = type}, 0);
    gen_declare(g, body, type);
    gen_declare(g, body, UINT_TYPE);
    g->statements_left = 2 + (int)gen_below(g, 5);
    g->barriers_left = 2;
    gen_statements(g, body, 8);
    if (g->functions[function].result)
        gen_add(g, body, gen_return(g));
    g->function_count++;
}

static struct variable buffer(struct generator *g, char prefix, enum space space, type_id element,
                              unsigned count)
{
    return (struct variable){.prefix = prefix, .type = array_of(g, element, count), .space = space};
}

/* No work-item reads what another writes here, so its pointer may be restrict. */
static struct variable unshared_buffer(struct generator *g, char prefix, type_id element)
{
    struct variable v = buffer(g, prefix, GLOBAL, element, 0);
    v.is_restrict = gen_has(g, QUALIFIERS);
    return v;
}

static void add_kernel_parameters(struct generator *g)
{
    const unsigned input = UNIFORM | READ_ONLY;
    for (int i = 0; i < 2; i++)
        add_parameter(g, (struct variable){.prefix = 'n', .type = UINT_TYPE, .data = SMALL_DATA},
                      input);
    type_id by_value = gen_value_type(g);
    if (g->s->types[by_value].size <= LARGEST_BY_VALUE)
        add_parameter(g, (struct variable){.prefix = 'a', .type = by_value},
                      gen_chance(g, 50) ? input : ADDRESSABLE);
    if (gen_has(g, CONSTANT_MEMORY))
        add_parameter(g, buffer(g, 'c', CONSTANT, gen_value_type(g), 2), input | ADDRESSABLE);
    add_parameter(g, unshared_buffer(g, 'g', gen_value_type(g)), input);
    add_parameter(g, buffer(g, 'g', GLOBAL, UINT_TYPE, 0), ADDRESSABLE);
    if (gen_chance(g, 50))
        add_parameter(g, buffer(g, 'g', GLOBAL, gen_value_type(g), 0), ADDRESSABLE);
    struct variable counters = buffer(g, 'g', GLOBAL, UINT_TYPE, ATOMIC_FUNCTIONS);
    counters.is_parameter = true;
    g->counters = (unsigned char)gen_variable(g, counters, 0);
}

/* One object for each work-item, as an argument or not, or one for the group. */
static void add_local_variable(struct generator *g, struct node *body, type_id type, size_t *room)
{
    bool for_each_item = gen_chance(g, 60);
    struct variable v = {
        .prefix = 'l', .type = for_each_item ? array_of(g, type, 0) : type, .space = LOCAL};
    size_t size = g->s->types[type].size * (for_each_item ? sample_group_size(g->s) : 1);
    if (size + LARGEST_BY_VALUE > *room)
        return;
    *room -= size + LARGEST_BY_VALUE;
    v.is_parameter = for_each_item && gen_chance(g, 40);

    unsigned first = gen_variable(g, (struct variable){.prefix = 'v', .type = type}, 0);
    gen_add(g, body, gen_declaration(g, first, gen_initializer(g, type, false)));
    unsigned id = gen_variable(g, v, ADDRESSABLE | (for_each_item ? 0 : UNIFORM));
    if (v.is_parameter)
        gen_make_visible(g, id);
    else
        gen_insert(g, body, 0, gen_declaration(g, id, NULL));
    struct node *object = for_each_item ? gen_own_element(g, id) : gen_use(g, id);
    struct node *store = gen_assignment(g, object, NO_OPERATION, gen_use(g, first));
    gen_add(g, body,
            for_each_item
                ? store
                : gen_guarded(g, gen_binary(g, EQUAL, gen_query(g, LOCAL_INDEX), gen_uint(g, 0)),
                              store));
}

/* Each variable goes to a buffer of its own, so that a shrunk kernel needs only one store. */
static void add_outputs(struct generator *g, struct node *body)
{
    for (unsigned i = g->scope.visible_count, count = 0; i-- && count < MOST_OUTPUTS;) {
        unsigned id = g->visible[i];
        const struct variable *v = &g->s->variables[id];
        type_id type = v->type;
        if (g->traits[id] & READ_ONLY || v->space == GLOBAL || g->s->types[type].shape == POINTER)
            continue;
        while (g->s->types[type].shape == ARRAY)
            type = g->s->types[type].element;
        struct variable output = unshared_buffer(g, 'o', type);
        output.is_parameter = true;
        output.data = POISON_DATA;
        struct node *element = gen_own_element(g, gen_variable(g, output, 0));
        gen_add(g, body,
                gen_assignment(g, element, NO_OPERATION,
                               gen_part_of(g, id, (struct wish){.type = type})));
        count++;
    }
}

static void add_kernel(struct generator *g, unsigned constants, bool ends_with_barrier)
{
    struct node *body = open_function(g, 0, constants);
    size_t local_room = g->target->local_memory / 2; /* the driver may need some itself */
    add_kernel_parameters(g);
    gen_declare(g, body, UINT_TYPE);
    for (unsigned count = 1 + gen_below(g, 3); count; count--)
        gen_declare(g, body, any_type(g));
    if (g->aggregate_count)
        gen_declare(g, body, g->aggregates[g->aggregate_count - 1]);
    for (unsigned i = 0; gen_has(g, LOCAL_MEMORY) && i < 2; i++)
        add_local_variable(g, body, i ? gen_value_type(g) : UINT_TYPE, &local_room);
    g->statements_left = 6 + (int)gen_below(g, gen_has(g, LARGEST_GROUPS) ? 4 : 20);
    g->barriers_left = 6;
    gen_statements(g, body, 12);
    if (ends_with_barrier)
        gen_add(g, body, gen_barrier(g, LOCAL_FENCE));
    add_outputs(g, body);
}

static void draft(struct generator *g, struct theme theme)
{
    struct sample *s = memset(g->s, 0, sizeof *s);
    s->node_count = s->variable_count = g->function_count = 1;
    s->big_endian = g->target->big_endian;
    s->data_seed = (cl_uint)gen_random(g);
    sample_add_number_types(s);
    choose_features(g, theme);
    choose_launch(g);
    choose_types(g);
    gen_weigh_statements(g);

    struct node *constants = gen_node(g, BLOCK, 0);
    s->constants = id_of(s, constants);
    if (gen_has(g, CONSTANT_MEMORY)) {
        struct variable table = buffer(g, 'c', CONSTANT, any_type(g), 3);
        unsigned id = gen_variable(g, table, UNIFORM | READ_ONLY | ADDRESSABLE);
        gen_add(g, constants, gen_declaration(g, id, gen_initializer(g, table.type, true)));
    }
    for (unsigned count = gen_has(g, HELPERS) ? 1 + gen_below(g, MOST_FUNCTIONS - 1) : 0; count;
         count--)
        add_helper(g, constants->count);
    add_kernel(g, constants->count, theme.ends_with_barrier);
}

static bool try_to_generate(struct generator *g, struct theme theme)
{
    if (setjmp(g->start_again))
        return false;
    draft(g, theme);
    gen_repair(g);
    sample_renumber(g->s);
    return true;
}

void sample_generate(struct sample *s, const struct target *target, struct theme theme,
                     cl_ulong seed)
{
    struct generator g = {.random = seed};
    do
        g = (struct generator){.s = s, .target = target, .random = g.random};
    while (!try_to_generate(&g, theme));
}
