"""A space's WeChat theme and accent colour, and the readable colours that follow from them."""

import re
from dataclasses import asdict, dataclass
from string import Template

from lime_desktop import bundled
from lime_desktop.core.errors import LimeError

_COLOUR = re.compile("#?([0-9a-f]{6}|[0-9a-f]{3})")
_FOR_TEXT, _FOR_SHAPES = 4.5, 1.6
_BLACK, _WHITE = "#000000", "#ffffff"


@dataclass(frozen=True)
class Palette:
    solid: str
    """The accent, for bands and rules. It differs only if it would vanish into the paper."""
    on_solid: str
    ink: str
    """The accent as text, readable on the paper, the wash and the tint."""
    tint: str
    wash: str


@dataclass(frozen=True)
class Look:
    theme: str
    accent: str

    @classmethod
    def stored(cls, theme: str = "", accent: str = "") -> "Look":
        """What is empty or unknown, as in a space from another release, is the usual."""
        usual = bundled.table("wechat")["usual"]
        return cls(
            theme if theme in themes() else usual["theme"], colour_in(accent) or usual["accent"]
        )

    def changed(self, theme: str | None, accent: str | None) -> "Look":
        """A theme may be given by any of its names."""
        known = {
            n.casefold(): key for key, names in themes().items() for n in (key, *names.values())
        }
        if theme is not None and theme.casefold() not in known:
            raise LimeError("unknown_theme", name=theme, names=", ".join(themes()))
        if accent is not None and not colour_in(accent):
            raise LimeError("not_a_colour", name=accent)
        return Look(known[(theme or self.theme).casefold()], colour_in(accent or self.accent))

    def palette(self, paper: str = _WHITE) -> Palette:
        solid = _standing_out(self.accent, paper, _FOR_SHAPES)
        tint, wash = mixed(paper, solid, 0.2), mixed(paper, solid, 0.08)
        on_solid = _WHITE if contrast(_WHITE, solid) >= _FOR_TEXT else _BLACK
        return Palette(solid, on_solid, _standing_out(solid, tint, _FOR_TEXT), tint, wash)

    def styles(self) -> dict[str, str]:
        """Each part's CSS. A theme's declarations follow the shared ones, and so replace them."""
        table = bundled.table("wechat")
        theme = table["theme"][self.theme]
        colours = table["colours"] | theme.get("colours", {})
        colours |= asdict(self.palette(colours["paper"]))
        return {
            part: Template(f"{shared};{theme.get(part, '')}").substitute(colours)
            for part, shared in table["shared"].items()
        }


def themes() -> dict[str, dict[str, str]]:
    """Each theme's names, by language."""
    return {key: theme["name"] for key, theme in bundled.table("wechat")["theme"].items()}


def swatches() -> dict[str, dict[str, str]]:
    """The accents on offer, and their names by language."""
    return dict(bundled.table("wechat")["swatches"])


def colour_in(text: str) -> str:
    """As #rrggbb, or "" if it is no colour."""
    found = _COLOUR.fullmatch(text.strip().lower())
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1]) if found else ""


def contrast(one: str, other: str) -> float:
    """The ratio that the Web Content Accessibility Guidelines define."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def mixed(one: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _standing_out(colour: str, ground: str, ratio: float) -> str:
    far = max(_BLACK, _WHITE, key=lambda end: contrast(end, ground))
    steps = (mixed(colour, far, step / 50) for step in range(50))
    return next((step for step in steps if contrast(step, ground) >= ratio), far)


def _luminance(colour: str) -> float:
    shares = (value / 255 for value in bytes.fromhex(colour[1:]))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
