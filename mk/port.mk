# The port: PORT=NAME for port/NAME.c, or the path of a C file. A file NAME.mk beside it may set
# PORT_HAS, PORT_CFLAGS, PORT_LDFLAGS and PORT_LIBS. docs/porting.md has more.

TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
TARGET_WORDS := $(subst -, ,$(TARGET))
PORT ?= $(if $(filter mingw% windows,$(TARGET_WORDS)),windows,$(if $(filter elf eabi eabihf,$(TARGET_WORDS)),,posix))
$(if $(PORT),,$(error $(TARGET) has no operating system, so give PORT=FILE; see docs/porting.md))
PORT_SOURCE := $(if $(filter %.c,$(PORT)),$(PORT),port/$(PORT).c)
$(if $(wildcard $(PORT_SOURCE)),,$(error PORT: no file $(PORT_SOURCE)))
PORT_SOURCES := $(PORT_SOURCE) port/absent.c

PORT_PARTS := threads signals files libraries processes
has = $(filter $1,$(filter-out $(if $(NO_FORK),processes) $(if $(DRIVER_LIB),libraries),$(PORT_HAS)))
-include $(PORT_SOURCE:.c=.mk)
$(if $(filter-out $(PORT_PARTS),$(PORT_HAS)),$(error PORT_HAS: no part $(filter-out $(PORT_PARTS),$(PORT_HAS)); there are $(PORT_PARTS)))
