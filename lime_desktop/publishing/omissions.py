"""What a format cannot carry of a document. The wording is in resources/omissions.toml."""

from collections.abc import Iterable
from dataclasses import dataclass

from lime_desktop import bundled
from lime_desktop.publishing import columns, web, wechat
from lime_desktop.text.markdown.document import Document, Style
from lime_desktop.text.markdown.picture_names import PICTURE_NAME

_NAMED, _LONGEST_NAME = 3, 60


@dataclass(frozen=True)
class Omission:
    code: str
    names: tuple[str, ...] = ()

    def explain(self, language: str = "en") -> str:
        short = [n if len(n) <= _LONGEST_NAME else f"{n[:_LONGEST_NAME]}…" for n in self.names]
        names = ", ".join(short[:_NAMED]) + "…" * (len(short) > _NAMED)
        return str(bundled.table("omissions")["wording"][self.code][language]).format(names=names)


def omissions(document: Document, way: str) -> list[Omission]:
    """`way` is a key of the table `ways`, which lists what each way out cannot carry."""
    blocks = document.every_block
    runs = [run for block in blocks for run in block.every_run]
    addresses = [run.picture for run in runs if run.picture]
    own = [address for address in addresses if PICTURE_NAME.fullmatch(address)]
    held = [address for address in own if address in document.pictures]
    tables = [block for block in blocks if block.rows]
    found: dict[str, Iterable[str] | bool] = {
        "front_matter": bool(document.front_matter),
        "pictures_in_text": bool(own),
        "pictures_in_a_note": bool(own),
        "pictures_in_markdown": bool(own),
        "absent_pictures": [address for address in own if address not in document.pictures],
        "outside_pictures": [one for one in addresses if not PICTURE_NAME.fullmatch(one)],
        "movement": any(address.endswith(".gif") for address in held),
        "tables": bool(tables),
        "wide_tables": any(
            sum(columns.least_widths(t)) * web.TABLE_SIZES[-1] > wechat.COLUMN for t in tables
        ),
        "striking": any(Style.STRUCK in run.style for run in runs),
        "outside_links": any(wechat.leads_outside(run.link) for run in runs),
        "lone_notes": [run.text.rstrip(": ") for run in runs if run.label and not run.note],
    }
    return [
        Omission(code, () if isinstance(what, bool) else tuple(dict.fromkeys(what)))
        for code in bundled.table("omissions")["ways"][way]
        if (what := found[code])
    ]
