/* Matrices on which eigensolvers are known to fail, with their right eigenvalues. */
#pragma once

#include "driver/tester.h"

/* For the tester of heevd, heevdx or stedc. Each case also gets that tester's own check. */
void eigen_hard_cases(const tester *t, test_case settings, double tolerance);
