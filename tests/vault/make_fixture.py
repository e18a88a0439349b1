"""Makes the kept vault of today's format: `python -m tests.vault.make_fixture`.

Run it once for each format that is released, and keep the earlier ones.
"""

import json
import shutil
import sys
import tempfile
from contextlib import chdir, closing
from pathlib import Path
from threading import Event

import platformdirs

from lime_desktop.app.companion import hatching, reactions, speaking_first
from lime_desktop.app.drafts import attaching, drafts, pictures
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import note_reading, queue
from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.jobs import consolidating, distilling, indexing
from lime_desktop.app.library import image_descriptions, library
from lime_desktop.app.models import job_models
from lime_desktop.app.stories import book, composing, fragments, interview, narrator, stories
from lime_desktop.app.tools import access
from lime_desktop.app.vault import opening, spaces
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.app.voice import rule_readings, studying, voice
from lime_desktop.claims.rulings import Ruling
from lime_desktop.companion.events import Occasion
from lime_desktop.core.clock import parse_moment
from lime_desktop.core.vocabulary import FOR_DRAFTING, Action, DataKind, Job, Mode
from lime_desktop.drafts import outcomes
from lime_desktop.memory.store.tool_grants import Party
from lime_desktop.stories.books import Narrator
from lime_desktop.taste.checks import Banned
from lime_desktop.taste.counts import Counted
from lime_desktop.vault.migrating import format_of
from support.claims import findings
from support.hub import running
from support.inbox import waiting_contradictions, waiting_insights
from support.provider import FakeProvider, Turn
from support.readings import studied
from support.writer import SEEN, MemoryKeychain, add_provider, photograph, save, save_pieces, write
from tests.app.vault.test_space_export import bring, live_in

PASSPHRASE = "only a fixture"
NOTES = (
    (2020, "I live in Leeds."),
    (2022, "I live in York."),
    (2021, "The rye loaf needs a long, cold proof overnight in the fridge."),
    (2023, "An overnight cold proof in the fridge is what the rye loaf needs."),
    (2024, "I believe that small shops keep a town alive."),
    (2025, "I am so tired this week. Should I take sponsorships?"),
)
FRAGMENTS = ("In 1975 my mother took me to Whitby.", "At school in 1980 I won a prize.")


def empty_tables(vault):
    sql = "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'"
    with vault.read() as db:
        return [name for (name,) in db.rows(sql) if not db.row(f"SELECT 1 FROM {name}")]


def fill(lime, server):
    provider = add_provider(lime, server, kinds=set(DataKind))
    job_models.choose(lime, Job.PREMIUM, job_models.model_at(lime, provider))
    rule = voice.add_rule(lime, "personal", "Never mention Vermeer.")
    space = spaces.add(lime, "Acme 面包").id
    live_in(lime, space, Path())
    image = library.add_image(lime, "personal", photograph(Path("table.jpg")))
    server.usual, usual = Turn(json.dumps(SEEN)), server.usual
    image_descriptions.describe(lime, image_descriptions.prepare(lime, image.id, "en"), Event())
    server.usual = usual
    (notes := Path("notes.md")).write_text("The van is blue.")
    bring(lime, notes)
    library.edit(lime, library.browse(lime, "personal")[0], "The van is green.")
    for year, text in NOTES:
        save(lime, text, at=parse_moment(f"{year}-06-01"))
    queue.accept(
        lime, waiting_contradictions(lime, "personal")[0].id, Acceptance(keep=Ruling.LATER)
    )
    distilling.distil(lime)
    notes = note_reading.prepare(lime, "personal")
    server.script = [findings(notes, ("repeat", "long, cold proof", "An overnight cold"))]
    note_reading.read(lime, notes, Event())
    queue.accept(lime, view := waiting_insights(lime, "personal")[0].id)
    library.forget(lime, view)
    for text in (*FRAGMENTS, FRAGMENTS[0]):
        fragments.add(lime, "personal", fragments.NewFragment(text))
    narrator.change(lime, "personal", Narrator(born=1950))
    interview.ask(
        lime, "personal", stories.every(lime, "personal")[0].id, Event(), uses_model=False
    )
    server.script = [Turn("A paragraph. [1]")]
    part = next(one for one in book.contents(lime, "personal") if one.stories)
    composing.compose(lime, composing.prepare(lime, "personal", part.chapter.id), Event())
    voice.switch(lime, space, rule.id, on=False)
    voice.correct(lime, space, {"sentences": "Short sentences."}, {})
    with lime.vault.write() as db:
        outcomes.add_trial(db, space, lime.clock(), True)
    write(lime, "A post on rye", draft := OpenDraft.new(lime, "personal"), mode=Mode.PREMIUM)
    attaching.attach(lime, draft, [library.browse(lime, "personal")[0].id])
    server.script = [Turn("<old>late</old><new>early</new><old>ate</old><new>sold</new>")]
    write(lime, "", draft, action=Action.TIGHTEN, suggest=True)
    drafts.decide(draft, [draft.waiting[0].id], accept=False)
    long = drafts.start(lime, "personal", " ".join(f"Loaf {n} rose." for n in range(600)))
    long.save(f"![A table]({pictures.add_file(lime, long, Path('table.jpg'))})\n\n{long.text}")
    rule_readings.correct(lime, rule.id, [Banned("Vermeer"), Counted(feature="capitals")], True)
    save_pieces(lime)
    server.script = [Turn(studied(studying.prepare(lime, "personal")))]
    studying.study(lime, studying.prepare(lime, "personal"), Event())
    access.grant(lime, Party.MCP, space, FOR_DRAFTING)
    hatching.confirm(lime, hatching.offer(lime, "en", Event())[0])
    hatching.switch(lime, speaks_first=True)
    reactions.tell(lime, Occasion.KEPT, draft, "en")
    speaking_first.consider(lime, "personal", False, "en")
    library.forget(lime, save(lime, "A passing thought.").id)
    indexing.index(lime)
    consolidating.consolidate(lime)
    save(lime, "This one still waits for its vector.")
    opening.note_recovery_key_seen(lime)


def main():
    (keychain := MemoryKeychain()).present = False
    models = platformdirs.user_cache_path("Lime", False) / "test-models"
    kept = Path(__file__).absolute().parent
    with tempfile.TemporaryDirectory() as root, chdir(root), running(FakeProvider()) as server:
        with closing(VaultAccess(Places(Path("home"), models), keychain).open(PASSPHRASE)) as lime:
            fill(lime, server)
            if empty := empty_tables(lime.vault):
                sys.exit(f"Put something in: {', '.join(empty)}")
            (kept := kept / f"format_{format_of(lime.vault)}").mkdir(exist_ok=True)
        for name in ("vault.db", "vault.header"):
            shutil.copyfile(Path("home", name), kept / name)


if __name__ == "__main__":
    main()
