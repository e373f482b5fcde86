"""Asks the Rust code for candidates and their inputs, and gives each its right answer."""

from __future__ import annotations

import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypedDict

from streams import Post

ROOT = Path(__file__).resolve().parent.parent
COMMAND = "cargo run --quiet --release --package twiner-engine --example judge_inputs"
SLOTS = 8
"""One for each `Support` of the text crate, and one for hashtags."""
FEWEST_USES = 3
PLENTY_OF_USES = 100
MOSTLY = 0.55
"""Where the labels take this share of a phrase's uses, the rest are taken to be their misses."""
HARDLY = 0.2
"""A manner that they take less often is another word, as "turkey" is beside "Turkey"."""
TELLING_MANNER = 0.15
"""A manner with this share of a form's uses can make the form a name."""


class Manner(TypedDict):
    inputs: list[float]
    slots: list[int]
    spellings: list[tuple[int, str]]


class Form(TypedDict):
    inputs: list[float]
    manners: list[Manner]


class Found(TypedDict):
    """A line of the `judge_inputs` example's output."""

    form_leans: list[str]
    manner_leans: list[str]
    forms: list[Form]
    posts: list[list[list[int]]]


@dataclass
class Tally:
    uses: int = 0
    names: int = 0

    @staticmethod
    def total(tallies: Iterable[Tally]) -> Tally:
        parts = list(tallies)
        return Tally(sum(part.uses for part in parts), sum(part.names for part in parts))

    def share(self) -> float:
        return self.names / max(self.uses, 1)


Tallies = dict[int, dict[int, Tally]]
"""By spelling and support."""


class Row(NamedTuple):
    form: str
    inputs: list[float]
    name_share: float
    weight: float


@dataclass
class Labels:
    """What `forms.txt` says, by `form_key`."""

    names: dict[tuple[str, str], str] = field(default_factory=dict)
    """By source and form, as the file spells it."""
    others: set[str] = field(default_factory=set)
    unsure: set[str] = field(default_factory=set)

    @staticmethod
    def read() -> Labels:
        labels = Labels()
        for line in Path(__file__).with_name("forms.txt").read_text(encoding="utf-8").splitlines():
            source, answer, phrases = line.split(" ", 2)
            for phrase in phrases.split("|") if source != "#" else ():
                if answer == "name":
                    labels.names[source, form_key(phrase)] = phrase
                else:
                    (labels.others if answer == "other" else labels.unsure).add(form_key(phrase))
        return labels

    def answer(self, source: str, spelling: str) -> bool | None:
        """Whether the uses of a spelling are names, if the file says."""
        name = self.names.get((source, form_key(spelling)))
        if name is None:
            return False if form_key(spelling) in self.others else None
        if has_article(spelling) and not has_article(name):
            return None
        return True if name.islower() or not spelling.islower() or is_hashtag(spelling) else None


def form_key(spelling: str) -> str:
    return re.sub(r"^the |[\W_]", "", spelling.lower())


def has_article(spelling: str) -> bool:
    return spelling.lower().startswith("the ")


def is_hashtag(spelling: str) -> bool:
    return spelling.startswith("#") and " " not in spelling


def read_candidates(
    collections: Iterable[tuple[str, list[list[Post]]]],
) -> Iterator[tuple[str, list[Post], Found]]:
    """Each collection's source and posts, with what the Rust code finds in it."""
    with subprocess.Popen(
        COMMAND.split(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT, encoding="utf-8"
    ) as engine:
        assert engine.stdin and engine.stdout
        for source, batches in collections:
            texts = [[post.text for post in batch] for batch in batches]
            print(json.dumps(texts), file=engine.stdin, flush=True)
            posts = [post for batch in batches for post in batch]
            yield source, posts, json.loads(engine.stdout.readline())


def core(text: str, start: int, end: int) -> tuple[int, int]:
    """A span without the signs that labels and tokens disagree about."""
    typed = text[start:end]
    bare = typed.removesuffix("'s").removesuffix("’s").rstrip(".")
    return end - len(typed.lstrip("#")), start + len(bare)


def tally_uses(posts: list[Post], found: Found) -> Tallies:
    tallies: Tallies = {}
    for post, candidates in zip(posts, found["posts"], strict=True):
        names = {core(post.text, *name) for name in post.names}
        spans = [core(post.text, start, end) for start, end, _, _ in candidates]
        proposed_names = names.intersection(spans)
        for span, (_, _, spelling, support) in zip(spans, candidates, strict=True):
            # A longer name that counts will hide this use, whatever the judge says of it.
            if span in names or not any(a <= span[0] and span[1] <= b for a, b in proposed_names):
                tally = tallies.setdefault(spelling, {}).setdefault(support, Tally())
                tally.uses += 1
                tally.names += span in names
    return tallies


@dataclass
class TalliedManner:
    spelling: str
    inputs: list[float]
    by_slot: dict[int, Tally]
    whole: Tally

    @staticmethod
    def of(manner: Manner, tallies: Tallies) -> TalliedManner:
        parts = defaultdict(list)
        for number, _ in manner["spellings"]:
            for support, tally in tallies.get(number, {}).items():
                parts[manner["slots"][support]].append(tally)
        by_slot = {slot: Tally.total(own) for slot, own in parts.items()}
        spelling = manner["spellings"][0][1]
        return TalliedManner(spelling, manner["inputs"], by_slot, Tally.total(by_slot.values()))

    def name_share(self, plain: Tally) -> float:
        """The share of its uses that are names, with the labels' likely misses put right."""
        is_plain_name = plain.uses >= FEWEST_USES and plain.share() >= MOSTLY
        if is_plain_name and is_hashtag(self.spelling):
            return 1.0
        is_other_word = self.whole.uses >= FEWEST_USES and self.whole.share() < HARDLY
        if is_plain_name and not has_article(self.spelling) and not is_other_word:
            return max(sharpened(self.whole.share()), plain.share())
        return sharpened(self.whole.share())


def sharpened(share: float) -> float:
    """Moves a share away from a half."""
    return share**3 / (share**3 + (1 - share) ** 3)


def make_rows(source: str, form: Form, tallies: Tallies, labels: Labels) -> tuple[Row, list[Row]]:
    """A row for the form, and one for each slot of each of its manners."""
    manners = [TalliedManner.of(manner, tallies) for manner in form["manners"]]
    key = form_key(manners[0].spelling)
    plain = Tally.total(manner.whole for manner in manners if not is_hashtag(manner.spelling))
    uses = sum(manner.whole.uses for manner in manners)
    # A form weighs as the root of its uses: rankings are of the frequent ones.
    weight = 0.0 if key in labels.unsure else min(uses, PLENTY_OF_USES) ** 0.5

    answers = [labels.answer(source, manner.spelling) for manner in manners]
    shares = [
        manner.name_share(plain) if answer is None else float(answer)
        for manner, answer in zip(manners, answers, strict=True)
    ]
    telling = [
        share
        for manner, share in zip(manners, shares, strict=True)
        if manner.whole.uses >= max(2, TELLING_MANNER * uses)
    ]
    form_share = max(telling, default=sum(shares) / len(shares))

    rows = []
    for manner, answer, share in zip(manners, answers, shares, strict=True):
        inputs = [*form["inputs"], float(form_share >= MOSTLY), *manner.inputs]
        is_uniform = answer is not None or is_hashtag(manner.spelling)
        least = share if share >= MOSTLY and manner.whole.uses >= FEWEST_USES else 0.0
        for slot, tally in manner.by_slot.items():
            slots = [float(slot == other) for other in range(SLOTS)]
            own_share = share if is_uniform else max(least, tally.share())
            rows.append(Row(key, inputs + slots, own_share, weight * tally.uses / uses))
    return Row(key, form["inputs"], form_share, weight), rows
