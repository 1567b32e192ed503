// The operands of a matrix-vector product as kernels take them.
//
// No kernel conjugates a matrix element: conj(A) x is conj(A conj(x)), which costs nothing per
// element and gives the same bits.
#pragma once

#include "cuda/scalar.cuh"

// A full matrix, or a triangle without its diagonal.
template <class A>
struct Matrix {
    const A *data;
    int64_t m, n, ld;
    magma_uplo_t uplo;
};

// Whether every column starts at the same place within a 16-byte packet.
template <class A>
bool packets_fit(const Matrix<A> &a)
{
    return a.ld * sizeof(A) % 16 == 0;
}

// One vector, or several that are `ld` apart.
template <class T>
struct Input {
    const T *data;
    int64_t inc, ld;
    bool conjugate;

    __device__ T at(int64_t i, int64_t vector) const
    {
        return conj_if(conjugate, data[i * inc + vector * ld]);
    }
    __device__ T operator[](int64_t i) const
    {
        return at(i, 0);
    }
};

// z = alpha sum + beta y, for one vector or several. z may be y, and y is not read for beta = 0.
template <class T>
struct Update {
    T alpha, beta;
    const T *y;
    T *z;
    int64_t incy, incz, ld;
    bool conjugate; // the sum

    // Without this prefetch, a kernel's last step may wait for DRAM.
    __device__ void prefetch(int64_t i) const
    {
        if (beta != 0)
            prefetch_to_l2(y + i * incy);
    }

    __device__ void operator()(int64_t i, T sum, int64_t vector = 0) const
    {
        T result = scaled(alpha, conj_if(conjugate, sum));
        if (beta != 0)
            result = result + scaled(beta, y[i * incy + vector * ld]);
        z[i * incz + vector * ld] = result;
    }
};

// These take views.
template <class View>
auto matrix_of(const View &A, magma_uplo_t uplo = MagmaFull)
{
    return Matrix<std::remove_pointer_t<decltype(A.data)>>{A.data, A.m, A.n, A.ld, uplo};
}

template <class Vector>
auto input_of(const Vector &x, bool conjugate)
{
    return Input<std::remove_pointer_t<decltype(x.data)>>{x.data, x.inc, 0, conjugate};
}

template <class T, class Vector>
Update<T> update_of(T alpha, T beta, const Vector &y, const Vector &z, bool conjugate)
{
    return {alpha, beta, y.data, z.data, y.inc, z.inc, 0, conjugate};
}
