/* Lies about making, building, linking and querying programs. */
#include "lie.h"

#define BUILD_SAYS(name, query, type, wrong) \
    WRONG_ANSWER(name, clGetProgramBuildInfo, query, type, wrong)
#define EDITS_OPTION(name, entry, old, with) \
    BEFORE(name, entry, has_option(options, old), options = replaced(options, old, with))

static bool has_failed(cl_program program, cl_device_id device)
{
    cl_build_status status = CL_BUILD_NONE;
    real.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                               NULL);
    return status == CL_BUILD_ERROR;
}

/* A string with a length needs no terminator. */
BEFORE(source_lengths_ignored, clCreateProgramWithSource, lengths && count > 1, lengths = NULL)
/* A length of 0 means that the string has a terminator. */
BEFORE(source_zero_length_is_empty, clCreateProgramWithSource,
       strings && lengths && count > 1 && !lengths[count - 1], count--)
/* There may be many strings. */
BEFORE(source_eight_strings, clCreateProgramWithSource, count > 8, count = 8)
/* Every string is checked. */
BEFORE(source_later_null_accepted, clCreateProgramWithSource,
       strings && count > 1 && !strings[count - 1], count--)
/* The source comes back as it was given. */
WRONG_TEXT(source_gains_newline, clGetProgramInfo, CL_PROGRAM_SOURCE, text[0],
           text[strlen(text)] = '\n')
/* Kernel names are separated by semicolons. */
WRONG_TEXT(kernel_names_with_comma, clGetProgramInfo, CL_PROGRAM_KERNEL_NAMES, strchr(text, ';'),
           *strrchr(text, ';') = ',')
/* The number of kernels is a size_t. */
WRONG_SIZE(kernel_count_size_narrow, clGetProgramInfo, CL_PROGRAM_NUM_KERNELS, -4)
/* Only an executable has a number of kernels. */
WRONG_CODE(kernel_count_before_build, clGetProgramInfo, param_name == CL_PROGRAM_NUM_KERNELS,
           CL_INVALID_PROGRAM_EXECUTABLE, CL_SUCCESS)
/* Too little room is CL_INVALID_VALUE. */
IGNORES_ROOM(source_ignores_room, clGetProgramInfo, CL_PROGRAM_SOURCE)
/* Each retain counts. */
WRONG_ANSWER(program_count_stops_at_two, clGetProgramInfo, CL_PROGRAM_REFERENCE_COUNT, cl_uint,
             truth > 2 ? 2 : truth)
/* No program is CL_INVALID_PROGRAM. */
WRONG_CODE(program_retain_null_code, clRetainProgram, true, CL_INVALID_PROGRAM, CL_INVALID_VALUE)
/* A context ends once its programs have. */
FINALLY(program_leaks_context, clCreateProgramWithSource, result, real.clRetainContext(context))

/* -D may be followed by a space. */
EDITS_OPTION(option_define_with_space_lost, clBuildProgram, "-D ", "-D LOST_")
/* -Werror makes warnings fatal. */
EDITS_OPTION(option_werror_ignored, clBuildProgram, "-Werror", "")
/* -I adds a folder for headers. */
EDITS_OPTION(option_include_ignored, clBuildProgram, "-I", "-I/nowhere -DLOST=")
/* -cl-fast-relaxed-math defines its macro. */
EDITS_OPTION(option_fast_math_no_macro, clBuildProgram, "-cl-fast-relaxed-math", "-cl-mad-enable")
/* -cl-single-precision-constant makes constants float. */
EDITS_OPTION(option_single_constant_ignored, clBuildProgram, "-cl-single-precision-constant", "")
/* -cl-std chooses the language. */
EDITS_OPTION(option_std_1_1_ignored, clBuildProgram, "-cl-std=CL1.1", "-cl-std=CL1.2")
/* Every listed option is accepted. */
RETURNS(option_no_signed_zeros_refused, clBuildProgram, has_option(options, "-cl-no-signed-zeros"),
        CL_INVALID_BUILD_OPTIONS)
/* Options may be long. */
BEFORE(options_cut_at_256, clBuildProgram, options && strlen(options) > 256,
       char *cut = replaced(options, "", "");
       cut[256] = 0; options = cut)
/* Options reach a separate compilation. */
EDITS_OPTION(compile_loses_define, clCompileProgram, "-D", "-DLOST_")
/* An unknown option has a code of its own. */
WRONG_CODE(build_options_code, clBuildProgram, true, CL_INVALID_BUILD_OPTIONS, CL_INVALID_VALUE)
/* A program with kernels cannot be built again. */
WRONG_CODE(build_with_kernels_accepted, clBuildProgram, true, CL_INVALID_OPERATION, CL_SUCCESS)
/* A second build uses its own options. */
RETURNS(rebuild_does_nothing, clBuildProgram,
        program_fact(program, CL_PROGRAM_NUM_KERNELS) && options && is_from_source(program) &&
            program_fact(program, CL_PROGRAM_REFERENCE_COUNT) == 1,
        CL_SUCCESS)
/* User data without a callback is CL_INVALID_VALUE. */
BEFORE(build_stray_user_data_accepted, clBuildProgram, user_data && !pfn_notify, user_data = NULL)
/* A list of devices needs a count. */
BEFORE(build_list_without_count_accepted, clBuildProgram, device_list && !num_devices,
       device_list = NULL)
/* The callback is called once. */
AFTER(build_callback_doubled, clBuildProgram, pfn_notify, pfn_notify(program, user_data))

/* The callback is called after a failed build too. */
HOOK(build_failure_no_callback, clBuildProgram)
{
    if (!pfn_notify)
        return PASS_ON(clBuildProgram);
    cl_int status = real.clBuildProgram(program, num_devices, device_list, options, NULL, NULL);
    if (!lying(status != CL_SUCCESS))
        pfn_notify(program, user_data);
    return status;
}

/* The callback comes when the build is over. */
BEFORE(build_callback_early, clBuildProgram, program && pfn_notify, pfn_notify(program, user_data),
       pfn_notify = NULL, user_data = NULL)
/* A failed build has the status CL_BUILD_ERROR. */
BUILD_SAYS(build_error_status_none, CL_PROGRAM_BUILD_STATUS, cl_build_status,
           truth == CL_BUILD_ERROR ? CL_BUILD_NONE : truth)
/* A program that was never built has the status CL_BUILD_NONE. */
BUILD_SAYS(build_none_status_success, CL_PROGRAM_BUILD_STATUS, cl_build_status,
           truth == CL_BUILD_NONE ? CL_BUILD_SUCCESS : truth)
/* A library is not an object. */
BUILD_SAYS(library_typed_object, CL_PROGRAM_BINARY_TYPE, cl_uint,
           truth == CL_PROGRAM_BINARY_TYPE_LIBRARY ? CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT : truth)
/* The options come back as they were given. */
WRONG_TEXT(build_options_first_only, clGetProgramBuildInfo, CL_PROGRAM_BUILD_OPTIONS,
           strstr(text, " -"), *strstr(text, " -") = 0)
/* The log's size counts its terminator. */
AFTER(build_log_size_short, clGetProgramBuildInfo,
      param_name == CL_PROGRAM_BUILD_LOG && param_value_size_ret && has_failed(program, device),
      --*param_value_size_ret)

/* Every header is found. */
BEFORE(compile_first_header_only, clCompileProgram, num_input_headers > 1, num_input_headers = 1)
/* A failed compilation has a code of its own. */
WRONG_CODE(compile_failure_code, clCompileProgram, true, CL_COMPILE_PROGRAM_FAILURE,
           CL_BUILD_PROGRAM_FAILURE)
/* A compilation calls its callback. */
BEFORE(compile_no_callback, clCompileProgram, pfn_notify, pfn_notify = NULL, user_data = NULL)
/* Every input is linked. */
BEFORE(link_two_inputs_only, clLinkProgram, num_input_programs > 2, num_input_programs = 2)
/* An unknown option has a code of its own. */
WRONG_ERRCODE(link_options_code, clLinkProgram, true, CL_INVALID_LINKER_OPTIONS,
              CL_INVALID_BUILD_OPTIONS)
/* A link calls its callback. */
BEFORE(link_no_callback, clLinkProgram, pfn_notify, pfn_notify = NULL, user_data = NULL)
/* Linking nothing is CL_INVALID_VALUE. */
WRONG_ERRCODE(link_nothing_code, clLinkProgram, !num_input_programs, CL_INVALID_VALUE,
              CL_INVALID_PROGRAM)
/* A build brings the compiler back. */
AFTER(unload_is_final, clUnloadPlatformCompiler, true, mark(&real))
RETURNS(unload_is_final, clBuildProgram, is_marked(&real), CL_COMPILER_NOT_AVAILABLE)

/* Each binary's status is reported. */
BEFORE(binary_status_unset, clCreateProgramWithBinary, binary_status, binary_status = NULL)
/* What is no binary is CL_INVALID_BINARY. */
WRONG_ERRCODE(binary_garbage_code, clCreateProgramWithBinary, true, CL_INVALID_BINARY,
              CL_INVALID_VALUE)
/* The room for binaries is that of the pointers. */
RETURNS(binaries_room_is_data, clGetProgramInfo,
        param_name == CL_PROGRAM_BINARIES && param_value && param_value_size < 64, CL_INVALID_VALUE)
/* A loaded binary can be saved again. */
WRONG_ANSWER(binary_size_zero_when_loaded, clGetProgramInfo, CL_PROGRAM_BINARY_SIZES, size_t,
             is_from_source(program) ? truth : 0)
/* An unknown built-in kernel is CL_INVALID_VALUE. */
WRONG_ERRCODE(built_in_unknown_code, clCreateProgramWithBuiltInKernels, kernel_names,
              CL_INVALID_VALUE, CL_INVALID_KERNEL_NAME)
/* A release callback that cannot be called is refused. */
WRONG_CODE(release_callback_swallowed, clSetProgramReleaseCallback, true, CL_INVALID_OPERATION,
           CL_SUCCESS)

/* The call of 1.1 that unloads the compiler succeeds. */
RETURNS(old_unload_refused, clUnloadCompiler, true, CL_INVALID_OPERATION)
/* A build that succeeded has the status CL_BUILD_SUCCESS. */
BUILD_SAYS(build_success_status_none, CL_PROGRAM_BUILD_STATUS, cl_build_status,
           truth == CL_BUILD_SUCCESS ? CL_BUILD_NONE : truth)
/* A device that says it has no compiler refuses to build from source. */
WRONG_ANSWER(compiler_denied, clGetDeviceInfo, CL_DEVICE_COMPILER_AVAILABLE, cl_bool, CL_FALSE)
/* A device that says it has a compiler can build a plain kernel. */
RETURNS(compiler_refuses_everything, clBuildProgram, program && is_from_source(program),
        CL_BUILD_PROGRAM_FAILURE)
/* The size of a program's variables is not a constant. */
BUILD_SAYS(global_size_constant, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, size_t,
           truth ? 65536 : 0)
/* A space between quotes does not end an option. */
EDITS_OPTION(quoted_folder_ends_at_space, clBuildProgram, "with  spaces", "with\" -I \"spaces")
/* A space between quotes stays a space. */
EDITS_OPTION(quoted_define_loses_space, clBuildProgram, "\"1 + ", "\"1+ ")
/* Link options may have spaces around them. */
RETURNS(link_options_leading_space_refused, clLinkProgram, has_option(options, " -create-library"),
        REFUSE(CL_INVALID_LINKER_OPTIONS))
/* Every listed link option is accepted. */
RETURNS(link_option_finite_math_refused, clLinkProgram, has_option(options, "-cl-finite-math-only"), REFUSE(CL_INVALID_LINKER_OPTIONS))

static bool is_loaded(cl_kernel kernel)
{
    return !is_from_source(HANDLE(cl_program, kernel_fact(kernel, CL_KERNEL_PROGRAM)));
}

/* A binary keeps a kernel's required work-group size. */
WRONG_ANSWER(binary_loses_required_size, clGetKernelWorkGroupInfo,
             CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, is_loaded(kernel) ? 0 : truth)
/* A binary keeps the size of a kernel's local variables. */
WRONG_ANSWER(binary_loses_local_variables, clGetKernelWorkGroupInfo, CL_KERNEL_LOCAL_MEM_SIZE,
             cl_ulong, is_loaded(kernel) ? 0 : truth)
/* A binary may be built with the options of its source. */
RETURNS(binary_refuses_options, clBuildProgram,
        has_option(options, "-cl-") && program && !is_from_source(program), CL_INVALID_BUILD_OPTIONS)

/* Opens the file that stands for all the code in this driver's kernel cache. */
static bool open_cache(const char *mode)
{
    const char *folder = getenv("LIAR_CACHE_DIR") ? getenv("LIAR_CACHE_DIR") : getenv("TMPDIR");
    char name[2048];
    snprintf(name, sizeof name, "%s/liar-kernel-cache", folder ? folder : "/tmp");
    FILE *file = fopen(name, mode);
    return file && fclose(file) == 0;
}

/* A binary holds its code, and is not just a key to the kernel cache. */
AFTER(binary_needs_kernel_cache, clGetProgramInfo, param_name == CL_PROGRAM_BINARIES, open_cache("w"))
RETURNS(binary_needs_kernel_cache, clCreateProgramWithBinary, !open_cache("r"),
        REFUSE(CL_INVALID_BINARY))
