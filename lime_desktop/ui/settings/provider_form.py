"""Who a provider is: a preset or an address, and the key for it."""

from functools import partial

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QButtonGroup, QFrame, QGridLayout

from lime_desktop.app.models import providers
from lime_desktop.app.models.providers import Setup
from lime_desktop.inference.cloud.presets import CUSTOM, Api, Preset, presets
from lime_desktop.inference.cloud.provider_store import Provider
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, refill, row
from lime_desktop.ui.widgets.choosers import Choice, Segments, Toggle
from lime_desktop.ui.widgets.fields import line_field
from lime_desktop.ui.widgets.sheets import described

_COLUMNS = 4


class ProviderForm(QFrame):
    submitted = Signal()

    def __init__(self, earlier: Provider | None) -> None:
        super().__init__()
        self._earlier = earlier
        self._preset = presets()[earlier.preset_name if earlier else "openai"]
        self.name = line_field(tr("Name"))
        self.name.setFixedWidth(140)
        self.address = line_field(tr("Address"), "https://…/v1")
        self.key = line_field(tr("Key"), secret=True)
        self._region = row()
        self._api = Segments(
            {Api.OPENAI: tr("OpenAI-compatible"), Api.ANTHROPIC: tr("Anthropic-compatible")},
            earlier.api if earlier else Api.OPENAI,
        )
        self._help = label(look="small")
        self._get_key = Button(tr("Get a key"), self._open_key_page, "link")
        vouch = tr("It runs on this computer and passes nothing on")
        self._local = Toggle(vouch, bool(earlier and earlier.is_local))
        relays = tr(
            "Some such programs relay to a cloud, as Ollama and LM Studio can, and Lime cannot "
            "tell. With this on, Lime does not ask, and private items go to it too."
        )
        self._locality = frame(described(vouch, relays, self._local))
        self.setLayout(
            column(
                0 if earlier else self._grid(),
                4,
                label(tr("Name and address"), "section"),
                row(self.name, self.address, self._region),
                self._api,
                4,
                label(tr("Key"), "section"),
                row(self.key, self._get_key),
                self._help,
                4,
                self._locality,
            )
        )
        self.address.textChanged.connect(self._follow_address)
        for field in (self.name, self.address, self.key):
            field.returnPressed.connect(self.submitted)
        self._show(self._preset)
        if earlier:
            self.name.setText(earlier.name)
            self.address.setText(earlier.address)
            self._local.setChecked(earlier.is_local)
        self.setFocusProxy(self.key)

    def setup(self, model: str = "") -> Setup:
        is_custom = self._preset.name == CUSTOM
        return Setup(
            self.name.text(),
            self.address.text(),
            model,
            self._api.value if is_custom else None,
            None if is_custom else self._preset.name,
            self.key.text(),
            self._earlier,
            self._local.isChecked(),
        )

    def _grid(self) -> QGridLayout:
        grid, group = QGridLayout(), QButtonGroup(self)
        grid.setSpacing(6)
        ordered = sorted(presets().values(), key=lambda preset: preset.name == CUSTOM)
        for place, preset in enumerate(ordered):
            button = Button(
                preset.title or tr("Another address"), partial(self._show, preset), "tile"
            )
            button.setCheckable(True)
            button.setChecked(preset == self._preset)
            group.addButton(button)
            grid.addWidget(button, *divmod(place, _COLUMNS))
        return grid

    def _show(self, preset: Preset) -> None:
        self._preset = preset
        self.name.setText(preset.title)
        self.address.setText(next(iter(preset.addresses), ""))
        self.key.clear()  # One provider's key must not be shown to another.
        self._api.setVisible(preset.name == CUSTOM)
        self._get_key.setVisible(bool(preset.keys))
        regions = dict(zip(preset.addresses, (tr("China"), tr("International")), strict=False))
        now = self._earlier.address if self._earlier else self.address.text()
        has_regions = len(regions) > 1 and now in regions
        choice = [Choice(tr("Region"), regions, now, self.address.setText)] if has_regions else []
        refill(self._region, *choice)
        self._help.setText(_help(preset))
        self._follow_address()

    def _follow_address(self) -> None:
        """A new address is not marked as local until the writer says so again."""
        earlier, address = self._earlier, self.address.text()
        self._local.setChecked(False)
        self._locality.setVisible(providers.is_on_this_computer(address))
        is_kept = earlier and earlier.key_name and providers.keeps_key(earlier, address)
        optional = tr("Paste your key") if self._preset.keys else tr("A key, if it needs one")
        self.key.setPlaceholderText(tr("Leave empty to keep your key") if is_kept else optional)

    def _open_key_page(self) -> None:
        QDesktopServices.openUrl(QUrl(self._preset.keys))


def _help(preset: Preset) -> str:
    kept = tr("Lime keeps it in your system’s keychain or your vault, and never in a backup.")
    if preset.keys:
        where = tr(
            "Make a key at {host}. A chat subscription is not a key and does not pay for one: "
            "{name} charges for each draft.",
            host=QUrl(preset.keys).host(),
            name=preset.title,
        )
        return f"{where} {kept}"
    if preset.name == CUSTOM:
        return kept
    return tr("Start {name} and its server first. It usually needs no key.", name=preset.title)
