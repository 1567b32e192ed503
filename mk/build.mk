# Objects, libraries and programs.

objects = $(patsubst %,$(B)/%.o,$1)
STATIC := $(O)/lib/libmagmablas.a $(O)/lib/libmagmablas_kblas.a
SHARED := $(STATIC:.a=.so)
TESTERS := $(TESTER_SOURCES:generated/%.c=$(O)/%)
UNIT_TESTS := $(addprefix $(B)/unit/,$(basename $(notdir $(UNIT_SOURCES))))
EXAMPLES := $(EXAMPLE_SOURCES:%.c=$(O)/%)
CONFIG := $(B)/include/magma_config.h $(B)/include/magmablas_config.h

.PHONY: all lib static shared testing examples generate compile
all: lib testing examples
lib: static shared
static: $(STATIC)
shared: $(SHARED)
testing: $(TESTERS) $(UNIT_TESTS)
examples: $(EXAMPLES)
generate: ; @:
compile: $(call objects,$(call of_precisions,$(strip $(PRECISIONS)),$(CODE)))

# Writes file $1 if it does not hold the text of variable $2, so what depends on it is rebuilt.
define record
ifneq ($$(strip $$(file <$1)),$$(strip $$($2)))
$$(shell mkdir -p $(dir $1))
$$(file >$1,$$($2))
endif
endef

define OWN_CONFIG_TEXT
/* How this copy of the library was built. */
#pragma once
#define MAGMABLAS_VERSION "$(VERSION)"
$(if $(HAVE_CUDA),#define MAGMABLAS_HAVE_CUDA)
endef
define CONFIG_TEXT
/* The same under MAGMA's names. */
#pragma once
#include "magmablas_config.h"
$(if $(HAVE_CUDA),#ifndef MAGMA_HAVE_CUDA
#define MAGMA_HAVE_CUDA
#endif)
$(if $(USE_ILP64),#ifndef MAGMA_ILP64
#define MAGMA_ILP64,#ifdef MAGMA_ILP64
#error "MAGMA_ILP64 is defined but this magmablas was built with 32-bit integers")
#endif
endef
C_COMMAND := $(CC) $(ALL_CFLAGS)
CUDA_COMMAND := $(NVCC) $(ALL_NVCCFLAGS)
LINK_INPUTS := $(LDFLAGS) $(ALL_LIBS) $(LIB_SOURCES) $(DRIVER_SOURCES) $(LAYER_CODE)
# sudo hides settings, and must not turn what was built and tested into something else.
ifneq ($(and $(filter install,$(MAKECMDGOALS)),$(wildcard $(word 1,$(CONFIG)))),)
ifneq ($(strip $(file <$(word 1,$(CONFIG)))),$(strip $(CONFIG_TEXT)))
$(error the build has other CUDA or ILP64 settings: give make install the same ones, or use make.inc)
endif
endif
$(eval $(call record,$(word 1,$(CONFIG)),CONFIG_TEXT))
$(eval $(call record,$(word 2,$(CONFIG)),OWN_CONFIG_TEXT))

# magmablas_z.h and its kin include every header of their variant, but the one for C++ alone.
VARIANTS := s d c z dz sc
UMBRELLAS := $(VARIANTS:%=$(B)/include/magmablas_%.h)
ROUTINE_HEADERS := $(filter-out %operators.h,$(filter generated/include/magmablas/%,$(GENERATED)))
define UMBRELLA_TEXT
/* Every routine of variant $(variant). */
#pragma once
$(foreach header,$(shell grep -l 'Variant $(variant)\.' $(ROUTINE_HEADERS)),
#include "$(header:generated/include/%=%)")
endef
$(foreach variant,$(VARIANTS),$(eval UMBRELLA_$(variant) := $$(UMBRELLA_TEXT))\
    $(eval $(call record,$(B)/include/magmablas_$(variant).h,UMBRELLA_$(variant))))

$(eval $(call record,$(B)/c.flags,C_COMMAND))
$(eval $(call record,$(B)/cuda.flags,CUDA_COMMAND))
$(eval $(call record,$(B)/link.flags,LINK_INPUTS))
$(if $(FAMILY_SOURCES),$(eval $(call record,$(B)/family.flags,FAMILY_SOURCES)))

# The library's files that do not name cuBLAS go without its header: see magmablas_base.h.
LEAN_CODE := $(shell grep -rLE 'cublas[A-Z_]|CUBLAS_' --exclude-dir=testing src templates generated)
lean = $(if $(filter $1,$(LEAN_CODE)),-DMB_WITHOUT_CUBLAS)

$(B)/%.c.o: %.c $(B)/c.flags $(CONFIG)
	@mkdir -p $(@D)
	$(call say,CC,$<) $(C_COMMAND) $(call lean,$<) -MMD -MP -c $< -o $@

# The tests' references and fills take most of their time, and sanitizers would triple that.
ifneq ($(findstring -fsanitize,$(CFLAGS)),)
$(call objects,$(filter testing/reference/% testing/driver/host/%,$(CODE))): private C_COMMAND += -fno-sanitize=all
endif

$(B)/%_sm90a.cu.o: private CUDA_COMMAND := $(subst compute_90$(comma)code=sm_90,compute_90a$(comma)code=sm_90a,$(CUDA_COMMAND))

$(B)/%.cu.o: %.cu $(B)/cuda.flags $(CONFIG)
	@mkdir -p $(@D)
	$(call say,NVCC,$<) $(CUDA_COMMAND) $(call lean,$<) -MMD -MP -c $< -o $@

$(O)/lib/libmagmablas.a: $(call objects,$(LIB_SOURCES))
$(O)/lib/libmagmablas_kblas.a: $(call objects,$(KBLAS_SOURCES))
$(B)/libdriver.a: $(call objects,$(DRIVER_SOURCES))
$(B)/libfamily.a: $(call objects,$(FAMILY_SOURCES)) $(B)/family.flags
# Members from different folders share names, so they are appended to a new archive.
$(STATIC) $(B)/libdriver.a $(B)/libfamily.a: $(B)/link.flags
	@mkdir -p $(@D) && rm -f $@
	$(call say,AR,$@) $(AR) qcs $@ $(filter %.o,$^)

LINK = $(call say,LINK,$@) $(CC) $(CFLAGS) $(LDFLAGS) -o $@

$(O)/lib/libmagmablas.so.$(VERSION): $(call objects,$(LIB_SOURCES))
$(O)/lib/libmagmablas_kblas.so.$(VERSION): $(call objects,$(call in_folder,kblas,$(LIB_SOURCES))) \
                                           $(O)/lib/libmagmablas_kblas.a
# The names of its local functions would take about 1 MB. The static library keeps them.
$(SHARED:=.$(VERSION)): mk/exports.map $(B)/link.flags
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,-soname,$(@F:.$(VERSION)=.$(SOVERSION)) -Wl,--version-script=mk/exports.map -Wl,-x \
	    -Wl,-Bsymbolic-functions $(filter %.o,$^) $(filter %.a,$^) $(ALL_LIBS)

$(SHARED): %: %.$(VERSION)
	@ln -sf $(<F) $@.$(SOVERSION) && ln -sf $(<F) $@

# Tests link the archive, since they reach into the library. Examples link as a user would.
TEST_ARCHIVES := $(B)/libdriver.a $(if $(FAMILY_SOURCES),$(B)/libfamily.a,$(O)/lib/libmagmablas.a)
$(TESTERS): $(O)/%: $(B)/generated/%.c.o $(TEST_ARCHIVES)
$(foreach source,$(UNIT_SOURCES),\
    $(eval $(B)/unit/$(basename $(notdir $(source))): $(call objects,$(source)) $(TEST_ARCHIVES)))
# There are hundreds, and TEST_LDFLAGS=-fuse-ld=lld links them three times as fast.
$(TESTERS) $(UNIT_TESTS):
	@mkdir -p $(@D)
	$(LINK) $(TEST_LDFLAGS) $^ $(PEER_LIBS) $(LAPACKE_LIBS) $(ALL_LIBS)

$(EXAMPLES): $(O)/%: $(B)/%.c.o $(O)/lib/libmagmablas.so
	@mkdir -p $(@D)
	$(LINK) $< -L$(O)/lib -Wl,-rpath,'$$ORIGIN/../lib' -lmagmablas $(LAPACKE_LIBS) $(ALL_LIBS)

-include $(wildcard $(CODE:%=$(B)/%.d))
