"""How ice is drawn: the thicker, the darker."""

from bisect import bisect
from functools import lru_cache

from gridlib.view.frame import Tile
from gridlib.view.marks import plain

_THICKER = (2, 4, 7, 12, 40)  # the amounts at which the next shade starts
_SHADES = ("#d7ecfa", "#b0d8f3", "#7fbde8", "#56a0d8", "#1769aa", "#0b437a")


@lru_cache(maxsize=256)
def look(amount: int) -> Tile:
    if amount == 0:
        return Tile("hollow", meaning="no ice (0)")
    if amount < 0:
        return plain(amount)
    return Tile("block", _SHADES[bisect(_THICKER, amount)], str(amount))
