// The right-hand sides of a stack of systems in PyTorch's tensors, and their solutions.
#pragma once

#include "tensor.h"

// That of two stacks together. Their matrices have as many rows, and one dtype and device.
inline Shape common_leading(const Tensor &a, const Tensor &b)
{
    require(a.m() == b.m() && a.dtype == b.dtype && a.device == b.device);
    Shape longer = a.leading(), shorter = b.leading();
    if (longer.size() < shorter.size())
        longer.swap(shorter);
    for (size_t back = 1; back <= shorter.size(); back++) {
        int64_t &size = longer[longer.size() - back];
        const int64_t other = shorter[shorter.size() - back];
        require(size == other || size == 1 || other == 1);
        size = std::max(size, other);
    }
    require(product(longer) <= INT_MAX);
    return longer;
}

// Sides that share a matrix lie side by side in `work`, where they are one matrix of more columns.
// A wide matrix leaves room below them for its longer solutions.
class Sides
{
  public:
    // How the solutions are returned: as they are, transposed, or without their axis of one column.
    enum Form { PLAIN, TRANSPOSED, VECTORS };

    Sides(const Tensors &tensors, const Queue &queue, const Tensor &a, const Tensor &b,
          const Shape &leading, Form form)
        : count(a.count())
    {
        const Shape shape = joined(leading, {std::max(a.m(), a.n()), b.n()}),
                    folded = fold(a.leading(), shape);
        Tensor shown = {{}, 0, shape, in_columns(shape)};
        if (form == TRANSPOSED)
            shown = shown.transposed();
        if (form == VECTORS) {
            // PyTorch's compiler counts on its order even for a stack of vectors.
            shown.shape.pop_back();
            shown.strides = leading.empty() ? Shape{1} : in_columns(shown.shape);
        }
        result = tensors.make(b, shown.shape, shown.strides, b.dtype);
        solutions = form == PLAIN        ? result
                    : form == TRANSPOSED ? result.transposed()
                                         : result.as_columns();
        work = solutions.has_strides(folded) ? solutions : tensors.make(b, shape, folded, b.dtype);
        Tensor top = work;
        top.shape.end()[-2] = b.m();
        Tensors::fill(queue, top, b.broadcast(leading));
    }

    nb::object solved() const
    {
        if (!work.owner.is(result.owner))
            solutions.for_pytorch().attr("copy_")(work.owner);
        return result.owner;
    }

    Size count, columns = 0;
    Tensor work;

  private:
    // The strides of `work`: the axes along which a is broadcast come next after the columns.
    Shape fold(Shape own, const Shape &shape)
    {
        own.insert(own.begin(), shape.size() - 2 - own.size(), 1);
        Shape strides = in_columns(shape);
        const int64_t height = shape.end()[-2];
        int64_t step = height * shape.back();
        for (const bool is_shared : {true, false}) {
            for (size_t axis = own.size(); axis-- > 0;)
                if ((own[axis] == 1) == is_shared)
                    strides[axis] = std::exchange(step, step * shape[axis]);
            if (is_shared) {
                require(step / height <= INT_MAX);
                columns = Size(step / height);
            }
        }
        return strides;
    }

    Tensor result, solutions;
};
