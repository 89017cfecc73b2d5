PORT_HAS := threads signals files libraries
$(if $(DRIVER_LIB),$(error DRIVER_LIB: on Windows, give the driver's DLL to --driver))
# MinGW's own printf, and a longjmp that does not unwind.
PORT_CFLAGS := -D_XOPEN_SOURCE=700 -D__USE_MINGW_ANSI_STDIO=1 -D__USE_MINGW_SETJMP_NON_SEH
PORT_LDFLAGS := -static -Wl,--stack,8388608
LOADER_NAME := OpenCL.dll
EXE := .exe
