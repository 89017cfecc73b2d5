/* Lies about platforms. */
#include "lie.h"

/* A list with room for no entries is CL_INVALID_VALUE. */
WRONG_CODE(platforms_no_room_accepted, clGetPlatformIDs, platforms, CL_INVALID_VALUE, CL_SUCCESS)
/* Asking for neither the list nor the count is CL_INVALID_VALUE. */
WRONG_CODE(platforms_no_output_accepted, clGetPlatformIDs, !platforms, CL_INVALID_VALUE, CL_SUCCESS)
/* The count is that of the platforms, not of the room. */
AFTER(platforms_count_is_room, clGetPlatformIDs,
      platforms && num_platforms && num_entries > *num_platforms, *num_platforms = num_entries)
/* The count is optional. */
RETURNS(platforms_count_required, clGetPlatformIDs, platforms && !num_platforms && call > 2,
        CL_INVALID_VALUE)
/* A string's size counts its terminator. */
WRONG_SIZE(platform_vendor_size_short, clGetPlatformInfo, CL_PLATFORM_VENDOR, -1)
/* Too little room is CL_INVALID_VALUE. */
IGNORES_ROOM(platform_profile_ignores_room, clGetPlatformInfo, CL_PLATFORM_PROFILE)
/* An unknown query is CL_INVALID_VALUE. */
WRONG_CODE(platform_unknown_query_code, clGetPlatformInfo,
           param_name < CL_PLATFORM_PROFILE || param_name > CL_PLATFORM_ICD_SUFFIX_KHR,
           CL_INVALID_VALUE, CL_INVALID_PLATFORM)
/* The profile is one of two exact strings. */
WRONG_TEXT(platform_profile_misspelt, clGetPlatformInfo, CL_PLATFORM_PROFILE, true,
           replace(text, "_", " "))
/* A space follows the version's number. */
WRONG_TEXT(platform_version_no_space, clGetPlatformInfo, CL_PLATFORM_VERSION, text[10] == ' ',
           text[10] = '-')
/* The numeric version is that of the string. */
WRONG_ANSWER(platform_numeric_version_old, clGetPlatformInfo, CL_PLATFORM_NUMERIC_VERSION,
             cl_version, CL_MAKE_VERSION(1, 2, 0))
/* Both lists of extensions hold the same names. */
WRONG_TEXT(platform_extension_unversioned, clGetPlatformInfo, CL_PLATFORM_EXTENSIONS, true,
           replace(text, "cl_", "cl_liar_extra cl_"))
/* The size is ignored when there is no value to write. */
RETURNS(platform_size_without_value, clGetPlatformInfo, !param_value && param_value_size,
        CL_INVALID_VALUE)
/* The size that comes back is the answer's, not the room's. */
AFTER(platform_name_size_is_room, clGetPlatformInfo,
      param_name == CL_PLATFORM_NAME && param_value && param_value_size_ret &&
          *param_value_size_ret < param_value_size,
      *param_value_size_ret = param_value_size)
/* An unknown function has no address. */
FINALLY(platform_any_function_found, clGetExtensionFunctionAddressForPlatform,
        !result && platform && func_name, result = platform)
/* An ICD's platform has a suffix. */
RETURNS(platform_no_icd_suffix, clGetPlatformInfo, param_name == CL_PLATFORM_ICD_SUFFIX_KHR,
        CL_INVALID_VALUE)
/* Each object of an ICD starts with a pointer to a dispatch table. Needs image. */
FINALLY(platform_sampler_without_table, clCreateSampler, result, *(void **)result = NULL)
