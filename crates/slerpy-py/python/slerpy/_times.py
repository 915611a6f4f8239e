"""Times as people hold them, as the floats or exact nanoseconds that the native module takes."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._support import is_masked

TimeUnit = Literal["s", "ms", "us", "ns"]

_PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}

# Up to here a float holds every integer.
_EXACT_IN_FLOATS = 2**53

_ZONED, _UNZONED, _DATES = "dates with a time zone", "dates with no time zone", "datetime64"


def as_times(times: Any) -> NDArray[Any]:
    """An array of floats, integers, datetime64 or timedelta64. Zoned dates become UTC."""
    if type(times) is not np.ndarray:
        if is_masked(times):
            _refuse(times.mask, "is masked")
        # Without the dtype, pandas would give these as objects.
        if _has_zone(getattr(times, "dtype", None)):
            return np.asarray(times, dtype="datetime64[ns]")
    array = np.asarray(times)
    if array.dtype.kind == "O":
        array = np.array([_for_numpy(time) for time in array.flat]).reshape(array.shape)
    if array.dtype.kind not in "iufMm":
        raise ValueError(f"times must be numbers, dates or durations, not {array.dtype}")
    return array


def _for_numpy(time: Any) -> Any:
    if hasattr(time, "asm8"):  # One of pandas', which has nanoseconds.
        return time.asm8
    if isinstance(time, datetime):
        return np.datetime64(time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time)
    return np.timedelta64(time) if isinstance(time, timedelta) else time


def _has_zone(dtype: Any) -> bool:
    """Whether a column of pandas, or of Arrow within pandas, has a time zone."""
    return getattr(getattr(dtype, "pyarrow_dtype", dtype), "tz", None) is not None


def kind_of(given: Any, times: NDArray[Any]) -> str:
    """What sort of times `given` are, in words. `times` is their array."""
    if times.dtype.kind != "M":
        return "durations" if times.dtype.kind == "m" else "numbers"
    while isinstance(given, list | tuple):
        given = given[0]
    if isinstance(given, np.ndarray | np.generic):
        return _DATES
    dtype = getattr(given, "dtype", None)
    zone = getattr(given, "tzinfo", None) or getattr(dtype, "time_zone", None)
    return _ZONED if zone or _has_zone(dtype) else _UNZONED


def require_comparable(keys: str, wanted: str) -> None:
    """Refuses two kinds of times on different clocks. NumPy's dates may stand for either kind."""
    if keys != wanted and {keys, wanted} not in ({_DATES, _ZONED}, {_DATES, _UNZONED}):
        raise ValueError(f"the keys' times are {keys}, but those asked for are {wanted}")


def outgrows_floats(times: NDArray[Any]) -> bool:
    """Whether these are integers that floats would round."""
    if times.dtype.kind not in "iu" or not times.size:
        return False
    return max(int(times.max()), -int(times.min())) > _EXACT_IN_FLOATS


def per_second(unit: str) -> int:
    """How many of a unit make a second."""
    if unit not in _PER_SECOND:
        raise ValueError(f"`time_unit` must be 's', 'ms', 'us' or 'ns', not {unit!r}")
    return _PER_SECOND[unit]


def _refuse(bad: NDArray[np.bool_], why: str) -> None:
    if bad.any():
        raise ValueError(f"row {np.flatnonzero(bad)[0]}: the time {why}")


def nanoseconds(times: NDArray[Any], unit: str) -> NDArray[np.int64]:
    """Numbers that count `unit`, or NumPy's own times, to the nearest nanosecond."""
    if times.dtype.kind in "Mm":
        _refuse(np.isnat(times), "is missing (NaT)")
        kind, unfit = times.dtype.kind, "does not fit in 64 bits of nanoseconds"
        try:
            exact = times.astype(f"{kind}8[ns]", copy=False)
        except OverflowError:
            # Newer NumPy refuses where older wraps round, but does not say which row.
            _refuse(abs(times.astype(f"{kind}8[s]").view(np.int64)) >= 2**63 // 10**9, unfit)
            raise
        if exact is not times:
            _refuse(exact.astype(times.dtype) != times, unfit)
        return exact.view(np.int64)
    factor = 10**9 // per_second(unit)
    if factor == 1 and times.dtype == np.int64:
        return times
    most = (2**63 - 1) // factor
    if times.dtype.kind != "f":
        _refuse((times > most) | (times < -most), f"is over 292 years from zero, in {unit}")
        return times.astype(np.int64) * factor
    # The whole part goes by way of integers, since a product of floats would round it.
    fractions, wholes = np.modf(times.astype(np.float64))
    _refuse(np.isnan(wholes), "is missing (NaN)")
    _refuse(abs(wholes) >= most, f"is over 292 years from zero, in {unit}")
    return np.asarray(wholes.astype(np.int64) * factor + np.rint(fractions * factor).astype("i8"))


def stamps(times: ArrayLike, unit: str | None) -> NDArray[Any]:
    """Floats that count seconds, or int64 nanoseconds."""
    array = as_times(times)
    if array.dtype.kind == "f" and unit in (None, "s"):
        return array
    if array.dtype.kind in "iu" and unit is None:
        raise ValueError("integer times do not say their unit; give `time_unit`, such as 'ns'")
    return np.asarray(nanoseconds(array, unit or "ns"))
