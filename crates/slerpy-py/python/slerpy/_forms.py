"""Converting between forms and programs, and comparing interpolation methods."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._native import Rotation
from ._support import Floats


def convert(
    values: ArrayLike,
    form: str,
    to: str,
    *,
    camera: bool = False,
    route: str | None = None,
    invert: bool = False,
    continuous: bool = False,
) -> Floats:
    """Rows of numbers in one `form`, as the same rotations in another.

    A form is a program, an encoding and a unit, joined by colons: 'unity', 'ros:quat',
    'intrinsic-zyx:rad'. If both name a program, the axes are converted too: those of cameras if
    `camera`, and by a named importer's rule if `route`. `invert` first inverts each rotation, as
    world-to-camera poses need. A matrix is a row of nine numbers.

    Unlike SciPy's, angles are in degrees, unless the form says ':rad' or names a program that uses
    radians.

    Each row gets the angles that the target program would return, unless `continuous` asks that
    they follow on from the row before. Raises ValueError, naming the row, if one is no rotation.
    """
    return _native.convert(values, form, (to, camera, route, invert), continuous)


def convert_vectors(
    vectors: ArrayLike,
    form: str,
    to: str,
    kind: str = "world",
    *,
    camera: bool = False,
    route: str | None = None,
) -> Floats:
    """Vectors of shape (..., 3) in another program's axes and unit of length.

    `kind` is 'world' for positions, velocities and accelerations, 'world-direction' for what is not
    a length, 'world-rate' for angular rates, or any of those with 'body' for the object's own axes.
    Sizes with no sign are 'scale' along the object's axes, and 'world-scale' along the world's.
    """
    return _native.convert_vectors(vectors, form, (to, camera, route, False), kind)


def explain(
    form: str, to: str, *, camera: bool = False, route: str | None = None, invert: bool = False
) -> str:
    """The slots, units and axis map that `convert` would use, in words."""
    return "\n".join(_native.explain(form, (to, camera, route, invert)))


def programs() -> dict[str, str]:
    """The programs that a form can name, with their usual titles."""
    return dict(_native.programs())


def continuous_euler(rotations: Rotation, seq: str, degrees: bool = False) -> Floats:
    """As `as_euler` for a list of rotations, but each triple follows on from the one before.

    Angles run past ±180 degrees and through gimbal lock instead of jumping. No pose is moved.
    """
    return _native.continuous_euler(rotations, seq, bool(degrees))


class PathMeasures(NamedTuple):
    """What one method does between two rotations. Angles are in degrees."""

    travel: Floats
    """The length of the path."""
    deviation: Floats
    """The largest angle to the axis method at the same fraction."""
    speed_ratio: Floats
    """Peak speed over mean speed."""
    least_margin: Floats
    """The least gimbal margin on the way."""
    least_margin_at: Floats
    """The fraction at which that is."""


def compare(
    start: ArrayLike, end: ArrayLike, form: str = "ypr", methods: Iterable[str] | str | None = None
) -> dict[str, PathMeasures]:
    """Measures each method's path from `start` to `end`, which are rows of numbers in `form`.

    The default form is yaw, pitch and roll in degrees. Arrays of rows broadcast.
    """
    start, end = np.broadcast_arrays(np.atleast_1d(start), np.atleast_1d(end))
    names = _native.methods(pairwise=True) if methods is None else methods
    return {
        method: PathMeasures(*np.moveaxis(_native.measure(start, end, form, method), -1, 0))
        for method in ([names] if isinstance(names, str) else names)
    }
