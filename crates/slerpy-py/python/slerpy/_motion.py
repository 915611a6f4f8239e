"""Tracks of rotations, from a file or from arrays."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Document, Rotation
from ._notes import in_python_words, report
from ._results import Difference, Finding, Repairs, Track
from ._support import Floats
from ._times import TimeUnit, stamps

Path = str | os.PathLike[str]
Key = int | str | tuple[str, str]


class Motion:
    """A pose log, a skeleton or a set of animations. Methods return new objects.

    `load` reads one from a file. This makes one track from a list of rotations, or from rows of
    numbers in `form`. With rotations, `form` can still name the program whose axes they use. Times
    are dates, durations, floats that count seconds, or numbers with a `time_unit`. If `keys` is
    true, Euler angles are authored curves, mixed as typed and never unwrapped; if false, samples.
    Angles that look authored, or that look to be in another unit than `form` implies, are refused.

    Indexing by position, by name or by (clip, name) gives a `Track`. Angles are in degrees.
    """

    _document: Document
    repairs: tuple[Repairs, ...] = ()
    """The tracks that were changed, if this came from `repair`."""

    def __init__(
        self,
        values: Rotation | ArrayLike,
        form: str | None = None,
        times: ArrayLike | None = None,
        *,
        positions: ArrayLike | None = None,
        time_unit: TimeUnit | None = None,
        name: str = "rotation",
        keys: bool | None = None,
    ) -> None:
        times = None if times is None else stamps(times, time_unit)
        self._document = _native.new_document(values, form, times, positions, name, keys)

    @property
    def names(self) -> list[str]:
        """The name of each track."""
        return [name for _, _, name in self._document.places()]

    @property
    def clips(self) -> list[str]:
        """The name of each animation. Only glTF files hold more than one."""
        return list(self._clips().values())

    @property
    def layout(self) -> str:
        """The kind of file that it came from, or was last converted to fit."""
        return self._document.layout()

    @property
    def notes(self) -> list[str]:
        """What has been assumed, left out or put right so far. Each note is also logged."""
        return [in_python_words(note) for note in self._document.notes()]

    def _become(self, document: Document) -> Motion:
        return _of(document, reported=len(self._document.notes()))

    def _clips(self) -> dict[int, str]:
        return {index: clip for (index, _), clip, _ in self._document.places()}

    def _place(self, key: Key | None) -> tuple[int, int]:
        places = self._document.places()
        if key is not None and not isinstance(key, str | tuple):
            if not -len(places) <= operator.index(key) < len(places):
                raise IndexError(f"there is no track {key} among {len(places)}")
            return places[key][0]
        found = [place for place, clip, name in places if key in (None, name, (clip, name))]
        if len(found) == 1:
            return found[0]
        if not found:
            raise KeyError(f"there is no track {key!r} among {self.names}")
        which = "there are several tracks" if key is None else f"several tracks are called {key!r}"
        raise KeyError(f"{which}; choose one by its position, its name or (clip, name)")

    def __len__(self) -> int:
        return len(self._document.places())

    def __getitem__(self, key: Key) -> Track:
        return Track(**self._document.fields(self._place(key)))

    def __iter__(self) -> Iterator[Track]:
        return (Track(**self._document.fields(place)) for place, _, _ in self._document.places())

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __repr__(self) -> str:
        names = self.names
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
        tracks = f"tracks {listed}" if names else "no tracks"
        return f"<Motion {self._document.name()!r} ({self.layout}) with {tracks}>"

    def __deepcopy__(self, memo: object) -> Motion:
        return self

    def __copy__(self) -> Motion:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Motion cannot be pickled; pass on its tracks, or `save` it")

    def convert(
        self,
        to: str | None = None,
        *,
        camera: bool = False,
        route: str | None = None,
        invert: bool = False,
        best_order: bool = False,
        tolerance: float | None = None,
        layout: str | None = None,
    ) -> Motion:
        """The same motion in another form or program, with continuous curves.

        `to`, `camera`, `route` and `invert` are as in `slerpy.convert`. `best_order` gives each
        track the Euler order that keeps it furthest from lock. `tolerance` adds and drops keys so
        that playback stays that close between keys too. `layout` is the kind of file to fit.
        """
        wanted = (to, camera, route, invert)
        return self._become(
            _native.convert_document(self._document, wanted, best_order, tolerance, layout)
        )

    def resample(
        self,
        rate: float | None = None,
        *,
        at: ArrayLike | Path | None = None,
        method: str | None = None,
        max_gap: float | None = None,
        angular_velocity: bool = False,
        time_unit: TimeUnit | None = None,
        layout: str | None = None,
    ) -> Motion:
        """The motion at `rate` samples a second, or `at` given times, with continuous curves.

        `at` may be the path of a log or of a list of times. By default each curve is played as its
        file means it to be. Times beyond a log, or in a gap as in `slerpy.resample`, are left out
        and counted in `notes`. `angular_velocity` adds that to each track's `vectors`, in radians
        per second about its own axes.
        """
        timing: float | ArrayLike
        if rate is not None and at is None:
            timing = float(rate)
        elif at is not None and rate is None:
            timing = _stamps_or_path(at, time_unit)
        else:
            raise ValueError("give either `rate` or `at`")
        options = (time_unit, method, max_gap, angular_velocity, layout)
        return self._become(_native.resample_document(self._document, timing, *options))

    def check(
        self, to: str | None = None, *, margin: float = 5.0, max_gap: float | None = None
    ) -> list[Finding]:
        """Flips, jumps, unusable keys, and every pass within `margin` of gimbal lock.

        Lock is found between keys too, in each track's own Euler order or in that of the form `to`.
        """
        found = self._document.check((to, False, None, False), margin, max_gap)
        if self._document.lacks_time_unit():
            report(["the times have no known unit, so gaps are not looked for; give --time-unit"])
        return [Finding(**fields) for fields in found]

    def rank_orders(self, track: Key | None = None) -> dict[str, float]:
        """The least gimbal margin of a track in six Euler orders, as `seq` strings, best first."""
        return dict(self._document.rank_orders(self._place(track)))

    def repair(
        self,
        *,
        fill_gaps: bool = False,
        remove_spikes: bool = False,
        fix_times: bool = False,
        max_gap: float | None = None,
    ) -> Motion:
        """Makes Euler curves and quaternion signs continuous, and normalises. No pose moves.

        The options go further: they interpolate missing keys and gaps, interpolate over stray keys,
        and sort keys and drop repeated stamps. The result's `repairs` counts what was done.
        """
        options = (fill_gaps, remove_spikes, fix_times, max_gap)
        document, counts = _native.repair_document(self._document, *options)
        repaired = self._become(document)
        repaired.repairs = tuple(
            Repairs(clip, name, *counts[index][node])
            for (index, node), clip, name in document.places()
            if any(counts[index][node])
        )
        return repaired

    def relative_to(
        self, reference: Motion | str, track: str | None = None, *, max_gap: float | None = None
    ) -> Motion:
        """Every pose as seen from another, aligned in time: joint angles from two sensors.

        `reference` is the name of one of this log's tracks, or another log and its `track`.
        """
        if isinstance(reference, str):
            if track is not None:
                raise ValueError("`track` chooses within another log, and `reference` is a name")
            return self._become(_native.relate_document(self._document, None, reference, max_gap))
        return self._become(
            _native.relate_document(self._document, reference._document, track, max_gap)
        )

    def with_rotation(self, track: Key, rotation: Rotation) -> Motion:
        """The same with new rotations at one track's keys, spelled in that track's form."""
        return self._become(_native.replace_track(self._document, self._place(track), rotation))

    def diff(
        self,
        other: Motion,
        *,
        camera: bool = False,
        route: str | None = None,
        invert: bool = False,
        max_gap: float | None = None,
        only_common: bool = False,
    ) -> list[Difference]:
        """The angles between tracks of the same name, or between the only track of each.

        If both name a program, this one is carried into the other's axes first. A track or a
        clip with no counterpart is a ValueError, unless `only_common`.
        """
        how = (None, camera, route, invert)
        found, (ours, theirs) = self._document.difference(other._document, how, max_gap)
        if (ours or theirs) and not only_common:
            raise ValueError(
                f"only the first has {ours} and only the second has {theirs}; "
                "give `only_common=True` to compare the rest"
            )
        return [Difference(**fields) for fields in found]

    def world_matrices(
        self, times: ArrayLike, clip: str | None = None, *, time_unit: TimeUnit | None = None
    ) -> dict[str, Floats]:
        """Each node's model matrices in the world, of shape (times, 4, 4), parents applied.

        This is for BVH and glTF, which hold their first and last poses beyond their keys.
        """
        found = [index for index, name in self._clips().items() if clip in (None, name)]
        if len(found) != 1:
            raise KeyError(f"`clip` must be one of {self.clips}")
        names, matrices = self._document.world_matrices(found[0], stamps(times, time_unit))
        by_name: dict[str, Floats] = {}
        for node, name in enumerate(names):
            by_name[f"{name}#{node}" if name in by_name else name] = matrices[:, node]
        return by_name

    def save(self, path: Path, layout: str | None = None) -> list[str]:
        """Writes a file, whole or not at all, and returns notes on what it could not hold.

        `layout` is 'csv', 'tum', 'kitti', 'euroc', 'bvh', 'gltf' or 'glb'. By default it is the
        extension's, or else this object's own. What was not changed is written back as it was read.
        """
        return report(_native.save_document(self._document, os.fspath(path), layout))


def _of(document: Document, reported: int = 0) -> Motion:
    report(document.notes()[reported:])
    motion = Motion.__new__(Motion)
    motion._document = document
    return motion


def _stamps_or_path(times: ArrayLike | Path, unit: TimeUnit | None) -> NDArray[Any] | str:
    return os.fspath(times) if isinstance(times, str | os.PathLike) else stamps(times, unit)


def _names(names: str | Iterable[str | int]) -> list[str]:
    return [names] if isinstance(names, str) else [str(name) for name in names]


def load(
    path: Path,
    form: str | None = None,
    *,
    keys: bool | None = None,
    columns: Sequence[str | int] | Sequence[Sequence[str | int]] = (),
    position_columns: Sequence[str | int] = (),
    time_column: str | int | None = None,
    time_unit: TimeUnit | None = None,
    time_format: str | None = None,
    times: ArrayLike | Path | None = None,
    rate: float | None = None,
    vectors: Mapping[str, str] | None = None,
    clips: str | Iterable[str] = (),
    tracks: str | Iterable[str] = (),
    allow_outside_files: bool = False,
) -> Motion:
    """Reads a pose table (CSV, TUM, KITTI, EuRoC and the like), a BVH file, or a glTF or GLB file.

    Nothing is guessed: where the file does not tell something, the ValueError names the keyword
    that does. They are the command line's flags. `form` is `--from`; `columns` lists a rotation's
    columns by name or by number from 1, or several such lists; `rate` or `times`, which may be a
    path, time a file that has no times; `vectors` maps patterns of columns to kinds; `clips` and
    `tracks` choose by name or pattern. What was assumed is logged, and kept in `notes`.
    """
    if isinstance(columns, str) or isinstance(position_columns, str):
        raise TypeError("`columns` and `position_columns` are lists, such as ['x', 'y', 'z']")
    lists = [_names(group) for group in columns if not isinstance(group, str | int)]
    lone = [str(column) for column in columns if isinstance(column, str | int)]
    reading = {
        "form": form,
        "keys": keys,
        "columns": [*lists, lone] if lone else lists,
        "position_columns": _names(position_columns),
        "time_column": None if time_column is None else str(time_column),
        "time_unit": time_unit,
        "time_format": time_format,
        "rate": rate,
        "vectors": [f"{pattern}={kind}" for pattern, kind in (vectors or {}).items()],
        "clips": _names(clips),
        "tracks": _names(tracks),
        "allow_outside_files": allow_outside_files,
    }
    times = None if times is None else _stamps_or_path(times, time_unit)
    return _of(_native.open_document(os.fspath(path), reading, times))
