"""Plumbing for the native module that is plainer in Python: shapes, dtypes, seeds and reprs."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Item = TypeVar("Item")

_NOT_GIVEN: Any = object()


def real_array(values: Any, dtype: np.dtype[Any], name: str) -> NDArray[Any]:
    """Real numbers as an aligned array, in C order unless it is a table. Missing ones are NaN."""
    if _has_nullable_columns(values):
        values = values.to_numpy(float, na_value=np.nan)
    array = np.asarray(values)
    if array.dtype.kind not in "biufO":
        raise ValueError(f"`{name}` must hold real numbers, not {array.dtype}")
    if is_masked(values):
        array = np.where(values.mask, np.nan, array)
    return array.astype(dtype, "K" if array.ndim == 2 else "C", copy=not array.flags.aligned)


def _has_nullable_columns(values: Any) -> bool:
    """Whether it is a pandas frame of numbers that NumPy would read one object at a time."""
    if not isinstance(values, _class_if_imported("pandas", "DataFrame")):
        return False
    dtypes = list(values.dtypes)
    are_numbers = all(dtype.kind in "iuf" for dtype in dtypes)
    return are_numbers and not all(isinstance(dtype, np.dtype) for dtype in dtypes)


def is_masked(values: Any) -> bool:
    return isinstance(values, _class_if_imported("numpy.ma", "MaskedArray")) and values.mask.any()


def _class_if_imported(module: str, name: str) -> Any:
    """The class, or else the empty tuple, of which nothing is an instance."""
    return getattr(sys.modules.get(module), name, ())


def require_scipys(value: object, name: str) -> None:
    """Refuses what is not ours, unless it is of SciPy's class of that name."""
    if not isinstance(value, _class_if_imported("scipy.spatial.transform", name)):
        found = type(value).__name__
        raise TypeError(f"expected a {name}, not {found}; `{name}` has `from_` methods to make one")


def check_scalar_column(quaternions: object, scalar_first: bool) -> None:
    """Refuses columns that differ by the letters w, x, y and z, unless w is where it is read."""
    names = [str(name) for name in getattr(quaternions, "columns", ())]
    for letters in zip(*(name.lower() for name in names), strict=False):
        if sorted(letters) == list("wxyz") and letters[0 if scalar_first else 3] != "w":
            read_as = "w, x, y, z" if scalar_first else "x, y, z, w"
            raise ValueError(
                f"the columns {', '.join(names)} would be read as {read_as}; "
                "reorder them, or say their order with `scalar_first` or in the form"
            )


def spread(values: Floats, shape: Sequence[int]) -> Floats:
    return np.ascontiguousarray(np.broadcast_to(values, shape))


def indices(table: Floats, column: int) -> NDArray[np.intp]:
    return np.atleast_1d(table[..., column].astype(np.intp))


def each_item(stack: Sequence[Item]) -> Iterator[Item]:
    return map(stack.__getitem__, range(len(stack)))


def matrix_repr(name: str, matrices: Floats) -> str:
    opening = f"{name}.from_matrix("
    return opening + repr(matrices).replace("\n", "\n" + " " * len(opening)) + ")"


def stack_shape(num: int | None, shape: int | tuple[int, ...] | None) -> tuple[int, ...]:
    """The shape that `num` or `shape` asks for."""
    if num is not None and shape is not None:
        raise ValueError("give `num` or `shape`, but not both")
    if num is not None:
        shape = (int(num),)
    elif shape is None:
        shape = ()
    elif isinstance(shape, int | np.integer):
        shape = (shape,)
    elif not isinstance(shape, tuple):
        raise ValueError(f"`shape` must be an integer or a tuple of them, not {shape!r}")
    if not all(0 <= operator.index(size) < 2**63 for size in shape):
        raise ValueError(f"no array has the shape {shape}")
    return shape


def random(
    num: int | None = None,
    _legacy: Any = _NOT_GIVEN,
    *,
    rng: Any = _NOT_GIVEN,
    shape: int | tuple[int, ...] | None = None,
    random_state: Any = _NOT_GIVEN,
) -> Floats:
    """Normally distributed quaternions, whose directions are uniform. Seeds follow SPEC 7."""
    given = [seed for seed in (_legacy, rng, random_state) if seed is not _NOT_GIVEN]
    if len(given) > 1:
        raise TypeError("give `rng` or `random_state`, but not both")
    source = given[0] if given else None
    if rng is not _NOT_GIVEN:
        source = np.random.default_rng(rng)
    elif source is None or source is np.random:
        source = np.random
    elif isinstance(source, int | np.integer):
        source = np.random.RandomState(source)
    elif not isinstance(source, np.random.RandomState | np.random.Generator):
        raise ValueError(f"{source!r} is neither a seed nor a random generator")
    quaternions: Floats = source.standard_normal((*stack_shape(num, shape), 4))
    return quaternions


def groups(
    rows: Floats, weights: ArrayLike | None, axis: int | tuple[int, ...] | None
) -> tuple[Floats, NDArray[Any] | None]:
    """Rows and weights with the dimensions of `axis` merged into one, after those that remain."""
    count = rows.ndim - 1
    rows = np.atleast_2d(rows)
    shape = rows.shape[:-1]
    if axis is None:
        axis = tuple(range(len(shape)))
    elif isinstance(axis, int | np.integer):
        axis = (axis,)
    elif not isinstance(axis, tuple):
        raise ValueError(f"`axis` must be None, an integer or a tuple of them, not {axis!r}")
    if not all(-len(shape) <= operator.index(one) < len(shape) for one in axis):
        raise ValueError(f"`axis` is {axis}, but there are {count} dimensions")
    merged = sorted({one % len(shape) for one in axis}) if count else [0]
    kept = [one for one in range(len(shape)) if one not in merged]
    grouped = (*(shape[one] for one in kept), -1)
    if weights is not None:
        weights = np.asarray(weights)
        if weights.shape != shape:
            try:
                weights = np.broadcast_to(weights, shape)
            except ValueError:
                found = np.shape(weights)
                raise ValueError(f"`weights` of shape {found} do not fit {shape}") from None
        weights = weights.transpose(kept + merged).reshape(grouped)
    return rows.transpose([*kept, *merged, -1]).reshape((*grouped, rows.shape[-1])), weights
