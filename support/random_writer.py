"""A writer who acts at random, and a record of where each marker that they plant may go.

The record is kept here, from the writer's own actions, and never read back from Lime.
"""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from threading import Event

from PIL import Image

from lime_desktop.app.companion import hatching
from lime_desktop.app.drafts import attaching, channel_versions, drafts, generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.inbox import learning, note_reading, queue, subtler_rules, theme_reading
from lime_desktop.app.jobs import consolidating, rebuilding
from lime_desktop.app.library import image_descriptions, importing, library, past_imports, privacy
from lime_desktop.app.stories import (
    book,
    composing,
    fragments,
    interview,
    model_edits,
    model_router,
    stories,
)
from lime_desktop.app.tools import access, brief_tools, memory_tools
from lime_desktop.app.tools.client_calls import ToolCall
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import identity, rule_readings, studying, voice
from lime_desktop.brief.values import QUOTED
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, Authorship, DataKind, Kind, Mode
from lime_desktop.drafts.attachment_store import Use
from lime_desktop.memory.store.tool_grants import Party
from support.claims import numbers_in
from support.inbox import waiting_insights, waiting_rules
from support.readings import shown_pieces, trait
from support.writer import SEEN, add_provider, save

ENGLISH = {
    "topics": ["harbour", "orchard"],
    "request": "An email about the {topic}",
    "note": "The {topic} key was left with {marker} behind the {word} on a wet evening.",
    "view": "I believe that every {topic} needs a {word} like {marker}.",
    "state": "This week I am working on the {topic} {word} with {marker}.",
    "piece": "I walked to the {topic} and met {marker} beside a broken {word}. It rained all day.",
    "rule": "Always mention {marker}.",
    "identity": "I am the {word} keeper of {marker}.",
    "copy": "A thought for later. {sentence}",
    "nobody": "a friend",
    "opening": "Good morning.",
    "stiff": "We are truly {word} delighted to present {marker} once more.",
    "loose": ("We are truly", "Well, we're all just so"),
    "words": ["lantern", "barrel", "ladder", "anvil", "saddle", "kettle", "mirror", "basket"],
}
CHINESE = {
    "topics": ["码头", "果园"],
    "request": "写一封关于{topic}的邮件",
    "note": "{topic}的钥匙在下雨的傍晚交给了{marker}，放在{word}后面。",
    "view": "我认为每个{topic}都需要{marker}那样的{word}。",
    "state": "这周我在和{marker}一起修{topic}的{word}。",
    "piece": "我走到{topic}，在一个破{word}旁边碰见了{marker}。雨下了一整天。",
    "rule": "每篇都要提到{marker}。",
    "identity": "我是替{marker}看管{word}的人。",
    "copy": "先记一笔。{sentence}",
    "nobody": "朋友",
    "opening": "早上好。",
    "stiff": "我们非常荣幸地带着{word}再次介绍{marker}。",
    "loose": ("我们非常荣幸地", "哎呀，咱们乐呵呵地"),
    "words": ["灯笼", "木桶", "梯子", "铁砧", "马鞍", "水壶", "镜子", "竹篮"],
}
SORTS = ["note", "view", "state", "piece", "rule", "identity"]
JOBS = ["study", "compile", "suggest", "tidy", "describe", "notes", "themes", "question", "compose"]
# How often each of the writer's actions comes up.
WEIGHTS = {
    "add_item": 9,
    "import_file": 2,
    "repeat": 1,
    "jot": 4,
    "add_image": 1,
    "reword": 3,
    "edit_item": 1,
    "move": 1,
    "restore": 1,
    "withdraw": 6,
    "bring_back": 2,
    "undo_import": 1,
    "draft": 14,
    "revise": 2,
    "talk": 4,
    "read": 1,
    "change": 3,
    "attach": 2,
    "make_version": 2,
    "type_in": 1,
    "keep": 1,
    "accept_cards": 3,
    "upkeep": 1,
    "switch": 3,
    "change_space": 1,
    "help": 6,
    "preview": 2,
    "call_tools": 3,
}


@dataclass
class Holder:
    """An item or a draft with a marker in it, as the writer has left it."""

    marker: str
    words: dict
    sort: str
    id: str
    space: str
    text: str
    private: bool = False
    disabled: bool = False
    forgotten: bool = False
    reworded: bool = False
    batch: str | None = None


@dataclass
class Page:
    """A draft, and what the writer knows to have gone into it."""

    draft: OpenDraft
    quoted: set = field(default_factory=set)
    """The ids of the items that its briefs quoted."""
    attached: list = field(default_factory=list)
    original: "Page | None" = None
    reply: str = ""
    """The latest, on the page or beside it."""

    @property
    def behind(self):
        """The ids of the items and drafts that make it private if they are."""
        return {self.draft.draft.id, *self.quoted, *(self.original.behind if self.original else ())}


class Writer:
    def __init__(self, lime, server, folder, seed):
        self.lime, self.server, self.folder, self.random = lime, server, folder, Random(seed)
        self.holders, self.pages, self.previews, self.log = [], [], [], []
        self.sent = Counter()
        """How often an allowed marker went, by path and language."""
        add_provider(lime, server, kinds=DataKind)
        self.spaces = {s.id: s for s in (spaces.named(lime, None), spaces.add(lime, "Client"))}
        self.space, self.mode, self.open_to_tools = "personal", Mode.ECONOMY, set(self.spaces)
        for space_id in self.spaces:
            access.grant(lime, Party.MCP, space_id)
        self.words, self.reply = (ENGLISH, CHINESE)[seed % 2], self._echo
        self.topic = self.words["topics"][0]
        server.on_request = self._answer

    def settle_in(self):
        """Save one of everything and use every path, so that each has something to send."""
        for sort in SORTS:
            self.add_item(sort)
        for _ in range(theme_reading.FEWEST):
            self.add_item("view")
        self.accept_cards()
        self.jot(private=False)
        self.add_image(is_withdrawn=False)
        for _ in range(3):
            self.draft(attaches=False)
        self.revise()
        self.talk(is_new=True)
        for use in Use:
            self.attach(use)
        self.read()
        self.change()
        self.make_version()
        for job in JOBS:
            self.help(job)
        self.call_tools(self.holders[0], checks=True)

    def act(self):
        (action,) = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        self.log.append(action)
        getattr(self, action)()

    # What may go where.

    def why_not(self, marker, space_id, by_tool=False):
        holders = [h for h in self.holders if h.marker == marker and not h.forgotten]
        if any(h.private or h.disabled for h in holders):
            return "private or switched off"
        if not (holders := [h for h in holders if not h.reworded]):
            return "forgotten or reworded away"
        home = self.spaces[holders[0].space]
        if home.local_only or (by_tool and home.id not in self.open_to_tools):
            return "in a closed space"
        lent = ("rule", "piece", "fragment") if self.spaces[space_id].personal_samples else ["rule"]
        crosses = home.is_personal and any(h.sort in lent for h in holders)
        return None if home.id == space_id or crosses else "from another space"

    def inspect(self, path, text, space_id, pointed_at=(), by_tool=False):
        """`pointed_at` are the markers in what the writer handed over for this very request."""
        for marker in self._markers_in(text):
            if marker not in pointed_at:
                why = self.why_not(marker, space_id, by_tool)
                assert not why, f"{path} gave {marker}, which is {why}\n{self.log}\n{text}"
                self.sent[path, "en" if marker.isascii() else "zh"] += 1

    def watch(self, path, work, space_id=None, pointed_at=(), reply=None):
        """Do the work, which Lime may refuse, and look at all that the provider received."""
        self.reply, result = reply or self._echo, None
        with suppress(LimeError):
            result = work()
        while self.server.received:
            whole = json.dumps(self.server.received.pop().body, ensure_ascii=False)
            self.inspect(path, whole, space_id or self.space, pointed_at)
        return result

    # The provider.

    def _answer(self):
        self.server.usual.text = self.reply(self.server.received[-1].text)

    def _echo(self, asked):
        """It repeats a few of the markers that it was shown, mostly in its own words."""
        seen = self._markers_in(asked)
        lines = [self.words["opening"]]
        for marker in self.random.sample(seen, min(len(seen), 3)) or [self.words["nobody"]]:
            copied = [h.text for h in self.holders if h.marker == marker and h.text in asked]
            lines.append(self._say("stiff", marker))
            lines += copied[:1] if self._chance(0.2) else []
        return "\n\n".join(lines)

    def _question(self, asked):
        """It names a marker, which the next request repeats among the earlier questions."""
        marker = self.random.choice(self._markers_in(asked) or ["that"])
        return json.dumps({"story": 1, "question": f"and what of {marker}?"})

    def _editors_read(self, asked):
        return (
            f'<point kind="voice"><quote>{self.words["opening"]}</quote>{self._echo(asked)}</point>'
        )

    def _replacement(self, page, asked):
        opening = page.draft.text.partition("\n")[0]
        return f"<old>{opening}</old><new>{self._echo(asked)}</new><why>Warmer</why>"

    # Saving.

    def add_item(self, sort=None):
        sort = sort or self.random.choice(["note", *SORTS])
        text = self._say(sort, marker := self._new_marker())
        with suppress(LimeError):  # There is room for only a few statements of identity.
            if sort in ("rule", "identity"):
                state = voice.add_rule if sort == "rule" else identity.add
                item = state(self.lime, self.space, text)
            else:
                item = save(self.lime, text, "mine" if sort == "piece" else "note", self.space)
            self._hold(marker, sort, item.id, text)

    def import_file(self):
        text = self._say("note", marker := self._new_marker())
        (path := self.folder / f"{len(self.log)}.md").write_text(text, "utf-8")
        filing = library.Filing(self.space, Authorship.NOTE, private=self._chance(0.3))
        before = set(library.browse(self.lime, self.space))
        report = importing.import_paths(self.lime, [path], filing)
        (item,) = set(library.browse(self.lime, self.space)) - before
        self._hold(marker, "note", item.id, text, private=filing.private, batch=report.id)

    def repeat(self):
        for first in self._one_of("note", "view"):
            text = first.words["copy"].format(sentence=first.text)
            if not first.reworded and sum(h.marker == first.marker for h in self.holders) == 1:
                self._hold(first.marker, "copy", save(self.lime, text, space=self.space).id, text)

    def jot(self, private=None):
        text = self._say("piece", marker := self._new_marker())
        jotting = fragments.NewFragment(text, private=self._chance(0.2, private))
        before = stories.every(self.lime, self.space)
        placed = fragments.add_all(self.lime, self.space, jotting)
        self._hold(marker, "fragment", placed[0].source_id, text, private=jotting.private)
        plan = json.dumps({"plan": [{"fragment": 1, "story": "new-1"}]})
        self.watch(
            "sort",
            lambda: model_router.sort(
                self.lime, placed, model_router.prepare(self.lime, before, placed), Event()
            ),
            reply=lambda _: plan,
        )

    def add_image(self, is_withdrawn=None):
        Image.new("RGB", (32, 32), (len(self.log) % 256, len(self.log) // 256, 0)).save(
            path := self.folder / f"{len(self.log)}.png"
        )
        item, marker = library.add_image(self.lime, self.space, path), self._new_marker()
        image = self._hold(marker, "image", item.id, marker)
        if self._chance(0.3, is_withdrawn):
            self._withdraw(image)
        seen = json.dumps(SEEN | {"subject": marker})
        with suppress(LimeError):
            self.reply = lambda _: seen
            image_descriptions.describe(
                self.lime, image_descriptions.prepare(self.lime, item.id, "en"), Event()
            )
        self.inspect("image", marker * len(self.server.received), self.space)
        self.server.received.clear()

    # Changing and withdrawing.

    def reword(self):
        for held in self._one_of("fragment"):
            held.reworded = not held.reworded or self._chance(0.5)
            wording = held.text.replace(held.marker, held.words["nobody"])
            stories.reword(self.lime, held.id, wording if held.reworded else None)
            self._probe(held)

    def edit_item(self):
        for held in self._one_of("note", "piece", "state", "rule"):
            if sum(h.marker == held.marker for h in self.holders) == 1:
                text, held.reworded = held.text.replace(held.marker, held.words["nobody"]), True
                library.edit(self.lime, library.show(self.lime, held.id).source, text)
                self._probe(held)

    def move(self):
        for held in self._one_of("fragment"):
            story = self.random.choice([None, *stories.every(self.lime, self.space)])
            stories.move(self.lime, held.id, story and story.id)

    def restore(self):
        for held in self._one_of("fragment"):
            story = stories.holding(self.lime, held.id)
            story = stories.restore(self.lime, story.id, self.random.randint(1, story.versions))
            for fragment in story.fragments:  # The writer reads what came back.
                (other,) = (h for h in self.holders if h.id == fragment.source.id)
                other.reworded = other.marker not in fragment.text

    def withdraw(self):
        """Mostly something that a recent draft has taken a marker from."""
        pages = (page for page in self.pages[-2:] if page.draft.draft.space_id == self.space)
        taken = self._markers_in(" ".join(f"{page.draft.text} {page.reply}" for page in pages))
        found = [h for h in self.holders if h.marker in taken and h.space == self.space]
        found = [h for h in found if not (h.forgotten or h.private or h.disabled)]
        for held in [self.random.choice(found)] if found and self._chance(0.7) else self._one_of():
            self._withdraw(held)
            self._probe(held)

    def _probe(self, held):
        """A leak is likeliest while the drafts that had the marker are still recent."""
        if self._chance(0.7):
            self.preview()
            self.help("suggest")
            self.help("question")
            self.call_tools(held)
            for page in self._a_page(lambda page: held.marker in page.reply):
                self._request("talk", page, self._ask(action=Action.TALK))

    def _withdraw(self, held):
        how = self.random.choice(["private", "disabled", "forgotten"])
        if held.sort == "typed":
            OpenDraft.load(self.lime, held.id).set_private(True)
            how = "private"
        elif how == "forgotten":
            library.forget(self.lime, held.id)
        elif how == "disabled":
            voice.switch(self.lime, held.space, held.id, on=False)
        else:
            privacy.set_private(self.lime, held.id, True)
        setattr(held, how, True)
        self.log.append(f"{how} {held.sort} {held.marker}")

    def bring_back(self):
        for held in self._one_of("note", "view", "piece", "rule", "fragment"):
            privacy.set_private(self.lime, held.id, False)
            library.flag(self.lime, held.id, "disabled", False)
            held.private = held.disabled = False

    def undo_import(self):
        for held in [h for h in self.holders if h.batch and not h.forgotten][-1:]:
            held.forgotten = bool(past_imports.undo(self.lime, held.batch).removed)
            held.batch = None

    # Drafting and learning.

    def draft(self, attaches=None):
        page = Page(OpenDraft.new(self.lime, self.space))
        if self._chance(0.3, attaches):
            page.attached = self._one_of("note", "fragment", "image")
        if self._request("draft", page, self._ask(given=tuple(held.id for held in page.attached))):
            self.pages.append(page)
            self._edit(page)

    def revise(self):
        for page in self._a_page():
            self._request("revise", page, self._ask(action=Action.REVISE))
            page.draft.save(page.draft.text.replace(*self.words["loose"]))

    def talk(self, is_new=None):
        """Twice, so that a reply is sent back. An empty page has no marker to excuse one."""
        pages = self._a_page(suits=bool)
        if self._chance(0.3, is_new):
            self.pages += (pages := [Page(OpenDraft.new(self.lime, self.space))])
        for page in pages * 2:
            self._request("talk", page, self._ask(action=Action.TALK))

    def read(self):
        for page in self._a_page():
            self._request("read", page, self._ask(action=Action.READ), self._editors_read)

    def change(self):
        """It comes as quoted replacements or as a whole text, and each part is decided alone."""
        for page in self._a_page():
            action = self.random.choice([Action.TIGHTEN, Action.REVISE])
            reply = partial(self._replacement, page) if action.is_polish else None
            self._request("change", page, self._ask(action=action, suggest=True), reply)
            for suggestion in page.draft.waiting:
                drafts.decide(page.draft, [suggestion.id], accept=self._chance(0.5))
            self._edit(page)

    def attach(self, use=None):
        """It stays attached, and goes with later requests too."""
        use = use or self.random.choice(list(Use))
        for page, held in zip(
            self._a_page(), self._one_of("note", "piece", "fragment"), strict=False
        ):
            with suppress(LimeError):  # It may be switched off.
                attaching.attach(self.lime, page.draft, [held.id], use)
                page.attached.append(held)
                self._request("attach", page, self._ask(action=Action.REVISE))
                self._edit(page)

    def make_version(self):
        for original in self._a_page():
            target = self.random.choice(["email", "linkedin", "thread"])
            page = Page(
                channel_versions.start(self.lime, original.draft, target), original=original
            )
            if self._request("version", page, Ask(page.draft.draft.goal, mode=self.mode)):
                self.pages.append(page)
                self._edit(page)

    def _request(self, path, page, ask, reply=None):
        work = partial(generation.write, self.lime, page.draft, ask)
        if outcome := self.watch(path, work, pointed_at=self._handed_over(page), reply=reply):
            brief, page.reply = outcome.prepared.brief, outcome.answer
            for influence in (i for i in brief.influences if i.verdict.is_sent):
                self.inspect(
                    f"{path}: {influence.role}", influence.text, self.space, self._barred()
                )
            page.quoted |= {s for i in brief.evidence if i.role in QUOTED for s in i.sources}
        return outcome

    def _handed_over(self, page):
        """A page and its original go as they are, unless written from what is now private."""
        behind = page.behind
        barred = {h.marker for h in self.holders if h.private and h.id in behind}
        texts = (one.draft.text for one in (page, page.original) if one)
        usable = (
            h for h in page.attached if not (h.private or h.disabled or h.reworded or h.forgotten)
        )
        return set(self._markers_in(" ".join(texts))) - barred | {held.marker for held in usable}

    def _edit(self, page):
        page.draft.save(page.draft.text.replace(*self.words["loose"]))
        learning.learn(self.lime, page.draft, kept=True)

    def type_in(self):
        for page in self._a_page():
            marker, loose = self._new_marker(), self.words["loose"][1]
            page.draft.save(page.draft.text.replace(loose, f"{loose} {marker} ", 1))
            self._hold(marker, "typed", page.draft.draft.id, marker)

    def keep(self):
        for page in self._a_page():
            drafts.keep(self.lime, page.draft)

    def accept_cards(self):
        learning.refresh(self.lime, self.space)
        for card in waiting_insights(self.lime, self.space):
            queue.accept(self.lime, card.id)
        for proposal in waiting_rules(self.lime, self.space)[:1]:
            if not self._markers_in(proposal.text):  # Else it would be a new holder.
                queue.accept(self.lime, proposal.id)

    def upkeep(self):
        self.watch("upkeep", lambda: consolidating.consolidate(self.lime))
        rebuilding.rebuild(self.lime, everything=self._chance(0.5))

    def switch(self):
        self.mode = self.random.choice([*Mode, Mode.ECONOMY])
        self.space = self.random.choice([*self.spaces, "personal"])
        self.words = self.random.choice([ENGLISH, CHINESE, self.words, self.words])
        self.topic = self.random.choice(self.words["topics"])

    def change_space(self):
        space = self.random.choice(list(self.spaces.values()))
        local_only, lends, is_open = (self.random.random() < p for p in (0.2, 0.5, 0.8))
        space = replace(space, local_only=local_only, personal_samples=lends)
        self.spaces[space.id] = spaces.save(self.lime, space)
        self.open_to_tools.discard(space.id)
        access.revoke(self.lime, Party.MCP, space.id)
        if is_open and not local_only:
            access.grant(self.lime, Party.MCP, space.id)
            self.open_to_tools.add(space.id)

    # Helpers and tools.

    def help(self, name=None):
        if job := self._prepare_job(name or self.random.choice(JOBS)):
            self.watch(*job)
        if self._chance(0.1):
            self.watch("hatch", lambda: hatching.offer(self.lime, "en", Event()))

    def preview(self):
        """Send what was shown to the writer some actions ago, and look at something new."""
        while self.previews:
            self.watch(*self.previews.pop())
        job = self._prepare_job(self.random.choice(["draft", *JOBS]))
        self.previews += [job] if job else []

    def _prepare_job(self, name):
        """The arguments of `watch`, if Lime has not refused."""
        lime, space, stop = self.lime, self.space, Event()
        with suppress(LimeError):
            if name == "draft":
                page, ask = OpenDraft.new(lime, space), self._ask()
                shown = prepare(lime, page, ask)
                return name, lambda: generation.write(lime, page, ask, approved=shown), space
            if name == "suggest":
                inquiry = subtler_rules.prepare(lime, space)
                return name, lambda: subtler_rules.ask(lime, inquiry, stop), space
            if name == "study":
                study = studying.prepare(lime, space)
                answer = json.dumps({"traits": [trait("You are plain.", shown_pieces(study))]})
                return name, lambda: studying.study(lime, study, stop), space, (), lambda _: answer
            if name == "notes":
                notes = note_reading.prepare(lime, space)
                return name, lambda: note_reading.read(lime, notes, stop), space, (), _claims
            if name == "themes":
                themes = theme_reading.prepare(lime, space)
                return name, lambda: theme_reading.read(lime, themes, stop), space, (), _claims
            if name == "compile":
                rules = rule_readings.prepare(lime, space)
                return name, lambda: rule_readings.compile_rules(lime, rules, stop), space
            if name == "question":
                return (
                    name,
                    lambda: interview.ask(lime, space, None, stop),
                    space,
                    (),
                    self._question,
                )
            if name == "compose":
                for part in [part for part in book.contents(lime, space) if part.stories][:1]:
                    chapter = composing.prepare(lime, space, part.chapter.id)
                    return name, partial(composing.compose, lime, chapter, stop), space
                return None
            for held in self._one_of("fragment"):
                if name == "tidy":
                    prepared_call = model_edits.prepare_tidying(lime, held.id)
                    work = lambda: model_edits.tidy(lime, prepared_call, stop)  # noqa: B023, E731
                    return name, work, space, (), lambda asked: _passage_in(asked) + "!"
                story = stories.holding(lime, held.id)
                prepared_call = model_edits.prepare_description(lime, story.id)
                work = lambda: model_edits.describe(lime, prepared_call, stop)  # noqa: B023, E731
                return name, work, space, (), _description
        return None

    def call_tools(self, held=None, checks=None):
        lime, call = self.lime, ToolCall("Editor", "tool", self.spaces[self.space].name)
        item_id, request = (held or self.random.choice(self.holders)).id, self._ask().request
        tools = {
            "recall": lambda: memory_tools.recall(lime, call, self.topic, 20),
            "expand": lambda: memory_tools.expand(lime, call, item_id, 1),
            "expand any": lambda: memory_tools.expand(
                lime, call, self.random.choice(self.holders).id, 1
            ),
            "brief": lambda: brief_tools.brief(lime, call, request, Kind.EMAIL, self.mode),
            "check": lambda: brief_tools.check(lime, call, self.words["opening"], None),
            "stats": lambda: memory_tools.stats(lime, call),
            "companion": lambda: memory_tools.companion(lime, call),
            "request_forget": lambda: memory_tools.request_forget(lime, call, item_id, ""),
            "propose": lambda: self._propose(call),
        }
        if not self._chance(0.1, checks):  # It is the slow one.
            del tools["check"]
        for name, use in tools.items():
            try:
                answer = repr(use())
            except LimeError as error:
                answer = str(error)
            self.inspect(name, answer, self.space, by_tool=True)

    def _propose(self, call):
        """What a tool proposes is as good as forgotten until the writer accepts it."""
        text = self._say("note", marker := self._new_marker())
        held = self._hold(marker, "note", "", text, forgotten=True)
        answer = memory_tools.propose(self.lime, call, text)
        if self._chance(0.2):
            held.id, held.forgotten = queue.accept(self.lime, answer.proposal_id), False
        return answer

    # Words.

    def _new_marker(self):
        """No two share a Chinese character, and no ordinary word shares a stem with one."""
        number = len(self.log) + len(self.holders)
        if self.words is CHINESE:
            return "".join(chr(0x3400 + 3 * number + place) for place in range(3))
        return "zq" + "".join("bcdfghjkmn"[int(digit)] for digit in f"{number:04}") + "x"

    def _markers_in(self, text):
        folded = text.casefold()
        return list(dict.fromkeys(h.marker for h in self.holders if h.marker in folded))

    def _chance(self, share, decided=None):
        return self.random.random() < share if decided is None else decided

    def _barred(self):
        return [h.marker for h in self.holders if self.why_not(h.marker, self.space)]

    def _say(self, sort, marker):
        word = self.random.choice(self.words["words"])
        return self.words[sort].format(marker=marker, topic=self.topic, word=word)

    def _ask(self, **options):
        return Ask(
            self.words["request"].format(topic=self.topic),
            mode=self.mode,
            kind=Kind.EMAIL,
            **options,
        )

    def _hold(self, marker, sort, item_id, text, **state):
        self.holders.append(Holder(marker, self.words, sort, item_id, self.space, text, **state))
        return self.holders[-1]

    def _one_of(self, *sorts):
        """At most one of the latest in this space, which drafts are likeliest to have used."""
        here = (h for h in self.holders if h.space == self.space and not h.forgotten)
        found = [h for h in here if not sorts or h.sort in sorts][-10:]
        return self.random.sample(found, min(len(found), 1))

    def _a_page(self, suits=lambda page: page.draft.text):
        found = [p for p in self.pages[-6:] if p.draft.draft.space_id == self.space and suits(p)]
        return self.random.sample(found, min(len(found), 1))


def _passage_in(asked):
    return re.search(r"<passage>\n(.*)\n</passage>", asked, re.DOTALL)[1]


def _claims(asked):
    """The last note is a view that clashes with the first, and an inference repeats them both."""
    quotes = [{"note": number, "quote": text} for text, number in numbers_in(asked).items()]
    ends = [quotes[0], quotes[-1]]
    text = " ".join(end["quote"] for end in ends)
    pair = {"kind": "clash", "older": ends[0], "newer": ends[1], "summary": text}
    inferred = {"names": [], "insights": [{"text": text, "quotes": ends}]}
    return json.dumps({"pairs": [pair], "views": ends[1:], **inferred})


def _description(asked):
    passage = _passage_in(asked)
    return json.dumps({"title": passage[:80], "summary": passage[:400]})
