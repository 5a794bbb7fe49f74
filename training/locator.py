"""The locator: where a picture's tables are, and which way up its print lies."""

from torch import Tensor, nn
from torch.nn import functional

from training.encoder import AxisContext, ConvUnit

STRIDE, COARSEST = 8, 32  # pixels to an output, and to the coarsest feature
TABLE, WHOLE, TURNS = 0, 1, slice(2, 6)  # an output's logits


class Locator(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        half = (2, 2)
        self.fine = nn.Sequential(
            ConvUnit(1, 16, 8, (4, 4)), ConvUnit(16, 32, stride=half), ConvUnit(32, 32, 1)
        )
        self.middle = nn.Sequential(ConvUnit(32, 48, stride=half), ConvUnit(48, 48))
        self.coarse = nn.Sequential(
            ConvUnit(48, 64, stride=half),
            ConvUnit(64, 64),
            AxisContext(64),
            ConvUnit(64, 64, dilation=(2, 2)),
            ConvUnit(64, 64, dilation=(4, 4)),
            AxisContext(64),
            ConvUnit(64, 64),
            ConvUnit(64, 48, 1),
        )
        self.middle_again = nn.Sequential(
            ConvUnit(48, 48, dilation=(1, 3)), ConvUnit(48, 48), ConvUnit(48, 32, 1)
        )
        self.fine_again = nn.Sequential(ConvUnit(32, 16), nn.Conv2d(16, TURNS.stop, 1))

    def forward(self, ink: Tensor) -> Tensor:
        """[B, 1, H, W] to logits [B, 6, H / STRIDE, W / STRIDE]."""
        fine = self.fine(ink)
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2.0)
        fine = fine + functional.interpolate(self.middle_again(middle), scale_factor=2.0)
        logits: Tensor = self.fine_again(fine)
        return logits
