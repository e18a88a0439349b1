"""The line under the page that counts the draft as its channel does."""

from functools import partial

from PySide6.QtCore import Qt, Signal

from lime_desktop.app.drafts import copy_and_export
from lime_desktop.core.errors import LimeError
from lime_desktop.publishing import channel_limits
from lime_desktop.publishing.channel_limits import ChannelLength
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text.translation import counted, dotted, language, tr
from lime_desktop.ui.widgets.basics import column, label, one_shot_timer, restyle, row
from lime_desktop.ui.widgets.choosers import Choice
from lime_desktop.ui.write.draft_session import DraftSession

_BETWEEN_COUNTS_MS = 150
_CHARACTERS_A_MS = 50
_POSTS = 8


class LengthCounter(Section):
    channel_changed = Signal(str)
    counts_all = Signal(bool)
    """Whether it shows a count for the whole text, and not only for a title."""

    def __init__(self, host: SessionView, draft_session: DraftSession) -> None:
        super().__init__(host)
        self._draft_session = draft_session
        self._about: tuple[str, str] | None = None
        self._is_counting = False
        names = {
            key: tr("Count for {channel}", channel=name[language()])
            for key, name in channel_limits.channels().items()
        }
        options = {"": tr("No site limit")} | names
        self._choice = Choice(tr("Count the length for"), options, "", self._choose, "tiny")
        self._counts = [label(look="small", wrap=False) for _ in range(2)]
        self.setLayout(row(None, column(*self._counts, gap=0), self._choice, gap=12))
        for line in self._counts:
            line.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        # Its place is kept, so that the page does not jump at the first word.
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self._soon = one_shot_timer(self, _BETWEEN_COUNTS_MS, self._count)
        draft_session.editor.textChanged.connect(self._note_change)
        draft_session.changed.connect(self._follow_draft)
        self.hide()

    def offer_channels(self, is_offered: bool) -> None:
        self._choice.setVisible(is_offered)

    def _follow_draft(self) -> None:
        draft = self._draft_session.draft.draft
        if (about := (draft.id, copy_and_export.channel_of(draft))) != self._about:
            self._about = about
            self._show_channel(about[1])

    def _choose(self, channel: str) -> None:
        self._draft_session.amend(channel=channel)
        self._show_channel(channel)

    def _show_channel(self, channel: str) -> None:
        self._choice.show_value(channel)
        self._show([])
        self.channel_changed.emit(channel)
        self._count()

    def _note_change(self) -> None:
        self.setVisible(not self._draft_session.editor.document().isEmpty())
        if self._choice.value and not self._soon.isActive():
            length = self._draft_session.editor.document().characterCount()
            self._soon.start(max(_BETWEEN_COUNTS_MS, length // _CHARACTERS_A_MS))

    def _count(self) -> None:
        """One count at a time, so that a long draft never has a queue of them."""
        about, channel, text = self._about, self._choice.value, self._draft_session.editor.text

        def show(measured: dict[str, list[ChannelLength]]) -> None:
            self._is_counting = False
            if (about, channel) == (self._about, self._choice.value):
                self._show(measured[channel])

        def failed(error: LimeError) -> None:
            self._is_counting = False
            self.notice.fail(error)

        if self._is_counting:
            self._soon.start()
        elif channel:
            self._is_counting = True
            self.run.long(partial(copy_and_export.measure, text, [channel]), show, failed)

    def _show_posts(self, posts: list[ChannelLength]) -> None:
        each, over = self._counts
        each.setText(
            dotted(
                counted("1 post", "{count} posts", len(posts)),
                *(str(p.count) for p in posts[:_POSTS]),
            )
        )
        long = [(number, post.over) for number, post in enumerate(posts, 1) if post.over]
        told = (tr("Post {number} is {count} over", number=n, count=count) for n, count in long)
        over.setText(next(told, ""))
        for line, look in ((each, "small"), (over, "over")):
            restyle(line, look)
            line.setVisible(bool(line.text()))

    def _show(self, parts: list[ChannelLength]) -> None:
        self.counts_all.emit(any(part.part in ("body", "post") for part in parts))
        if parts and parts[0].part == "post":
            self._show_posts(parts)
            return
        names = {"title": tr("Title"), "subject": tr("Subject"), "body": tr("Body")}
        for line, length in zip(self._counts, parts, strict=False):
            name = "" if [part.part for part in parts] == ["body"] else names[length.part]
            count = tr(
                "{count} of {limit} characters",
                count=f"{length.count:,}",
                limit=f"{length.limit:,}",
            )
            short = f"{name} {length.count:,} / {length.limit:,}"
            over = tr("{count} over", count=f"{length.over:,}") if length.over else ""
            line.setText(dotted(short if name else count, over))
            restyle(line, "over" if over else "small")
        for place, line in enumerate(self._counts):
            line.setVisible(place < len(parts))
