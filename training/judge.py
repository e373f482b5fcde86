"""Fits the judge that settles names: python training/judge.py DATA

DATA holds silver/*.jsonl.gz, context/common-nouns.txt.gz and context/entities.tsv.gz.
It rewrites assets/judge.safetensors.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file
from sklearn.neural_network import MLPClassifier

from judge_rows import (
    ROOT,
    SLOTS,
    Found,
    Labels,
    Row,
    Tallies,
    make_rows,
    read_candidates,
    tally_uses,
)
from streams import make_collections

Floats: TypeAlias = NDArray[np.float32]

SIGNS = {"up": 1.0, "down": -1.0, "free": 0.0}
PENALTY, BATCH, FIRST_RATE = 0.05, 512, 0.005
STEPS_BETWEEN_PROJECTIONS = 4


class Size(NamedTuple):
    members: int
    hidden: int
    epochs: int


OF_FORMS, OF_USES = Size(members=5, hidden=10, epochs=24), Size(members=2, hidden=12, epochs=10)


class Table(NamedTuple):
    inputs: Floats
    is_name: NDArray[np.bool_]
    weights: Floats
    signs: Floats
    """For each input, which way it may move the output, or 0."""


def make_table(rows: list[Row], leans: list[str]) -> Table:
    repeats = Counter(row.form for row in rows)
    inputs, is_name, weights = [], [], []
    for row in rows:
        for answer, share in ((True, row.name_share), (False, 1 - row.name_share)):
            if share * row.weight > 0:
                inputs.append(row.inputs)
                is_name.append(answer)
                # A word that is in every collection must not be learnt by heart.
                weights.append(share * row.weight / repeats[row.form] ** 0.25)
    return Table(
        np.array(inputs, np.float32),
        np.array(is_name),
        np.array(np.divide(weights, np.mean(weights)), np.float32),
        np.array([SIGNS[lean] for lean in leans], np.float32),
    )


def fit_member(table: Table, size: Size, seed: int) -> list[Floats]:
    """Its weights and biases, averaged over the last epoch.

    After every few steps, a weight that goes against its input's lean is set to 0.
    """
    member = MLPClassifier(
        [size.hidden],
        alpha=PENALTY,
        batch_size=BATCH,
        learning_rate_init=FIRST_RATE,
        random_state=seed,
    )
    chance = np.random.default_rng(seed)
    chunk = BATCH * STEPS_BETWEEN_PROJECTIONS
    chunks = len(table.inputs) // chunk
    history = []
    for _ in range(size.epochs):
        # Whole batches only: one of a few rows with tiny weights would take an enormous step.
        for rows in chance.permutation(len(table.inputs))[: chunks * chunk].reshape(chunks, chunk):
            member.partial_fit(
                table.inputs[rows], table.is_name[rows], table.weights[rows], classes=[False, True]
            )
            hidden, output = member.coefs_
            hidden[hidden * np.outer(table.signs, output) < 0] = 0
            history.append([layer.copy() for layer in member.coefs_ + member.intercepts_])
    return [np.mean(layer, axis=0) for layer in zip(*history[-chunks:], strict=True)]


def fit(name: str, table: Table, size: Size) -> dict[str, Floats]:
    """Several small networks, joined into one whose output is the mean of theirs."""
    members = [fit_member(table, size, seed) for seed in range(size.members)]
    hidden, output, hidden_bias, output_bias = zip(*members, strict=True)
    layers = {
        "hidden.weight": np.hstack(hidden),
        "hidden.bias": np.hstack(hidden_bias),
        "output.weight": np.vstack(output).ravel() / size.members,
        "output.bias": np.mean(output_bias, axis=0),
    }
    return {
        f"{name}.{layer}": np.array(own, np.float32, order="C") for layer, own in layers.items()
    }


def fit_judge(
    collections: Iterable[tuple[str, Found, Tallies]], labels: Labels
) -> dict[str, Floats]:
    of_forms: list[Row] = []
    of_uses: list[Row] = []
    for source, found, tallies in collections:
        for form in found["forms"]:
            row, rows = make_rows(source, form, tallies, labels)
            of_forms.append(row)
            of_uses += rows
            form_leans, manner_leans = found["form_leans"], found["manner_leans"]
    use_leans = [*form_leans, "up", *manner_leans, *["free"] * SLOTS]
    weights = fit("forms", make_table(of_forms, form_leans), OF_FORMS)
    return weights | fit("uses", make_table(of_uses, use_leans), OF_USES)


def main(data: Path) -> None:
    labels = Labels.read()
    collections = read_candidates(make_collections(data, labels.others, Random(0)))
    tallied = ((source, found, tally_uses(posts, found)) for source, posts, found in collections)
    save_file(fit_judge(tallied, labels), ROOT / "assets/judge.safetensors")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
