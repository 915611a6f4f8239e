"""`Motion`'s analyses, for one array."""

from __future__ import annotations

from numpy.typing import ArrayLike

from ._motion import Motion
from ._native import Rotation, order_form
from ._results import Finding
from ._support import Floats
from ._times import TimeUnit


def check(
    values: Rotation | ArrayLike,
    form: str | None = None,
    times: ArrayLike | None = None,
    *,
    to: str | None = None,
    margin: float = 5.0,
    max_gap: float | None = None,
    time_unit: TimeUnit | None = None,
    keys: bool | None = None,
) -> list[Finding]:
    """Flips, jumps, unusable rows and gimbal lock in rows of numbers. See `Motion.check`."""
    motion = Motion(values, form, times, time_unit=time_unit, keys=keys)
    return motion.check(to, margin=margin, max_gap=max_gap)


def repair(values: ArrayLike, form: str, *, keys: bool | None = None) -> Floats:
    """The same poses with continuous angles or signs, and of unit length.

    Rows that need nothing keep their bits. `keys` is as in `Motion`. For repairs that alter
    motion, see `Motion.repair`.
    """
    return Motion(values, form, keys=keys).repair()[0].values


def gimbal_events(
    rotations: Rotation,
    seq: str,
    times: ArrayLike | None = None,
    *,
    margin: float = 5.0,
    time_unit: TimeUnit | None = None,
) -> list[Finding]:
    """Each pass within `margin` degrees of gimbal lock in `seq`, found between keys too."""
    found = check(rotations, None, times, to=order_form(seq), margin=margin, time_unit=time_unit)
    return [finding for finding in found if finding.kind == "gimbal-lock"]


def best_order(rotations: Rotation) -> str:
    """The `seq` that keeps a list of rotations furthest from gimbal lock, between keys too."""
    return next(iter(Motion(rotations).rank_orders()))
