#pragma once

#include "driver/case.h"

/* geqrf's errors for A P, and by how much a column was larger than a pivot, beyond what downdated
 * norms can miss. It is infinite if jpvt is no permutation. */
double geqp3_error(const operand *A, const operand *jpvt, const operand *tau);
