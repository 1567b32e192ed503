// LAPACK's eigensolver for a tridiagonal matrix, on the host.
#pragma once

#include <vector>

#include "host/lapack.h"
#include "variants.h"

// The eigenvalues replace d, and the eigenvectors go to Z; all three are double. Returns LAPACK's
// info. The caller keeps the order low enough for the workspace's size to fit in 32 bits.
inline int stedc(const View &d, const View &e, const View &Z)
{
    const lapack_int n = d.rows, lwork = 1 + 4 * n + n * n, liwork = 3 + 5 * n;
    std::vector<double> work(lwork);
    std::vector<lapack_int> iwork(liwork);
    return static_cast<int>(LAPACKE_dstedc_work(LAPACK_COL_MAJOR, 'I', n, Data{d}, Data{e}, Data{Z},
                                                Z.step, work.data(), lwork, iwork.data(), liwork));
}
