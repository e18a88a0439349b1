-- Times are ISO 8601 with their zone. docs/vault.md describes each table.

CREATE TABLE meta (name TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO meta VALUES ('revision', 0), ('erased_vectors', 0);

CREATE TABLE spaces (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    local_only INTEGER NOT NULL DEFAULT 0,
    personal_samples INTEGER NOT NULL DEFAULT 0
);
INSERT INTO spaces (id, name) VALUES ('personal', 'Personal');

-- Influences switched off in one space: a personal rule's id, 'habits', or 'template:<kind>'.
CREATE TABLE muted (
    space_id TEXT NOT NULL REFERENCES spaces ON DELETE CASCADE,
    switch TEXT NOT NULL,
    PRIMARY KEY (space_id, switch)
) WITHOUT ROWID;

-- The truth: what the writer saved or stated. Cells, words and vectors derive from it.
CREATE TABLE sources (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    space_id TEXT NOT NULL REFERENCES spaces,
    form TEXT NOT NULL,
    authorship TEXT NOT NULL,
    kind TEXT,
    language TEXT NOT NULL,
    title TEXT NOT NULL,
    at TEXT NOT NULL,
    at_seconds REAL NOT NULL,
    dated INTEGER NOT NULL,
    added_at TEXT NOT NULL,
    disabled INTEGER NOT NULL DEFAULT 0,
    pinned INTEGER NOT NULL DEFAULT 0,
    archived INTEGER NOT NULL DEFAULT 0,
    origin TEXT,
    origin_id TEXT,
    speaker TEXT,
    thread TEXT,
    batch TEXT,
    fingerprint BLOB NOT NULL
);
CREATE INDEX sources_by_shelf ON sources (space_id, form, pinned, at_seconds);
CREATE INDEX sources_by_authorship ON sources (space_id, form, authorship, pinned, at_seconds);
CREATE INDEX sources_by_kind ON sources (space_id, form, authorship, kind, pinned, at_seconds);
CREATE INDEX sources_by_fingerprint ON sources (space_id, fingerprint);
CREATE INDEX sources_disabled ON sources (space_id, form, disabled, pinned, at_seconds)
    WHERE disabled = 1;

-- Apart from `sources`, so that listing and filtering never page through the writing.
CREATE TABLE bodies (
    source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    brotli BLOB NOT NULL
);

CREATE TRIGGER source_added AFTER INSERT ON sources BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'revision';
END;
CREATE TRIGGER source_changed AFTER UPDATE ON sources BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'revision';
END;
CREATE TRIGGER source_erased AFTER DELETE ON sources BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'revision';
    DELETE FROM muted WHERE switch = old.id;
END;

CREATE TABLE decisions (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    at TEXT NOT NULL,
    decision TEXT NOT NULL
);
CREATE INDEX decisions_by_source ON decisions (source);

-- A cell's number is never reused, so work done in the background cannot land on another cell.
CREATE TABLE cells (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    embedder TEXT
);
CREATE INDEX cells_by_source ON cells (source);
CREATE INDEX cells_waiting ON cells (number) WHERE embedder IS NULL;

-- Lime makes the terms itself, so the tokenizer only has to split at spaces.
CREATE VIRTUAL TABLE cell_words USING fts5(terms, space, tokenize = 'ascii');
INSERT INTO cell_words (cell_words, rank) VALUES ('secure-delete', 1);
CREATE TRIGGER cell_erased AFTER DELETE ON cells BEGIN
    DELETE FROM cell_words WHERE rowid = old.number;
END;

CREATE TABLE vectors (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    cell INTEGER NOT NULL UNIQUE REFERENCES cells ON DELETE CASCADE,
    space_id TEXT NOT NULL,
    vector BLOB NOT NULL
);
CREATE TRIGGER vector_erased AFTER DELETE ON vectors BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'erased_vectors';
END;

CREATE TABLE drafts (
    id TEXT PRIMARY KEY,
    space_id TEXT NOT NULL REFERENCES spaces,
    title TEXT NOT NULL,
    kind TEXT,
    goal TEXT NOT NULL,
    touched_seconds REAL NOT NULL
);
CREATE INDEX drafts_by_recency ON drafts (space_id, touched_seconds);

CREATE TABLE briefs (
    id TEXT PRIMARY KEY,
    draft_id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    at TEXT NOT NULL,
    mode TEXT NOT NULL,
    kind TEXT NOT NULL,
    kind_basis TEXT NOT NULL,
    provider TEXT NOT NULL,
    model TEXT NOT NULL,
    companion_may_react INTEGER NOT NULL
);
CREATE INDEX briefs_by_draft ON briefs (draft_id);

-- Joined in order, the `sent` texts of a brief are its messages, byte for byte.
CREATE TABLE brief_lines (
    number INTEGER PRIMARY KEY,
    brief_id TEXT NOT NULL REFERENCES briefs ON DELETE CASCADE,
    speaker TEXT NOT NULL,
    role TEXT NOT NULL,
    sent TEXT NOT NULL,
    text TEXT NOT NULL,
    switch TEXT,
    verdict TEXT NOT NULL,
    beaten_by TEXT
);
CREATE INDEX brief_lines_by_brief ON brief_lines (brief_id);

CREATE TABLE line_sources (
    line INTEGER NOT NULL REFERENCES brief_lines ON DELETE CASCADE,
    source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    PRIMARY KEY (line, source_id)
) WITHOUT ROWID;
CREATE INDEX line_sources_by_source ON line_sources (source_id);

CREATE TRIGGER source_forgotten BEFORE DELETE ON sources BEGIN
    DELETE FROM brief_lines WHERE number IN (SELECT line FROM line_sources WHERE source_id = old.id);
END;

CREATE TABLE versions (
    id TEXT PRIMARY KEY,
    draft_id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    request TEXT NOT NULL,
    at TEXT NOT NULL,
    complete INTEGER NOT NULL,
    brief_id TEXT REFERENCES briefs ON DELETE SET NULL,
    authors TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (draft_id, number)
);
CREATE INDEX versions_by_brief ON versions (brief_id);
