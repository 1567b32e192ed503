// Kernels for PyTorch's operators.
#pragma once

#include <nanobind/nanobind.h>

// Adds the class Aten, whose methods they are.
void add_aten(nanobind::module_ &module);
