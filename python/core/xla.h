// The solvers for XLA's foreign function interface, which JAX calls.
#pragma once

#include <nanobind/nanobind.h>

// A capsule for each of "cpu" and "cuda". There are none in a build that found no jaxlib.
nanobind::dict xla_handlers();
