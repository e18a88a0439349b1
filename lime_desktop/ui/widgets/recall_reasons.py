"""Why a memory was used, in the writer's words, from the score that ranked it."""

from PySide6.QtWidgets import QGridLayout, QLayout

from lime_desktop.brief.values import RecallScores, Tie
from lime_desktop.ui.text.translation import in_a_row, listed, tr
from lime_desktop.ui.widgets.basics import column, label, progress_bar


def explained(why: RecallScores) -> QLayout:
    if why.tie:
        return column(label(_ties()[Tie(why.tie)]))
    shares = {
        tr("Meaning"): why.meaning,
        tr("Shared words"): why.identity,
        tr("What is around it"): why.graph,
        tr("The date"): why.time,
    }
    bars, whole = QGridLayout(), sum(shares.values()) or 1
    bars.setHorizontalSpacing(12)
    bars.setVerticalSpacing(4)
    for line, (name, share) in enumerate(shares.items()):
        bar = progress_bar(name)
        bar.setValue(round(100 * share / whole))
        bars.addWidget(label(name, "small", wrap=False), line, 0)
        bars.addWidget(bar, line, 1)
    return column(label(in_a_row(_reasons(why))), bars)


def _ties() -> dict[Tie, str]:
    return {
        Tie.NEAR: tr(
            "You wrote it after a note that was used, and it may be on the same subject. "
            "The model is told to go by the later one if they disagree, and otherwise to use it "
            "only if it belongs."
        ),
        Tie.DISPUTES: tr(
            "It disagrees with an earlier note that fitted your request. "
            "Until you answer in the Inbox, the model is told to go by this one."
        ),
        Tie.REPLACES: tr(
            "It took the place of a note that fitted your request, "
            "so the model is told to go by this one."
        ),
    }


def _reasons(why: RecallScores) -> list[str]:
    words = listed(f"“{word}”" for word in why.words[:5])
    reasons = {
        tr("It shares {words} with your request.", words=words): why.words,
        tr("It is close to your request in meaning."): (why.cosine or 0) >= 0.4,
        tr("It is from the time that you named."): why.time >= 0.2,
        tr("It follows on from something else that matched."): why.graph
        > why.meaning + why.identity,
        tr("You pinned it."): why.pinned,
        tr("This draft had used it before."): why.primed,
        tr("It fitted well, so more of it was quoted."): why.expanded,
    }
    found = [reason for reason, holds in reasons.items() if holds]
    return found or [tr("It states something that your request asks about.")]
