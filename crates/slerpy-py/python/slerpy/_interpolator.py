"""Every interpolation method, on any kind of time."""

from __future__ import annotations

from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Rotation, Sampler
from ._support import Floats
from ._times import (
    TimeUnit,
    as_times,
    kind_of,
    nanoseconds,
    outgrows_floats,
    per_second,
    require_comparable,
    stamps,
)

Outside = Literal["error", "clamp", "extrapolate"]

METHODS: tuple[str, ...] = tuple(_native.methods(pairwise=False))
"""The names of the interpolation methods. `slerp` is another name for `axis`."""


class Interpolator:
    """Rotations keyed at increasing `times`, prepared once and then sampled by `method`.

    Times may be floats, integers, dates or durations, and no key's time is rounded. `outside`
    says what a time beyond the keys gets. The Euler methods mix the angles of `as_euler(seq)`.

    Rates of change are per second for dates, durations and numbers with a `time_unit`. For other
    numbers they are per unit of those numbers.
    """

    def __init__(
        self,
        times: ArrayLike,
        rotations: Rotation,
        method: str = "slerp",
        *,
        outside: Outside = "error",
        seq: str | None = None,
        time_unit: TimeUnit | None = None,
    ) -> None:
        self._prepare(times, rotations, method, outside, seq, None, time_unit)

    @classmethod
    def from_euler(
        cls,
        times: ArrayLike,
        seq: str,
        angles: ArrayLike,
        degrees: bool = False,
        method: str = "euler",
        *,
        outside: Outside = "error",
        time_unit: TimeUnit | None = None,
    ) -> Self:
        """From authored Euler keys, which `euler` mixes as typed: 0 then 720 is two turns."""
        self = cls.__new__(cls)
        self._prepare(times, np.array(angles), method, outside, seq, bool(degrees), time_unit)
        return self

    def _prepare(
        self,
        times: ArrayLike,
        keys: Rotation | Floats,
        method: str,
        outside: str,
        seq: str | None,
        degrees: bool | None,
        time_unit: str | None,
    ) -> None:
        given, times = times, as_times(times)
        self._kind = kind_of(given, times)
        counts = self._kind == "numbers"
        self._exact = not counts or outgrows_floats(times)
        # The sampler takes exact numbers for nanoseconds, and others for seconds.
        rate = per_second(time_unit) if time_unit else 1
        self._rate = 1.0 if not counts else rate / 1e9 if self._exact else float(rate)
        self._sampler = Sampler(
            self._ticks(times),
            keys,
            method,
            outside,
            exact=self._exact,
            seq=seq,
            degrees=degrees,
        )
        self._dtype = f"{times.dtype.kind}8[ns]" if not counts else None
        self._angles = None if degrees is None else keys
        self._settings = (method, outside, seq, degrees, time_unit)

    def _ticks(self, times: ArrayLike) -> NDArray[Any]:
        given, times = times, as_times(times)
        if not times.size:
            return np.empty(times.shape, np.int64)
        require_comparable(self._kind, kind_of(given, times))
        if self._exact and times.dtype.kind == "f":
            raise ValueError("the keys' times are too large for floats to hold; give integers")
        return np.asarray(nanoseconds(times, "ns")) if self._exact else times

    def __call__(self, times: ArrayLike) -> Rotation:
        """The rotations at times of any shape and order. Sorted times are quickest."""
        return self._sampler.poses(self._ticks(times))

    def angular_velocity(self, times: ArrayLike) -> Floats:
        """The exact derivative, of shape (..., 3), in radians about the object's own axes."""
        velocities = self._sampler.velocities(self._ticks(times))
        return velocities if self._rate == 1 else velocities * self._rate

    def angular_acceleration(self, times: ArrayLike) -> Floats:
        """The derivative of `angular_velocity`. Only the `spline` method has one."""
        accelerations = self._sampler.accelerations(self._ticks(times))
        return accelerations if self._rate == 1 else accelerations * self._rate**2

    @property
    def times(self) -> NDArray[Any]:
        """The times of the keys."""
        times = self._sampler.times()
        return times if self._dtype is None else times.view(self._dtype)

    @property
    def rotations(self) -> Rotation:
        """The keys."""
        return self._sampler.rotations()

    def __repr__(self) -> str:
        times, method = self.times, self._settings[0]
        return f"<Interpolator by {method} of {len(times)} keys from {times[0]} to {times[-1]}>"

    def __getstate__(self) -> tuple[Any, ...]:
        keys = self.rotations if self._angles is None else self._angles
        return self._kind, self.times, keys, *self._settings

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._prepare(*state[1:])
        self._kind = state[0]


def resample(
    times: ArrayLike,
    rotations: Rotation,
    at: ArrayLike,
    method: str = "slerp",
    *,
    max_gap: float | None = None,
    time_unit: TimeUnit | None = None,
) -> Rotation:
    """A log's rotation at each time in `at`, or NaN where the log does not know it.

    Unlike `Interpolator`, this takes logs as devices write them. NaN rows are passed over, and of
    repeated stamps the last wins. Nothing is invented beyond the log or across a step of over
    `max_gap` seconds, which by default is any dropout: a step of over both 0.25 s and ten times the
    median, in a log of at least 100 rows. The result's quaternion signs are continuous.

    Times are dates, durations, floats that count seconds, or numbers with a `time_unit`.
    `method` is any of `METHODS` but the two Euler ones, for which see `Interpolator`.
    """
    known, wanted = as_times(times), as_times(at)
    if wanted.size:
        require_comparable(kind_of(times, known), kind_of(at, wanted))
    if wanted.ndim > 1:
        raise ValueError(f"`at` must be one time or a flat list, not of shape {wanted.shape}")
    known, listed = stamps(known, time_unit), stamps(np.atleast_1d(wanted), time_unit)
    found = _native.resample_rotations(known, rotations, listed, method, max_gap)
    return found if wanted.ndim else found[0]
