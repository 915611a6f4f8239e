"""The notes and advice of the file layer, which words them for the command line."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import get_args

from ._native import is_form
from ._times import TimeUnit

# What each flag is here. The `...` stands for its value.
FLAGS = {
    "allow-outside-files": "load(allow_outside_files=True)",
    "at": "resample(at=...)",
    "clip": "load(clips=...)",
    "columns": "load(columns=...)",
    "fill-gaps": "repair(fill_gaps=True)",
    "fix-times": "repair(fix_times=True)",
    "from": "load(form=...)",
    "input-rate": "load(rate=...)",
    "invert": "convert(invert=True)",
    "keys": "load(keys=True)",
    "max-gap": "resample(max_gap=...)",
    "position-columns": "load(position_columns=...)",
    "rate": "resample(rate=...)",
    "samples": "load(keys=False)",
    "time-column": "load(time_column=...)",
    "time-format": "load(time_format=...)",
    "time-unit": "load(time_unit=...)",
    "times": "load(times=...)",
    "to": "convert(to=...)",
    "track": "load(tracks=...)",
    "vector": "load(vectors=...)",
}

# A flag, alone or in a quoted command, and the word after it.
_FLAG = r"(`slerpy \w+ )?(?<![^\s(])--([a-z-]+)(?: ('[^']*'|[\w=+-]+(?:[:.,=][\w=+-]+)*))?(?(1)`)"

# These say again what the call itself said.
_ECHOES = ("form:", "from:", "to:", "axes:", "poses are relative to")


def in_python_words(advice: str) -> str:
    """The same advice, with calls in place of commands and flags."""
    return re.sub(_FLAG, _call, advice).replace("`slerpy identify", "the command `slerpy identify")


def _call(found: re.Match[str]) -> str:
    _, flag, word = found.groups("")
    if flag not in FLAGS:
        return found[0]
    call, value = FLAGS[flag], _value(flag, word)
    return f"`{call.replace('...', value)}`" if value else f"`{call}` {word}".rstrip()


def _value(flag: str, word: str) -> str | None:
    """The word after a flag as Python would spell it, unless it belongs to the sentence."""
    if flag == "vector" and word.startswith("'"):
        return "{" + word.replace("=", "': '") + "}"
    if word.startswith("'"):
        return word
    if word.isalpha() and word.isupper():
        return "..."
    if flag == "columns" and "," in word:
        return repr([int(name) if name.isdigit() else name for name in word.split(",")])
    if flag == "time-unit":
        return repr(word) if word in get_args(TimeUnit) else None
    return repr(word) if flag in ("from", "to") and word and is_form(word) else None


def report(notes: Iterable[str]) -> list[str]:
    """Logs notes, and returns them. Those that only describe a call are not shown by default."""
    reworded = [in_python_words(note) for note in notes]
    if reworded:
        import logging  # It takes longer to import than this whole package.

        for note in reworded:
            level = logging.INFO if note.startswith(_ECHOES) else logging.WARNING
            logging.getLogger("slerpy").log(level, "slerpy: %s", note)
    return reworded
