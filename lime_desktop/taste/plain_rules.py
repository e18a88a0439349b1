"""Code's reading of a rule, clause by clause: a place, an amount, and what it is about.

It reads the plain forms only. A clause that it cannot read leaves the reading partial.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from lime_desktop import bundled
from lime_desktop.brief.demands import demands_in, is_prohibition, without_cues
from lime_desktop.taste import features, model_habits, phrase_patterns, words
from lime_desktop.taste.checks import Banned, Check, Required, With, Without
from lime_desktop.taste.counts import Counted, Place
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.mentions import with_quotes
from lime_desktop.taste.readings import RuleReading, is_approximate, simplest
from lime_desktop.taste.rule_parser import checks_of
from lime_desktop.text.cues import word_list, word_pattern
from lime_desktop.text.numbers import number_in
from lime_desktop.text.terms import content_terms

_FORMS = "words/rule_forms"
_cue, _form = partial(word_list, _FORMS), partial(word_pattern, _FORMS, "forms")
# In “a”, not “b”, and “c”, not “d”, the third begins a new pair.
_LIST = re.compile(
    r"“[^”]+”(?:(?!, and “[^”]+”, not )(?:,? (?:and|or|nor) |,? ?|、|/|或者?|和|以及)“[^”]+”)*"
)
_A_LIST = "\ue000"
"""Stands for the words that a clause names, so that they take no part in its grammar."""
_JOINT = re.compile(r"\b(?:and|or)\b|[和或、]")
_NEGATED_LAST = re.compile(r"(?:都|一律|统统)[不别].*")
_SENTENCE_END = re.compile(r"[;\n。；！？]|[.!?](?=\s|$)")
_CLAUSE_END = re.compile(r"[,，]|\b(?:and|but)\b(?= (?:no|never|don|keep|always|put|use))")


@lru_cache(maxsize=1024)
def read_plainly(rule: str) -> RuleReading:
    text = with_quotes(rule[:2000])
    lists = [re.findall("“([^”]+)”", found) for found in _LIST.findall(text)]
    swaps = [c for c in checks_of(text) if isinstance(c, Banned) and c.instead]
    checks, is_whole = list[Check](), not _cue("open_ended").search(text)
    for sentence in _SENTENCE_END.split(_LIST.sub(_A_LIST, text)):
        named = [lists.pop(0) for _ in range(sentence.count(_A_LIST))]
        reader = _SentenceReader(named, {s.phrase: s.instead for s in swaps})
        checks += reader.read(sentence)
        is_whole &= reader.is_whole
    if not checks and not _cue("exception").search(text):
        checks, is_whole = [c for c in checks_of(rule) if not _is_about_layout(c)], False
    for one in checks_of(rule):  # The word to use may have been in another sentence.
        checks = [one] if isinstance(one, Banned) and checks == [Banned(one.phrase)] else checks
    is_exact = not any(map(is_approximate, checks))
    return RuleReading(tuple(dict.fromkeys(checks)), bool(checks) and is_whole and is_exact)


class _SentenceReader:
    def __init__(self, lists: list[list[str]], swaps: dict[str, str | None]) -> None:
        self._lists, self._swaps = lists, swaps
        self._place, self._is_against = Place.PIECE, False
        self._exceptions: list[str] = []
        self._when: list[str] = []
        self._wanted: list[str] = []
        self._sentence, self._allowed = "", 0
        self._topic: tuple[str, list[list[str]]] | None = None
        """A clause that named something and took no side, as in "Emoji, leave them out"."""
        self._at_starts = self._awaits_exceptions = False
        self.is_whole = True

    def read(self, sentence: str) -> list[Check]:
        checks: list[Check] = []
        self._sentence = sentence
        for clause in _CLAUSE_END.split(sentence):
            for part in filter(None, _form("before_an_exception").split(clause)):
                named = [self._lists.pop(0) for _ in range(part.count(_A_LIST))]
                if (found := self._clause(part, named)) is None:
                    self.is_whole = False
                    return []
                checks += found
        if self._awaits_exceptions:  # Code cannot tell what is spared, so it marks nothing.
            self.is_whole = False
            return []
        return [self._completed(check) for check in checks]

    def _clause(self, clause: str, named: list[list[str]]) -> list[Check] | None:
        """None if it sets a condition that code cannot tell."""
        phrases = [phrase for some in named for phrase in some]
        is_exception = self._awaits_exceptions or _cue("exception").search(clause)
        if is_exception and (phrases or (self._is_against and not demands_in(clause))):
            self._exceptions += phrases
            self._awaits_exceptions = not phrases
            return []
        if phrases and _cue("when").search(clause) and not self._when:
            self._when = phrases
            return []
        self._note_place(clause)
        bare = _form("place").sub(" ", clause)
        if words.cues("conditions").search(bare) or _form("addressee").search(bare):
            return None
        if _forbids(clause) and _form("a_swap").search(bare):  # It forbids the swap, not the words.
            return None
        goes_on = self._is_against and not (_cue("for").search(bare) or self._wanted)
        if goes_on and phrases and _unread(bare) and not _forbids(clause):  # A remark on the ban.
            self.is_whole = False
            return []
        self._is_against = _forbids(clause) or goes_on
        if (
            (topic := self._topic)
            and self._is_against
            and not (phrases or demands_in(f"no {bare}"))
        ):
            self._topic, self._wanted = None, []
            self.is_whole = False
            return self._clause(f"no {topic[0]}", topic[1])
        found = [*self._counts(bare, phrases, _forbids(clause))]
        if not found:
            found, manner = [*self._phrases(clause, named)], [*self._manner(clause, bare)]
            # In "Links should never say “click here”", links are only where the words stand.
            is_a_setting = manner and phrases and not _JOINT.search(bare)
            self.is_whole &= not is_a_setting
            found += [] if is_a_setting else manner
        if not found and (amount := _form("amount").search(bare)) and _cue("at_most").search(bare):
            self._allowed = number_in(amount["low"]) or 0  # "Go easy on “just”, twice at most".
        unread = _unread(bare)
        if (
            phrases or len(unread) > 1 or _form("amount").search(bare)
        ):  # About lists, not against them.
            found = [check for check in found if not _is_about_layout(check)]
        self._topic = (
            None if found or self._is_against or _cue("for").search(bare) else (clause, named)
        )
        is_read = found or phrases or not content_terms(bare)
        self.is_whole &= bool(is_read) and not unread
        return found

    def _note_place(self, clause: str) -> None:
        if found := _form("place").search(clause):
            self._at_starts |= found.lastgroup == "starts"
            self._place = Place.PIECE if self._at_starts else Place(str(found.lastgroup))

    def _counts(self, clause: str, phrases: Sequence[str], forbids: bool) -> Iterator[Check]:
        if not (found := _form("amount").search(clause)):
            return
        unit = next((u for u in ("words", "characters", "sentences", "paragraphs") if found[u]), "")
        subjects = [d.subject for d in demands_in(f"no {clause}") if d.subject in features.known()]
        subjects = [] if clause[: found.start()].endswith(" of ") else subjects
        low, high = number_in(found["low"]), number_in(found["high"] or found["low"])
        is_at_least = bool(_cue("at_least").search(clause)) != forbids
        is_bounded = (
            _cue("at_most").search(self._sentence)
            or _cue("at_least").search(clause)
            or found["high"]
        )
        if not (is_bounded and (unit or subjects or phrases)) or low is None or high is None:
            return
        is_at_least &= bool(_cue("at_least").search(clause))
        least, most = (low, high) if found["high"] else (low, None) if is_at_least else (0, high)
        feature = unit or ("" if phrases else subjects[0])
        place = Place.LISTS if feature == "lists" else self._place
        yield simplest(Counted(() if unit else tuple(phrases), feature, place, least, most))

    def _phrases(self, clause: str, named: list[list[str]]) -> Iterator[Check]:
        """If the lists of a clause are set against each other, each takes the side before it."""
        leads = clause.split(_A_LIST)[:-1]
        are_opposed = any(map(is_prohibition, leads[1:]))
        for lead, phrases in zip(leads, named, strict=True):
            is_against = is_prohibition(lead) if are_opposed else self._is_against
            others = [phrase for some in named if some is not phrases for phrase in some]
            swaps = {
                old: new for old, new in self._swaps.items() if old in phrases and new in others
            }
            if is_against or swaps:
                yield from self._bans(phrases, swaps)
            elif self._when or self._place is not Place.PIECE or _cue("required").search(clause):
                yield from (self._required(phrase) for phrase in phrases)
            else:
                self._wanted = phrases
                yield from (Banned(one, one) for one in phrases if re.search("[a-z][A-Z]", one))

    def _bans(self, phrases: Sequence[str], swaps: dict[str, str]) -> Iterator[Check]:
        for phrase in phrases:
            phrase = (
                re.sub(r"\b[XYAB]\b(?=.*\b[XY]\b|\W*$)", "…", phrase)
                if re.search(r"\bX\b", phrase)
                else phrase
            )
            if not phrase_patterns.is_usable(phrase):
                self.is_whole = False
            elif "…" in phrase and any(model_habits.contrasts(Layout(_filled(phrase)))):
                yield Counted(feature="contrasts")
            elif self._at_starts:
                yield Counted((f"{{start}}{phrase}",))
            elif self._place is not Place.PIECE or not phrase_patterns.is_plain(phrase):
                yield Counted((phrase,), place=self._place)
            elif marks := [
                d for d in demands_in(f"no “{phrase}”") if d.subject in features.known()
            ]:
                yield Without(marks[0].subject)
            else:
                instead = swaps.get(phrase) or (self._wanted[0] if len(self._wanted) == 1 else None)
                yield Banned(phrase, instead)

    def _required(self, phrase: str) -> Check:
        edges = {Place.OPENING: "start", Place.ENDING: "end", Place.PIECE: "anywhere"}
        if self._place in edges and not self._when:
            return Required(phrase, edges[self._place])  # type: ignore[arg-type]
        return Counted((phrase,), place=self._place, least=1, most=None)

    def _manner(self, clause: str, bare: str) -> Iterator[Check]:
        styles = [
            Counted(
                feature=name,
                place=self._place if name.startswith(("full", "final")) else Place.PIECE,
            )
            for name, cues in bundled.table(_FORMS)["styles"].items()
            if (side := "against" if self._is_against else "for") in cues
            and _cue("styles", name, side).search(bare)
            and not (name.startswith(("full", "final")) and self._place is Place.PIECE)
        ]
        yield from styles
        if styles and not (self._is_against and _JOINT.search(bare)):
            return
        clause, bare = (_NEGATED_LAST.sub("", one) for one in (clause, bare))
        prefix = "no " * (self._is_against and not is_prohibition(clause))
        is_own_place = self._place in (Place.TITLE, Place.HEADINGS)
        for check in checks_of(prefix + (bare if is_own_place else clause).replace(_A_LIST, " ")):
            if isinstance(check, Without | With) and check.feature == "questions" and is_own_place:
                yield Counted(("?", "？"), place=self._place)
            elif (
                isinstance(check, Without)
                and self._place is not Place.PIECE
                and "_" not in check.feature
            ):
                yield Counted(feature=check.feature, place=self._place, most=check.allowed)
            elif not isinstance(check, Banned | Required) and not (
                isinstance(check, With) and _form("amount").search(bare)
            ):
                yield check

    def _completed(self, check: Check) -> Check:
        """With what the sentence's other clauses say of it."""
        exceptions = tuple(self._exceptions)
        if isinstance(check, Banned) and self._allowed:
            check = Counted((check.phrase,), most=self._allowed)
        if isinstance(check, Banned):
            instead = check.instead or (self._wanted[0] if len(self._wanted) == 1 else None)
            usual = bundled.table("words/advertising")["exceptions"].get(check.phrase, ())
            return replace(
                check, instead=instead, exceptions=tuple(dict.fromkeys((*exceptions, *usual)))
            )
        if isinstance(check, Without) and (exceptions or self._when):
            check = Counted(feature=check.feature, most=check.allowed)
        if isinstance(check, Counted):
            return replace(check, exceptions=exceptions, when=tuple(self._when))
        return check


def _unread(clause: str) -> list[str]:
    """The words of a clause that say something which code has not taken in."""
    rest = _form("amount").sub(" ", _style_cues().sub(" ", clause))
    return list(content_terms(without_cues(_cue("plain").sub(" ", rest))))


def _forbids(clause: str) -> bool:
    return is_prohibition(clause) or bool(_cue("against").search(clause))


def _is_about_layout(check: Check) -> bool:
    """Whether it bans lists, links or subheadings outright, or asks for them."""
    return any(
        check in (With(name), Without(name), Counted(feature=name, place=Place.BODY))
        for name in ("lists", "links", "subheadings")
    )


def _filled(pattern: str) -> str:
    return re.sub(
        r" ?…+ ?", " bread " if pattern.isascii() or " " in pattern else "面包", pattern
    ).replace(" ,", ",")


@lru_cache(maxsize=1)
def _style_cues() -> re.Pattern[str]:
    styles = bundled.table(_FORMS)["styles"]
    return re.compile(
        "|".join(_cue("styles", name, side).pattern for name in styles for side in styles[name]),
        re.IGNORECASE,
    )
