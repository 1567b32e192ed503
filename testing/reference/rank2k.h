/* Rank-2k updates by plain loops in long double. */
#pragma once

#include "driver/case.h"

/* The operands of a case, in the order in which rank2k_prepare adds them. */
enum { RANK2K_C, RANK2K_A, RANK2K_B };

/* Sets up an update whose n and k are the case's first two sizes, m and n. */
void rank2k_prepare(test_case *c, element_type type, bool hermitian);

/* The largest error in an element of C, relative to the sum of the sizes of that element's terms,
 * or NaN if C has one. A large update is judged by its product with a random vector. */
double rank2k_error(const test_case *c);
