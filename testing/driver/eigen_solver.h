/* cuSOLVER's Xsyevd as a peer, or for a range its Xsyevdx. */
#pragma once

#include "driver/tester.h"

#if defined(MAGMA_HAVE_CUDA) && !defined(MB_EMULATED)
/* Appends the workspace, if the case is timed on a GPU. Use this last in prepare. */
void eigen_solver_prepare(test_case *c, const operand *A, const operand *w);
void eigen_solver_call(const test_case *c, const operand *A, const operand *w);
#else
#define eigen_solver_prepare(c, A, w) (void)(c)
#define eigen_solver_call(c, A, w) (void)(c)
#endif
