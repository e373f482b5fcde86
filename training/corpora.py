"""Reads the training corpora as texts with character spans."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

TYPES = ("PER", "LOC", "ORG", "MISC")
MISC = TYPES.index("MISC")
CORPUS_TAGS = {
    "PER": "per person musicartist character",
    "LOC": "loc location geo-loc facility city cnty cont ctry dist hpoi isl nbhd npoi othr st stat",
    "ORG": "org organization company corporation group sportsteam",
    "MISC": "misc other product movie tvshow creative-work event",
}
TYPE_OF_TAG = {tag: TYPES.index(name) for name, tags in CORPUS_TAGS.items() for tag in tags.split()}
NOT_NAMES = {"time", "num"}
MAYBE_MISC = len(TYPES)
"""The type of a span that may be a MISC name or no name at all."""


class Conventions(NamedTuple):
    """What a corpus leaves unsaid. The loss must not read its silence as "no entity"."""

    unlabelled_types: tuple[str, ...] = ()
    labels_hashtags: bool = True
    misc_holds_adjectives: bool = False


CONVENTIONS = {
    "btc": Conventions(unlabelled_types=("MISC",)),
    "idrisi": Conventions(unlabelled_types=("PER", "ORG", "MISC")),
    "redocred": Conventions(misc_holds_adjectives=True),
    "wikigold": Conventions(misc_holds_adjectives=True),
    "wnut16": Conventions(labels_hashtags=False),
    "wnut17": Conventions(labels_hashtags=False),
}


class Span(NamedTuple):
    start: int
    end: int
    type: int


class Example(NamedTuple):
    text: str
    spans: list[Span]
    conventions: Conventions
    is_gold: bool


def read_silver(path: Path) -> Iterator[Example]:
    conventions = Conventions()
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            spans = [Span(e["start"], e["end"], TYPES.index(e["type"])) for e in record["entities"]]
            yield Example(record["text"], spans, conventions, is_gold=False)


def read_conll(path: Path) -> Iterator[Example]:
    conventions = CONVENTIONS.get(path.stem, Conventions())
    for block in path.read_text(encoding="utf-8").strip("\n").split("\n\n"):
        rows = [row.split("\t") for row in block.split("\n")]
        spans: list[Span] = []
        start, open_name = 0, ""
        for token, tag in rows:
            edge, name = tag[0], "" if tag[2:].lower() in NOT_NAMES else tag[2:]
            if name and edge == "I" and name == open_name:
                spans[-1] = spans[-1]._replace(end=start + len(token))
            elif name:
                spans.append(Span(start, start + len(token), span_type(name, conventions)))
            start, open_name = start + len(token) + 1, name
        yield Example(" ".join(token for token, _ in rows), spans, conventions, is_gold=True)


def span_type(tag: str, conventions: Conventions) -> int:
    if tag == "Thing":
        return MAYBE_MISC
    kind = TYPE_OF_TAG[tag.lower()]
    return MAYBE_MISC if kind == MISC and conventions.misc_holds_adjectives else kind


def read_examples(data: Path) -> list[Example]:
    """Everything in `train/` and `silver/`. `dev/` is never read."""
    gold = [e for path in sorted(data.glob("train/*.conll")) for e in read_conll(path)]
    silver = [e for path in sorted(data.glob("silver/*.jsonl.gz")) for e in read_silver(path)]
    if not gold or not silver:
        raise SystemExit(f"{data} must hold train/*.conll and silver/*.jsonl.gz")
    return gold + silver
