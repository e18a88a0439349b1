"""The preview: the draft as a channel will show it, beside the ways to take it there."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from lime_desktop.app.drafts import previews
from lime_desktop.app.drafts.copy_and_export import Output, Piece
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.previews import Preview, View
from lime_desktop.app.vault import spaces
from lime_desktop.companion.events import Occasion
from lime_desktop.core.errors import LimeError
from lime_desktop.publishing.channel_limits import ChannelLength
from lime_desktop.publishing.looks import Look
from lime_desktop.ui.preview.exporter import DraftOnPage, Exporter, copy_words, explained
from lime_desktop.ui.preview.look_chooser import LookChooser, tiles
from lime_desktop.ui.preview.paper import Paper
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import dotted, tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, refill, row, wide_row
from lime_desktop.ui.widgets.choosers import exclusive_group
from lime_desktop.ui.widgets.sheets import card, centred, scrolling

PREVIEW_KEYS = "Ctrl+Shift+R"
_SIDE_WIDTH, _THREAD_WIDTH = 276, 480
_MOST_POSTS, _LONGEST_POST = 25, 1000


class PreviewSheet(SessionSheet):
    def __init__(
        self, parent: QWidget, session: Session, page: DraftOnPage, view: View | None = None
    ) -> None:
        super().__init__(parent, session, tr("Preview"), 996, 900)
        self._page, self._space_id = page, page.draft.draft.space_id
        self._exporter = Exporter(self, self, page)
        self._exporter.taken.connect(self._note_taken)
        self._view, self._shown = View.of(page.draft.draft), Preview(None, [])
        self._asked = 0
        self._views = {
            view: Button(name, partial(self._show_view, view), "tile")
            for view, name in _view_names().items()
        }
        exclusive_group(self, self._views.values())
        self._looks, self._omitted = LookChooser(), label(look="small")
        self._over = label(look="over")
        self._looks.chosen.connect(self._keep_look)
        self.paper, self._posts, self._stage = Paper(), column(gap=12), QStackedWidget()
        self._stage.addWidget(self.paper)
        self._stage.addWidget(scrolling(centred(frame(self._posts), _THREAD_WIDTH)))
        choices = column(label(tr("Show as"), "section"), tiles(*self._views.values()))
        side = scrolling(column(choices, self._looks, self._over, self._omitted, None, gap=16))
        side.setFixedWidth(_SIDE_WIDTH)
        self._title_button = Button(tr("Copy the title"), self._copy_title)
        self._main_button = Button("", self._take_out, "primary")
        body = column(wide_row(self._stage, side, gap=16), self.notice)
        self.present(body, self._title_button, self._main_button, close=tr("Close"))
        self.paper.setFocus()
        self._show_view(view or self._view)
        if not view:  # A channel that was chosen a moment ago is in the draft once it is saved.
            page.save(partial(self._follow, page.draft))

    def fail(self, error: LimeError) -> None:
        self._omitted.clear()
        super().fail(error)

    def _follow(self, draft: OpenDraft) -> None:
        if not self.closed.is_set() and self._asked == 1 and View.of(draft.draft) is not self._view:
            self._show_view(View.of(draft.draft))

    def _show_view(self, view: View, keeps_place: bool = False) -> None:
        self._view, self._asked, asked = view, self._asked + 1, self._asked + 1
        self._views[view].setChecked(True)
        self._looks.setVisible(view in (View.WECHAT, View.CARDS))
        self._looks.themes.setVisible(view is View.WECHAT)
        names = {View.CARDS: tr("Save the cards…"), View.THREAD: tr("Copy all")}
        has_fields = view in (View.WECHAT, View.NOTE)
        self._main_button.rename(tr("Copy the body") if has_fields else names.get(view, tr("Copy")))
        self._title_button.setVisible(has_fields)
        self._title_button.setEnabled(False)
        self._main_button.setEnabled(False)
        self._omitted.setText(tr("Preparing the preview…"))
        self.notice.hide()

        def make(piece: Piece) -> tuple[Look, Preview]:
            return piece.look, previews.preview(piece, view)

        def show(made: tuple[Look, Preview]) -> None:
            if asked == self._asked:
                self._show(*made, keeps_place)

        self._exporter.with_piece(make, show)

    def _show(self, look: Look, shown: Preview, keeps_place: bool) -> None:
        self._shown = shown
        self._looks.show_look(look)
        self._omitted.setText("\n\n".join(explained(shown.omissions)))
        over = [_over_the_limit(one) for one in shown.lengths if one.over]
        self._over.setText("\n".join(over))
        self._over.setVisible(bool(over))
        self._title_button.setEnabled(bool(shown.title))
        self._main_button.setEnabled(True)
        self._stage.setCurrentIndex(0 if shown.page else 1)
        if shown.page:
            words = dotted(shown.title, shown.body)
            self.paper.show_page(shown.page, self._view.width, words, keeps_place)
        posts = [self._post(n, *post) for n, post in enumerate(shown.posts[:_MOST_POSTS], 1)]
        more = tr("Only the first {count} posts are shown.", count=_MOST_POSTS)
        rest = [label(more, "quiet")] if len(shown.posts) > _MOST_POSTS else []
        refill(self._posts, *posts, *rest, None)

    def _post(self, number: int, words: str, length: ChannelLength) -> QFrame:
        done = tr("Copied post {number}.", number=number)
        copy = Button(tr("Copy"), partial(self._exporter.copy_part, words, done), "link")
        copy.setAccessibleName(tr("Copy post {number}", number=number))
        over = tr("{count} over", count=f"{length.over:,}") if length.over else ""
        count = dotted(f"{length.count:,} / {length.limit:,}", over)
        place = label(tr("Post {number}", number=number), "section", wrap=False)
        head = row(place, label(count, "over" if over else "small", wrap=False), None, copy)
        shown = words[:_LONGEST_POST] + "…" * (len(words) > _LONGEST_POST)
        return card(head, label(shown, selectable=True), gap=4)

    def _keep_look(self, look: Look) -> None:
        session, space_id = self.session, self._space_id
        self.run.quick(lambda: spaces.set_look(session.lime, space_id, look))
        # Saving the space's other settings starts from this copy of it.
        session.spaces = [
            replace(space, theme=look.theme, accent=look.accent) if space.id == space_id else space
            for space in session.spaces
        ]
        self._show_view(self._view, keeps_place=True)

    def _copy_title(self) -> None:
        copy_words(self._shown.title)
        self.notice.tell(tr("Copied the title."))

    def _take_out(self) -> None:
        if self._view.channel and self._page.draft.draft.channel is None:
            self._page.amend(channel=self._view.channel)  # So Preview and Copy start there next.
        if self._view is View.CARDS:
            self._exporter.save(Output.CARDS, tr("Choose a folder for the cards"))
        elif self._view is View.NOTE:
            self._exporter.copy_part(self._shown.body, tr("Copied."))
        else:
            self._exporter.copy(self._view.output, is_previewed=True)

    def _note_taken(self, draft: OpenDraft) -> None:
        self.session.inbox_state.learn(draft, kept=True)
        self.session.presence.tell(Occasion.KEPT, draft)


def _over_the_limit(length: ChannelLength) -> str:
    if length.part == "title":
        return tr("The title is {count} over its limit.", count=length.over)
    return tr("The body is {count} over its limit.", count=f"{length.over:,}")


def _view_names() -> dict[View, str]:
    return {
        View.ARTICLE: tr("Article or email"),
        View.WECHAT: tr("WeChat"),
        View.POST: tr("Post"),
        View.THREAD: tr("Thread"),
        View.NOTE: tr("Xiaohongshu"),
        View.CARDS: tr("Picture cards"),
    }
