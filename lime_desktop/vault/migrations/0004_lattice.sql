-- The lattice. Its tables start empty, and are derived from the sources when the vault next opens.

DROP TRIGGER cell_erased;
DROP TRIGGER vector_erased;
DROP TABLE vectors;
DROP TABLE cell_words;
DROP TABLE cells;
DELETE FROM meta WHERE name = 'erased_vectors';
INSERT INTO meta VALUES ('lattice_epoch', 0);

-- A cell's number is never reused, so work done in the background cannot land on another cell.
-- No cascade: only the source's text can take a cell out of `cell_words`, so it must go first.
CREATE TABLE cells (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL REFERENCES sources,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    traits BLOB NOT NULL
);
CREATE INDEX cells_by_source ON cells (source);

-- Only which cells hold each term. Lime makes the terms, and does the scoring.
CREATE VIRTUAL TABLE cell_words USING fts5(
    terms, content = '', detail = none, columnsize = 0, tokenize = 'ascii'
);
INSERT INTO cell_words (cell_words, rank) VALUES ('secure-delete', 1);

CREATE TABLE unembedded (cell INTEGER PRIMARY KEY REFERENCES cells ON DELETE CASCADE);
CREATE TABLE vectors (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    cell INTEGER NOT NULL UNIQUE REFERENCES cells ON DELETE CASCADE,
    vector BLOB NOT NULL
);

-- The latest deletions, so that every running Lime can drop them from its scan.
CREATE TABLE erased (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL,
    last_cell INTEGER NOT NULL
);

CREATE TABLE statements (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    cell INTEGER NOT NULL REFERENCES cells ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    subject TEXT NOT NULL,
    relation TEXT NOT NULL,
    topic TEXT NOT NULL,
    value TEXT NOT NULL,
    positive INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    confidence REAL NOT NULL,
    since TEXT NOT NULL,
    until TEXT,
    by_model INTEGER NOT NULL,
    mark BLOB NOT NULL
);
CREATE INDEX statements_by_cell ON statements (cell);

-- A key is a hash of a space, a subject, and a term or a relation.
CREATE TABLE statement_keys (
    key INTEGER NOT NULL,
    statement INTEGER NOT NULL REFERENCES statements ON DELETE CASCADE,
    PRIMARY KEY (key, statement)
) WITHOUT ROWID;
CREATE INDEX keys_by_statement ON statement_keys (statement);

CREATE TABLE links (
    later INTEGER NOT NULL REFERENCES statements ON DELETE CASCADE,
    earlier INTEGER NOT NULL REFERENCES statements ON DELETE CASCADE,
    edge TEXT NOT NULL,
    PRIMARY KEY (later, earlier)
) WITHOUT ROWID;
CREATE INDEX links_by_earlier ON links (earlier, edge);
CREATE INDEX links_by_edge ON links (edge, later);

CREATE TABLE associations (
    one INTEGER NOT NULL REFERENCES cells ON DELETE CASCADE,
    other INTEGER NOT NULL REFERENCES cells ON DELETE CASCADE,
    weight REAL NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (one, other)
) WITHOUT ROWID;
CREATE INDEX associations_by_other ON associations (other);

-- The rest is not derived, and a rebuild leaves it alone.

-- What the writer said about two statements. A mark is a hash of a statement's sentence.
CREATE TABLE rulings (
    later_source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    later_mark BLOB NOT NULL,
    earlier_source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    earlier_mark BLOB NOT NULL,
    ruling TEXT NOT NULL,
    at TEXT NOT NULL,
    PRIMARY KEY (later_source, later_mark, earlier_source, earlier_mark)
) WITHOUT ROWID;
CREATE INDEX rulings_by_earlier ON rulings (earlier_source);

-- How often drafts have quoted a source, and the last day that one did.
CREATE TABLE uses (
    source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    times INTEGER NOT NULL,
    day INTEGER NOT NULL
);

CREATE TABLE forgettings (
    at TEXT NOT NULL,
    space_id TEXT NOT NULL REFERENCES spaces ON DELETE CASCADE,
    form TEXT NOT NULL,
    cells INTEGER NOT NULL,
    drafts INTEGER NOT NULL
);

CREATE TABLE consolidations (
    at TEXT NOT NULL,
    cells INTEGER NOT NULL,
    read INTEGER NOT NULL,
    associated INTEGER NOT NULL,
    proposed INTEGER NOT NULL
);

-- Why a memory was quoted, and what each promptlet made of a request: JSON with no writing in it.
ALTER TABLE brief_lines ADD COLUMN grounds TEXT;
ALTER TABLE briefs ADD COLUMN trace TEXT NOT NULL DEFAULT '{}';

CREATE INDEX sources_by_date ON sources (space_id, form, at_seconds);
