"""The frozen records that cross module borders."""

from psi_qa.records.backtests import Backtest, Confirmation, Curve
from psi_qa.records.concepts import (
    CONCEPT_TYPES,
    Concept,
    ConceptType,
    Mention,
    Rule,
    Term,
)
from psi_qa.records.literature import (
    BASES,
    STANCES,
    STUDIES,
    TESTED_IN,
    Analysis,
    Basis,
    Document,
    Heading,
    Notice,
    Predication,
    Row,
    Skipped,
    Stance,
    Study,
    TestedIn,
)
from psi_qa.records.readings import Choice, Filters, Kind, Method, Reading, Role
from psi_qa.records.replies import (
    Answer,
    Edge,
    Evidence,
    MatchedTerm,
    Network,
    Passage,
    Reply,
    Status,
    Step,
    Support,
    plain,
)
from psi_qa.records.reports import AddReport, Info, Mark, Progress, SourceInfo, no_progress

__all__ = [
    "BASES", "CONCEPT_TYPES", "STANCES", "STUDIES", "TESTED_IN", "AddReport", "Analysis", "Answer",
    "Backtest", "Basis", "Choice", "Concept", "ConceptType", "Confirmation", "Curve", "Document",
    "Edge", "Evidence", "Filters", "Heading", "Info", "Kind", "Mark", "MatchedTerm", "Mention",
    "Method", "Network", "Notice", "Passage", "Predication", "Progress", "Reading", "Reply", "Role",
    "Row", "Rule", "Skipped", "SourceInfo", "Stance", "Status", "Step", "Study", "Support", "Term",
    "TestedIn", "no_progress", "plain",
]  # fmt: skip
