"""Trains a network on the generator's shards, continuing from any checkpoint."""

import argparse
import copy
import os
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.multiprocessing.spawn import start_processes

from training import checkpoint
from training.checkpoint import Progress
from training.muon import Muon
from training.recipes import RECIPES
from training.shards import endless_groups

WARM_UP_STEPS = 40
WEIGHT_DECAY = 0.04
REPORT_STEPS = 200
AVERAGE_PICTURES = 5000  # the checkpoint is a moving average of the weights over about this many


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument("--shards", type=Path, default=Path("runs/shards"))
    parser.add_argument("--checkpoints", type=Path, default=Path("training/checkpoints"))
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--rate", type=float, default=3e-3, help="learning rate at the start")
    parser.add_argument(
        "--final-rate", type=float, help="learning rate at the end, if it is to fall"
    )
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument(
        "--bfloat16", action="store_true", help="faster on a CPU with avx512_bf16, else slower"
    )
    return parser.parse_args()


def work(
    worker: int, model: nn.Module, seen: Tensor, started: float, options: argparse.Namespace
) -> None:
    """Updates the shared weights without locks, so a busy core never holds the others up."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    matrices: list[Tensor] = [
        weight
        for name, weight in model.named_parameters()
        if min(weight.shape[:2]) >= 16 and weight.dim() > 1 and ".ids." not in name
    ]
    others = [
        weight for weight in model.parameters() if all(weight is not matrix for matrix in matrices)
    ]
    muon = Muon(matrices, WEIGHT_DECAY)
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)
    random = np.random.default_rng([worker, int(seen.sum())])
    final_rate = options.rate if options.final_rate is None else options.final_rate
    totals: defaultdict[str, float] = defaultdict(float)
    reported = int(seen[worker])
    recipe = RECIPES[options.network]
    groups = endless_groups(options.shards / recipe.shards, worker, options.workers, random)
    for step, group in enumerate(groups, 1):
        progress = (time.time() - started) / (60 * options.minutes)
        if progress >= 1 and step > 1:
            return
        rate = options.rate + (final_rate - options.rate) * min(1, progress)
        rate *= min(1, step / WARM_UP_STEPS)
        with torch.autocast("cpu", enabled=options.bfloat16):
            losses = recipe.losses(model, group, random)
        model.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        torch.nn.utils.clip_grad_norm_(
            model.parameters(), 150, error_if_nonfinite=True, foreach=True
        )
        adam.param_groups[0]["lr"] = rate
        adam.step()
        muon.step(rate)

        seen[worker] += len(group)
        for name, loss in losses.items():
            totals[name] += loss.item()
        if step % REPORT_STEPS == 0:
            means = " ".join(
                f"{name} {total / (int(seen[worker]) - reported):.3f}"
                for name, total in totals.items()
            )
            print(
                f"{progress * options.minutes:.1f} min, {int(seen.sum())} pictures: {means}",
                flush=True,
            )
            totals.clear()
            reported = int(seen[worker])


def main() -> None:
    options = parse_arguments()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    model = RECIPES[options.network].build()
    path = options.checkpoints / f"{options.network}.pt"
    start = checkpoint.load(path, model) if path.exists() else Progress(0, 0)
    for weight in model.parameters():
        if weight.dim() == 4:
            weight.data = weight.data.to(memory_format=torch.channels_last)
    average = copy.deepcopy(model)
    model.share_memory()
    seen = torch.zeros(options.workers, dtype=torch.long)
    seen[0] = start.pictures
    started = time.time()
    workers = start_processes(  # type: ignore[no-untyped-call]
        work, (model, seen, started, options), options.workers, join=False, daemon=True
    )
    averaged, finished = start.pictures, False
    while not finished:
        finished = workers.join(timeout=5)
        pictures = int(seen.sum())
        share = min(1, (pictures - averaged) / min(AVERAGE_PICTURES, 1 + pictures / 10))
        for kept, current in zip(
            average.state_dict().values(), model.state_dict().values(), strict=True
        ):
            if kept.is_floating_point():
                kept.lerp_(current, share)
        averaged = pictures
        minutes = start.minutes + (time.time() - started) / 60
        checkpoint.save(path, average, Progress(pictures, minutes))


if __name__ == "__main__":
    main()
