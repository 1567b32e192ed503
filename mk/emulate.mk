# The library's CUDA side compiled for the CPU, with the tests on it: see docs/emulation.md.

EMULATE_SANITIZERS ?= address,undefined

EMULATED := $(B:./%=%)/emulated
EMULATOR := testing/emulation
# Code that never sees the device's memory is taken from the ordinary build.
is_ordinary = $(strip $(foreach folder,host magma kblas reference,$(findstring /$(folder)/,$1)))
emulated = $(foreach file,$1,$(if $(call is_ordinary,$(file)),$(call objects,$(file)),$(EMULATED)/objects/$(file).o))

.PHONY: emulate
EMULATED_GOALS := $(filter emulate $(EMULATED)/%,$(MAKECMDGOALS))
ifneq ($(EMULATED_GOALS),)

ifndef HAVE_CUDA
$(error the emulator needs the CUDA toolkit's headers, though no GPU: set CUDADIR)
endif

EMULATED_MAINS := $(TESTER_SOURCES) $(UNIT_SOURCES)
emulated_programs = $(addprefix $(EMULATED)/,$(basename $(1:generated/%=%)))
EMULATED_PROGRAMS := $(call emulated_programs,$(call of_precisions,$(or $(strip $(PRECISIONS)),d z),$(EMULATED_MAINS)))

# Only the precisions that the wanted programs call are compiled. A complex one calls its real one.
WANTED_PROGRAMS := $(notdir $(patsubst emulate,$(EMULATED_PROGRAMS),$(EMULATED_GOALS)))
WITHOUT_PRECISION := $(notdir $(basename $(filter-out generated/%,$(EMULATED_MAINS))))
WANTED_ROUTINES := $(patsubst test_%,%,$(patsubst testing_%,%,$(filter-out $(WITHOUT_PRECISION),$(WANTED_PROGRAMS))))
needs = $(if $(filter $2,$(WANTED_ROUTINES)),$1)
CALLED_PRECISIONS := $(call needs,s,s% c%) $(call needs,c,c% sc%) $(call needs,d,d% z% s% c%) $(call needs,z,z% dz% c%) \
                     $(if $(filter $(WITHOUT_PRECISION),$(WANTED_PROGRAMS)),d z)
called = $(call of_precisions,$(strip $(CALLED_PRECISIONS)),$1)

EMULATOR_SOURCES := $(wildcard $(EMULATOR)/*.cpp)
EMULATED_LIBRARY := $(call called,$(or $(FAMILY_SOURCES),$(LIB_SOURCES)))
EMULATED_SUPPORT := $(filter-out %solver.c,$(call called,$(DRIVER_SOURCES)))

# The emulator's folder comes first, for its cuda/ptx*.cuh. The ordinary build gives the warnings.
EMULATED_FLAGS := -DMB_EMULATED -I$(EMULATOR) $(INCLUDES) $(CUDA_INC) -march=native -fno-pie -g1
EMULATED_C := $(CC) -std=c11 -D_DEFAULT_SOURCE -fopenmp $(EMULATED_FLAGS) -O0
EMULATED_CUDA := $(CC) -x c++ -std=c++17 -include $(EMULATOR)/builtins.h $(EMULATED_FLAGS) -O1 -w \
                 -fdata-sections -fno-strict-aliasing -fno-exceptions
EMULATOR_CXX := $(CC) -x c++ -std=c++20 $(WARNINGS) -Wno-missing-field-initializers $(EMULATED_FLAGS) -O2
# Guards on thousands of stacks would double the time; UBSan still checks a local array's index.
# Kernels form addresses that they do not use, and ASan reports those that they do.
SANITIZE := $(if $(EMULATE_SANITIZERS),-fsanitize=$(EMULATE_SANITIZERS) -fno-sanitize-recover=all \
                --param=asan-stack=0 -fno-sanitize-address-use-after-scope \
                -fno-sanitize=null -fno-sanitize=pointer-overflow -fno-sanitize=object-size)
EMULATED_LINK := $(CC) $(CFLAGS) $(LDFLAGS) -no-pie $(SANITIZE) -Wl,-T,$(EMULATOR)/shared.ld
EMULATED_ARCHIVES := $(EMULATED)/libsupport.a $(EMULATED)/libmagmablas.a
EMULATED_LIBS := $(call emulated,$(EMULATOR_SOURCES)) $(EMULATED_ARCHIVES) $(LIBDIR) $(LIB) $(LAPACKE_LIBS) \
                 $(BLAS_LIBS) -lstdc++ -fopenmp -pthread -ldl -lm

EMULATED_SETTINGS := $(EMULATED_C) $(EMULATED_CUDA) $(EMULATOR_CXX) $(SANITIZE)
EMULATED_INPUTS := $(EMULATED_LIBS) $(EMULATED_LIBRARY) $(EMULATED_SUPPORT)
$(eval $(call record,$(EMULATED)/compile.flags,EMULATED_SETTINGS))
$(eval $(call record,$(EMULATED)/link.flags,EMULATED_INPUTS))
-include $(wildcard $(patsubst %.o,%.d,$(call emulated,$(CODE) $(EMULATOR_SOURCES))))

# The sanitizers watch the library. The tests' own code would only be slower for them.
define compile_emulated
$(EMULATED)/objects/%.$1.o: %.$1 $(EMULATED)/compile.flags $(CONFIG)
	@mkdir -p $$(@D)
	$$(call say,EMU,$$<) $$($2) $$(call lean,$$<) $$(if $$(findstring testing/,$$<),,$$(SANITIZE)) -MMD -MP -c $$< -o $$@
endef
$(eval $(call compile_emulated,c,EMULATED_C))
$(eval $(call compile_emulated,cu,EMULATED_CUDA))
$(eval $(call compile_emulated,cpp,EMULATOR_CXX))

$(EMULATED)/libmagmablas.a: $(call emulated,$(EMULATED_LIBRARY))
$(EMULATED)/libsupport.a: $(call emulated,$(EMULATED_SUPPORT))
$(EMULATED_ARCHIVES): $(EMULATED)/link.flags
	@rm -f $@
	$(call say,AR,$@) $(AR) qcsT $@ $(filter %.o,$^)

$(foreach source,$(EMULATED_MAINS),$(eval $(call emulated_programs,$(source)): $(call emulated,$(source))))
$(call emulated_programs,$(EMULATED_MAINS)): $(call emulated,$(EMULATOR_SOURCES)) $(EMULATED_ARCHIVES) \
                                             $(EMULATOR)/shared.ld
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(EMULATED_LINK) -o $@ $(filter %.c.o,$^) $(EMULATED_LIBS)

RUN_EMULATED := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(PYTHON) tools/run_tests.py --backend cuda
# The emulator's own tests follow a whole run: one of them asks which kernels it has left out.
emulate: $(EMULATED_PROGRAMS)
	@rm -f $(EMULATED)/kernels.log
	@EMULATOR_LOG=$(EMULATED)/kernels.log $(RUN_EMULATED) --times $(EMULATED)/test-times.json \
	    --suite arguments,brief $(EMULATE_FLAGS) $(EMULATED_PROGRAMS)
ifeq ($(strip $(EMULATE_FLAGS) $(FAMILY) $(PRECISIONS)),)
	@EMULATED_BUILD=$(EMULATED) EMULATED_SANITIZERS=$(EMULATE_SANITIZERS) \
	    EMULATED_COMPILE=$(call quote,$(EMULATED_CUDA) $(SANITIZE)) EMULATED_LINK=$(call quote,$(EMULATED_LINK)) \
	    EMULATED_LIBS=$(call quote,$(EMULATED_LIBS)) $(RUN_EMULATED) --python $(EMULATOR)/tests
endif

endif
