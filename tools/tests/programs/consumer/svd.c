/* The SVD of a matrix whose singular values are 5 and 3. Its factors must multiply back to it. */
#include <magma_v2.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    const double given[] = {3, 2, 2, 2, 3, -2};
    double A[6], s[2], U[6], VT[4], work[1];
    magma_int_t info;
    memcpy(A, given, sizeof A);
    magma_init();
    magma_dgesvd(MagmaSomeVec, MagmaSomeVec, 3, 2, A, 3, s, U, 3, VT, 2, work, 1, &info);
    int wrong = info || !(fabs(s[0] - 5) + fabs(s[1] - 3) < 1e-13);
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 3; i++) {
            const double product = U[i] * s[0] * VT[2 * j] + U[i + 3] * s[1] * VT[2 * j + 1];
            wrong |= !(fabs(product - given[i + 3 * j]) < 1e-13);
        }
    printf("%g %g\n", s[0], s[1]);
    return magma_finalize() || wrong;
}
