"""The sheet in which a soul is offered, edited, and saved only if the writer confirms it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lime_desktop.app.companion import hatching
from lime_desktop.companion.soul import LONGEST_NAME, Manner, Soul, Tone
from lime_desktop.ui.companion import names
from lime_desktop.ui.companion.creature import Creature
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import in_a_row, language, tr
from lime_desktop.ui.widgets.basics import Button, column, label, row
from lime_desktop.ui.widgets.choosers import Segments
from lime_desktop.ui.widgets.fields import TextField, line_field


class Hatchery(SessionSheet):
    def __init__(self, parent: QWidget, session: Session, editing: Soul | None = None) -> None:
        companion = session.presence.companion
        assert companion
        title = tr("A new name and personality") if companion.soul else tr("Something is hatching")
        super().__init__(
            parent, session, tr("Edit {name}", name=editing.name) if editing else title, 600
        )
        self._soul, self._offered = editing or Soul("", "", Manner.WARM, Tone.FRIEND), set[str]()
        creature = Creature(132)
        creature.setEnabled(False)
        creature.show_as(companion.bones, "happy", session.preferences.still)
        self._name = line_field(tr("Name"))
        self._name.setMaxLength(LONGEST_NAME)
        self._personality = TextField(tr("Personality"), lines=(2, 4))
        self._manner = Segments(names.manners(), self._soul.manner)
        self._tone = Segments(names.tones(), self._soul.tone)
        self._origin = label(look="small")
        self._another = Button(tr("Offer another"), self._offer)
        self._keep = Button(
            tr("Save") if editing else tr("Keep this one"), self._confirm, "primary"
        )
        fields: tuple[QWidget, ...] = (self._name, self._personality, self._manner, self._tone)
        titles = (tr("Name"), tr("Personality"), tr("Way of speaking"), tr("To you it is"))
        form = column(
            *(column(label(t, "small"), f, gap=4) for t, f in zip(titles, fields, strict=True)),
            gap=10,
        )
        portrait = column(
            creature, label(names.creature(companion.bones), "small", wrap=False), None
        )
        portrait.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.present(
            column(row(portrait, form, gap=24), self._origin, self.notice, gap=12),
            *([] if editing else [self._another]),
            self._keep,
        )
        self._show(self._soul, "") if editing else self._offer()

    def _offer(self) -> None:
        def offered(found: tuple[Soul, str | None]) -> None:
            soul, model = found
            self._offered.add(soul.name)
            by = (
                tr("{model} made this one up.", model=model)
                if model
                else tr("This one comes with Lime.")
            )
            self._show(
                soul, in_a_row([by, tr("Change what you like. It never affects your drafts.")])
            )

        self._set_ready(False)
        self._origin.setText(tr("Thinking of a name…"))
        work = partial(hatching.offer, self.lime, language(), self.closed, frozenset(self._offered))
        self.run.long(work, offered)

    def _show(self, soul: Soul, origin: str) -> None:
        self._soul = soul
        self._name.setText(soul.name)
        self._personality.setPlainText(soul.personality)
        self._manner.buttons[soul.manner].setChecked(True)
        self._tone.buttons[soul.tone].setChecked(True)
        self._origin.setText(origin)
        self._set_ready(True)
        self._name.setFocus()

    def _set_ready(self, is_ready: bool) -> None:
        for control in (self._name, self._personality, self._another, self._keep):
            control.setEnabled(is_ready)

    def _confirm(self) -> None:
        def saved(_: object) -> None:
            self.session.presence.reload()
            self.accept()

        wanted = replace(
            self._soul,
            name=self._name.text(),
            personality=self._personality.text,
            manner=self._manner.value,
            tone=self._tone.value,
        )
        self.run.quick(partial(hatching.confirm, self.lime, wanted), saved)
