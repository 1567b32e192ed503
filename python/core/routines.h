// The library's routines on views, which give the sizes. Python has checked that they fit together.
#pragma once

#include "queue_owner.h"
#include "variants.h"

using Number = std::complex<double>;

inline void symv(const Queue &queue, bool hermitian, char uplo, Number alpha, const View &A,
                 const View &x, Number beta, const View &y)
{
    call(hermitian ? std::tuple(REAL(symv), COMPLEX(hemv), MIXED(symv))
                   : std::tuple(REAL(symv), COMPLEX(symv), MIXED(symv)),
         variant(A, x), magma_uplo_const(uplo), A.rows, Scalar{alpha}, Data{A}, A.step, Data{x},
         x.increment(), Scalar{beta}, Data{y}, y.increment(), queue);
}

inline void gemv(const Queue &queue, char trans, Number alpha, const View &A, const View &x,
                 Number beta, const View &y)
{
    call(std::tuple(REAL(gemv), COMPLEX(gemv), MIXED(gemv)), variant(A, x),
         magma_trans_const(trans), A.rows, A.cols, Scalar{alpha}, Data{A}, A.step, Data{x},
         x.increment(), Scalar{beta}, Data{y}, y.increment(), queue);
}

inline void gemv_pair(const Queue &queue, char trans, Number alpha, const View &A, const View &x,
                      const View &u, Number beta, const View &y, const View &v)
{
    call(std::tuple(REAL(gemv_pair), COMPLEX(gemv_pair), MIXED(gemv_pair)), variant(A, x),
         magma_trans_const(trans), A.rows, A.cols, Scalar{alpha}, Data{A}, A.step, Data{x}, x.step,
         Data{u}, u.step, Scalar{beta}, Data{y}, y.step, Data{v}, v.step, queue);
}

inline void gemm(const Queue &queue, char trans_a, char trans_b, Number alpha, const View &A,
                 const View &B, Number beta, const View &C)
{
    call(std::tuple(REAL(gemm), COMPLEX(gemm), MIXED(gemm)), variant(A, B),
         magma_trans_const(trans_a), magma_trans_const(trans_b), C.rows, C.cols,
         trans_a == 'N' ? A.cols : A.rows, Scalar{alpha}, Data{A}, A.step, Data{B}, B.step,
         Scalar{beta}, Data{C}, C.step, queue);
}

inline void symm(const Queue &queue, bool hermitian, char uplo, Number alpha, const View &A,
                 const View &B, Number beta, const View &C)
{
    call(hermitian ? std::tuple(REAL(symm), COMPLEX(hemm)) : std::tuple(REAL(symm), COMPLEX(symm)),
         variant(A), MagmaLeft, magma_uplo_const(uplo), C.rows, C.cols, Scalar{alpha}, Data{A},
         A.step, Data{B}, B.step, Scalar{beta}, Data{C}, C.step, queue);
}

inline void syr2k(const Queue &queue, bool hermitian, char uplo, char trans, Number alpha,
                  const View &A, const View &B, Number beta, const View &C)
{
    const auto update = [&](const auto &routines) {
        call(routines, variant(C), magma_uplo_const(uplo), magma_trans_const(trans), C.rows,
             trans == 'N' ? A.cols : A.rows, Scalar{alpha}, Data{A}, A.step, Data{B}, B.step,
             Scalar{beta}, Data{C}, C.step, queue);
    };
    if (hermitian)
        update(std::tuple(REAL(syr2k), COMPLEX(her2k)));
    else
        update(std::tuple(REAL(syr2k), COMPLEX(syr2k)));
}

inline void larf(const Queue &queue, char side, const View &v, const View &tau, const View &C)
{
    call(std::tuple(REAL(larf), COMPLEX(larf)), variant(C), magma_side_const(side), C.rows, C.cols,
         Data{v}, v.step, Data{tau}, Data{C}, C.step, queue);
}

inline void hetrd(const Queue &queue, char uplo, const View &A, const View &d, const View &e,
                  const View &tau)
{
    call(std::tuple(REAL(sytrd), COMPLEX(hetrd)), variant(A), magma_uplo_const(uplo), A.rows,
         Data{A}, A.step, Data{d}, Data{e}, Data{tau}, queue);
}

inline void unmtr(const Queue &queue, char uplo, const View &A, const View &tau, const View &C)
{
    call(std::tuple(REAL(ormtr), COMPLEX(unmtr)), variant(A), MagmaLeft, magma_uplo_const(uplo),
         MagmaNoTrans, C.rows, C.cols, Data{A}, A.step, Data{tau}, Data{C}, C.step, queue);
}
