/* The whole MAGMA-style interface. docs/routines.md has the rules that every routine follows. */
#pragma once

#include "magma_auxiliary.h"
#include "magma_integers.h"
#include "magma_types.h"
#include "magmablas_c.h"
#include "magmablas_d.h"
#include "magmablas_dz.h"
#include "magmablas_s.h"
#include "magmablas_sc.h"
#include "magmablas_z.h"
