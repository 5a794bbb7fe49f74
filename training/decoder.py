"""The PAPP decoder and the word pointer."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from training.encoder import MIDDLE, WIDTH, Block

# Kinds of input token. The first four are the OTSL labels, in this order.
LABELS = "CLUX"
ROW_LINE, COL_LINE, START, REGISTER = 4, 5, 6, 7
# What the output head tells apart besides the labels.
ANY_LINE, END = 4, 5
NO_LABEL = 4
# A step's ids, with how many values each has: the input's kind, the label above the slot to be
# labelled, and the input's position as its row, its column and the slots left in its row.
ID_COUNTS = (8, 5, 5, 32, 5)
# Areas pooled for a slot, as (down, across) in a grid where lines and slots alternate.
SLOT_AREAS = ((0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (0, -2), (0, 2), (-2, 0))
STEP_FEATURES = len(SLOT_AREAS) * MIDDLE + 2 * WIDTH
LAYERS = 2
REGISTERS = 2
PAIR_GEOMETRY = 7


class Step(NamedTuple):
    states: Tensor  # [B, T, WIDTH]
    logits: Tensor  # [B, T, 7]: the labels, a line, the end, then the header flag
    queries: Tensor  # [B, T, 2 WIDTH]: for the row axis, then for the column axis
    keys_values: Tensor  # [B, T, LAYERS * 2 WIDTH]


class Decoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.ids = nn.Embedding(sum(ID_COUNTS), WIDTH)
        nn.init.normal_(self.ids.weight, std=0.2)
        self.id_offsets = torch.tensor((0, *ID_COUNTS[:-1])).cumsum(0)
        self.features = nn.Linear(STEP_FEATURES, WIDTH)
        self.blocks = nn.ModuleList(Block(heads=4) for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.logits = nn.Linear(WIDTH, 7)
        self.queries = nn.Linear(WIDTH, 2 * WIDTH)

    def forward(
        self, ids: Tensor, features: Tensor, mask: Tensor, past: Tensor | None = None
    ) -> Step:
        """ids [B, T, 5], features [B, T, STEP_FEATURES], mask [B, 1, T, P + T], past [B, P, :]."""
        x = self.ids(ids + self.id_offsets).sum(2) + self.features(features)
        fresh = []
        for layer, block in enumerate(self.blocks):
            own = None if past is None else past[..., layer * 2 * WIDTH : (layer + 1) * 2 * WIDTH]
            x, keys_values = block(x, mask, own)
            fresh.append(keys_values)
        states = self.norm(x)
        return Step(states, self.logits(states), self.queries(states) / WIDTH, torch.cat(fresh, 2))


class WordPointer(nn.Module):
    """Scores a word's box against a cell. Leading dimensions broadcast."""

    def __init__(self, hidden: int = 24) -> None:
        super().__init__()
        self.word = nn.Linear(MIDDLE, hidden)
        self.cell = nn.Linear(WIDTH, hidden)
        self.geometry = nn.Linear(PAIR_GEOMETRY, hidden)
        self.score = nn.Linear(hidden, 1)

    def forward(self, pooled: Tensor, states: Tensor, words: Tensor, cells: Tensor) -> Tensor:
        """The word's pooled features, the C token's state, and both boxes in pixels."""
        near, far = words[..., :2] - cells[..., :2], cells[..., 2:] - words[..., 2:]
        size = (words[..., 2:] - words[..., :2]).clamp(min=1)
        inside = (1 + (near.clamp(max=0) + far.clamp(max=0)) / size).clamp(min=0)
        overlap = inside[..., :1] * inside[..., 1:]
        geometry = torch.cat([(near / 8).tanh(), (far / 8).tanh(), inside, overlap], -1)
        hidden = self.geometry(4 * geometry) + 0.25 * (self.word(pooled) + self.cell(states))
        scores: Tensor = self.score(hidden.relu())[..., 0]
        return scores
