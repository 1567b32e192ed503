#include "magma_auxiliary.h"
#include "options.h"

#ifdef MAGMA_HAVE_CUDA
#include "cuda/cublas.h"
#endif

magma_uplo_t magma_uplo_const(char letter)
{
    const magma_uplo_t uplo = mb_uplo(letter);
    return uplo ? uplo : MagmaFull;
}

magma_trans_t magma_trans_const(char letter)
{
    return mb_trans(letter);
}

magma_side_t magma_side_const(char letter)
{
    return mb_side(letter);
}

magma_diag_t magma_diag_const(char letter)
{
    return mb_diag(letter);
}

magma_direct_t magma_direct_const(char letter)
{
    return (magma_direct_t)mb_constant(letter, "FfBb", MagmaForward);
}

magma_storev_t magma_storev_const(char letter)
{
    return (magma_storev_t)mb_constant(letter, "CcRr", MagmaColumnwise);
}

magma_vec_t magma_vec_const(char letter)
{
    return (magma_vec_t)mb_constant(letter, "NnVvIiAaSsOoBb", MagmaNoVec);
}

magma_range_t magma_range_const(char letter)
{
    return (magma_range_t)mb_constant(letter, "AaVvIi", MagmaRangeAll);
}

magma_norm_t magma_norm_const(char letter)
{
    const int norm = mb_constant(letter, "22FfIi", MagmaTwoNorm) +
                     mb_constant(letter, "Ee", MagmaFrobeniusNorm) +
                     mb_constant(letter, "Oo", MagmaOneNorm) +
                     mb_constant(letter, "Mm", MagmaMaxNorm);
    return letter == '1' ? MagmaOneNorm : (magma_norm_t)norm;
}

const char *lapack_uplo_const(magma_uplo_t uplo)
{
    static const char *const words[] = {"Upper", "Lower", "General"};
    return uplo >= MagmaUpper && uplo <= MagmaFull ? words[uplo - MagmaUpper] : "";
}

const char *lapack_trans_const(magma_trans_t trans)
{
    static const char *const words[] = {"No transpose", "Transpose", "Conjugate transpose", "R"};
    return trans >= MagmaNoTrans && trans <= MagmaConjNoTrans ? words[trans - MagmaNoTrans] : "";
}

const char *lapack_side_const(magma_side_t side)
{
    return side == MagmaLeft ? "Left" : side == MagmaRight ? "Right" : "";
}

const char *lapack_diag_const(magma_diag_t diag)
{
    return diag == MagmaNonUnit ? "Non-unit" : diag == MagmaUnit ? "Unit" : "";
}

const char *lapack_direct_const(magma_direct_t direct)
{
    return direct == MagmaForward ? "Forward" : direct == MagmaBackward ? "Backward" : "";
}

const char *lapack_storev_const(magma_storev_t storev)
{
    return storev == MagmaColumnwise ? "Columnwise" : storev == MagmaRowwise ? "Rowwise" : "";
}

const char *lapack_vec_const(magma_vec_t vec)
{
    static const char *const words[] = {"No vectors", "Vectors",      "I", "All", "Some",
                                        "Overwrite",  "Backtransform"};
    return vec >= MagmaNoVec && vec <= MagmaBacktransVec ? words[vec - MagmaNoVec] : "";
}

const char *lapack_range_const(magma_range_t range)
{
    static const char *const words[] = {"All", "Values", "Indices"};
    return mb_is_range(range) ? words[range - MagmaRangeAll] : "";
}

const char *lapack_norm_const(magma_norm_t norm)
{
    static const char *const words[] = {"1", "", "2", "Frobenius", "Infinity", "", "Maximum"};
    return norm >= MagmaOneNorm && norm <= MagmaMaxNorm ? words[norm - MagmaOneNorm] : "";
}

#ifdef MAGMA_HAVE_CUDA
enum { REJECTED = -1 };

cublasFillMode_t cublas_uplo_const(magma_uplo_t uplo)
{
    return uplo == MagmaFull      ? CUBLAS_FILL_MODE_FULL
           : mb_is_triangle(uplo) ? mb_cublas_uplo(uplo)
                                  : (cublasFillMode_t)REJECTED;
}

cublasOperation_t cublas_trans_const(magma_trans_t trans)
{
    return mb_is_blas_trans(trans) ? mb_cublas_trans(trans) : (cublasOperation_t)REJECTED;
}

cublasSideMode_t cublas_side_const(magma_side_t side)
{
    return mb_is_side(side) ? mb_cublas_side(side) : (cublasSideMode_t)REJECTED;
}

cublasDiagType_t cublas_diag_const(magma_diag_t diag)
{
    return mb_is_diag(diag) ? mb_cublas_diag(diag) : (cublasDiagType_t)REJECTED;
}
#endif
