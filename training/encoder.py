"""The image encoder: convolutions with row and column context, then one network for each axis."""

import torch
from torch import Tensor, nn
from torch.nn import functional

FINE, MIDDLE, COARSE = 24, 40, 64  # channels at strides 4x4, 4x8 and 8x16 (height x width)
WIDTH = 80  # of the axis networks and the decoder
ROW_STRIDE, COL_STRIDE = 4, 8  # pixels to a feature of the map and of the axes
LINE_STEP = 2  # pixels between the positions that a line can take


class ConvUnit(nn.Module):
    """Convolution, batch norm and ReLU, with a shortcut where the shape is kept."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        kernel: int = 3,
        stride: tuple[int, int] = (1, 1),
        dilation: tuple[int, int] = (1, 1),
    ) -> None:
        super().__init__()
        rows, cols = (
            (d * (kernel - 1) + 2 - s) // 2 for d, s in zip(dilation, stride, strict=True)
        )
        self.conv = nn.Conv2d(inputs, outputs, kernel, stride, (rows, cols), dilation, bias=False)
        self.norm = nn.BatchNorm2d(outputs, momentum=0.03)
        self.residual = inputs == outputs
        if self.residual:
            nn.init.constant_(self.norm.weight, 0.5)

    def forward(self, x: Tensor) -> Tensor:
        y: Tensor = self.norm(self.conv(x))
        return (y.add_(x) if self.residual else y).relu_()


class AxisContext(nn.Module):
    """PIX-TAB's Global Context block, pooled along each row and each column."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.rows, self.cols = (
            nn.Sequential(
                nn.Linear(2 * channels, channels), nn.ReLU(), nn.Linear(channels, channels)
            )
            for _ in range(2)
        )

    def forward(self, x: Tensor) -> Tensor:
        rows, cols = pool_axes(x)
        y: Tensor = x.permute(0, 2, 3, 1) + self.rows(rows)[:, :, None]
        return y.add_(self.cols(cols)[:, None]).permute(0, 3, 1, 2)


def pool_axes(x: Tensor) -> tuple[Tensor, Tensor]:
    """[B, C, H, W] to the means and maxima of its rows [B, H, 2C] and columns [B, W, 2C]."""
    last = x.permute(0, 2, 3, 1)
    if not x.requires_grad:
        rows, cols = (torch.cat([last.mean(axis), last.amax(axis)], 2) for axis in (2, 1))
        return rows, cols
    # The same values by a way that differentiates several times faster.
    height, width = x.shape[2:]
    places = [
        functional.max_pool2d(x.detach(), kernel, return_indices=True)[1].flatten(2).transpose(1, 2)
        for kernel in ((1, width), (height, 1))
    ]
    maxima = last.flatten(1, 2).gather(1, torch.cat(places, 1))
    row_maxima, col_maxima = maxima[:, :height], maxima[:, height:]
    return torch.cat([last.sum(2) / width, row_maxima], 2), torch.cat(
        [last.sum(1) / height, col_maxima], 2
    )


class Backbone(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(ConvUnit(1, FINE, 8, (4, 4)), ConvUnit(FINE, FINE))
        self.middle = nn.Sequential(ConvUnit(FINE, MIDDLE, stride=(1, 2)), ConvUnit(MIDDLE, MIDDLE))
        self.coarse = nn.Sequential(
            ConvUnit(MIDDLE, COARSE, stride=(2, 2)),
            ConvUnit(COARSE, COARSE),
            AxisContext(COARSE),
            ConvUnit(COARSE, COARSE, dilation=(2, 2)),
            ConvUnit(COARSE, COARSE, dilation=(4, 4)),
            AxisContext(COARSE),
            ConvUnit(COARSE, COARSE),
            ConvUnit(COARSE, MIDDLE, 1),
        )
        self.merged = nn.Sequential(
            ConvUnit(MIDDLE, MIDDLE), AxisContext(MIDDLE), ConvUnit(MIDDLE, MIDDLE)
        )

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """[B, 1, H, W] to a map [B, H/4, W/8, MIDDLE] and statistics of its rows and columns."""
        fine = self.fine(ink)
        middle = self.middle(fine)
        merged = self.merged(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        (fine_rows, fine_cols), (rows, cols) = pool_axes(fine), pool_axes(merged)
        paired_cols = fine_cols.reshape(ink.shape[0], -1, 4 * FINE)
        return (
            merged.permute(0, 2, 3, 1),
            torch.cat([fine_rows, rows], 2),
            torch.cat([paired_cols, cols], 2),
        )


class Block(nn.Module):
    """A pre-norm transformer layer that can attend to earlier keys and values."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(WIDTH)
        self.query = nn.Linear(WIDTH, WIDTH)
        self.key_value = nn.Linear(WIDTH, 2 * WIDTH)
        self.mix = nn.Linear(WIDTH, WIDTH)
        self.mlp = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(
        self, x: Tensor, mask: Tensor | None = None, past: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """x [B, T, WIDTH], mask [B, 1, T, P + T], past [B, P, 2 WIDTH] to x, keys and values."""
        normed = self.norm(x)
        fresh = self.key_value(normed)
        seen = fresh if past is None else torch.cat([past, fresh], 1)
        query, key, value = (
            part.reshape(x.shape[0], -1, self.heads, WIDTH // self.heads).transpose(1, 2)
            for part in (self.query(normed), seen[..., :WIDTH], seen[..., WIDTH:])
        )
        attended = functional.scaled_dot_product_attention(query, key, value, mask)
        x = x + self.mix(attended.transpose(1, 2).reshape(x.shape[0], -1, WIDTH))
        return x + self.mlp(x), fresh


class AxisNetwork(nn.Module):
    """Mixes one axis's statistics and scores each position as a separator."""

    def __init__(self, inputs: int, stride: int) -> None:
        super().__init__()
        self.embed = nn.Sequential(nn.Linear(inputs, WIDTH), nn.LayerNorm(WIDTH))
        self.convs = nn.ModuleList(
            nn.Conv1d(WIDTH, WIDTH, 3, padding=d, dilation=d) for d in (1, 2, 4, 1)
        )
        self.attention = Block(heads=2)
        self.norm = nn.LayerNorm(WIDTH)
        self.separators = nn.Linear(WIDTH, 3 * stride // LINE_STEP)

    def forward(self, statistics: Tensor) -> tuple[Tensor, Tensor]:
        """[B, L, inputs] to features [B, L, WIDTH] and (band, peak, hazard) for each position."""
        x = self.embed(statistics).transpose(1, 2)
        for index, conv in enumerate(self.convs):
            if index == len(self.convs) - 1:
                x = self.attention(x.transpose(1, 2))[0].transpose(1, 2)
            x = x + conv(x).relu()
        features = self.norm(x.transpose(1, 2))
        return features, self.separators(features).reshape(statistics.shape[0], -1, 3)
