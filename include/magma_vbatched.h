/* Another name for magma_v2.h. */
#pragma once

#include "magma_v2.h"
