"""Each loss is a sum over a batch's tables."""

import torch
from torch import Tensor
from torch.nn import functional

from training.batch import IGNORED, Batch
from training.encoder import WIDTH
from training.model import Axis, Outputs, pick

NEXT_TOKEN_SHARE = 0.9  # alpha in Parallel Token Prediction
GAP_SCALE, GAP_FLOOR = 8.0, 0.5  # from the Geometry-Aware Pointer paper
NEVER = -1e4


def line_losses(axis: Axis, queries: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """The coordinate tokens' negative log-likelihood, and the dense separator head's loss."""
    cover, peak, weight, ahead, step = targets.unbind(2)
    band_logits, peak_logits, hazard_logits = axis.separators.unbind(2)
    keys = axis.features.repeat_interleave(cover.shape[1] // axis.features.shape[1], 1)
    # Each position has a chance of being the next line; the token is the first success.
    hazards = functional.softplus(hazard_logits + (pick(queries, step.long()) * keys).sum(2))
    in_band = cover > 0.4
    near_band = functional.max_pool1d(cover[:, None], 3, 1, 1)[:, 0] > 0.4
    band_hazards, band_sizes = (
        torch.zeros(len(hazards), int(ahead.max()) + 1).scatter_add(
            1, ahead.long(), values * in_band
        )
        for values in (hazards, torch.ones_like(hazards))
    )
    missed = -torch.log(-torch.expm1(-band_hazards[band_sizes > 0] - 1e-6))
    dense = functional.binary_cross_entropy_with_logits(band_logits, cover, weight, reduction="sum")
    peaks = functional.binary_cross_entropy_with_logits(
        peak_logits, peak, weight * near_band, reduction="sum"
    )
    return missed.sum() + hazards[~near_band].sum(), dense + 0.3 * peaks


def box_loss(boxes: Tensor, batch: Batch) -> Tensor:
    """PIX-TAB's normalised L1, averaged over each table's cells."""
    real = batch.cell_places[..., 0] != IGNORED
    errors = (boxes - batch.cell_boxes).abs().sum(2) / (batch.cell_boxes.sum(2) + 1)
    return ((errors * real).sum(1) / real.sum(1)).sum()


def pointer_loss(scores: Tensor, batch: Batch) -> Tensor:
    """Softmax over cells for each word and over words for each cell, as a mean over words."""
    real_words, real_cells = batch.word_cells != IGNORED, batch.cell_places[..., 0] != IGNORED
    own = batch.word_cells.clamp(min=0)
    distance = (pick(batch.cell_places, own)[:, :, None] - batch.cell_places[:, None]).abs().sum(3)
    scores = scores + (GAP_SCALE * 0.5**distance).clamp(min=GAP_FLOOR).log() * (distance > 0)
    scores = scores.masked_fill(~(real_words[:, :, None] & real_cells[:, None]), NEVER)
    right = scores.gather(2, own[:, :, None])[..., 0]
    # A cell's other words are not its negatives.
    rivals = scores.masked_fill(distance == 0, NEVER).logsumexp(1).gather(1, own)
    losses = scores.logsumexp(2) + torch.logaddexp(rivals, right) - 2 * right
    return ((losses * real_words).sum(1) / real_words.sum(1).clamp(min=1)).sum()


def all_losses(outputs: Outputs, batch: Batch) -> dict[str, Tensor]:
    """Weighted, so that training minimises their sum."""
    logits, queries = outputs.step.logits, outputs.step.queries
    rows, row_bands = line_losses(outputs.rows, queries[..., :WIDTH], batch.row_targets)
    cols, col_bands = line_losses(outputs.cols, queries[..., WIDTH:], batch.col_targets)
    tokens = functional.cross_entropy(
        logits[..., :6].transpose(1, 2), batch.targets, reduction="none"
    )
    flagged = batch.headers != IGNORED
    headers = functional.binary_cross_entropy_with_logits(
        logits[..., 6][flagged], batch.headers[flagged].float(), reduction="sum"
    )
    return {
        "rows": NEXT_TOKEN_SHARE * rows,
        "cols": NEXT_TOKEN_SHARE * cols,
        "labels": NEXT_TOKEN_SHARE * tokens[batch.sees_image].sum(),
        "registers": (1 - NEXT_TOKEN_SHARE) * tokens[~batch.sees_image].sum(),
        "bands": 0.4 * (row_bands + col_bands),
        "headers": headers,
        "boxes": 4 * box_loss(outputs.boxes, batch),
        "words": 0.5 * pointer_loss(outputs.word_scores, batch),
    }
