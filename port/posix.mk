PORT_HAS ?= threads signals files libraries processes
# macOS and the BSDs show all of their C library unless they are told a standard.
PORT_CFLAGS := -pthread $(if $(filter darwin% macos% %bsd freebsd%,$(TARGET_WORDS)),,-D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64)
PORT_LIBS = -pthread $(if $(call has,libraries),-ldl)
LOADER_NAME := $(if $(filter darwin% macos%,$(TARGET_WORDS)),/System/Library/Frameworks/OpenCL.framework/OpenCL,$(if \
    $(filter android%,$(TARGET_WORDS)),libOpenCL.so,libOpenCL.so.1))
