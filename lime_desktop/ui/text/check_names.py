"""What Lime looks for under a rule, in the writer's words."""

from collections.abc import Sequence

from lime_desktop import bundled
from lime_desktop.taste.checks import Banned, Check, Without
from lime_desktop.taste.counts import Counted
from lime_desktop.ui.text.translation import language, listed, tr


def looked_for(checks: Sequence[Check]) -> list[str]:
    found, spared = [], list[str]()
    for check in checks:
        if isinstance(check, Banned):
            is_recased = check.phrase == check.instead
            swap = f" → {check.instead}" if check.instead and not is_recased else ""
            found.append(
                tr("{name}, spelt any other way", name=check.phrase)
                if is_recased
                else check.phrase + swap
            )
            spared += check.exceptions
        elif isinstance(check, Without) and not check.allowed:
            found.append(bundled.table("rules")["nouns"][check.feature][language()])
        elif isinstance(check, Counted) and check.is_a_word_list:
            found += check.phrases
            spared += check.exceptions
        else:
            found.append(check.as_rule(language()).rstrip(".。"))
    found = [_without_blanks(name) for name in found]
    return found + (
        [tr("but not {phrases}", phrases=listed([*dict.fromkeys(spared)]))] if spared else []
    )


def _without_blanks(name: str) -> str:
    shown = {
        "{digit}": tr("‹digit›"),
        "{number}": tr("‹number›"),
        "{word}": tr("‹word›"),
        "{letter}": tr("‹letter›"),
        "{han}": tr("‹Chinese character›"),
        "{start}": tr("‹start›"),
        "{end}": tr("‹end›"),
    }
    for blank, words in shown.items():
        name = name.replace(blank, words)
    return name
