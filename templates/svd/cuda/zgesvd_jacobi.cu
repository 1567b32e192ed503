// The SVD of tiny square matrices in one launch, in double. Jacobi's rotations make the columns of
// A V orthogonal. U is the Q of their QR factorization, so it is orthonormal whatever the rank.
// @precisions normal z -> s d c
#include "svd/zgebrd.h"

#include "cuda/rotation.cuh"
#include "cuda/thread_group.cuh"
#include "cuda/wide.cuh"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;
using Wide = Widened<T>;

// About six are enough. This only keeps a fault from hanging the card.
constexpr int THREADS = 128, MOST_SWEEPS = 40;

// A matrix takes LANES neighbouring lanes, which take turns at its rows. A smaller one is filled up
// with zeros, which no step touches.
template <int ORDER, int LANES>
class Jacobi
{
  public:
    using Group = Subwarp<LANES>;
    static constexpr int ROWS = ORDER / LANES;
    using Column = Wide[ROWS];

    __device__ Jacobi(const mb_zmatrix &A) : n(int(A.n)), member(Group::member(A.stack))
    {
        const T *const stored = mb_zmatrix_member(A, member);
        each_element([&](int r, int j) {
            a[j][r] = row(r) < n && j < n ? widened(stored[row(r) + j * A.ld]) : Wide{};
            v[j][r] = from_real<Wide>(row(r) == j);
        });
    }

    __device__ void solve(const mb_zgebrd_vectors &to)
    {
        for (int sweep = 0; sweep < MOST_SWEEPS && __any_sync(ALL_LANES, rotate_all()); sweep++) {
        }
        sort();
        const bool is_bad = isnan(squares[0]);
#pragma unroll
        for (int j = 0; j < ORDER; j++)
            if (exists && j % LANES == Group::lane() && j < to.B.w.n)
                mb_dvector_member(to.B.w, member)[j] = magma_zreal_t(sqrt(squares[j]));
        if (exists && Group::lane() == 0)
            to.B.info[member] = is_bad;
        if (to.wants_v)
            store(to.V, is_bad);
        if (!to.wants_u)
            return;
        form_q();
        store(to.U, is_bad);
    }

  private:
    const int n;
    const int64_t member;
    const bool exists = member == Group::index();
    Column a[ORDER], v[ORDER];
    double squares[ORDER];

    __device__ static int row(int r)
    {
        return r * LANES + Group::lane();
    }

    template <class Visit>
    __device__ static void each_element(Visit visit)
    {
#pragma unroll
        for (int j = 0; j < ORDER; j++)
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                visit(r, j);
    }

    __device__ static Wide product(const Column &x, const Column &y)
    {
        Wide sum = {};
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            sum = multiply_add(conj(x[r]), y[r], sum);
        return sum_lanes<1, LANES>(sum);
    }

    __device__ static double squares_of(const Column &x)
    {
        double sum = 0;
#pragma unroll
        for (const Wide &element : x)
            sum = add_square(element, sum);
        return sum_lanes<1, LANES>(sum);
    }

    // Returns whether it has rotated any pair. QR leaves the product of two columns over the norm
    // of the larger, and that may be about an ulp of the largest value.
    __device__ bool rotate_all()
    {
        constexpr double ULP = DBL_MANT_DIG > 32 ? DBL_EPSILON : DBL_EPSILON / 4;
        double largest = 0;
#pragma unroll
        for (int j = 0; j < ORDER; j++)
            largest = fmax(largest, squares[j] = squares_of(a[j]));
        bool has_rotated = false;
        // Pairs in this order have no column in common with their neighbours, so their steps
        // overlap.
#pragma unroll
        for (int sum = 1; sum < 2 * ORDER - 2; sum++)
#pragma unroll
            for (int i = 0; i < ORDER; i++) {
                const int j = sum - i;
                if (j <= i || j >= ORDER)
                    continue;
                const Wide between = product(a[i], a[j]);
                const double negligible = ULP * ULP * largest * fmax(squares[i], squares[j]);
                if (add_square(between, 0) > negligible) {
                    double shift = 0;
                    const Rotation<Wide> rotation =
                        rotation_for(squares[i], between, squares[j], negligible, shift);
#pragma unroll
                    for (int r = 0; r < ROWS; r++) {
                        rotation.apply(a[i][r], a[j][r]);
                        rotation.apply(v[i][r], v[j][r]);
                    }
                    squares[i] = fabs(squares[i] - shift);
                    squares[j] = fabs(squares[j] + shift);
                    has_rotated = true;
                }
            }
        return has_rotated;
    }

    template <class Number>
    __device__ static void swap_if(bool wanted, Number &x, Number &y)
    {
        const Number old = x;
        x = wanted ? y : x;
        y = wanted ? old : y;
    }

    // By descending norms. Equal ones keep their order.
    __device__ void sort()
    {
#pragma unroll 1
        for (int pass = 0; pass < (ORDER + 1) / 2; pass++)
#pragma unroll
            for (int step = 0; step < ORDER - 1; step++) {
                const int j = step < ORDER / 2 ? 2 * step : 2 * (step - ORDER / 2) + 1;
                const bool swaps = squares[j + 1] > squares[j];
                swap_if(swaps, squares[j], squares[j + 1]);
#pragma unroll
                for (int r = 0; r < ROWS; r++) {
                    swap_if(swaps, a[j][r], a[j + 1][r]);
                    swap_if(swaps, v[j][r], v[j + 1][r]);
                }
            }
    }

    __device__ static void reflect(const Column &u, Wide tau, Column &x)
    {
        const Wide loss = -(tau * product(u, x));
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            x[r] = multiply_add(u[r], loss, x[r]);
    }

    // In v, with the signs that make R's diagonal positive.
    __device__ void form_q()
    {
        Wide taus[ORDER];
#pragma unroll
        for (int j = 0; j < ORDER; j++) {
            const Wide alpha = shuffle(a[j][j / LANES], Group::first_lane() + j % LANES);
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                a[j][r] = row(r) > j ? a[j][r] : Wide{};
            const double below = squares_of(a[j]);
            Reflector<Wide> h = plain_reflector(alpha, below);
            if (!(add_square(alpha, below) > SAFE_SQUARES<double>))
                h = {Wide{}, Wide{}, 0};
            taus[j] = h.tau;
#pragma unroll
            for (int r = 0; r < ROWS; r++) {
                a[j][r] = row(r) == j ? from_real<Wide>(1) : a[j][r] * h.factor;
                v[j][r] = from_real<Wide>(row(r) != j ? 0 : h.beta < 0 ? -1 : 1);
            }
#pragma unroll
            for (int later = j + 1; later < ORDER; later++)
                reflect(a[j], conj(h.tau), a[later]);
        }
#pragma unroll
        for (int j = ORDER - 1; j >= 0; j--)
#pragma unroll
            for (int later = j; later < ORDER; later++)
                reflect(a[j], taus[j], v[later]);
    }

    __device__ void store(const mb_zmatrix &X, bool is_bad) const
    {
        T *const stored = mb_zmatrix_member(X, member);
        each_element([&](int r, int j) {
            if (exists && row(r) < n && j < X.n)
                stored[row(r) + j * X.ld] = is_bad ? MAGMA_Z_MAKE(NAN, NAN) : converted<T>(v[j][r]);
        });
    }
};

template <int ORDER, int LANES>
__global__ __launch_bounds__(THREADS) void zgesvd_jacobi_kernel(const mb_zmatrix A,
                                                                const mb_zgebrd_vectors to)
{
    await_inputs();
    Jacobi<ORDER, LANES>(A).solve(to);
}

template <int ORDER, int LANES>
void run(mb_call *call, mb_zmatrix A, const mb_zgebrd_vectors *to)
{
    launch(zgesvd_jacobi_kernel<ORDER, LANES>, Subwarp<LANES>::grid(A.stack.count, THREADS), call,
           A, *to);
}

} // namespace

bool mb_zgesvd_takes_jacobi(const mb_call *call, int64_t n)
{
    return n <= MB_SVD_JACOBI_ORDER && mb_tuned(MB_STAGES, mb_call_arch(call)) == 0 &&
           (std::is_same_v<T, Wide> || mb_has_fast_fp64(call));
}

bool mb_zgesvd_jacobi_cuda(mb_call *call, mb_zmatrix A, const mb_zgebrd_vectors *vectors)
{
    if (!mb_zgesvd_takes_jacobi(call, A.n))
        return false;
    (A.n <= 3 ? run<3, 1> : A.n <= 4 ? run<4, 1> : run<MB_SVD_JACOBI_ORDER, 4>)(call, A, vectors);
    return true;
}
