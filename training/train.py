"""Fits the weights of the `hybrid` method's tagger. See docs/model.md."""

from __future__ import annotations

import argparse
import json
import random
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor

from corpora import Example, read_examples
from network import Network
from tokens import ROOT, TAGS, Tokens, allowed_tags, tokenize

VOCABULARY_SIZE = 60_000
BATCH_TOKENS = 10_000
LEARNING_RATE = 5e-3
GOLD_REPEATS = 2
RECASED_SHARE = 0.27
HIDDEN_WORD_SHARE = 0.1
RECORDED = ROOT / "src-tauri/crates/engine/tests/data/tagger-recorded.json"


def recase(example: Example, chance: random.Random) -> Example:
    """People's capitals are unreliable, so the network also learns from spoiled ones."""
    change = chance.choices([str.lower, str.upper, str.capitalize], [20, 3, 4])[0]
    words = ((word, change(word)) for word in example.text.split(" "))
    text = " ".join(new if len(new) == len(old) else old for old, new in words)
    return example._replace(text=text)


def choose_vocabulary(tokens: Tokens) -> Tensor:
    """The sorted keys of the commonest words."""
    keys, word_of_form = tokens.form_keys.unique(return_inverse=True)
    counts = torch.bincount(word_of_form[tokens.token_forms])
    commonest = counts.argsort(descending=True, stable=True)[:VOCABULARY_SIZE]
    return torch.sort(keys[commonest]).values


def word_rows(tokens: Tokens, vocabulary: Tensor) -> Tensor:
    rows = torch.searchsorted(vocabulary, tokens.form_keys)
    return rows.where(torch.isin(tokens.form_keys, vocabulary), len(vocabulary))


def plan_epoch(is_gold: Tensor, tokens: Tokens) -> Iterator[tuple[Tensor, int]]:
    """Batches of texts of one length, which need no padding. Recased copies come second."""
    texts = torch.arange(len(is_gold)).repeat_interleave(torch.where(is_gold, GOLD_REPEATS, 1))
    texts = texts[torch.randperm(len(texts))]
    texts += len(is_gold) * (torch.rand(len(texts)) < RECASED_SHARE)
    lengths = tokens.text_lengths[texts]
    for length in filter(None, lengths.unique().tolist()):
        alike = texts[lengths == length]
        for batch in alike.chunk(-(-len(alike) * length // BATCH_TOKENS)):
            yield batch, length


def partial_label_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """Minus the log of the summed probability of each token's allowed tags."""
    is_allowed = (allowed[..., None] >> torch.arange(TAGS)) & 1
    return -((logits.softmax(-1) * is_allowed).sum(-1) + 1e-9).log().sum() / BATCH_TOKENS


def fit(examples: list[Example], epochs: int, seed: int) -> tuple[Network, Tensor]:
    chance = random.Random(seed)
    torch.manual_seed(seed)
    is_gold = torch.tensor([example.is_gold for example in examples])
    examples = examples + [recase(example, chance) for example in examples]
    tokens = tokenize(example.text for example in examples)
    allowed, vocabulary = allowed_tags(examples, tokens), choose_vocabulary(tokens)
    rows, first_tokens = word_rows(tokens, vocabulary), tokens.text_lengths.cumsum(0)
    first_tokens -= tokens.text_lengths

    network = Network(tokens, len(vocabulary))
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), fused=True)
    for epoch in range(epochs):
        batches, total, started = list(plan_epoch(is_gold, tokens)), 0.0, time.monotonic()
        chance.shuffle(batches)
        for step, (texts, length) in enumerate(batches):
            done = (epoch + (step + 1) / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(50 * done, 1 - done)
            positions = first_tokens[texts] + torch.arange(length)[:, None]
            used, forms = tokens.token_forms[positions].unique(return_inverse=True)
            words = rows[used].where(torch.rand(len(used)) > HIDDEN_WORD_SHARE, len(vocabulary))
            logits = network(
                words, tokens.form_features[used], forms, tokens.token_places[positions]
            )
            loss = partial_label_loss(logits, allowed[positions])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            total += loss.item()
        seconds = time.monotonic() - started
        print(f"epoch {epoch + 1}: loss {total / len(batches):.4f}, {seconds:.0f} s", flush=True)
    return network.eval(), vocabulary


@torch.no_grad()
def save(network: Network, vocabulary: Tensor, path: Path, recorded: Path) -> None:
    """Writes 16-bit weights, and what they give for the texts that the Rust test checks."""
    weights = {name: value.half() for name, value in network.state_dict().items()}
    network.load_state_dict(weights)
    cases = json.loads(RECORDED.read_text(encoding="utf-8"))
    for case in cases:
        tokens = tokenize([case["text"]])
        inputs = tokens.token_forms[:, None], tokens.token_places[:, None]
        logits = network(word_rows(tokens, vocabulary), tokens.form_features, *inputs)
        case["probabilities"] = [round(p, 5) for p in logits.softmax(-1).flatten().tolist()]
    recorded.write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n", encoding="utf-8")
    about = {name: tokens.about[name] for name in ("tokenizer", "pack")}
    save_file({**weights, "vocabulary": vocabulary}, path, about)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds train/ and silver/")
    parser.add_argument("--weights", type=Path, default=ROOT / "assets/tagger.safetensors")
    parser.add_argument("--recorded", type=Path, default=RECORDED)
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.set_flush_denormal(True)
    network, vocabulary = fit(read_examples(args.data), args.epochs, args.seed)
    save(network, vocabulary, args.weights, args.recorded)


if __name__ == "__main__":
    main()
