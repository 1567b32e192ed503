/* cuBLAS loads each kernel at its first use, which can take as long as a whole update. */
#pragma once

#include "morse.h"

/* Runs the products of a type on each GPU, for the first descriptor that has large tiles of it. */
void mb_warm_up(const MORSE_desc_t *desc);
