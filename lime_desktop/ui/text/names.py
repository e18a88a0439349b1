"""Display names for Lime's enums and values."""

from collections.abc import Iterable

from lime_desktop.app.drafts.draft_check import Doubt, Mark
from lime_desktop.app.models.job_models import Option
from lime_desktop.claims.values import Quotation
from lime_desktop.core.money import Currency
from lime_desktop.core.vocabulary import Action, Authorship, DataKind, Kind, Mode, Why
from lime_desktop.drafts.attachment_store import Use
from lime_desktop.drafts.tagged_replies import Concern
from lime_desktop.memory.store.spaces import Space
from lime_desktop.stories.fragment_features import Category
from lime_desktop.taste.proposed_rules import FROM_A_GUIDE, ProposalKind
from lime_desktop.text.measure import Language
from lime_desktop.text.passages import one_line, truncated
from lime_desktop.text.sensitive_details import Detail
from lime_desktop.ui.text.check_names import breach
from lime_desktop.ui.text.translation import counted, full_day, listed, tr


def kinds() -> dict[Kind, str]:
    return {
        Kind.POST: tr("Post"),
        Kind.NEWSLETTER: tr("Newsletter"),
        Kind.ARTICLE: tr("Article"),
        Kind.EMAIL: tr("Email"),
        Kind.STORY: tr("Story"),
        Kind.SCRIPT: tr("Script"),
        Kind.XIAOHONGSHU: tr("Xiaohongshu note"),
        Kind.WECHAT: tr("WeChat article"),
    }


def kinds_in_general() -> dict[Kind, str]:
    return {
        Kind.POST: tr("posts"),
        Kind.NEWSLETTER: tr("newsletters"),
        Kind.ARTICLE: tr("articles"),
        Kind.EMAIL: tr("emails"),
        Kind.STORY: tr("stories"),
        Kind.SCRIPT: tr("scripts"),
        Kind.XIAOHONGSHU: tr("Xiaohongshu"),
        Kind.WECHAT: tr("WeChat"),
    }


def kinds_or(unset: str) -> dict[Kind | None, str]:
    return dict([(None, unset), *kinds().items()])


def authorships() -> dict[Authorship, str]:
    return {
        Authorship.MINE: tr("My writing"),
        Authorship.REFERENCE: tr("Someone else’s"),
        Authorship.NOTE: tr("Note"),
        Authorship.AI: tr("Written with AI"),
    }


def authorship_effects() -> dict[Authorship, str]:
    return {
        Authorship.MINE: tr("Shapes your voice, and can be drawn on for facts."),
        Authorship.REFERENCE: tr("Can be drawn on for facts. Never shapes your voice."),
        Authorship.NOTE: tr("Something for Lime to remember when it is relevant."),
        Authorship.AI: tr(
            "Kept for you to find. A model’s words never shape your voice or count as fact."
        ),
    }


def mode(mode: Mode) -> str:
    name = {
        Mode.MINIMAL: tr("Minimal"),
        Mode.ECONOMY: tr("Economy"),
        Mode.BALANCED: tr("Balanced"),
        Mode.PREMIUM: tr("Premium"),
    }[mode]
    return tr("{name} mode", name=name)


def actions() -> dict[Action, str]:
    return {
        Action.DRAFT: tr("Drafted"),
        Action.REVISE: tr("Changed on request"),
        Action.CONTINUE: tr("Continued"),
        Action.LIKE_ME: tr("More like me"),
        Action.SHORTER: tr("Shorter"),
        Action.LONGER: tr("Longer"),
        Action.ASK: tr("Passage rewritten"),
        Action.SECTION: tr("Section drafted"),
        Action.PROOFREAD: tr("Proofread"),
        Action.TIGHTEN: tr("Tighten"),
        Action.NO_AI_TONE: tr("Remove the AI tone"),
        Action.TALK: tr("Talk"),
        Action.INTERVIEW: tr("Interview me"),
        Action.READ: tr("Read it as an editor"),
        Action.ACCEPT: tr("Suggestions accepted"),
        Action.EDIT: tr("Your edits"),
        Action.RESTORE: tr("Restored"),
        Action.ANSWER: tr("As the model answered"),
    }


def request(asked: str) -> str:
    """A request's words or, for one that needs none, the name of its action."""
    named = actions() | {Action.CONTINUE: tr("Continue"), Action.SECTION: tr("Draft this section")}
    return named[Action(asked)] if asked in named else truncated(one_line(asked), 30)


def mode_choices() -> dict[Mode, str]:
    return {
        Mode.ECONOMY: tr("Economy: the lowest cost"),
        Mode.BALANCED: tr("Balanced: reads more of your writing, and fixes broken rules"),
        Mode.PREMIUM: tr("Premium: three takes and an editor’s read, at the highest cost"),
    }


def mode_hints() -> dict[Mode, str]:
    return {
        Mode.MINIMAL: tr("Minimal is on in Settings. Choose another mode to turn it off."),
        Mode.ECONOMY: tr(
            "Cheapest. Draws on 4 of your pieces, your recent edits and up to 4 memories."
        ),
        Mode.BALANCED: tr("More samples and memories, and a second request if a rule is broken."),
        Mode.PREMIUM: tr(
            "Your premium model reads more of your pieces, writes three takes, "
            "and reads the best as an editor."
        ),
    }


def uses() -> dict[Use, str]:
    return {Use.FACTS: tr("For its facts"), Use.SHAPE: tr("For its shape only")}


def concerns() -> dict[Concern, str]:
    return {
        Concern.VOICE: tr("Does not sound like you"),
        Concern.RULE: tr("Breaks a rule"),
        Concern.SUPPORT: tr("No source for this"),
        Concern.CLARITY: tr("A reader may get lost"),
    }


def space(space: Space) -> str:
    return tr("Personal") if space.is_personal and space.name == "Personal" else space.name


def space_by_id(spaces: Iterable[Space], space_id: str | None) -> str | None:
    return next((space(known) for known in spaces if known.id == space_id), None)


def data_kinds() -> dict[DataKind, str]:
    return {
        DataKind.REQUEST: tr("Your request"),
        DataKind.VOICE: tr("Voice and rules"),
        DataKind.MEMORIES: tr("Memories"),
        DataKind.IMAGES: tr("Images"),
        DataKind.HELPER: tr("Text for analysis"),
    }


def details(found: Iterable[Detail]) -> str:
    known = {
        Detail.KEY: tr("a key or password"),
        Detail.ID: tr("an ID number"),
        Detail.CARD: tr("a card number"),
        Detail.PHONE: tr("a phone number"),
        Detail.EMAIL: tr("an email address"),
    }
    return listed(known[detail] for detail in dict.fromkeys(found))


def held_back(found: Iterable[Detail]) -> str | None:
    named = details(found)
    return tr("held back: {details}", details=named) if named else None


def reasons() -> dict[Why, str]:
    return {
        Why.NAMED: tr("Asked for by name"),
        Why.CHOSEN: tr("Your choice"),
        Why.DEFAULT: tr("No other model is chosen"),
        Why.PRIVATE: tr("Private"),
        Why.NO_CONSENT: tr("Sending was not allowed"),
        Why.OFFLINE: tr("Offline"),
        Why.OVER_CAP: tr("At your limit"),
        Why.UNSUITED: tr("Your first choice cannot do this"),
    }


def model_and_place(option: Option) -> tuple[str, str]:
    if option.remote:
        return option.remote.name, option.remote.provider.name
    return option.model.title if option.model else tr("Lime’s own model, not downloaded yet"), tr(
        "On this computer"
    )


def typical_cost(option: Option, currency: Currency, brief: bool = False) -> str:
    if option.cost is None:
        return tr("price unknown")
    if option.cost_is_guess and not brief:
        return tr("about {cost} at its maker’s price", cost=currency.show(option.cost))
    return tr("about {cost}", cost=currency.show(option.cost)) if option.cost else tr("free")


def speed(option: Option) -> str:
    if option.seconds is None:
        return tr("not timed yet")
    return tr("about {seconds} s", seconds=max(round(option.seconds), 1))


def habit(name: str, language: Language) -> str:
    """`language` is that of the writing."""
    return {
        "length": tr("Sentence length"),
        "variety": tr("Rhythm"),
        "paragraphs": tr("Paragraphs"),
        "first_person": tr("First person"),
        "second_person": tr("Speaking to the reader"),
        "spoken": tr("Particles") if language == "zh" else tr("Contractions"),
        "questions": tr("Questions"),
        "exclamations": tr("Exclamation marks"),
        "dashes": tr("Dashes"),
        "semicolons": tr("Semicolons"),
        "parentheses": tr("Parentheses"),
        "ellipses": tr("Ellipses"),
        "emoji": tr("Emoji"),
    }[name]


def categories() -> dict[Category, str]:
    return {
        Category.CHILDHOOD: tr("Childhood"),
        Category.EDUCATION: tr("Education"),
        Category.CAREER: tr("Career"),
        Category.FAMILY: tr("Family"),
        Category.BELIEFS: tr("Beliefs"),
        Category.SUMMARY: tr("Looking back"),
    }


def title_beside(said: Quotation) -> str | None:
    """The title of the quoted item, or None if it only repeats the quotation."""
    return None if said.source.title.rstrip("…") in said.words else said.source.title


def doubt(mark: Mark) -> str:
    if mark.doubt is Doubt.RULE:
        return breach(mark)
    if said := mark.said:
        return tr("On {day} you said: “{words}”", day=full_day(said.source.at), words=said.words)
    if mark.doubt is Doubt.COPIED and mark.about:
        return tr("Copied from “{title}”.", title=mark.about)
    if mark.doubt is Doubt.MODEL_HABIT:
        return {
            "contrasts": tr("“Not this, but that”: models do it more than you do."),
            "triplets": tr("A list of three: models make more of them than you do."),
            "closing_moral": tr("An uplifting close, which you seldom write."),
        }[mark.about]
    return {
        Doubt.EDITOR: mark.about,
        Doubt.COPIED: tr("Copied from your earlier writing."),
        Doubt.UNSUPPORTED: tr("Not in your request or material, so check it."),
        Doubt.GAP: tr("Only you know this. Fill it in."),
        Doubt.CLICHE: tr("A stock phrase that you do not use."),
    }[mark.doubt]


def rule_origin(origin: tuple[ProposalKind, int] | None) -> str:
    if origin is None:
        return tr("You wrote this rule")
    sort, count = origin
    uncounted = {
        ProposalKind.NOTED: tr("From a note of yours"),
        ProposalKind.TRACKED: tr("From tracked changes"),
        ProposalKind.SHAPE: tr("From drafts that you kept"),
        ProposalKind.WORKS: tr("From drafts that you kept"),
        ProposalKind.REFERENCES: tr("From your references"),
        ProposalKind.DEVICES: tr("From your references"),
        **dict.fromkeys(FROM_A_GUIDE, tr("From a style guide")),
    }
    if sort in uncounted:
        return uncounted[sort]
    return counted("Learned from 1 of your edits", "Learned from {count} of your edits", count)
