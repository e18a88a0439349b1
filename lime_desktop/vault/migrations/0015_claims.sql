-- Facts and views are one kind of claim, and `rulings` has every ruling on them.

-- A ruling between two insights becomes rulings between their sentences when the vault next opens,
-- since only a source's text gives its marks.
INSERT INTO meta SELECT 'tensions', json_group_array(
    json_object('one', one, 'other', other, 'ruled', ruled, 'loser', loser, 'confirmed', confirmed)
) FROM tensions WHERE ruled;
DROP TABLE tensions;

-- Statements are read in fewer forms, so the lattice is derived again.
DELETE FROM statements;
DELETE FROM meta WHERE name IN ('lattice_recipe', 'read_by_model');
ALTER TABLE statements DROP COLUMN by_model;
ALTER TABLE statements DROP COLUMN until;

-- How a model says that one sentence stands to an earlier one: a change, a clash or a repeat.
CREATE TABLE findings (
    later_source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    later_mark BLOB NOT NULL,
    earlier_source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    earlier_mark BLOB NOT NULL,
    kind TEXT NOT NULL,
    summary TEXT NOT NULL,
    PRIMARY KEY (later_source, later_mark, earlier_source, earlier_mark)
) WITHOUT ROWID;
CREATE INDEX findings_by_earlier ON findings (earlier_source);

-- How far into a note a model has read. It holds while the note has this fingerprint.
CREATE TABLE notes_read (
    source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    fingerprint BLOB NOT NULL,
    stop INTEGER NOT NULL
);

-- A model's name for the insight's theme. It draws on every insight that has it, and goes with any.
ALTER TABLE insights ADD COLUMN theme TEXT;
CREATE TRIGGER insight_erased AFTER DELETE ON insights WHEN old.theme NOT NULL BEGIN
    UPDATE insights SET theme = NULL WHERE space_id = old.space_id AND theme = old.theme;
END;
