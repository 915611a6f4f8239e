"""SciPy's two interpolators."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Rotation, Sampler
from ._support import Floats
from ._times import as_times, nanoseconds, outgrows_floats


def _numbers(times: ArrayLike) -> NDArray[Any]:
    array = as_times(times)
    if array.dtype.kind in "Mm":
        raise ValueError("`times` must be numbers; `slerpy.Interpolator` takes dates and durations")
    if array.ndim > 1:
        raise ValueError(f"`times` must be a number or a flat list, not of shape {array.shape}")
    return array


def _difference(times: NDArray[np.int64], origin: int) -> Floats:
    """`times - origin`, rounded only afterwards. It goes by halves, which cannot overflow."""
    return np.asarray(2.0 * (times // 2 - origin // 2) + (times % 2 - origin % 2))


class _Keyed:
    """Keys at numbers. Integers too large for floats are counted from the first, to stay exact."""

    _whole: NDArray[np.int64] | None = None

    def _prepare(self, times: ArrayLike, rotations: Rotation, method: str, outside: str) -> None:
        times = _numbers(times)
        if times.ndim == 1 and outgrows_floats(times):
            self._whole = nanoseconds(times, "ns").copy()
            times = self._ticks(times)
        self._sampler = Sampler(times, rotations, method, outside, arriving=method == "axis")
        if len(times) < 2:
            raise ValueError("interpolation needs at least two rotations")

    def _ticks(self, times: ArrayLike) -> Any:
        if type(times) is float and self._whole is None:
            return times
        times = _numbers(times)
        if self._whole is None:
            return times
        first, last = int(self._whole[0]), int(self._whole[-1])
        if times.dtype.kind in "iu":
            return _difference(nanoseconds(times, "ns"), first)
        # The float nearest to the last key may lie beyond it.
        times = times.astype(np.float64)
        return np.where(times == float(last), float(last - first), times - float(first))

    @property
    def times(self) -> Floats:
        """The times of the keys."""
        return self._sampler.times() if self._whole is None else self._whole.astype(np.float64)

    def __repr__(self) -> str:
        times = self.times
        return f"<{type(self).__name__} of {len(times)} keys from {times[0]} to {times[-1]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        times = self.times if self._whole is None else self._whole
        return type(self), (times, self._sampler.rotations())


class Slerp(_Keyed):
    """Turns from each key to the next about one axis, the short way round and at steady speed.

    It has the interface of SciPy's class of the same name. `times` are numbers that increase,
    one for each of at least two `rotations`. For other methods, dates or times beyond the keys,
    see `Interpolator`.
    """

    def __init__(self, times: ArrayLike, rotations: Rotation) -> None:
        self._prepare(times, rotations, "axis", "error")

    def __call__(self, times: ArrayLike) -> Rotation:
        """The rotation at one time or at each of a list. All must lie within the keys' times."""
        return self._sampler.poses(self._ticks(times))

    @property
    def timedelta(self) -> Floats:
        """The duration of each step."""
        return np.diff(self._sampler.times())

    @property
    def rotations(self) -> Rotation:
        """The key that starts each step."""
        return self._sampler.rotations()[:-1]

    @property
    def rotvecs(self) -> Floats:
        """The turn of each step, as a rotation vector about the object's own axes."""
        keys = self._sampler.rotations()
        return (keys[:-1].inv() * keys[1:]).as_rotvec()


class RotationSpline(_Keyed):
    """Passes through the keys with continuous angular velocity and acceleration.

    It has the interface of SciPy's class of the same name. `times` are numbers that increase,
    one for each of at least two `rotations`. Beyond the keys, the first and last cubics continue.
    """

    def __init__(self, times: ArrayLike, rotations: Rotation) -> None:
        self._prepare(times, rotations, "spline", "extrapolate")

    @overload
    def __call__(self, times: ArrayLike, order: Literal[0] = 0) -> Rotation: ...
    @overload
    def __call__(self, times: ArrayLike, order: Literal[1, 2]) -> Floats: ...
    @overload
    def __call__(self, times: ArrayLike, order: int) -> Rotation | Floats: ...
    def __call__(self, times: ArrayLike, order: int = 0) -> Rotation | Floats:
        """The rotation at one time or at each of a list.

        With `order` 1 it is the angular velocity, and with 2 the angular acceleration, in radians
        about the object's own axes.
        """
        if order == 0:
            return self._sampler.poses(self._ticks(times))
        if order == 1:
            return self._sampler.velocities(self._ticks(times))
        if order == 2:
            return self._sampler.accelerations(self._ticks(times))
        raise ValueError(f"`order` must be 0, 1 or 2, not {order!r}")

    @property
    def rotations(self) -> Rotation:
        """The keys."""
        return self._sampler.rotations()
