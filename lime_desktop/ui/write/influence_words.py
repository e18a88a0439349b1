"""What the panel beside the page says about each influence."""

from lime_desktop.app.drafts.draft_check import Review
from lime_desktop.app.drafts.drafts import DraftCost
from lime_desktop.app.voice.voice import ShownInfluence
from lime_desktop.brief.values import OF_THE_WRITER, Role, Tie, Verdict
from lime_desktop.core.money import Currency
from lime_desktop.core.vocabulary import Why
from lime_desktop.drafts.attachment_store import Use
from lime_desktop.inference.cloud.provider_store import LOCAL
from lime_desktop.text.passages import one_line, truncated
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, day, dotted, tr

_LEAD = 24


def who_and_cost(draft_cost: DraftCost, currency: Currency) -> str:
    routed = draft_cost.routed
    if routed is None:
        return ""
    place = tr("On this computer") if routed.provider == LOCAL else routed.provider
    is_usual = routed.why in (Why.CHOSEN, Why.DEFAULT, Why.NAMED)
    cost = tr("{cost} so far", cost=currency.show(draft_cost.cost)) if draft_cost.cost else None
    return dotted(
        place,
        routed.model,
        None if is_usual else names.reasons()[routed.why],
        tr("price unknown") if draft_cost.unpriced else cost,
    )


def title(shown: ShownInfluence) -> str:
    influence = shown.influence
    if shown.source and influence.role in (Role.SAMPLE, Role.GIVEN, Role.SHAPE):
        return shown.source.title
    own = {
        Role.NOTES: tr("Notes for this draft"),
        Role.CONVERSATION: tr("Conversation"),
        Role.GUIDE: tr("The guide to your voice"),
        Role.ORIGINAL: tr("The original draft"),
    }
    if influence.role in own:
        return own[influence.role]
    if influence.role is Role.OUTSIDE and influence.verdict is Verdict.SWITCHED_OFF:
        return tr("Outside source")
    if influence.role is Role.EDIT:
        return f"“{_where_they_differ(influence.text, influence.replaced)}”"
    is_quotation = influence.role in (Role.MATERIAL, Role.OUTSIDE)
    return f"“{_start(influence.text, 22)}”" if is_quotation else _start(influence.text, 60)


def _where_they_differ(text: str, other: str) -> str:
    """An excerpt of `text` that starts a few words before it first differs from `other`."""
    same = next((n for n, (a, b) in enumerate(zip(text, other, strict=False)) if a != b), 0)
    start = max(same - _LEAD, 0)
    if start and (space := text.find(" ", start, same)) >= 0:
        start = space + 1
    return "…" * bool(start) + _start(text[start:], 22)


def _start(text: str, tokens: int) -> str:
    return truncated(one_line(text), tokens)


def detail(shown: ShownInfluence, review: Review | None) -> str:
    influence, source = shown.influence, shown.source
    if influence.verdict is not Verdict.USED:
        return _why_left_out(influence.verdict, influence.beaten_by)
    if influence.role is Role.HABITS:
        pieces = len(influence.sources)
        return counted("Measured from 1 piece", "Measured from {count} pieces", pieces)
    if shown.is_swapped_out:
        return tr("Swapped out for the next draft")
    if influence.role is Role.EDIT:
        was = _where_they_differ(influence.replaced, influence.text)
        return tr("Your words, in place of “{words}”", words=was)
    if influence.role is Role.AUDIENCE:
        return tr("Who you said it is for")
    if influence.role is Role.HISTORY:
        return tr("Summarised to fit")
    if influence.role is Role.STANDING:
        return tr("Standing instructions")
    if influence.role is Role.SHAPE:
        return names.uses()[Use.SHAPE]
    if influence.role in (Role.NOTES, Role.CONVERSATION, Role.ORIGINAL, Role.GUIDE):
        return ""
    if influence.role is Role.OUTSIDE:
        return tr("Untrusted. Switch it off, and this space stops asking.")
    if source is None:
        return tr("Lime’s template for this kind")
    if influence.role in OF_THE_WRITER:
        sorts = {Role.IDENTITY: tr("About me"), Role.INSIGHT: tr("An insight that you confirmed")}
        return dotted(
            sorts.get(influence.role, tr("What you are busy with lately")), day(source.at)
        )
    if influence.grounds and influence.grounds.tie:
        ties = {
            Tie.NEAR: tr("A later note"),
            Tie.DISPUTES: tr("Disagrees with an earlier note"),
            Tie.REPLACES: tr("Holds in place of another note"),
        }
        return dotted(ties[Tie(influence.grounds.tie)], source.speaker, day(source.at))
    if influence.role in (Role.SAMPLE, Role.MATERIAL, Role.GIVEN):
        is_whole = influence.role is Role.MATERIAL and not influence.held_back
        has_title = is_whole and source.title.rstrip("…") not in influence.text
        sort = tr("An image") if source.is_image else names.authorships()[source.authorship]
        whose = dotted(source.speaker, source.title) if has_title else source.speaker or sort
        return dotted(whose, day(source.at))
    if influence.role not in (Role.RULE, Role.CONSTRAINT):
        return tr("Your description")
    return dotted(
        _rule_state(source.id, review) if review else None, names.rule_origin(shown.origin)
    )


def _rule_state(rule_id: str, review: Review) -> str:
    checked = {rule.text for rule in review.checked if rule.source and rule.source.id == rule_id}
    if checked & review.broken:
        return tr("Broken")
    if checked & review.followed:
        return tr("Followed")
    return tr("Checked in part") if checked else tr("Not checked")


def _why_left_out(verdict: Verdict, winner: Role | None) -> str:
    left_out = {
        Verdict.NO_ROOM: tr("Left out: there was no room"),
        Verdict.SWITCHED_OFF: tr("Left out: switched off"),
        Verdict.WITHHELD: tr("Left out: you have not allowed it to be sent"),
        Verdict.PRIVATE: tr("Left out: it stays on this computer"),
    }
    if verdict in left_out:
        return left_out[verdict]
    if winner is Role.MATERIAL:
        return tr("Left out: it may be out of date, and the note that changes it cannot be used")
    who = {
        Role.REQUEST: tr("your request"),
        Role.CONSTRAINT: tr("a rule of this space"),
        Role.BRAND_VOICE: tr("this space’s voice"),
        Role.VOICE: tr("your description of your voice"),
        Role.AUDIENCE: tr("the readership that you named"),
        Role.HABITS: tr("your own habit"),
        Role.SAMPLE: tr("your own writing of this kind"),
    }.get(winner or Role.RULE, tr("a rule of yours"))
    if verdict is Verdict.PARTLY:
        return tr("Partly set aside this time: {who} comes first", who=who)
    return tr("Set aside this time: {who} comes first", who=who)
