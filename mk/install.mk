# What make install copies, and what a program needs in order to use it.

INSTALL_COMMAND := AS_MAGMA=$(call quote,$(strip $(AS_MAGMA))) $(INSTALLER)

# A bad destination is reported before anything is built.
ifneq ($(filter install,$(MAKECMDGOALS)),)
INSTALL_OBSTACLE := $(shell $(INSTALL_COMMAND) check 2>&1)
ifneq ($(.SHELLSTATUS),0)
$(error $(INSTALL_OBSTACLE))
endif
endif

# The headers include CUDA's and have inline arithmetic, so their users link both libraries too.
PUBLIC_LIBS := $(filter-out -lstdc++,$(CUDA_LIBS)) -lm
INSTALLED_TILE_LIBS := $(if $(BUNDLED_LIBRARIES),$(filter-out %/$(OWN_STARPU)/lib,$(TILE_LIBS)),$(TILE_LIBS))
# What the archive needs beside BLAS, LAPACK and CUDA. A linker script cannot say -fopenmp.
RUNTIME_LIBS := $(filter -lstdc++,$(CUDA_LIBS)) -lgomp -lpthread -ldl -lm

# For the templates in mk/package.
PACKAGE_VALUES := VERSION=$(VERSION) \
    PUBLIC_INCLUDE=$(call quote,$(filter-out -isystem,$(CUDA_INC))) \
    PUBLIC_CFLAGS=$(call quote,$(addprefix -I,$(filter-out -isystem,$(CUDA_INC)))) \
    PUBLIC_LIBS=$(call quote,$(strip $(PUBLIC_LIBS))) \
    PRIVATE_LIBS=$(call quote,$(strip $(ALL_LIBS))) \
    RUNTIME_LIBS=$(call quote,$(strip $(RUNTIME_LIBS))) \
    TILE_LIBS=$(call quote,$(strip $(INSTALLED_TILE_LIBS)))

.PHONY: install
install: lib
	@HEADERS=$(call quote,$(filter include/% generated/include/%,$(HANDWRITTEN) $(GENERATED)) $(CONFIG) $(UMBRELLAS)) \
	    LIBRARIES=$(call quote,$(STATIC) $(SHARED) $(SHARED:=.$(SOVERSION)) $(SHARED:=.$(VERSION)) $(CORE_LIBRARIES)) \
	    BUNDLED_LIBRARIES=$(call quote,$(BUNDLED_LIBRARIES)) PACKAGES=$(call quote,$(SHARED:$(O)/lib/lib%.so=%)) \
	    FORTRAN_FILES=$(call quote,$(FORTRAN_FILES)) $(PACKAGE_VALUES) $(INSTALL_COMMAND) install
