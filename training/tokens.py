"""Asks the Rust code for tokens and features, and gives each token its allowed tags."""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor

from corpora import MAYBE_MISC, TYPES, Example

ROOT = Path(__file__).resolve().parent.parent
TAGS = 1 + 2 * len(TYPES)
"""O, then B and I of each type."""
OUTSIDE, ANY_TAG = 1, (1 << TAGS) - 1


@dataclass
class Tokens:
    """The tokens of many texts, laid end to end. A form is a word out of context."""

    about: dict[str, str]
    form_keys: Tensor
    form_features: Tensor
    text_lengths: Tensor
    token_forms: Tensor
    token_places: Tensor
    token_starts: Tensor
    token_ends: Tensor
    token_kinds: Tensor

    def are(self, kind: str) -> Tensor:
        return self.token_kinds == int(self.about[kind])


def tokenize(texts: Iterable[str]) -> Tokens:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tokens.safetensors"
        command = "cargo run --quiet --release --package twiner-engine --example tagger_features"
        lines = "\n".join(map(json.dumps, texts))
        subprocess.run([*command.split(), path], input=lines.encode(), cwd=ROOT, check=True)
        with safe_open(path, "pt") as file:
            tokens = Tokens(file.metadata(), **load_file(path))
    tokens.form_features = tokens.form_features.view(len(tokens.form_keys), -1)
    return tokens


def outside_or(types: Iterable[str]) -> int:
    return OUTSIDE + sum(0b110 << 2 * TYPES.index(name) for name in types)


def allowed_tags(examples: Sequence[Example], tokens: Tokens) -> Tensor:
    """For each token, a bit for every tag that its corpus does not rule out."""

    def by_token(values: list[int]) -> Tensor:
        return torch.tensor(values).repeat_interleave(tokens.text_lengths)

    allowed = by_token([outside_or(e.conventions.unlabelled_types) for e in examples])
    ignores_hashtags = by_token([not e.conventions.labels_hashtags for e in examples])
    allowed[ignores_hashtags & tokens.are("Hashtag")] = ANY_TAG

    spans, offset = [], 0
    for example in examples:
        spans += [(offset + start, offset + end, kind) for start, end, kind in example.spans]
        offset += len(example.text)
    starts, ends, types = torch.tensor(spans).T.contiguous()
    firsts = torch.searchsorted(tokens.token_ends, starts, right=True)
    lasts = torch.searchsorted(tokens.token_starts, ends) - 1
    is_aligned = (tokens.token_starts[firsts] == starts) & (tokens.token_ends[lasts] == ends)
    lasts -= (tokens.are("Possessive")[lasts] & (lasts > firsts)).long()

    counts = (lasts - firsts + 1).clamp(min=0)
    span = torch.arange(len(spans)).repeat_interleave(counts)
    place = torch.arange(len(span)) - (counts.cumsum(0) - counts)[span]
    bits = 1 << (1 + 2 * types[span] + (place > 0))
    bits[types[span] == MAYBE_MISC] = outside_or(["MISC"])
    bits[~is_aligned[span]] = ANY_TAG
    allowed[firsts[span] + place] = bits

    # Accounts and cashtags are never mentions, and the corpora disagree about them.
    allowed[tokens.are("Handle") | tokens.are("Cashtag")] = ANY_TAG
    return allowed
