"""The training loop, with early stopping, and a checkpoint from which an interrupted run goes on."""

from __future__ import annotations

import copy
import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor

from fstkit.errors import InputError
from fstkit.files import digest, unguarded
from fstkit.files.progress import Stage, stage
from fstkit.neural.batches import Batches
from fstkit.neural.network import Network
from fstkit.neural.network_files import as_arrays, as_tensors, describe
from fstkit.neural.stored import CHECKPOINT

WARM_UP_STEPS = 50


@dataclass
class TrainingProgress:
    """`curve` has the examples seen, the training loss and the held-out loss at each validation."""

    steps: int = 0
    examples: int = 0
    seconds: float = 0.0
    done: float = 0.0
    curve: list[tuple[int, float, float]] = field(default_factory=list)

    @property
    def since_best(self) -> int:
        losses = [loss for _, _, loss in self.curve]
        return len(losses) - 1 - losses.index(min(losses)) if losses else 0


class Trainer:
    """With `seconds`, the time that has passed takes the place of the number of examples."""

    def __init__(
        self,
        network: Network,
        train: Batches,
        dev: Batches,
        checkpoint: Path,
        *,
        seed: int,
        seconds: float | None = None,
    ) -> None:
        self.network, self.train, self.dev = network, train, dev
        self.checkpoint, self.seed, self.seconds = checkpoint, seed, seconds
        self.settings = settings = network.settings
        self.optimizer = torch.optim.AdamW(network.parameters(), settings.rate, (0.9, 0.98), fused=True)
        self.average = copy.deepcopy(network) if settings.smoothing else network
        self.best = copy.deepcopy(network)
        self.progress = TrainingProgress()
        self.run_name = digest(json.dumps([describe(network), train.digest(), dev.digest(), seed, seconds]))

    def run(self) -> TrainingProgress:
        """Train, and leave the network with the weights that had the least held-out loss."""
        self._resume()
        with stage("Training", total=1) as training:
            self._train(training)
        self.network.load_state_dict(self.best.state_dict())
        return self.progress

    def _train(self, training: Stage) -> None:
        progress, settings = self.progress, self.settings
        batches = islice(self.train.endless(self.seed), progress.steps, None)
        losses: list[Tensor] = []
        while progress.done < 1 and progress.since_best < settings.patience:
            started = time.perf_counter()
            losses.append(self._step(*next(batches)))
            progress.seconds += time.perf_counter() - started
            progress.done = progress.seconds / self.seconds if self.seconds else progress.examples / settings.examples
            if progress.steps % settings.validate_every == 0 or progress.done >= 1:
                progress.curve.append((progress.examples, float(torch.stack(losses).mean()), self._dev_loss()))
                losses.clear()
                if progress.since_best == 0:
                    self.best.load_state_dict(self.average.state_dict())
                self._save()
            training.update(progress.done)

    def _step(self, source: Tensor, target: Tensor) -> Tensor:
        progress, settings = self.progress, self.settings
        torch.manual_seed((self.seed + 1_000_003 * progress.steps) % 2**63)  # so that resuming changes nothing
        warmth = (progress.steps + 1) / WARM_UP_STEPS
        self.optimizer.param_groups[0]["lr"] = settings.rate * min(1, warmth, 1.5 * (1 - progress.done))
        self.network.train()
        self.optimizer.zero_grad()
        loss = self.network.loss(source, target)
        (loss * len(source) / settings.batch).backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 5.0)
        self.optimizer.step()
        progress.steps += 1
        progress.examples += len(source)
        if settings.smoothing:
            for kept, current in zip(self.average.parameters(), self.network.parameters(), strict=True):
                kept.data.lerp_(current.data, max(settings.smoothing, 9 / (progress.steps + 8)))
        return loss.detach()

    @torch.no_grad()
    def _dev_loss(self) -> float:
        self.average.eval()
        total = sum(float(self.average.loss(source, target)) * len(source) for source, target in self.dev.epoch(0))
        return total / len(self.dev)

    def _networks(self) -> dict[str, Network]:
        return {"current": self.network, "average": self.average, "best": self.best}

    def _save(self) -> None:
        groups = {name: network.state_dict() for name, network in self._networks().items()}
        groups |= {str(number): state for number, state in self.optimizer.state_dict()["state"].items()}
        tensors = {f"{group}/{name}": tensor for group, state in groups.items() for name, tensor in state.items()}
        CHECKPOINT.save(self.checkpoint, {"run": self.run_name, "progress": asdict(self.progress)}, as_arrays(tensors))

    def _resume(self) -> None:
        """Go on from the checkpoint, unless it is of other data or settings."""
        with suppress(InputError), unguarded(), CHECKPOINT.open(self.checkpoint) as (description, arrays):
            if description.get("run") != self.run_name:
                return
            groups: dict[str, dict[str, Tensor]] = {}
            for name, tensor in as_tensors(arrays).items():
                groups.setdefault(name.partition("/")[0], {})[name.partition("/")[2]] = tensor
            for name, network in self._networks().items():
                network.load_state_dict(groups.pop(name))
            state = {int(number): group for number, group in groups.items()}
            self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": state})
            self.progress = TrainingProgress(**description["progress"])
