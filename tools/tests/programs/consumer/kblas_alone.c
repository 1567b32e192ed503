/* Prints 4 7 on the host back end, with nothing but the kblas_ interface. */
#include <kblas.h>
#include <stdio.h>

int main(void)
{
    const double A[] = {2, 1, 0, 3}, x[] = {1, 2};
    double y[2] = {0};
    const int status = kblas_dsymv('L', 2, 1.0, A, 2, x, 1, 0.0, y, 1);
    printf("%g %g\n", y[0], y[1]);
    return status;
}
