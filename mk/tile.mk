# The tile layer: a library of its own, so that the core needs neither StarPU nor MPI.

OWN_STARPU := external/starpu
.PHONY: starpu
starpu:
	@CUDADIR=$(call quote,$(if $(HAVE_CUDA),$(CUDADIR))) STARPU_TARBALL=$(call quote,$(STARPU_TARBALL)) \
	    sh tools/setup/starpu.sh $(OWN_STARPU)

# The headers of a StarPU 1.4 with CUDA define the types that a build without CUDA has its own of.
starpu_clashes = $(if $(HAVE_CUDA),,$(shell grep -ls -e -lcudart $1/lib/pkgconfig/starpu-1.4.pc))
OWN_STARPU_BUILT := $(wildcard $(OWN_STARPU)/lib/pkgconfig/starpumpi-1.4.pc)
STARPUDIR ?= $(if $(OWN_STARPU_BUILT),$(if $(call starpu_clashes,$(OWN_STARPU)),,$(OWN_STARPU)))
STARPU_PREFIX := $(abspath $(call home,$(STARPUDIR)))
STARPU_NAMES := starpumpi-1.4 starpumpi-1.3
ifneq ($(STARPU_PREFIX),)
STARPU_NAMES := $(foreach name,$(STARPU_NAMES),$(if $(wildcard $(STARPU_PREFIX)/lib/pkgconfig/$(name).pc),$(name)))
ifeq ($(strip $(STARPU_NAMES)),)
$(error STARPUDIR: there is no lib/pkgconfig/starpumpi-1.[34].pc below '$(STARPUDIR)')
endif
ifneq ($(call starpu_clashes,$(STARPU_PREFIX)),)
$(error STARPUDIR: the StarPU in '$(STARPUDIR)' has CUDA and this build has none; set CUDADIR, or STARPUDIR=)
endif
endif
starpu_config = $(shell $(if $(STARPU_PREFIX),PKG_CONFIG_PATH=$(STARPU_PREFIX)/lib/pkgconfig:$$PKG_CONFIG_PATH) \
                    pkg-config $1 2>/dev/null)
STARPU := $(firstword $(foreach name,$(STARPU_NAMES),$(if $(call starpu_config,--modversion $(name)),$(name))))
MPI := $(firstword $(foreach name,mpi-c ompi mpich,$(if $(call starpu_config,--modversion $(name)),$(name))))

ifeq ($(and $(STARPU),$(MPI)),)

TILE_OBSTACLE := $(if $(STARPU),MPI,StarPU) is not installed; see make deps and make starpu
TILE_SKIP := --skipped 'the tile layer: $(TILE_OBSTACLE)'
ifneq ($(filter all lib static shared testing test install,$(or $(MAKECMDGOALS),all)),)
$(info Leaving out libmagmablas_tile and its testers: $(TILE_OBSTACLE))
endif

else

TILE_CFLAGS := -D_GNU_SOURCE $(if $(HAVE_CUDA),,-DSTARPU_DONT_INCLUDE_CUDA_HEADERS) \
               $(patsubst -I%,-isystem %,$(call starpu_config,--cflags $(STARPU) $(MPI)))
TILE_LIBS := $(foreach dir,$(STARPU_PREFIX),-Wl,-rpath,$(dir)/lib) $(call starpu_config,--libs $(STARPU) $(MPI))
# make install copies our own StarPU to lib/magmablas, so that what is installed outlives this folder.
ifeq ($(STARPU_PREFIX),$(abspath $(OWN_STARPU)))
BUNDLED_LIBRARIES := $(wildcard $(OWN_STARPU)/lib/libstarpu*.so*)
endif
TILE_SETTINGS := $(TILE_CFLAGS) $(TILE_LIBS) $(TILE_CODE)
$(eval $(call record,$(B)/tile.flags,TILE_SETTINGS))
$(call objects,$(TILE_CODE)): private C_COMMAND += $(TILE_CFLAGS)
$(call objects,$(TILE_CODE)): $(B)/tile.flags

TILE := $(O)/lib/libmagmablas_tile
TILE_OBJECTS := $(call objects,$(filter-out testing/% generated/testing/% examples/%,$(TILE_CODE)))
TILE_TESTERS := $(patsubst generated/%.c,$(O)/%,$(call chosen_tests,$(filter generated/testing/testing_%,$(TILE_CODE))))
TILE_EXAMPLES := $(patsubst %.c,$(O)/%,$(filter examples/%,$(TILE_CODE)))
STATIC += $(TILE).a
SHARED += $(TILE).so
static: $(TILE).a
shared: $(TILE).so
testing: $(TILE_TESTERS)
examples: $(TILE_EXAMPLES)
compile: $(call objects,$(call of_precisions,$(strip $(PRECISIONS)),$(TILE_CODE)))

$(TILE).a: $(TILE_OBJECTS)
	@mkdir -p $(@D) && rm -f $@
	$(call say,AR,$@) $(AR) qcs $@ $^

# libmagmablas.so hides the back ends, so this library takes its own copy of them from the archive.
# That comes last, so that magma_xerbla, with the user's handler, is the shared one.
$(TILE).so.$(VERSION): $(TILE_OBJECTS) $(O)/lib/libmagmablas.a $(O)/lib/libmagmablas.so mk/tile_exports.map
	$(LINK) -shared -Wl,-soname,$(@F:.$(VERSION)=.$(SOVERSION)) -Wl,--version-script=mk/tile_exports.map \
	    -Wl,-Bsymbolic-functions $(filter %.o,$^) -L$(O)/lib -lmagmablas $(filter %.a,$^) \
	    -Wl,-rpath,'$$ORIGIN$(if $(BUNDLED_LIBRARIES),:$$ORIGIN/magmablas)' $(TILE_LIBS) $(ALL_LIBS)

$(TILE).so: %: %.$(VERSION)
	@ln -sf $(<F) $@.$(SOVERSION) && ln -sf $(<F) $@

$(TILE_TESTERS): $(O)/%: $(B)/generated/%.c.o $(call objects,$(filter testing/%,$(TILE_CODE))) \
                         $(TILE).a $(TEST_ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) $^ $(TILE_LIBS) $(ALL_LIBS)

$(TILE_EXAMPLES): $(O)/%: $(B)/%.c.o $(TILE).so
	@mkdir -p $(@D)
	$(LINK) $< -L$(O)/lib -Wl,-rpath,'$$ORIGIN/../lib' -lmagmablas_tile $(ALL_LIBS)

# A plugin of hwloc leaks, and is unloaded before a suppression could name it.
ifneq ($(findstring -fsanitize,$(CFLAGS)),)
test: export HWLOC_PLUGINS_PATH := /dev/null
endif

-include $(wildcard $(TILE_CODE:%=$(B)/%.d))

endif
