"""What Lime looks for under a rule, and how a draft falls short, in the writer's words."""

from collections.abc import Sequence

from lime_desktop import bundled
from lime_desktop.app.drafts.draft_check import Mark
from lime_desktop.app.drafts.tallies import Tally
from lime_desktop.taste.checks import Banned, Check, Without
from lime_desktop.taste.counts import Counted, Place
from lime_desktop.text.passages import one_line, truncated
from lime_desktop.ui.text.translation import counted, language, listed, tr

_LONGEST_QUOTED = 24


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


def breach(mark: Mark) -> str:
    if mark.tally:
        return _count_and_aim(mark.tally)
    rule = one_line(mark.about)
    # The start of a long request seldom shows what was broken, so the check speaks for it.
    if mark.check and truncated(rule, _LONGEST_QUOTED) != rule:
        rule = _without_blanks(mark.check.as_rule(language()))
    return tr("Breaks the rule: {rule}.", rule=rule.rstrip(".。!！"))


def _count_and_aim(tally: Tally) -> str:
    count, aim = f"{tally.count:,}", f"{tally.aim:,}"
    if tally.count < tally.aim:
        said = tr("{count} of {wanted}", count=count, wanted=_amount(tally, tally.aim))
    elif tally.is_rough:
        said = tr("{found}, for an aim of about {aim}", found=_amount(tally, tally.count), aim=aim)
    else:
        said = tr("{found}, over the limit of {aim}", found=_amount(tally, tally.count), aim=aim)
    if tally.place is Place.PIECE:
        return tr("{said}.", said=said)
    place = bundled.table("rules")["counted"][tally.place][language()]
    return tr("{said} in {place}.", said=said, place=place)


def _amount(tally: Tally, number: int) -> str:
    units = {
        "words": counted("1 word", "{count} words", number),
        "characters": counted("1 character", "{count} characters", number),
        "sentences": counted("1 sentence", "{count} sentences", number),
        "paragraphs": counted("1 paragraph", "{count} paragraphs", number),
    }
    if tally.feature in units:
        return units[tally.feature]
    if tally.phrases:
        quoted = listed(f"“{_without_blanks(phrase)}”" for phrase in tally.phrases)
        return tr("{count} uses of {phrases}", count=number, phrases=quoted)
    things = bundled.table("rules")["nouns"][tally.feature][language()]
    return tr("{count} {things}", count=number, things=things)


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
    if words := name.startswith("{start}") and name.removeprefix("{start}").strip():
        name = tr("{words}, opening a sentence", words=words)
    for blank, shown_as in shown.items():
        name = name.replace(blank, shown_as)
    return name
