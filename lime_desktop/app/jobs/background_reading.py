"""What is read unasked: rules by the local model, and above Economy more by a consented helper."""

from contextlib import suppress
from threading import Event

from lime_desktop.app.inbox import note_reading, subtler_rules, theme_reading
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import rule_readings
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Mode
from lime_desktop.promptlets.declarations import Trigger


def read(lime: Lime, space_id: str, cancel: Event) -> bool:
    """It asks for no consent and reports no fault. Returns whether anything was read."""
    has_read = rule_readings.read_locally(lime, space_id, cancel)
    if lime.preferences.current.drafting_mode not in (Mode.BALANCED, Mode.PREMIUM):
        return has_read
    with suppress(LimeError):
        rules = rule_readings.prepare(lime, space_id, trigger=Trigger.IDLE)
        rule_readings.compile_rules(lime, rules, cancel, Trigger.IDLE)
        has_read = True
    with suppress(LimeError):
        call = subtler_rules.prepare(lime, space_id, Trigger.IDLE)
        if call.cloud_request and subtler_rules.is_a_new_batch(lime, call):
            subtler_rules.ask(lime, call, cancel, Trigger.IDLE)
            has_read = True
    with suppress(LimeError):
        notes = note_reading.prepare(lime, space_id, Trigger.IDLE)
        note_reading.read_batch(lime, notes, cancel, Trigger.IDLE)
        has_read = True  # The window then starts another run, for any that are left.
    with suppress(LimeError):
        themes = theme_reading.prepare(lime, space_id, Trigger.IDLE)
        if theme_reading.is_a_new_batch(lime, themes):
            theme_reading.read(lime, themes, cancel, Trigger.IDLE)
            has_read = True
    return has_read
