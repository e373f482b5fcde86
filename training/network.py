"""The tagger's network. `hybrid/network.rs` in the engine runs the same arithmetic."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from tokens import TAGS, Tokens

WIDTH, ENCODER_WIDTH = 64, 256
DROPOUT = 0.1


class Network(nn.Module):
    def __init__(self, tokens: Tokens, vocabulary_size: int) -> None:
        super().__init__()
        # The last row stands for every word outside the vocabulary.
        self.words = nn.Embedding(vocabulary_size + 1, WIDTH)
        self.features = nn.EmbeddingBag(int(tokens.about["feature_rows"]), WIDTH, mode="sum")
        self.places = nn.Embedding(int(tokens.about["title_places"]), WIDTH)
        for table in (self.words, self.features, self.places):
            nn.init.normal_(table.weight, std=0.05)
        self.widen = nn.Linear(WIDTH, ENCODER_WIDTH)
        self.narrow = nn.Linear(ENCODER_WIDTH, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.lstm = nn.LSTM(WIDTH, WIDTH, bidirectional=True)
        self.output = nn.Linear(3 * WIDTH, TAGS)

    def forward(self, words: Tensor, features: Tensor, forms: Tensor, places: Tensor) -> Tensor:
        """`words` and `features` describe each form; `forms` and `places` are step by text."""
        summed = nn.functional.dropout(
            self.words(words) + self.features(features), DROPOUT, self.training
        )
        encoded = self.norm(summed + self.narrow(self.widen(summed).relu()))
        inputs = self.drop(nn.functional.embedding(forms, encoded) + self.places(places))
        states, _ = self.lstm(inputs)
        logits: Tensor = self.output(torch.cat([self.drop(states), inputs], -1))
        return logits

    def drop(self, values: Tensor) -> Tensor:
        """One mask for all the steps of a text: drawing one a step takes a third of the time."""
        return values * nn.functional.dropout(torch.ones_like(values[0]), DROPOUT, self.training)
