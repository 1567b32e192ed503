# The library's CUDA side compiled for the CPU, with the tests on it: see docs/emulation.md.

EMULATE_SANITIZERS ?= address,undefined
EMULATE_PRECISIONS ?= d z

EMULATED := $(B:./%=%)/emulated
EMULATOR := testing/emulation
# Code that never sees the device's memory is taken from the ordinary build.
is_ordinary = $(strip $(foreach folder,host magma kblas reference,$(findstring /$(folder)/,$1)))
emulated = $(foreach file,$1,$(if $(call is_ordinary,$(file)),$(call objects,$(file)),$(EMULATED)/objects/$(file).o))

.PHONY: emulate
ifndef HAVE_CUDA

ifneq ($(filter emulate $(EMULATED)/%,$(MAKECMDGOALS)),)
$(error the emulator needs the CUDA toolkit's headers, though no GPU: set CUDADIR)
endif

else

# A generated file's precision is its first letter, after testing_ or test_.
LEFT_OUT := $(foreach letter,$(filter-out $(EMULATE_PRECISIONS),s d c z),$(addsuffix $(letter)%,testing_ test_) $(letter)%)
chosen = $(foreach file,$1,$(if $(filter generated/%,$(file)),$(if $(filter-out $(LEFT_OUT),$(notdir $(file))),$(file)),$(file)))

EMULATOR_SOURCES := $(wildcard $(EMULATOR)/*.cpp)
EMULATED_LIBRARY := $(call chosen,$(LIB_SOURCES))
EMULATED_SUPPORT := $(filter-out %/solver.c,$(call chosen,$(DRIVER_SOURCES)))
EMULATED_MAINS := $(call chosen,$(TESTER_SOURCES) $(UNIT_SOURCES))
emulated_program = $(EMULATED)/$(basename $(1:generated/%=%))
EMULATED_PROGRAMS := $(foreach source,$(EMULATED_MAINS),$(call emulated_program,$(source)))

# The emulator's folder comes first, for its cuda/ptx.cuh. The ordinary build gives the warnings.
EMULATED_FLAGS := -DMB_EMULATED -I$(EMULATOR) $(INCLUDES) $(CUDA_INC) -march=native -fno-pie -g1
EMULATED_C := $(CC) -std=c11 -D_DEFAULT_SOURCE -fopenmp $(EMULATED_FLAGS) -O0
EMULATED_CUDA := $(CC) -x c++ -std=c++17 -include $(EMULATOR)/builtins.h $(EMULATED_FLAGS) -O1 -w \
                 -fdata-sections -fno-strict-aliasing -fno-exceptions
EMULATOR_CXX := $(CC) -x c++ -std=c++20 $(WARNINGS) -Wno-missing-field-initializers $(EMULATED_FLAGS) -O2
# Guards on thousands of stacks would double the time; UBSan still checks a local array's index.
# Kernels form addresses that they do not use, and ASan reports those that they do.
SANITIZE := $(if $(EMULATE_SANITIZERS),-fsanitize=$(EMULATE_SANITIZERS) -fno-sanitize-recover=all \
                --param=asan-stack=0 -fno-sanitize-address-use-after-scope \
                -fno-sanitize=null,pointer-overflow,object-size)
EMULATED_LINK := $(CC) $(CFLAGS) $(LDFLAGS) -no-pie $(SANITIZE) -Wl,-T,$(EMULATOR)/shared.ld
EMULATED_ARCHIVES := $(EMULATED)/libsupport.a $(EMULATED)/libmagmablas.a
EMULATED_LIBS := $(call emulated,$(EMULATOR_SOURCES)) $(EMULATED_ARCHIVES) $(LIBDIR) $(LIB) $(BLAS_LIBS) \
                 -lstdc++ -fopenmp -pthread -lm

EMULATED_SETTINGS := $(EMULATED_C) $(EMULATED_CUDA) $(EMULATOR_CXX) $(SANITIZE)
EMULATED_INPUTS := $(EMULATED_LIBS) $(EMULATED_LIBRARY) $(EMULATED_SUPPORT)
ifneq ($(filter emulate $(EMULATED)/%,$(MAKECMDGOALS)),)
$(eval $(call record,$(EMULATED)/compile.flags,EMULATED_SETTINGS))
$(eval $(call record,$(EMULATED)/link.flags,EMULATED_INPUTS))
-include $(wildcard $(patsubst %.o,%.d,$(call emulated,$(CODE) $(EMULATOR_SOURCES))))
endif

# The sanitizers watch the library. The tests' own code would only be slower for them.
define compile_emulated
$(EMULATED)/objects/%.$1.o: %.$1 $(EMULATED)/compile.flags $(CONFIG)
	@mkdir -p $$(@D)
	$$(call say,EMU,$$<) $$($2) $$(if $$(findstring testing/,$$<),,$$(SANITIZE)) -MMD -MP -c $$< -o $$@
endef
$(eval $(call compile_emulated,c,EMULATED_C))
$(eval $(call compile_emulated,cu,EMULATED_CUDA))
$(eval $(call compile_emulated,cpp,EMULATOR_CXX))

$(EMULATED)/libmagmablas.a: $(call emulated,$(EMULATED_LIBRARY))
$(EMULATED)/libsupport.a: $(call emulated,$(EMULATED_SUPPORT))
$(EMULATED_ARCHIVES): $(EMULATED)/link.flags
	@rm -f $@
	$(call say,AR,$@) $(AR) qcsT $@ $(filter %.o,$^)

$(foreach source,$(EMULATED_MAINS),$(eval $(call emulated_program,$(source)): $(call emulated,$(source))))
$(EMULATED_PROGRAMS): $(call emulated,$(EMULATOR_SOURCES)) $(EMULATED_ARCHIVES) $(EMULATOR)/shared.ld
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(EMULATED_LINK) -o $@ $(filter %.c.o,$^) $(EMULATED_LIBS)

RUN_EMULATED := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(PYTHON) tools/run_tests.py --backend cuda
# The emulator's own tests follow a whole run: one of them asks which kernels it has left out.
emulate: $(EMULATED_PROGRAMS)
	@rm -f $(EMULATED)/kernels.log
	@EMULATOR_LOG=$(EMULATED)/kernels.log $(RUN_EMULATED) --times $(EMULATED)/test-times.json \
	    --suite arguments,brief $(EMULATE_FLAGS) $(EMULATED_PROGRAMS)
ifeq ($(strip $(EMULATE_FLAGS)),)
	@EMULATED_BUILD=$(EMULATED) EMULATED_SANITIZERS=$(EMULATE_SANITIZERS) \
	    EMULATED_COMPILE=$(call quote,$(EMULATED_CUDA) $(SANITIZE)) EMULATED_LINK=$(call quote,$(EMULATED_LINK)) \
	    EMULATED_LIBS=$(call quote,$(EMULATED_LIBS)) $(RUN_EMULATED) --python $(EMULATOR)/tests
endif

endif
