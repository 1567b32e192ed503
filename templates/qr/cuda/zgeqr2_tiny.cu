// The QR factorization and its Q, for matrices so small that a lane can hold a column.
// @precisions normal z -> s d c
#include "qr/zgeqr2.h"

#include "blas/zheadroom.h"
#include "cuda/reflector.cuh"
#include "cuda/thread_group.cuh"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int THREADS = 128;

// A matrix takes LANES neighbouring lanes. Steps are unrolled, so j is a constant.
template <int ORDER>
struct Lane {
    static constexpr int LANES = power_of_two_from(ORDER);
    using Group = Subwarp<LANES>;

    int column, rows; // no rows if the column does not exist
    T *stored, *tau, a[ORDER];

    __device__ Lane(const mb_zmatrix &A, const mb_zvector &taus) : column(Group::lane())
    {
        const int64_t member = Group::member(A.stack);
        rows = member == grid_thread() / LANES && column < A.n ? int(A.m) : 0;
        stored = mb_zmatrix_member(A, member) + column * A.ld;
        tau = rows && column < taus.n ? mb_zvector_member(taus, member) + column : nullptr;
    }

    __device__ void load(int first)
    {
#pragma unroll
        for (int i = 0; i < ORDER; i++)
            a[i] = i >= first && i < rows ? stored[i] : T{};
    }

    // Rows down to the diagonal are multiplied by `unit`.
    __device__ void store(Real unit) const
    {
#pragma unroll
        for (int i = 0; i < ORDER; i++)
            if (i < rows)
                stored[i] = i <= column ? a[i] * unit : a[i];
    }

    __device__ Real size_from(int first) const
    {
        Real size = 0;
#pragma unroll
        for (int i = first; i < ORDER; i++)
            size = fmax(size, largest_part(a[i]));
        return size;
    }

    __device__ Real squares_below(int j, Real scale) const
    {
        Real sum = 0;
#pragma unroll
        for (int i = j + 1; i < ORDER; i++)
            sum = add_square(a[i] * scale, sum);
        return sum;
    }

    // Applies the reflector that column j holds to the columns after it.
    __device__ void reflect(int j, T own_tau)
    {
        const int source = int(threadIdx.x) % WARP - column + j;
        const T tau_j = shuffle(own_tau, source);
        T v[ORDER], product = a[j];
#pragma unroll
        for (int i = j + 1; i < ORDER; i++) {
            v[i] = shuffle(a[i], source);
            product = multiply_add(conj(v[i]), a[i], product);
        }
        if (column <= j || tau_j == 0)
            return;
        product = -tau_j * product;
        a[j] = a[j] + product;
#pragma unroll
        for (int i = j + 1; i < ORDER; i++)
            a[i] = multiply_add(v[i], product, a[i]);
    }

    __device__ T make_reflector(int j, Real safe)
    {
        // The last row has nothing below it, which is no reason to go the slow way.
        if (j == rows - 1 && !is_complex<T>)
            return T{};
        if (j == rows - 1 && imag(a[j]) != 0 && add_square(a[j], 0) > safe)
            safe = -1;
        Real scale;
        const Reflector<T> h = safe_reflector(
            a[j], safe, scale, [](bool wanted) { return wanted; }, [&] { return size_from(j + 1); },
            [&](Real factor) { return squares_below(j, factor); });
        a[j] = MAGMA_Z_MAKE(h.beta, 0);
#pragma unroll
        for (int i = j + 1; i < ORDER; i++)
            a[i] = a[i] * scale * h.factor;
        return h.tau;
    }
};

// A loop that is always unrolled. The compiler declines to do that for long ones, and the columns
// then leave the registers.
template <int END, int J = 0, class Step>
__device__ void unrolled(int end, Step step)
{
    if constexpr (J < END)
        if (J < end) {
            step(std::integral_constant<int, J>{});
            unrolled<END, J + 1>(end, step);
        }
}

template <int ORDER>
__global__ __launch_bounds__(THREADS) void zgeqr2_tiny_kernel(mb_zmatrix A, mb_zvector taus,
                                                              Real shrink)
{
    await_inputs();
    Lane<ORDER> own(A, taus);
    own.load(0);
    const Real size = own.size_from(0), scale = column_scale(size, shrink),
               safe = safe_squares(size);
#pragma unroll
    for (T &element : own.a)
        element = element * scale;
    T tau = {};
    unrolled<ORDER>(int(taus.n), [&](auto step) {
        constexpr int J = decltype(step)::value;
        if (own.column == J && own.rows > 0)
            tau = own.make_reflector(J, safe);
        own.reflect(J, conj(tau));
    });
    own.store(1 / scale);
    if (own.tau)
        *own.tau = tau;
}

// The reflectors go last first. After its turn, each becomes its own column of Q.
template <int ORDER>
__global__ __launch_bounds__(THREADS) void zungqr_tiny_kernel(mb_zmatrix A, mb_zvector taus)
{
    await_inputs();
    Lane<ORDER> own(A, taus);
    const T tau = own.tau ? *own.tau : T{};
    own.load(tau != 0 ? own.column + 1 : ORDER);
    unrolled<ORDER>(ORDER, [&](auto done) {
        constexpr int J = ORDER - 1 - decltype(done)::value;
        if (J >= A.n)
            return;
        own.reflect(J, tau);
        if (own.column != J)
            return;
        own.a[J] = MAGMA_Z_ONE - tau;
#pragma unroll
        for (int i = J + 1; i < ORDER; i++)
            own.a[i] = -tau * own.a[i];
    });
    own.store(1);
}

template <int ORDER>
void run(mb_call *call, bool forms_q, mb_zmatrix A, mb_zvector tau)
{
    const Grid grid = Lane<ORDER>::Group::grid(A.stack.count, THREADS);
    if (forms_q)
        launch(zungqr_tiny_kernel<ORDER>, grid, call, A, tau);
    else
        launch(zgeqr2_tiny_kernel<ORDER>, grid, call, A, tau, mb_zheadroom_shrink(A.m));
}

} // namespace

void mb_zgeqr2_tiny(mb_call *call, bool forms_q, mb_zmatrix A, mb_zvector tau)
{
    const int64_t order = mb_max(A.m, A.n);
    (order <= 4 ? run<4> : order <= 8 ? run<8> : run<MB_QR_TINY>)(call, forms_q, A, tau);
}
