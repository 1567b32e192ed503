/* cuSOLVER's Xsyevd as a peer, or for a range its Xsyevdx. For a stack it is syevjBatched up to
 * order 32, and XsyevBatched beyond, each being the faster there. */
#pragma once

#include "driver/tester.h"

#if defined(MAGMA_HAVE_CUDA) && !defined(MB_EMULATED)
/* Appends the workspace, if the case is timed on a GPU. Use this last in prepare. */
void eigen_solver_prepare(test_case *c, const operand *A, const operand *w);
void eigen_solver_call(const test_case *c, const operand *A, const operand *w);
void eigen_solver_call_batched(const test_case *c, const operand *A, const operand *w, int *info);
/* Xsyevd, told to reduce in two stages. It is tried at the orders around which cuSOLVER's own
 * choice changes, since that choice is not always the faster. */
bool eigen_solver_tries_two_stages(const test_case *c);
void eigen_solver_call_two_stages(const test_case *c, const operand *A, const operand *w);
#else
#define eigen_solver_tries_two_stages(c) ((void)(c), false)
#define eigen_solver_call_two_stages(c, A, w) (void)(c)
#define eigen_solver_prepare(c, A, w) (void)(c)
#define eigen_solver_call(c, A, w) (void)(c)
#define eigen_solver_call_batched(c, A, w, info) (void)(c)
#endif
