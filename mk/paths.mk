# The settings that name folders. make leaves a leading ~ as it is, so it is expanded here.

prefix ?= /usr/local
home = $(if $(filter ~/%,$(firstword $1)),$(patsubst ~/%,$(HOME)/%,$1),$(strip $1))
$(foreach name,prefix O CUDADIR OPENBLASDIR,$(eval override $(name) := $$(call home,$$($(name)))))
override O := $(or $(O),.)
$(foreach name,O CUDADIR OPENBLASDIR,\
    $(if $(word 2,$($(name))),$(error $(name) must have no spaces, but is '$($(name))')))
B := $(O)/build
