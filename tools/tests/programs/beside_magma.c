/* Uses the KBLAS routines with the other library's runtime. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "kblas.h"

/* What MAGMA's own headers would declare. */
enum { MagmaNoTrans = 111 };
typedef short magma_int_t;

_Static_assert(KBLAS_Lower == 'L' && KBLAS_Upper == 'U', "KBLAS's triangles");
_Static_assert(KBLAS_Left == 'L' && KBLAS_Right == 'R', "KBLAS's sides");
_Static_assert(KBLAS_Trans == 'T' && KBLAS_NoTrans == 'N', "KBLAS's transpositions");
_Static_assert(KBLAS_Unit == 'U' && KBLAS_NonUnit == 'N', "KBLAS's diagonals");

extern int other_magma_calls;
int magma_init(void);
int magma_malloc(void **ptr, size_t bytes);

int main(void)
{
    const double A[] = {2, 3, NAN, 4}, x[] = {1, 2};
    double *y = NULL;
    if (magma_init() || magma_malloc((void **)&y, 2 * sizeof *y))
        return 1;
    const int good = kblas_dsymv(KBLAS_Lower, 2, 1, A, 2, x, 1, 0, y, 1);
    const int bad = kblas_dsymv('x', 2, 1, A, 2, x, 1, 0, y, 1);
    printf("%g %g\n", y[0], y[1]);
    free(y);
    return good != 0 || bad != -1 || other_magma_calls != 2;
}
