"""The settings that a blog or a notes program puts above a text, in YAML or TOML."""

import re

# Every line must look like a setting, or the first post of a thread would be taken for one.
_YAML, _TOML = r"[\w-]+:(?:[ \t].*)?", r"[\w.-]+ *=.*"
_FRONT_MATTER = re.compile(
    rf"\ufeff?(?:---[ \t]*\n{_YAML}\n(?:(?>[\w-][\w -]*:(?:[ \t].*)?|[ \t#].*|- .*|)\n)*?"
    rf"(?:---|\.\.\.)|\+\+\+[ \t]*\n{_TOML}\n(?:.*\n)*?\+\+\+)[ \t]*(?:\n|\Z)"
)
_TITLE = re.compile(r"^title *[:=](.*)", re.IGNORECASE | re.MULTILINE)


def front_matter_of(text: str) -> str:
    """The start of `text` that is front matter, with its fences, or ""."""
    found = _FRONT_MATTER.match(text)
    return found[0] if found else ""


def title_in(front_matter: str) -> str:
    found = _TITLE.search(front_matter)
    title = found[1].strip() if found else ""
    if title[:1] in ("'", '"') and title.endswith(title[0]):
        return title[1:-1].replace('\\"', '"')
    return "" if title[:1] in ("|", ">") else title
