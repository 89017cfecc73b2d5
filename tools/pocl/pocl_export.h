/* pocl marks the functions of its libraries with this. */
#define POCL_EXPORT
