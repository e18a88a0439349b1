"""Readings of rules by a model or the writer. Rewording a rule drops its reading."""

from lime_desktop.taste.readings import Reader, RuleReading, as_json, from_json
from lime_desktop.vault.database import Db


def of(db: Db, rule_id: str) -> RuleReading | None:
    row = db.row("SELECT * FROM rule_readings WHERE source_id = ?", rule_id)
    return (
        RuleReading(from_json(row["checks"]), bool(row["is_whole"]), Reader(row["reader"]))
        if row
        else None
    )


def put(db: Db, rule_id: str, reading: RuleReading) -> None:
    sql = "INSERT OR REPLACE INTO rule_readings VALUES (?, ?, ?, ?)"
    db.run(sql, rule_id, as_json(reading.checks), reading.is_whole, reading.by)


def remove(db: Db, rule_id: str) -> None:
    db.run("DELETE FROM rule_readings WHERE source_id = ?", rule_id)
