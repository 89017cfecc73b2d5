/* What the files of the loader's layer share. */
#ifndef LAYER_H
#define LAYER_H

#include "recorder.h"

/* ---- layer.c ---- */

#define DECLARE_RECORDED(name) poclu_##name##_result recorded_##name(POCLU_PARAMETERS_##name);
POCLU_EACH_ENTRY(DECLARE_RECORDED)

/* What becomes of the calls that this thread makes to recorded_*(). */
extern POCLU_THREAD_LOCAL enum layer_mode {
    WATCHING,   /* they are the application's */
    KEEPING,    /* they go into the journal */
    PRETENDING, /* so do they, but a launch does not reach the driver */
    SILENT
} layer_mode;
extern POCLU_THREAD_LOCAL bool layer_is_in_callback;
extern POCLU_THREAD_LOCAL char layer_launch_name[];
#define LAUNCH_NAME_SIZE 112

extern poclu_function layer_next[POCLU_ENTRY_COUNT];
#define NEXT(name) ((poclu_##name##_fn)layer_next[POCLU_ID_##name])

/* ---- journal.c: callers hold the lock ---- */

extern char *journal_keep_pattern; /* --keep */

bool journal_open(void);
void journal_write(const char *lines);
void journal_line(const char *kind, const char *format, ...) POCLU_PRINTF(2);
/* Each text is written once. */
void journal_note(const char *format, ...) POCLU_PRINTF(1);
/* These return the ID that the same bytes got before, if there is one. */
unsigned journal_store(const char *stem, const void *data, size_t size);
unsigned journal_text(const char *text, size_t length);
/* Once there is no room for something, there is room for nothing more. */
bool journal_has_room(size_t size);
/* Numbers that last as long as the process, and start as 0. */
#define MEMO_SIZE 5
cl_ulong *journal_memo(cl_ulong key);
void journal_count_launch(void);
void journal_call_begins(struct call *call, const char *name, const char *earlier_lines);
void journal_call_ends(struct call *call);

/* ---- facts.c: callers hold the lock ---- */

enum trait {
    PRINTS = 1,
    ENQUEUES_KERNELS = 2,
    MAY_HAVE_VARIABLES = 4,
    MAY_HAVE_FLOATS = 8,
    MAY_HAVE_ATOMICS = 16,
    MAY_SEE_RANGE = 32, /* it can tell a launch from two launches of its halves */
    IS_BUILT = 64       /* its recipe is complete, whatever the application does next */
};

struct argument {
    bool is_set, is_svm;
    size_t size;
    void *value; /* a copy, or the SVM pointer itself */
    char *lines;
};

struct facts {
    enum { PROGRAM, KERNEL, BUFFER, SUB_BUFFER, IMAGE, PIPE, SVM, SAMPLER } kind;
    cl_context context;
    /* Of a program. The source is NULL if it was made from something else. */
    char *source;
    unsigned text, traits;
    cl_ulong hash;
    /* Of a kernel. */
    struct object *program;
    char *name;
    struct argument *arguments;
    cl_uint argument_count;
    bool follows_pointers;
    /* Of memory. */
    cl_mem_flags flags;
    size_t size;
    cl_image_format format;
    cl_image_desc shape;
};

bool facts_know_binary(const void *binary, size_t size);
void facts_before(const struct call *call);
/* For a call that has succeeded. */
void facts_after(const struct call *call);

/* ---- traits.c ---- */

unsigned traits_of_source(const char *source);
/* Adds to the traits, and returns the module's address width. */
unsigned traits_of_spirv(const unsigned char *module, size_t size, unsigned *traits);

/* ---- includes.c ---- */

/* The source with the files that it includes in their places, for this call of clBuildProgram or
 * clCompileProgram. The caller frees it. */
char *includes_expand(const char *source, const struct call *build);

/* ---- launch.c ---- */

struct range {
    cl_uint dimensions;
    const size_t *offset, *global, *local;
};

/* Around the application's launch. NULL if it is not kept. */
struct launch *launch_begin(cl_command_queue queue, cl_kernel kernel, struct range range,
                            cl_uint wait_count, const cl_event *wait_list);
void launch_end(struct launch *launch, cl_int status);
void launch_count_user_events(int change);

/* ---- memory.c: what a kernel's argument points to ---- */

struct memory {
    const void *handle;
    struct facts facts;
    cl_uint argument;
    char type[64], name[64]; /* of the argument, or empty if the driver does not say */
    char *before, *after, *again;
    bool varies;
    void *copy, *copy_base; /* the recorder's own objects; an image's buffer, a buffer's parent */
    unsigned copy_id;
};

cl_int memory_read(cl_command_queue queue, const struct facts *facts, const void *handle,
                   void *data);
cl_int memory_make_copy(cl_command_queue queue, struct memory *memory);
void memory_release_copy(struct memory *memory);
/* Writes the check of what the launch left in it. */
void memory_check(const struct memory *memory, const char *kernel, unsigned traits);

#endif
