"""The calls that follow a first answer in Balanced and Premium: more candidates, and a repair."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from threading import Event

from lime_desktop.app.drafts.answer_reader import Answer, AnswerReader
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import cloud_requests, model_calls
from lime_desktop.app.voice import measurements
from lime_desktop.brief.personality_boundary import as_data
from lime_desktop.brief.task import wording
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Message
from lime_desktop.inference import request as model
from lime_desktop.inference.cloud.ledger import SentText
from lime_desktop.inference.request import Delta, Ending, Finished, News, Restart
from lime_desktop.taste import cliches_and_inventions
from lime_desktop.taste.checks import Length
from lime_desktop.taste.layout import Layout
from lime_desktop.text.measure import count_words, estimate_tokens
from lime_desktop.text.terms import index_terms

_LEAST_KEPT = 0.5


@dataclass(frozen=True)
class FollowUpStarted:
    """A follow-up call has begun. `candidate` is its number, or 0 for any other call."""

    candidate: int
    is_a_read: bool = False


@dataclass(frozen=True)
class ModelReply:
    text: str
    finished: Finished
    error: LimeError | None = None


def events(lime: Lime, prepared: Prepared, cancel: Event) -> Generator[model.Event, None, None]:
    route = prepared.route
    return model_calls.stream(lime, route.model, prepared.request, prepared.cloud_request, cancel)


def collect(
    lime: Lime,
    prepared: Prepared,
    cancel: Event,
    listen: Callable[[News], None],
    follow: Callable[[str], None] = lambda _: None,
) -> ModelReply:
    """Make the call and wait for all of it. `follow` is given the text so far as it grows."""
    text, finished = "", Finished(Ending.FAILED)
    try:
        with closing(events(lime, prepared, cancel)) as stream:
            for event in stream:
                if isinstance(event, Delta | Restart):
                    follow(text := text + event.text if isinstance(event, Delta) else "")
                elif isinstance(event, Finished):
                    finished = event
                else:
                    listen(event)
    except LimeError as error:
        return ModelReply(text, Finished(Ending.FAILED), error)
    return ModelReply(text, finished)


class FollowUps:
    """Makes the follow-up calls of one request. If one fails, the earlier answers are kept."""

    def __init__(
        self,
        lime: Lime,
        prepared: Prepared,
        reader: AnswerReader,
        listen: Callable[[FollowUpStarted | News], None],
        cancel: Event,
    ) -> None:
        self._lime, self._prepared, self._reader = lime, prepared, reader
        self._listen, self._cancel = listen, cancel
        self.error: LimeError | None = None
        self.answers: list[Answer] = []
        """Every answer received, used or not."""

    def candidates(self, first: Answer, space_id: str) -> list[Answer]:
        """Best first."""
        found, prepared = [first], self._prepared
        for number, take in enumerate(prepared.takes, start=2):
            if answer := self._ask(self._candidate_request(take), number):
                found.append(answer)
        return ranked(self._lime, prepared, self._reader, space_id, found) if found[1:] else found

    def repaired(self, answer: Answer) -> Answer:
        """The model's repair, if it keeps more of the rules and is still the same text."""
        prepared, broken = self._prepared, self._reader.broken(answer.text)
        told = {i.switch: i.text for i in prepared.brief.influences if i.verdict.is_sent}
        rules = [rule for rule in broken if rule.source is None or rule.source.id in told]
        if not (prepared.may_repair and rules):
            return answer
        lines = [(told[r.source.id], (r.source.id,)) if r.source else (r.text, ()) for r in rules]
        repair = self._ask(self._repair_request(answer.text, lines), 0)
        if repair is None or repair.ending is not Ending.DONE:
            return answer
        is_better = len(self._reader.broken(repair.text)) < len(broken)
        may_resize = any(isinstance(check, Length) for rule in rules for check in rule.checks)
        is_same_text = _is_same_text(answer.text, repair.text, may_resize)
        return repair if is_better and is_same_text else answer

    def _candidate_request(self, take: str) -> Prepared:
        """The first request with a few words after it, so that a provider's cache still serves."""
        prepared, cloud_request = self._prepared, self._prepared.cloud_request
        *earlier, last = prepared.request.messages
        request = replace(
            prepared.request,
            messages=(*earlier, replace(last, content=last.content + take)),
            seed=self._lime.random.randrange(1 << 31),
            not_to_copy=(*prepared.request.not_to_copy, take),
        )
        if cloud_request:
            cloud_request = replace(
                cloud_request,
                request=request,
                sent_texts=(*cloud_request.sent_texts, SentText("user", take)),
            )
        return replace(prepared, request=request, cloud_request=cloud_request)

    def _repair_request(
        self, answer: str, rules: Sequence[tuple[str, tuple[str, ...]]]
    ) -> Prepared:
        lime, prepared, cloud_request = self._lime, self._prepared, self._prepared.cloud_request
        words = wording(prepared.task.language)
        draft_id = cloud_request.draft_id if cloud_request else None
        lines = (line for line in prepared.brief.lines if line.sent and line.speaker == "system")
        system = [SentText("system", line.sent, line.influence.sources) for line in lines]
        user = [
            SentText("user", words["whole"].format(text=as_data(answer)), draft_id=draft_id),
            SentText("user", words["broke"]),
            *(
                SentText("user", f"- {' '.join(text.split())}\n", sources)
                for text, sources in rules
            ),
            SentText("user", words["repair"]),
        ]
        messages = (
            Message("system", "".join(part.text or "" for part in system)),
            Message("user", "".join(part.text or "" for part in user)),
        )
        length = estimate_tokens(answer)
        request = replace(prepared.request, messages=messages, max_tokens=2 * length + 400)
        if cloud_request:
            unpriced = replace(cloud_request, request=request, sent_texts=(*system, *user))
            cloud_request, _ = cloud_requests.priced(lime, unpriced, length)
            request = cloud_request.request
        return replace(prepared, request=request, cloud_request=cloud_request)

    def _ask(self, prepared: Prepared, number: int) -> Answer | None:
        if self.error or self._cancel.is_set():
            return None
        self._listen(FollowUpStarted(number))
        reply = collect(self._lime, prepared, self._cancel, self._listen)
        if reply.error:
            self.error = reply.error
            return None
        ending = reply.finished.ending
        self.answers.append(answer := self._reader.read(reply.text, ending))
        is_usable = answer.text and not answer.rejection and ending is not Ending.STOPPED
        return answer if is_usable else None


def ranked(
    lime: Lime, prepared: Prepared, reader: AnswerReader, space_id: str, answers: list[Answer]
) -> list[Answer]:
    """Finished before cut off, then by the rules kept, then by the voice.

    The voice score favours a take that overdoes the writer's manner, so the first take yields to
    it only if it is unlike the writer and another is close.
    """
    with lime.vault.read() as db:
        judge = measurements.scorer(lime, db, space_id, prepared.task.language)
    median = sorted(count_words(answer.text) for answer in answers)[len(answers) // 2]
    likeness = {answer: judge.voiceprint.judge(answer.text) for answer in answers}
    has_voice = judge.voiceprint.knows_enough and not prepared.ask.plain
    is_outdone = likeness[answers[0]].band == "unlike" and any(
        one.band in ("close", "very_close") for one in likeness.values()
    )

    def rank(answer: Answer) -> tuple[bool, bool, int, bool, float]:
        cliches = judge.phrases.cliches_in(Layout(answer.text))
        return (
            answer.ending is Ending.DONE,
            count_words(answer.text) >= median / 3,  # A fragment keeps every rule.
            -len(reader.broken(answer.text)),
            answer is answers[0] and not (has_voice and is_outdone),
            likeness[answer].score if has_voice else -len(cliches),
        )

    return sorted(answers, key=rank, reverse=True)


def _is_same_text(answer: str, repair: str, may_resize: bool) -> bool:
    was, now = set(index_terms(answer)), set(index_terms(repair))
    kept = len(was & now) / max(min(len(was), len(now)) if may_resize else len(was | now), 1)
    return kept >= _LEAST_KEPT and not cliches_and_inventions.unsupported(Layout(repair), answer)
