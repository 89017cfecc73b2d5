/* What the layer knows of the application's objects, and the recipes that make them again. It asks
 * the driver as little as it can, since the driver may be half written. */
#include "layer.h"

#define MOST_ARGUMENTS 4096
#define ACCESS (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY)
#define ARG(name) ADDRESS(record_arg(call, name))

static struct object *find(const void *handle)
{
    struct object *object = record_find(handle);
    return object && object->facts ? object : NULL;
}

static char *lines_of(const struct call *call, const char *requirement)
{
    struct text lines = {0};
    if (requirement)
        record_add_line(&lines, "statement", record_new_id(), "", "", 0, requirement);
    /* A launch brings the recipe of its kernel, so each argument need not. */
    const struct object *kernel = find(ARG("kernel"));
    record_append(&lines, record_string(&call->recipes) + (kernel ? strlen(kernel->recipe) : 0));
    record_append(&lines, call->lines.data);
    return record_take(&lines);
}

static void set_recipe(struct object *object, char *recipe)
{
    free(object->recipe);
    object->recipe = recipe;
}

/* Gives the object a new name, and a recipe that ends with this expression. */
static void define(struct object *object, const char *earlier, const char *kind, const char *type,
                   struct text *code)
{
    struct text lines = {0};
    record_name(object->handle, record_new_id());
    record_append(&lines, earlier);
    record_add_line(&lines, kind, object->id, type, type + strlen("cl_"), 0, code->data);
    set_recipe(object, record_take(&lines));
    free(code->data);
}

static void clear_argument(struct argument *argument)
{
    if (!argument->is_svm)
        free(argument->value);
    free(argument->lines);
}

static void release(struct object *object);

static void drop_facts(struct object *object)
{
    struct facts *facts = object->facts;
    if (!facts)
        return;
    for (cl_uint i = 0; i < facts->argument_count; i++)
        clear_argument(&facts->arguments[i]);
    release(facts->program);
    free(facts->arguments);
    free(facts->source);
    free(facts->name);
    free(facts);
    object->facts = NULL;
}

static void release(struct object *object)
{
    if (object && !--object->references) {
        drop_facts(object);
        record_forget(object);
    }
}

static struct facts *adopt(struct object *object, int kind, cl_context context)
{
    drop_facts(object);
    object->references = 1;
    object->facts = record_must(calloc(1, sizeof *object->facts));
    object->facts->kind = kind;
    object->facts->context = context;
    return object->facts;
}

/* ---- Programs ---- */

static void join_source(const struct call *call, struct facts *program)
{
    const char *const *strings = ARG("strings");
    const size_t *lengths = ARG("lengths");
    struct text source = {0};
    for (cl_uint i = 0; i < record_arg(call, "count"); i++)
        record_add(&source, "%.*s", lengths && lengths[i] ? (int)lengths[i] : -1, strings[i]);
    program->source = record_take(&source);
    program->traits = traits_of_source(program->source);
    program->hash = record_hash(0, program->source, strlen(program->source));
}

static void inherit(struct facts *program, const cl_program *others, cl_ulong count)
{
    for (cl_ulong i = 0; i < count; i++) {
        const struct object *other = find(others[i]);
        program->traits |= other ? other->facts->traits & ~IS_BUILT : PRINTS;
        program->hash = record_hash(program->hash, other ? &other->facts->hash : NULL,
                                    other ? sizeof(cl_ulong) : 0);
    }
}

static cl_ulong *memo_of_binary(const void *binary, size_t size)
{
    return journal_memo(record_hash('b', binary, size));
}

bool facts_know_binary(const void *binary, size_t size)
{
    return memo_of_binary(binary, size)[0];
}

/* Libraries cache the binaries that they have built. Such a binary stands for its source. */
static void remember_binaries(const struct call *call, const struct object *program)
{
    void *const *binaries = ARG("param_value");
    size_t sizes[64], size = 0;
    if (NEXT(clGetProgramInfo)((cl_program)program->handle, CL_PROGRAM_BINARY_SIZES, sizeof sizes,
                               sizes, &size) != CL_SUCCESS)
        return;
    for (size_t i = 0; i < size / sizeof *sizes; i++) {
        cl_ulong *memo = binaries[i] ? memo_of_binary(binaries[i], sizes[i]) : NULL;
        if (!memo || memo[0])
            continue;
        memo[0] = (uintptr_t)record_must(strdup(program->recipe));
        memo[1] = program->id;
        memo[2] = program->facts->traits;
        memo[3] = program->facts->hash;
    }
}

static void adopt_device_code(const struct call *call, struct object *object)
{
    const void *const *binaries = ARG("binaries");
    const size_t *lengths = ARG("lengths");
    const cl_ulong *memo = binaries ? memo_of_binary(binaries[0], lengths[0]) : NULL;
    if (memo && memo[0]) {
        set_recipe(record_name(object->handle, (unsigned)memo[1]),
                   record_must(strdup(ADDRESS(memo[0]))));
        object->facts->traits = (unsigned)memo[2] | IS_BUILT;
        object->facts->hash = memo[3];
        return;
    }

    char name[256] = "";
    struct text requirement = {0};
    NEXT(clGetDeviceInfo)
    (*(cl_device_id *)ARG("device_list"), CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    record_add(&requirement, "require_device(");
    record_add_string(&requirement, name, strlen(name));
    record_add(&requirement, ")");
    set_recipe(object, lines_of(call, requirement.data));
    free(requirement.data);
    object->facts->traits |= PRINTS;
    object->facts->hash = binaries ? record_hash(0, binaries[0], lengths[0]) : 0;
    journal_note("some programs are %s, so their cases skip on any device but %s%s",
                 binaries ? "binaries" : "built-in kernels", name,
                 binaries ? "; turn off the application's kernel cache and record again" : "");
}

static void adopt_program(const struct call *call, struct object *object)
{
    struct facts *program = adopt(object, PROGRAM, ARG("context"));
    const size_t size = record_arg(call, "length");
    char requirement[32];

    set_recipe(object, lines_of(call, NULL));
    if (call->entry->id == POCLU_ID_clCreateProgramWithSource) {
        join_source(call, program);
        return;
    }
    if (call->entry->id == POCLU_ID_clLinkProgram) {
        inherit(program, ARG("input_programs"), record_arg(call, "num_input_programs"));
        return;
    }
    program->traits = MAY_HAVE_VARIABLES | MAY_HAVE_FLOATS | MAY_HAVE_ATOMICS | MAY_SEE_RANGE;
    if (call->entry->id != POCLU_ID_clCreateProgramWithIL) {
        adopt_device_code(call, object);
        return;
    }
    snprintf(requirement, sizeof requirement, "require_spirv(%u)",
             traits_of_spirv(ARG("il"), size, &program->traits));
    set_recipe(object, lines_of(call, requirement));
    program->hash = record_hash(0, ARG("il"), size);
}

/* The board will not have the files that a source includes. Only the options say where they are. */
void facts_before(const struct call *call)
{
    const enum poclu_id id = call->entry->id;
    struct object *object = id == POCLU_ID_clBuildProgram || id == POCLU_ID_clCompileProgram
                                ? find(ARG("program"))
                                : NULL;
    if (!object || !object->facts->source)
        return;

    struct text code = {0};
    char *source = includes_expand(object->facts->source, call);
    object->facts->text = journal_text(source, strlen(source));
    object->facts->traits = traits_of_source(source);
    free(source);
    record_add(&code, "clCreateProgramWithSource($%d, 1, (const char *[]){$%u}, NULL, &$%d)",
               ID_CONTEXT, object->facts->text, ID_ERR);
    define(object, "", "call", "cl_program", &code);
}

static void change_program(const struct call *call, struct object *object)
{
    struct facts *program = object->facts;
    const char *options = ARG("options") ? ARG("options") : "";
    struct text code = {0};

    if (program->traits & IS_BUILT)
        return;
    if (strstr(options, "-cl-std=") && !strstr(options, "-cl-std=CL1"))
        program->traits |= MAY_HAVE_VARIABLES;
    program->traits |= traits_of_source(options);
    program->hash = record_hash(program->hash, options, strlen(options));
    program->hash = record_hash(program->hash, ARG("spec_value"), record_arg(call, "spec_size"));
    inherit(program, ARG("input_headers"), record_arg(call, "num_input_headers"));
    if (!program->source || call->entry->id != POCLU_ID_clBuildProgram) {
        set_recipe(object, lines_of(call, NULL));
        return;
    }
    /* This way it is built once for all its cases, and can come from a kernel pack. */
    record_add(&code, "poclu_build($%u, ", program->text);
    record_add_string(&code, options, strlen(options));
    record_add(&code, ")");
    define(object, "", "statement", "cl_program", &code);
}

/* ---- Kernels ---- */

static struct facts *adopt_kernel(cl_kernel handle, struct object *program, const char *name)
{
    struct object *object = record_name(handle, 0);
    struct facts *kernel = adopt(object, KERNEL, program->facts->context);
    struct text code = {0};

    kernel->program = program;
    kernel->name = record_must(strdup(name));
    program->references++;
    record_add(&code, "poclu_kernel(%s, ", program->name);
    record_add_string(&code, name, strlen(name));
    record_add(&code, ")");
    define(object, program->recipe, "statement", "cl_kernel", &code);
    return kernel;
}

static void adopt_all_kernels(const struct call *call, struct object *program)
{
    const cl_kernel *kernels = ARG("kernels");
    cl_uint count = 0;
    char name[1024];

    if (kernels)
        NEXT(clCreateKernelsInProgram)((cl_program)program->handle, 0, NULL, &count);
    for (cl_uint i = 0; i < count; i++)
        if (NEXT(clGetKernelInfo)(kernels[i], CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL) ==
            CL_SUCCESS)
            adopt_kernel(kernels[i], program, name);
}

static void set_argument(struct facts *kernel, cl_uint index, struct argument argument)
{
    while (kernel->argument_count <= index) {
        kernel->arguments =
            record_must(realloc(kernel->arguments, (kernel->argument_count + 1) * sizeof argument));
        kernel->arguments[kernel->argument_count++] = (struct argument){0};
    }
    if (argument.value && !argument.is_svm)
        argument.value =
            memcpy(record_must(malloc(argument.size + 1)), argument.value, argument.size);
    clear_argument(&kernel->arguments[index]);
    kernel->arguments[index] = argument;
}

/* The clone goes by its source's name, to which the lines of its arguments refer. */
static void clone_kernel(cl_kernel handle, const struct object *source)
{
    struct facts *clone = adopt_kernel(handle, source->facts->program, source->facts->name);
    set_recipe(record_name(handle, source->id), record_must(strdup(source->recipe)));
    clone->follows_pointers = source->facts->follows_pointers;
    for (cl_uint i = 0; i < source->facts->argument_count; i++) {
        struct argument argument = source->facts->arguments[i];
        argument.lines = argument.lines ? record_must(strdup(argument.lines)) : NULL;
        set_argument(clone, i, argument);
    }
}

/* ---- Memory ---- */

static void adopt_memory(const struct call *call, struct object *object)
{
    const cl_image_format *format = ARG("image_format");
    const cl_buffer_region *region = ARG("buffer_create_info");
    const bool is_svm = call->entry->id == POCLU_ID_clSVMAlloc;
    const int kind = is_svm                     ? SVM
                     : format                   ? IMAGE
                     : region                   ? SUB_BUFFER
                     : record_is(call, "*Pipe") ? PIPE
                                                : BUFFER;
    struct facts *memory = adopt(object, kind, ARG("context"));

    memory->flags = record_arg(call, "flags");
    memory->size = region ? region->size : record_arg(call, "size");
    if (format) {
        size_t whole[3];
        memory->format = *format;
        memory->shape = record_image_shape(call);
        record_image_region(&memory->shape, whole);
        memory->size = whole[0] * whole[1] * whole[2] * object->pixel_size;
    }
    const struct object *parent = find(format ? memory->shape.buffer : ARG("buffer"));
    if (parent) {
        memory->flags |= parent->facts->flags & (memory->flags & ACCESS ? ~ACCESS : ~0);
        memory->context = parent->facts->context;
    }
    set_recipe(object, lines_of(call, is_svm ? "require_svm(CL_MEM_READ_WRITE)" : NULL));
}

static void adopt_result(const struct call *call, struct object *made, struct object *first)
{
    const char *type = call->entry->result;
    if (strcmp(type, "cl_mem") == 0 || call->entry->id == POCLU_ID_clSVMAlloc) {
        adopt_memory(call, made);
    } else if (strcmp(type, "cl_program") == 0) {
        adopt_program(call, made);
    } else if (strcmp(type, "cl_sampler") == 0) {
        adopt(made, SAMPLER, ARG("context"));
        set_recipe(made, lines_of(call, NULL));
    } else if (first && call->entry->id == POCLU_ID_clCreateKernel) {
        adopt_kernel(ADDRESS(call->result), first, ARG("kernel_name"));
    } else if (first && call->entry->id == POCLU_ID_clCloneKernel) {
        clone_kernel(ADDRESS(call->result), first);
    } else if (record_is(call, "clEnqueueMap*")) {
        set_recipe(made, lines_of(call, NULL));
    } else {
        drop_facts(made);
        record_forget(made);
    }
}

void facts_after(const struct call *call)
{
    struct object *first = find(ADDRESS(call->args[0])), *made = record_find(ADDRESS(call->result));
    const enum poclu_id id = call->entry->id;

    if (made && made->id == call->id) {
        adopt_result(call, made, first);
    } else if (id == POCLU_ID_clSVMFree) {
        release(find(ARG("svm_pointer")));
    } else if (id == POCLU_ID_clEnqueueSVMFree) {
        for (cl_uint i = 0; i < record_arg(call, "num_svm_pointers"); i++)
            release(find(((void **)ARG("svm_pointers"))[i]));
    } else if (id == POCLU_ID_clEnqueueUnmapMemObject) {
        struct object *mapping = record_find(ARG("mapped_ptr"));
        if (mapping && !mapping->facts)
            record_forget(mapping);
    } else if (!first) {
        return;
    } else if (id == POCLU_ID_clSetKernelArg || id == POCLU_ID_clSetKernelArgSVMPointer) {
        if (call->args[1] < MOST_ARGUMENTS)
            set_argument(first->facts, (cl_uint)call->args[1],
                         (struct argument){true, id != POCLU_ID_clSetKernelArg,
                                           record_arg(call, "arg_size"), ARG("arg_value"),
                                           lines_of(call, NULL)});
    } else if (record_is(call, "clRetain*")) {
        first->references++;
    } else if (record_is(call, "clRelease*")) {
        release(first);
    } else if (id == POCLU_ID_clSetKernelExecInfo) {
        first->facts->follows_pointers = true;
    } else if (id == POCLU_ID_clBuildProgram || id == POCLU_ID_clCompileProgram ||
               id == POCLU_ID_clSetProgramSpecializationConstant) {
        change_program(call, first);
    } else if (id == POCLU_ID_clCreateKernelsInProgram) {
        adopt_all_kernels(call, first);
    } else if (id == POCLU_ID_clGetProgramInfo && call->args[1] == CL_PROGRAM_BINARIES &&
               ARG("param_value")) {
        remember_binaries(call, first);
    }
}
