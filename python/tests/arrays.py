"""Arrays of each library in each layout, with NaN wherever an element is not."""

import numpy as np

PLAIN = ("C", "F", "C block", "F block")


class Arrays:
    def store(self, values, layout="C"):
        """An array with these values."""
        if layout.startswith("F"):
            if values.ndim == 1:
                return self.store(values, "C" + layout[1:])
            return self.store(values.mT, "C" + layout[1:]).swapaxes(-1, -2)
        margin, step = {"C": (0, 1), "C block": (1, 1), "strided": (2, 3)}[layout]
        where = tuple(slice(margin, margin + n * step, step) for n in values.shape)
        gap = -1 if values.dtype.kind == "i" else np.nan
        whole = np.full([n * step + 2 * margin for n in values.shape], gap, values.dtype)
        whole[where] = values
        return self.upload(whole)[where]

    def fetch(self, array):
        """The values of an array, which must be of this kind."""
        assert self.holds(array), type(array)
        return self.download(array)


class Reversible(Arrays):
    layouts = (*PLAIN, "strided", "reversed")

    def store(self, values, layout="C"):
        if layout == "reversed":
            return self.store(values[::-1], "strided" if values.ndim == 1 else "C")[::-1]
        return super().store(values, layout)


class NumPyArrays(Reversible):
    layouts = (*Reversible.layouts, "swapped", "unaligned", "half aligned", "field")

    def store(self, values, layout="C"):
        if layout == "swapped":
            return values.astype(values.dtype.newbyteorder())
        if layout == "field":
            array = np.zeros(values.shape, [("value", values.dtype), ("other", "u1")])["value"]
        elif layout.endswith("aligned"):
            offset = 1 if layout == "unaligned" else values.itemsize // 2
            array = np.ndarray(
                values.shape, values.dtype, np.zeros(values.nbytes + 8, "u1"), offset
            )
        else:
            return super().store(values, layout)
        array[...] = values
        return array

    def upload(self, values):
        return values

    def holds(self, array):
        return type(array) is np.ndarray

    def download(self, array):
        return array.astype(array.dtype.newbyteorder("="))


class CuPyArrays(Reversible):
    def __init__(self, cupy):
        self.module = cupy

    def upload(self, values):
        return self.module.asarray(values)

    def holds(self, array):
        return type(array) is self.module.ndarray

    def download(self, array):
        return array.get()

    def new_stream(self):
        return self.module.cuda.Stream(non_blocking=True)

    def using(self, stream):
        return stream

    def on_device(self, device):
        return self.module.cuda.Device(device)

    def current_device(self):
        return self.module.cuda.runtime.getDevice()

    def device_count(self):
        return self.module.cuda.runtime.getDeviceCount()

    def synchronize(self):
        self.module.cuda.runtime.deviceSynchronize()


class TorchArrays(Arrays):
    layouts = (*PLAIN, "strided", "conj C", "conj F", "neg C")

    def __init__(self, torch, device):
        self.module, self.device = torch, device

    def store(self, values, layout="C"):
        if layout.startswith("conj"):
            return self.store(values.conj(), layout[-1]).conj()
        if layout.startswith("neg"):
            return self.store(-values, layout[-1])._neg_view()
        return super().store(values, layout)

    def upload(self, values):
        return self.module.from_numpy(values).to(self.device)

    def holds(self, array):
        return type(array) is self.module.Tensor and array.device.type == self.device

    def download(self, array):
        return array.numpy(force=True).copy()

    def new_stream(self):
        return self.module.cuda.Stream()

    def using(self, stream):
        return self.module.cuda.stream(stream)

    def on_device(self, device):
        return self.module.cuda.device(device)

    def current_device(self):
        return self.module.cuda.current_device()

    def device_count(self):
        return self.module.cuda.device_count()

    def synchronize(self):
        self.module.cuda.synchronize()


def layout_of(tensor):
    """With only the strides that matter."""
    strides = [step for step, size in zip(tensor.stride(), tensor.shape, strict=True) if size > 1]
    return tensor.shape, tensor.dtype, strides if tensor.numel() else None
