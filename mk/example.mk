# The example driver and its kernel pack. selftest/example_driver/README.md has more.
#   make example                          libexample.so, for --driver
#   make $(O)/libexample.a                for DRIVER_LIB
#   make example-pack PACK=DIR [ARGS=PATTERNS] [EXAMPLE_TARGET='CLANG OPTIONS' EXAMPLE_LIBGCC=FILE]

BUILT += example libexample.so libexample.a
EXAMPLE := selftest/example_driver
EXAMPLE_OBJECTS := $(patsubst $(EXAMPLE)/%.c,$(O)/example/%.o,$(wildcard $(EXAMPLE)/*.c))
OBJCOPY ?= $(CROSS_COMPILE)objcopy
export EXAMPLE_TARGET EXAMPLE_LIBGCC

.PHONY: example example-pack
example: $(O)/libexample.so
selftest: $(O)/libexample.a $(O)/libpaper.so

$(EXAMPLE_OBJECTS): private OBJECT_CFLAGS = -fvisibility=hidden $(if $(DRIVER_LIB),,-fPIC)
$(EXAMPLE_OBJECTS): $(O)/example/%.o: $(EXAMPLE)/%.c $(GEN)/flags | $(GENERATED_HEADERS)
	$(compile)

$(O)/libexample.so: $(EXAMPLE_OBJECTS)
	$(Q)$(LINK) -shared -Wl,-Bsymbolic -o $@ $^ -pthread

# One object, in which only the API is global, so that no other name meets one of the application's.
$(O)/libexample.a: $(EXAMPLE_OBJECTS)
	$(Q)$(CC) $(filter -m%,$(PORT_CFLAGS) $(CFLAGS)) -nostdlib -r -o $(O)/example/whole.o $^
	$(Q)$(OBJCOPY) --localize-hidden $(O)/example/whole.o
	$(Q)$(AR) rcs $@ $(O)/example/whole.o

example-pack: $(O)/clbringup $(O)/libpaper.so
	@bits=$$(echo __POINTER_WIDTH__ | $${CLANG:-clang} $$EXAMPLE_TARGET -E -P -) && mkdir -p $(O)/example && \
	    sed "s/^\(CL_DEVICE_ADDRESS_BITS=\).*/\1$$bits/" $(EXAMPLE)/compiler/device.txt >$(O)/example/device_$$bits.txt && \
	    sh tools/pack/make_pack.sh $(O) "$$PACK" $(O)/example/device_$$bits.txt $(EXAMPLE)/compiler/compile.sh binary $(ARGS)

-include $(EXAMPLE_OBJECTS:.o=.d)
