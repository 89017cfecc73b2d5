# The lying driver: make liar, then --driver build/libliar.so.

BUILT += liar libliar.so
LIAR_SOURCES := $(wildcard selftest/liar/*.c selftest/liar/*/*.c) poclu/driver.c poclu/driver_extensions.c port/posix.c
LIAR_OBJECTS := $(LIAR_SOURCES:%.c=$(O)/liar/%.o)

.PHONY: liar
liar: $(O)/libliar.so

$(LIAR_OBJECTS): private OBJECT_CFLAGS = $(TEST_CFLAGS) -Iselftest/liar -fPIC -Wno-unused-parameter
$(LIAR_OBJECTS): $(O)/liar/%.o: %.c $(GEN)/flags | $(GENERATED_HEADERS)
	$(compile)

$(O)/libliar.so: $(LIAR_OBJECTS)
	$(Q)$(LINK) -shared -Wl,-Bsymbolic -o $@ $^ -pthread -lm -ldl

-include $(LIAR_OBJECTS:.o=.d)
