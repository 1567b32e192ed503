// PyTorch's tensors, through their Python methods, so that one build serves every version.
#pragma once

#include <nanobind/nanobind.h>

#include <algorithm>
#include <climits>
#include <functional>
#include <numeric>
#include <vector>

#include "copy.h"

namespace nb = nanobind;

using Shape = std::vector<int64_t>;

// Thrown for whatever is wrong or unusual, so that PyTorch's own kernel sees it.
struct Declined {
};

inline void require(bool condition)
{
    if (!condition)
        throw Declined{};
}

inline int64_t product(const Shape &shape)
{
    return std::accumulate(shape.begin(), shape.end(), int64_t(1), std::multiplies<>());
}

inline Shape joined(Shape leading, std::initializer_list<int64_t> last)
{
    leading.insert(leading.end(), last);
    return leading;
}

inline Shape in_c_order(const Shape &shape)
{
    Shape strides(shape.size(), 1);
    for (size_t axis = shape.size(); axis-- > 1;)
        strides[axis - 1] = strides[axis] * shape[axis];
    return strides;
}

// Column-major matrices, one after the other.
inline Shape in_columns(const Shape &shape)
{
    Shape strides = in_c_order(shape);
    strides.end()[-2] = 1;
    strides.back() = shape.end()[-2];
    return strides;
}

inline nb::tuple as_tuple(const Shape &shape)
{
    auto tuple = nb::steal<nb::tuple>(PyTuple_New(Py_ssize_t(shape.size())));
    for (size_t i = 0; i < shape.size(); i++)
        PyTuple_SetItem(tuple.ptr(), Py_ssize_t(i), nb::int_(shape[i]).release().ptr());
    return tuple;
}

// Calls one of the routines, which need no Python.
template <class Routine, class... Arguments>
auto unlocked(Routine routine, const Arguments &...arguments)
{
    const nb::gil_scoped_release released;
    return routine(arguments...);
}

// A view of a tensor. Making another view of it does not involve PyTorch.
struct Tensor {
    nb::object owner;
    uintptr_t data = 0;
    Shape shape, strides;
    int dtype = 0, device = 0;
    bool is_conjugate = false; // memory holds the conjugates
    bool is_readable = true;   // memory is aligned, and does not hold the negatives

    Size m() const
    {
        return Size(shape.end()[-2]);
    }

    Size n() const
    {
        return Size(shape.back());
    }

    Shape leading() const
    {
        return {shape.begin(), shape.end() - 2};
    }

    Size count() const
    {
        return Size(product(leading()));
    }

    bool is_complex() const
    {
        return dtype >= 2;
    }

    // Those of axes of size 1 do not matter.
    bool has_strides(const Shape &wanted) const
    {
        for (size_t axis = 0; axis < shape.size(); axis++)
            if (shape[axis] > 1 && strides[axis] != wanted[axis])
                return false;
        return true;
    }

    // Whether the routines can read it as it is.
    bool is_packed() const
    {
        return is_readable && !is_conjugate && has_strides(in_columns(shape));
    }

    Tensor transposed() const
    {
        Tensor view = *this;
        std::swap(view.shape.end()[-2], view.shape.back());
        std::swap(view.strides.end()[-2], view.strides.back());
        return view;
    }

    Tensor conjugated() const
    {
        Tensor view = *this;
        view.is_conjugate = is_complex() && !is_conjugate;
        return view;
    }

    Tensor as_columns() const
    {
        Tensor view = *this;
        view.shape.push_back(1);
        view.strides.push_back(1);
        return view;
    }

    Tensor broadcast(const Shape &to) const
    {
        Tensor view = *this;
        view.shape = joined(to, {m(), n()});
        view.strides.insert(view.strides.begin(), view.shape.size() - shape.size(), 0);
        for (size_t back = 3; back <= shape.size(); back++)
            view.strides[view.shape.size() - back] *= shape[shape.size() - back] > 1;
        return view;
    }

    // With one matrix where it has been broadcast to many.
    Tensor unexpanded() const
    {
        Tensor view = *this;
        for (size_t axis = 0; axis + 2 < shape.size(); axis++)
            view.shape[axis] = strides[axis] == 0 ? 1 : shape[axis];
        return view;
    }

    nb::object for_pytorch() const
    {
        nb::object view = owner.attr("as_strided")(as_tuple(shape), as_tuple(strides));
        return nb::cast<bool>(view.attr("is_conj")()) == is_conjugate ? view : view.attr("conj")();
    }
};

// Reads tensors, and makes new ones.
class Tensors
{
  public:
    explicit Tensors(const nb::module_ &torch)
        : dtypes{torch.attr("float32"),    torch.attr("float64"), torch.attr("complex64"),
                 torch.attr("complex128"), torch.attr("int32"),   torch.attr("int64")}
    {
    }

    static constexpr int INT32 = 4, INTEGER = sizeof(magma_int_t) == 8 ? 5 : 4;

    // It has one of those dtypes, and is not empty.
    Tensor read(nb::handle given) const
    {
        Tensor t = {nb::borrow(given), address_of(given), nb::cast<Shape>(given.attr(shape)),
                    nb::cast<Shape>(given.attr(stride)())};
        const nb::object dtype = given.attr(dtype_of);
        t.dtype = int(std::find_if(dtypes.begin(), dtypes.end(),
                                   [&](const nb::object &own) { return own.is(dtype); }) -
                      dtypes.begin());
        require(t.dtype <= INT32 && product(t.shape) > 0);
        t.device = nb::cast<int>(given.attr(get_device)());
        t.is_conjugate = t.dtype / 2 == 1 && nb::cast<bool>(given.attr(is_conj)());
        t.is_readable = t.data % std::array{4, 8, 8, 16, 4}[t.dtype] == 0 &&
                        !nb::cast<bool>(given.attr(is_neg)());
        return t;
    }

    // A stack of matrices, within the library's limits.
    static Tensor checked(Tensor t)
    {
        require(t.dtype < INT32 && t.shape.size() >= 2);
        require(std::max({product(t.leading()), t.shape.end()[-2], t.shape.back()}) <= INT_MAX);
        return t;
    }

    Tensor matrices(nb::handle given) const
    {
        return checked(read(given));
    }

    Tensor squares(nb::handle given) const
    {
        Tensor t = matrices(given);
        require(t.m() == t.n());
        return t;
    }

    Tensor make(const Tensor &like, const Shape &sizes, const Shape &steps, int dtype) const
    {
        const auto method = like.owner.attr(new_empty_strided);
        nb::object made = dtype == like.dtype ? method(as_tuple(sizes), as_tuple(steps))
                                              : method(as_tuple(sizes), as_tuple(steps),
                                                       nb::arg("dtype") = dtypes[dtype]);
        const uintptr_t data = address_of(made);
        return {std::move(made), data, sizes, steps, dtype, like.device};
    }

    // With like's leading shape.
    Tensor stack(const Tensor &like, int64_t m, int64_t n) const
    {
        const Shape sizes = joined(like.leading(), {m, n});
        return make(like, sizes, in_columns(sizes), like.dtype);
    }

    // The same, in C order.
    Tensor array(const Tensor &like, std::initializer_list<int64_t> last, int dtype) const
    {
        const Shape sizes = joined(like.leading(), last);
        return make(like, sizes, in_c_order(sizes), dtype);
    }

    // What PyTorch gives in place of a result that was not asked for.
    Tensor nothing(const Tensor &like) const
    {
        return make(like, {0}, {1}, like.dtype);
    }

    static nb::object as_int32(const Tensor &integers)
    {
        return INTEGER == INT32 ? integers.owner : integers.owner.attr("int")();
    }

    // Copies to a target of the same shape. With an `uplo` of L or U, all else becomes zero.
    static void fill(const Queue &queue, const Tensor &target, const Tensor &source,
                     char uplo = 'F')
    {
        const int64_t height = std::max<int64_t>(target.strides.back(), target.m());
        if (source.is_readable &&
            target.has_strides(in_columns(joined(target.leading(), {height, target.n()}))) &&
            unlocked(copy, queue, source.dtype, source.data, source.shape, source.strides,
                     source.is_conjugate, uplo, target.data, Size(height)))
            return;
        const nb::object filled = target.for_pytorch().attr("copy_")(source.for_pytorch());
        if (uplo != 'F')
            filled.attr(uplo == 'L' ? "tril_" : "triu_")();
    }

    Tensor copy_of(const Queue &queue, const Tensor &source, char uplo = 'F') const
    {
        Tensor target = stack(source, source.m(), source.n());
        fill(queue, target, source, uplo);
        return target;
    }

    // The same, for reading alone.
    Tensor packed(const Queue &queue, const Tensor &source) const
    {
        return source.is_packed() ? source : copy_of(queue, source);
    }

  private:
    static nb::object interned(const char *name)
    {
        return nb::steal(PyUnicode_InternFromString(name));
    }

    uintptr_t address_of(nb::handle tensor) const
    {
        return nb::cast<uintptr_t>(tensor.attr(data_ptr)());
    }

    std::array<nb::object, 6> dtypes;
    nb::object shape = interned("shape"), stride = interned("stride"), dtype_of = interned("dtype"),
               data_ptr = interned("data_ptr"), get_device = interned("get_device"),
               is_conj = interned("is_conj"), is_neg = interned("is_neg"),
               new_empty_strided = interned("new_empty_strided");
};
