"""The catalogue: thirteen of the fifteen promptlets, in the order of Lime's loop.

The companion's two are in companion_catalogue.py, because drafting must not import the companion.
Each annotation gives the inputs and the output, and mypy holds the function to it. Where a
promptlet has a model among its ways, the question is in model_steps/.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from lime_desktop.brief import compiling, intent, personality_boundary, relevance
from lime_desktop.brief.budget import Budget
from lime_desktop.brief.compiling import Compiled, Resolved
from lime_desktop.brief.relevance import Recalled
from lime_desktop.brief.task import ModelLimits, Task
from lime_desktop.brief.values import Basis, Influence
from lime_desktop.core.vocabulary import Kind
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.promptlets.declarations import HELPER_WORK, CodePromptlet, Condition, Trigger, Way
from lime_desktop.taste import rules_from_edits, rules_from_notes, rules_from_references
from lime_desktop.taste.checks import Breaches, Check
from lime_desktop.taste.edit_alignment import Edit
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.proposed_rules import ProposedRule
from lime_desktop.taste.rules_from_edits import OwnPiece
from lime_desktop.taste.rules_from_references import ExamplePiece
from lime_desktop.text.measure import Language
from lime_desktop.voice.habit_summary import HabitSummary, summarise_habits
from lime_desktop.voice.stretches import Stretch

if TYPE_CHECKING:
    from lime_desktop.voice.voice_score import Likeness, Voiceprint  # numpy is slow to load.

_CODE_OR_CAPABLE = frozenset({Way.CODE, Way.CAPABLE})

# Intake
NORMALISE_ITEM: CodePromptlet[[Item], Item] = CodePromptlet(
    "normalise an item", {Trigger.SAVE}, normalise
)

# Extraction
TASTE_SIGNALS: CodePromptlet[[Sequence[Edit], Sequence[OwnPiece]], list[ProposedRule]] = (
    CodePromptlet(
        "taste signals",
        {Trigger.LEARN, Trigger.ASKED, Trigger.IDLE},
        rules_from_edits.suggest,
        ways=set(Way),
        sends=HELPER_WORK,
        unless=(Condition.NO_EDITS,),
    )
)
REFERENCE_FEATURES: CodePromptlet[[Sequence[ExamplePiece]], Iterator[ProposedRule]] = CodePromptlet(
    "reference features", {Trigger.LEARN}, rules_from_references.from_references
)
OUTCOME_PATTERNS: CodePromptlet[[Sequence[ExamplePiece]], Iterator[ProposedRule]] = CodePromptlet(
    "outcome patterns", {Trigger.LEARN}, rules_from_references.from_kept_drafts
)
PROHIBITIONS: CodePromptlet[[str, str], ProposedRule | None] = CodePromptlet(
    "prohibitions",
    {Trigger.LEARN, Trigger.ASKED, Trigger.IDLE},
    rules_from_notes.suggestion,
    ways=_CODE_OR_CAPABLE,
    sends=HELPER_WORK,
)
VOICE: CodePromptlet[[Sequence[Stretch], Mapping[str, str], Language], HabitSummary | None] = (
    CodePromptlet(
        "voice",
        {Trigger.DRAFT, Trigger.ASKED},
        summarise_habits,
        ways=_CODE_OR_CAPABLE,
        sends=HELPER_WORK,
        unless=(Condition.PLAIN,),
    )
)

# Selection
TASK_INTENT: CodePromptlet[[str, Callable[[], Kind | None]], tuple[Kind, Basis]] = CodePromptlet(
    "task intent", {Trigger.DRAFT}, intent.kind_of, unless=(Condition.KIND_SETTLED,)
)
RELEVANCE: CodePromptlet[[Sequence[Recalled], str, Budget], list[Influence]] = CodePromptlet(
    "relevance ranking",
    {Trigger.DRAFT},
    relevance.select,
    unless=(Condition.PLAIN, Condition.NO_TOPIC),
)
CONFLICT_RESOLUTION: CodePromptlet[[Task, Sequence[Influence]], Resolved] = CodePromptlet(
    "conflict resolution", {Trigger.DRAFT}, compiling.resolve_conflicts
)
PERSONALITY_BOUNDARY: CodePromptlet[[str, bool], bool] = CodePromptlet(
    "personality boundary",
    {Trigger.DRAFT, Trigger.COMPANION},
    personality_boundary.companion_may_react,
)

# Compilation
BRIEF: CodePromptlet[[Task, Resolved, Budget, ModelLimits], Compiled] = CodePromptlet(
    "brief", {Trigger.DRAFT}, compiling.compile_brief
)

# Evaluation
TASTE_FIT: CodePromptlet[[Check, Layout], Breaches] = CodePromptlet(
    "taste fit",
    {Trigger.REVIEW},
    lambda check, layout: check.breaches(layout),
    unless=(Condition.NO_RULES,),
)
VOICE_FIT: "CodePromptlet[[Voiceprint, str], Likeness]" = CodePromptlet(
    "voice fit", {Trigger.REVIEW}, lambda voiceprint, text: voiceprint.judge(text)
)
