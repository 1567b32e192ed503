// Each kernel has a queue and then its operator's arguments. It gives PyTorch's results, with their
// strides, or None to decline.
#include "aten.h"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "ldl.h"
#include "sides.h"
#include "svd.h"

namespace
{

using nb::handle;
using nb::object;

bool is_on_host(const Tensor &t)
{
    return t.device < 0;
}

int real_of(const Tensor &t)
{
    return t.dtype % 2;
}

class Aten : Tensors
{
  public:
    // check(info, name) waits, and raises PyTorch's error. `transposes` says of solve, slogdet and
    // det whether PyTorch factors the transpose of a real matrix in C order, as their derivatives
    // then expect.
    Aten(const nb::module_ &torch, object check, std::array<bool, 3> transposes)
        : Tensors(torch), check(std::move(check)), transposes(transposes)
    {
    }

    object eigh(const Queue &queue, handle A, const std::string &UPLO, bool compute_v) const
    {
        require(UPLO == "L" || UPLO == "U" || UPLO == "l" || UPLO == "u");
        const Tensor a = copy_of(queue, squares(A)), values = array(a, {a.n()}, real_of(a)),
                     info = array(a, {}, INTEGER);
        unlocked(heevd, queue, a.dtype, 0, compute_v, UPLO[0], a.n(), a.data, a.data, values.data,
                 info.data, a.count());
        returned(queue, info, true, "linalg.eigh");
        return nb::make_tuple(values.owner, (compute_v ? a : nothing(a)).owner);
    }

    object svd(const Queue &queue, handle A, bool full_matrices, bool compute_uv,
               const std::optional<std::string> &driver) const
    {
        const Tensor given = matrices(A);
        require(!driver || (!is_on_host(given) &&
                            (driver == "gesvd" || driver == "gesvdj" || driver == "gesvda")));
        const Size m = given.m(), n = given.n(), k = std::min(m, n),
                   left = compute_uv * (full_matrices ? m : k),
                   right = compute_uv * (full_matrices ? n : k);
        const Tensor a = copy_of(queue, given), S = array(a, {k}, real_of(a)),
                     info = array(a, {}, INTEGER), U = compute_uv ? stack(a, m, left) : nothing(a),
                     Vh = compute_uv ? stack(a, right, n) : nothing(a);
        unlocked(gesvd, queue, a.dtype, m, n, k, left, right, a.data, S.data, U.data, Vh.data,
                 info.data, a.count());
        // Only on the CPU does PyTorch raise for NaN. On a GPU, its Vh is in C order.
        require(!is_on_host(a) || !nb::cast<bool>(info.owner.attr("any")().attr("item")()));
        if (is_on_host(a) || !compute_uv)
            return nb::make_tuple(U.owner, S.owner, Vh.owner);
        const Tensor by_rows = array(a, {right, n}, a.dtype);
        fill(queue, by_rows.transposed(), Vh.transposed());
        return nb::make_tuple(U.owner, S.owner, by_rows.owner);
    }

    object qr(const Queue &queue, handle A, const std::string &mode) const
    {
        require(mode == "reduced" || mode == "complete" || mode == "r");
        const Tensor a = copy_of(queue, matrices(A));
        const Size m = a.m(), n = a.n(), inner = mode == "complete" ? m : std::min(m, n);
        const Tensor R = stack(a, inner, n), Q = mode == "r"  ? nothing(a)
                                                 : inner == n ? a
                                                              : stack(a, m, inner);
        unlocked(::qr, queue, a.dtype, m, n, inner, a.data, mode == "r" ? 0 : Q.data, R.data, 0,
                 a.count());
        return nb::make_tuple(Q.owner, R.owner);
    }

    object geqrf(const Queue &queue, handle A) const
    {
        const Tensor a = copy_of(queue, matrices(A)),
                     tau = array(a, {std::min(a.m(), a.n())}, a.dtype);
        unlocked(::geqrf, queue, a.dtype, a.m(), a.n(), a.data, tau.data, a.count());
        return nb::make_tuple(a.owner, tau.owner);
    }

    object householder_product(const Queue &queue, handle A, handle taus) const
    {
        const Tensor a = matrices(A), given = checked(read(taus).as_columns());
        require(given.dtype == a.dtype && given.device == a.device &&
                given.leading() == a.leading() && a.m() >= a.n() && a.n() >= given.m());
        const Tensor Q = copy_of(queue, a), tau = packed(queue, given);
        unlocked(ungqr, queue, a.dtype, a.m(), a.n(), tau.m(), Q.data, tau.data, a.count());
        return Q.owner;
    }

    object cholesky(const Queue &queue, handle A, bool upper, bool check_errors) const
    {
        const char uplo = upper ? 'U' : 'L';
        const Tensor L = copy_of(queue, squares(A), uplo), info = array(L, {}, INTEGER);
        unlocked(potrf, queue, L.dtype, uplo, L.n(), L.data, info.data, L.count());
        return nb::make_tuple(L.owner, returned(queue, info, check_errors, "linalg.cholesky_ex"));
    }

    object cholesky_solve(const Queue &queue, handle B, handle factor, bool upper) const
    {
        const Tensor given = squares(factor), b = matrices(B);
        const Shape leading = common_leading(given, b);
        const Tensor L = packed(queue, given.unexpanded());
        const Sides x(*this, queue, L, b, leading, Sides::PLAIN);
        unlocked(potrs, queue, L.dtype, upper ? 'U' : 'L', L.n(), x.columns, L.data, x.work.data,
                 x.count);
        return x.solved();
    }

    object cholesky_inverse(const Queue &queue, handle factor, bool upper) const
    {
        const Tensor L = packed(queue, squares(factor)), X = stack(L, L.n(), L.n()),
                     info = array(L, {}, INTEGER);
        unlocked(potri, queue, L.dtype, upper ? 'U' : 'L', L.n(), L.data, X.data, info.data,
                 L.count());
        // Only on the CPU does PyTorch raise for a singular factor.
        returned(queue, info, is_on_host(L), "cholesky_inverse");
        return X.owner;
    }

    object lu_factor(const Queue &queue, handle A, bool pivot, bool check_errors) const
    {
        require(pivot);
        const Tensor LU = copy_of(queue, matrices(A)), info = array(LU, {}, INTEGER),
                     pivots = array(LU, {std::min(LU.m(), LU.n())}, INTEGER);
        unlocked(getrf, queue, LU.dtype, LU.m(), LU.n(), LU.data, pivots.data, info.data,
                 LU.count());
        return nb::make_tuple(LU.owner, as_int32(pivots),
                              returned(queue, info, check_errors, "torch.linalg.lu_factor_ex"));
    }

    // X A = B is A^T X^T = B^T, and X A^H = B is A X^H = B^H.
    object lu_solve(const Queue &queue, handle factors, handle swaps, handle B, bool left,
                    bool adjoint) const
    {
        const Tensor LU = packed(queue, squares(factors)), pivots = pivots_for(LU, swaps),
                     given = matrices(B),
                     b = left ? given : (adjoint ? given.conjugated() : given).transposed();
        const Sides x(*this, queue, LU, b, common_leading(LU, b),
                      left ? Sides::PLAIN : Sides::TRANSPOSED);
        const char trans = left ? (adjoint ? 'C' : 'N') : adjoint ? 'N' : 'T';
        unlocked(getrs, queue, LU.dtype, trans, LU.n(), x.columns, LU.data, pivots.data,
                 x.work.data, uintptr_t(0), x.count);
        return !left && adjoint && LU.is_complex() ? x.solved().attr("conj_physical_")()
                                                   : x.solved();
    }

    object ldl_factor(const Queue &queue, handle A, bool hermitian, bool check_errors) const
    {
        const Tensor LD = copy_of(queue, squares(A), 'L'), info = array(LD, {}, INTEGER),
                     pivots = array(LD, {LD.n()}, INTEGER);
        unlocked(hetrf, queue, LD.dtype, hermitian, LD.n(), LD.data, pivots.data, info.data,
                 LD.count());
        return nb::make_tuple(LD.owner, as_int32(pivots),
                              returned(queue, info, check_errors, "torch.linalg.ldl_factor_ex"));
    }

    object ldl_solve(const Queue &queue, handle factors, handle swaps, handle B,
                     bool hermitian) const
    {
        const Tensor LD = packed(queue, squares(factors)), pivots = pivots_for(LD, swaps, true),
                     b = matrices(B);
        const Sides x(*this, queue, LD, b, common_leading(LD, b), Sides::PLAIN);
        unlocked(hetrs, queue, LD.dtype, hermitian, LD.n(), x.columns, LD.data, pivots.data,
                 x.work.data, x.count);
        return x.solved();
    }

    object solve(const Queue &queue, handle A, handle B, bool left, bool check_errors) const
    {
        const Tensor a = squares(A), given = read(B);
        const bool has_vectors = holds_vectors(a, given), turns = is_turned(a, transposes[0]);
        require(left || !has_vectors);
        const Tensor b = has_vectors ? checked(given.as_columns())
                         : left      ? checked(given)
                                     : checked(given).transposed();
        const Sides x(*this, queue, a, b, common_leading(a, b),
                      has_vectors ? Sides::VECTORS
                      : left      ? Sides::PLAIN
                                  : Sides::TRANSPOSED);
        const Factors f = factor(queue, turns ? a.transposed() : a, left != turns ? 'N' : 'T',
                                 x.work.data, x.columns, {});
        return nb::make_tuple(x.solved(), f.LU.owner, as_int32(f.pivots),
                              returned(queue, f.info, check_errors, "torch.linalg.solve_ex"));
    }

    object inv(const Queue &queue, handle A, bool check_errors) const
    {
        const Tensor a = squares(A), X = stack(a, a.n(), a.n());
        const Factors f = factor(queue, a, 'N', X.data, a.n(), {}, true);
        return nb::make_tuple(X.owner, returned(queue, f.info, check_errors, "linalg.inv_ex"));
    }

    object slogdet(const Queue &queue, handle A) const
    {
        const Tensor a = squares(A), signs = array(a, {}, a.dtype),
                     logarithms = array(a, {}, real_of(a));
        const Factors f = factor(queue, is_turned(a, transposes[1]) ? a.transposed() : a, 'N', 0, 0,
                                 {0, signs.data, logarithms.data, 0});
        return nb::make_tuple(signs.owner, logarithms.owner, f.LU.owner, as_int32(f.pivots));
    }

    object det(const Queue &queue, handle A) const
    {
        const Tensor a = squares(A), values = array(a, {}, a.dtype);
        const Factors f = factor(queue, is_turned(a, transposes[2]) ? a.transposed() : a, 'N', 0, 0,
                                 {0, 0, 0, values.data});
        return nb::make_tuple(values.owner, f.LU.owner, as_int32(f.pivots));
    }

    object solve_triangular(const Queue &queue, handle A, handle B, bool upper, bool left,
                            bool unitriangular) const
    {
        Tensor a = squares(A), b = matrices(B);
        const Shape leading = common_leading(a, left ? b : b.transposed());
        // Where memory holds the conjugate of A, PyTorch transposes the equation and its result.
        const bool turns = a.is_conjugate && a.broadcast(leading).has_strides(
                                                 in_columns(joined(leading, {a.n(), a.n()})));
        if (turns)
            a = a.transposed(), b = b.transposed(), left = !left, upper = !upper;
        a = a.unexpanded();
        if (!left && a.count() > 1)
            a = a.broadcast(leading);
        const char trans = a.is_packed()                             ? 'N'
                           : a.transposed().is_packed()              ? 'T'
                           : a.transposed().conjugated().is_packed() ? 'C'
                                                                     : 'N';
        const Tensor triangle = trans == 'N' ? packed(queue, a) : a;
        const char uplo = upper == (trans == 'N') ? 'U' : 'L', diag = unitriangular ? 'U' : 'N';
        if (left) {
            const Sides x(*this, queue, a, b, leading, turns ? Sides::TRANSPOSED : Sides::PLAIN);
            unlocked(trsm, queue, a.dtype, 'L', uplo, trans, diag, a.n(), x.columns, triangle.data,
                     false, x.work.data, x.count);
            return x.solved();
        }
        const Tensor X = copy_of(queue, b.broadcast(leading));
        unlocked(trsm, queue, a.dtype, 'R', uplo, trans, diag, X.m(), X.n(), triangle.data,
                 a.count() == 1, X.data, X.count());
        return turns ? object(X.owner.attr("mT")) : X.owner;
    }

    // It leaves the errors themselves to PyTorch.
    object check_errors(const Queue &queue, handle infos, handle, bool) const
    {
        const Tensor info = read(infos);
        require(info.dtype == INT32 && info.is_readable &&
                info.has_strides(in_c_order(info.shape)) && are_known_zeros(queue, info));
        return nb::tuple();
    }

    // For lstsq: the solutions by QR above the rest of Q^H B, and an info of 1 where the rank may
    // be too low for that.
    object fit_full_rank(const Queue &queue, handle A, handle B, double rcond) const
    {
        const Tensor given = matrices(A), b = matrices(B);
        const Sides x(*this, queue, given, b, common_leading(given, b), Sides::PLAIN);
        const Tensor a = copy_of(queue, given), info = array(a, {}, INTEGER);
        unlocked(gels, queue, a.dtype, a.m(), a.n(), x.columns, rcond, a.data, x.work.data,
                 info.data, x.count);
        return nb::make_tuple(x.solved(), info.owner);
    }

  private:
    struct Factors {
        Tensor LU, pivots, info;
    };

    static bool holds_vectors(const Tensor &a, const Tensor &b)
    {
        return b.shape.size() == 1 || b.shape == joined(a.leading(), {a.m()});
    }

    static bool is_turned(const Tensor &a, bool pytorch_transposes)
    {
        return pytorch_transposes && !a.is_complex() && a.has_strides(in_c_order(a.shape));
    }

    // LU at any scale, and then the solves in x or the determinants. An inverse has no pivots.
    Factors factor(const Queue &queue, const Tensor &a, char trans, uintptr_t x, Size columns,
                   Extras extras, bool inverts = false) const
    {
        const bool is_row_major = a.transposed().is_packed(),
                   is_readable = is_row_major || a.is_packed();
        Factors f = {is_readable ? stack(a, a.n(), a.n()) : copy_of(queue, a),
                     inverts ? Tensor{} : array(a, {a.n()}, INTEGER), array(a, {}, INTEGER)};
        extras[0] = f.pivots.data;
        unlocked(gesv, queue, a.dtype, 'F', trans, a.n(), columns, is_readable ? a.data : f.LU.data,
                 is_row_major, f.LU.data, uintptr_t(0), x, inverts, f.info.data, extras, a.count());
        return f;
    }

    // In the library's type. Only on the CPU does PyTorch raise for one that is out of range.
    Tensor pivots_for(const Tensor &LU, handle given, bool has_signs = false) const
    {
        Tensor pivots = read(given);
        require(pivots.dtype == INT32 && pivots.device == LU.device &&
                pivots.shape == joined(LU.leading(), {LU.n()}));
        if (INTEGER != INT32 || !pivots.is_readable ||
            !pivots.has_strides(in_c_order(pivots.shape))) {
            pivots = array(LU, {LU.n()}, INTEGER);
            pivots.owner.attr("copy_")(given);
        }
        const magma_int_t *first = Address{pivots.data};
        require(!is_on_host(LU) ||
                std::all_of(first, first + product(pivots.shape), [&](magma_int_t pivot) {
                    return mb_is_pivot(has_signs ? magma_int_t(mb_abs(pivot)) : pivot, LU.n());
                }));
        return pivots;
    }

    // It waits. A few are fetched sooner than PyTorch launches its reduction.
    static bool are_known_zeros(const Queue &queue, const Tensor &info)
    {
        const int64_t bytes = product(info.shape) * (info.dtype == INT32 ? 4 : 8);
        return bytes <= 32768 && unlocked(::are_known_zeros, queue, info.data, bytes);
    }

    object returned(const Queue &queue, const Tensor &info, bool checks, const char *name) const
    {
        object integers = as_int32(info);
        if (checks && !are_known_zeros(queue, info))
            check(integers, name);
        return integers;
    }

    object check;
    std::array<bool, 3> transposes;
};

template <class... Arguments>
auto declining(object (Aten::*kernel)(const Queue &, Arguments...) const)
{
    return [kernel](const Aten &self, const Queue &queue, Arguments... arguments) {
        try {
            return (self.*kernel)(queue, arguments...);
        } catch (const Declined &) {
            return object(nb::none());
        }
    };
}

} // namespace

void add_aten(nb::module_ &module)
{
    using namespace nb::literals;
    nb::class_<Aten> aten(module, "Aten");
    aten.def(nb::init<const nb::module_ &, object, std::array<bool, 3>>());
    const auto add = [&](const char *name, auto kernel, const auto &...arguments) {
        aten.def(name, declining(kernel), "queue"_a, arguments...);
    };
    const auto A = "A"_a, B = "B"_a;
    const auto checks = "check_errors"_a = false, left = "left"_a = true, upper = "upper"_a = false;
    add("_linalg_eigh", &Aten::eigh, A, "UPLO"_a = "L", "compute_v"_a = true);
    add("_linalg_svd", &Aten::svd, A, "full_matrices"_a = false, "compute_uv"_a = true,
        "driver"_a = nb::none());
    add("linalg_qr", &Aten::qr, A, "mode"_a = "reduced");
    add("geqrf", &Aten::geqrf, A);
    add("linalg_householder_product", &Aten::householder_product, A, "tau"_a);
    add("linalg_cholesky_ex", &Aten::cholesky, A, upper, checks);
    add("_cholesky_solve_helper", &Aten::cholesky_solve, B, A, upper);
    add("cholesky_inverse", &Aten::cholesky_inverse, A, upper);
    add("linalg_lu_factor_ex", &Aten::lu_factor, A, "pivot"_a = true, checks);
    add("linalg_lu_solve", &Aten::lu_solve, A, "pivots"_a, B, left, "adjoint"_a = false);
    add("linalg_ldl_factor_ex", &Aten::ldl_factor, A, "hermitian"_a = false, checks);
    add("linalg_ldl_solve", &Aten::ldl_solve, A, "pivots"_a, B, "hermitian"_a = false);
    add("_linalg_solve_ex", &Aten::solve, A, B, left, checks);
    add("linalg_inv_ex", &Aten::inv, A, checks);
    add("_linalg_slogdet", &Aten::slogdet, A);
    add("_linalg_det", &Aten::det, A);
    add("linalg_solve_triangular", &Aten::solve_triangular, A, B, upper, left,
        "unitriangular"_a = false);
    add("_linalg_check_errors", &Aten::check_errors, "info"_a, "api_name"_a, "is_matrix"_a);
    add("fit_full_rank", &Aten::fit_full_rank, A, B, "rcond"_a);
}
