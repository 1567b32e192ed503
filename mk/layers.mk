# The layers that export the names of LAPACK and ScaLAPACK, and the core that they load: see
# docs/lapack.md. Only their tests and benchmarks link those libraries.

LAYER_CORE := $(O)/lib/libmagmablas_lapack_core.so
LAYERS := $(O)/lib/libmagmablas_lapack.so $(O)/lib/libmagmablas_scalapack.so
LAYER_SOURCES := $(filter-out testing/%,$(LAYER_CODE))
LAYER_PLUMBING := $(filter-out $(call in_folder,lapack,$(LAYER_SOURCES)) $(call in_folder,scalapack,$(LAYER_SOURCES)),\
                      $(LAYER_SOURCES)) src/options.c src/tuning.c
SHARED += $(LAYERS)
CORE_LIBRARIES := $(LAYER_CORE).$(VERSION)
shared: $(LAYERS)
compile: $(call objects,$(call of_precisions,$(strip $(PRECISIONS)),$(LAYER_SOURCES)))

# These only pass arguments on, so more would only slow the build.
$(call objects,$(filter generated/% testing/%,$(LAYER_CODE))): private C_COMMAND += $(if $(filter -O0,$(CFLAGS)),,-O1)

CORE_TABLES := mb_lapack_core $(patsubst %,mb_%lapack_drivers,s d c z)
$(CORE_LIBRARIES): $(O)/lib/libmagmablas.a mk/core_exports.map
	$(LINK) -shared -Wl,--version-script=mk/core_exports.map $(CORE_TABLES:%=-u %) $< $(ALL_LIBS)

$(foreach name,lapack scalapack,$(eval $(O)/lib/libmagmablas_$(name).so.$(VERSION): \
    $(call objects,$(call in_folder,$(name),$(LAYER_SOURCES)) $(LAYER_PLUMBING))))
$(LAYERS:=.$(VERSION)): mk/layer_exports.map $(B)/link.flags | $(CORE_LIBRARIES)
	$(LINK) -shared -Wl,-soname,$(@F:.$(VERSION)=.$(SOVERSION)) -Wl,--version-script=mk/layer_exports.map \
	    -Wl,-z,nodelete $(filter %.o,$^) -pthread -ldl -lm

$(LAYERS): %: %.$(VERSION)
	@ln -sf $(<F) $@.$(SOVERSION) && ln -sf $(<F) $@

# The programs of the tests and the benchmark know nothing of us.
SCALAPACK_LIBS := $(shell pkg-config --libs scalapack-openmpi 2>/dev/null || pkg-config --libs scalapack 2>/dev/null)
layer_programs = $(patsubst testing/%.c,$(B)/%,$(filter testing/layers/$1_%,$(LAYER_CODE)))
LAPACK_PROGRAMS := $(call layer_programs,lapack)
SCALAPACK_PROGRAMS := $(if $(SCALAPACK_LIBS),$(call layer_programs,scalapack))
LAYER_PROGRAMS := $(LAPACK_PROGRAMS) $(SCALAPACK_PROGRAMS)
$(LAPACK_PROGRAMS): $(call objects,testing/layers/calls.c)
$(SCALAPACK_PROGRAMS): private PROGRAM_LIBS := $(SCALAPACK_LIBS)
$(LAYER_PROGRAMS): $(B)/layers/%: $(B)/testing/layers/%.c.o $(B)/link.flags
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) -rdynamic -Wl,--no-as-needed $(PROGRAM_LIBS) $(LIBDIR) $(BLAS_LIBS) -fopenmp -pthread -ldl -lm
testing: $(if $(strip $(FAMILY)),,$(LAYER_PROGRAMS))

NETLIB := $(PYTHON) tools/netlib.py --lib $(O)/lib
LAYER_TESTS := $(foreach letter,$(or $(strip $(PRECISIONS)),s d c z),\
                   --command $(call quote,$(NETLIB) --brief '--only=$(letter)*' '--only=p$(letter)*'))

.PHONY: soak-lapack bench-lapack
soak-lapack: $(LAYERS)
	@$(NETLIB) $(SOAK_FLAGS)

bench-lapack: $(LAYERS) $(LAYER_PROGRAMS)
	@$(PYTHON) tools/bench_lapack.py --build $(O) $(BENCH_FLAGS)

-include $(wildcard $(LAYER_CODE:%=$(B)/%.d))
