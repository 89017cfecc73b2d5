/* Where pocl's tests look for their files: run them in the top folder of pocl's source. */
#ifndef SRCDIR
#define SRCDIR "."
#endif
#ifndef BUILDDIR
#define BUILDDIR "."
#endif
