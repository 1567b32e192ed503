/* The operands and errors of geev and gees. */
#pragma once

#include "reference/view.h"

/* WI is empty in c and z. VR also stands for the Schur vectors. Vectors that are not wanted have no
 * columns. */
enum { SCHUR_A, SCHUR_INFO, SCHUR_W, SCHUR_WI, SCHUR_VR, SCHUR_VL };

void geev_prepare(test_case *c, element_type type, bool left, bool right);
void gees_prepare(test_case *c, element_type type);

/* Each vector's residual, relative to an estimate of A's 2-norm, and how far it is from being
 * normalized. The eigenvalues and their squares must add up to the traces of A and its square. */
double geev_error(const test_case *c);

/* The residual of A VS = VS T on a random vector, and the orthogonality of VS. T must have the form
 * of the interface, and give the eigenvalues. Without VS, it must share some traces with A that no
 * unitary similarity changes. */
double gees_error(const test_case *c);
