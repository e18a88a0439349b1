"""Whether a liking in a note is about writing, and so could be a rule."""

from lime_desktop.taste.proposed_rules import Evidence, ProposalKind, ProposedRule
from lime_desktop.taste.rule_parser import checks_of
from lime_desktop.taste.words import cues
from lime_desktop.text.prose import without_markup
from lime_desktop.text.terms import query_terms


def suggestion(sentence: str, source_id: str) -> ProposedRule | None:
    """Suggests the sentence itself as a rule, if it is about how to write."""
    said = without_markup(sentence)
    if not cues("craft").search(said) or cues("another_writer").search(said):
        return None
    check = next(iter(checks_of(sentence)), None)
    evidence = (Evidence(sentence, sentence, source_id=source_id),)
    return ProposedRule(
        ProposalKind.NOTED, " ".join(sorted(query_terms(sentence))), sentence, None, evidence, check
    )
