"""The Muon optimiser in float32: PyTorch's own works in bfloat16, which most CPUs only emulate."""

import torch
from torch import Tensor

MOMENTUM = 0.9
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Jordan et al., 2024


def orthogonalise(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalise(matrix.T).T
    linear, cubic, quintic = NEWTON_SCHULZ
    x: Tensor = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), x, beta=linear)
    return x


class Muon:
    def __init__(self, weights: list[Tensor], decay: float) -> None:
        self.weights = weights
        self.decay = decay
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            if weight.grad is None:
                continue
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            update = orthogonalise(weight.grad.lerp(momentum, MOMENTUM).flatten(1))
            # Scaled to the size of an AdamW update, so that both take one learning rate.
            size = 0.2 * max(update.shape) ** 0.5
            weight.mul_(1 - rate * self.decay).sub_(update.reshape(weight.shape), alpha=rate * size)
