-- What a draft has beside its text: notes, attachments, a conversation, suggestions, other versions.

ALTER TABLE drafts ADD COLUMN notes TEXT NOT NULL DEFAULT '';
-- The standing instructions, one to a line.
ALTER TABLE drafts ADD COLUMN instructions TEXT NOT NULL DEFAULT '';
-- The draft that this one is a version of.
ALTER TABLE drafts ADD COLUMN original_id TEXT REFERENCES drafts ON DELETE SET NULL;
CREATE INDEX drafts_by_original ON drafts (original_id) WHERE original_id NOT NULL;

-- NULL until the writer chooses one, and empty if they chose none.
ALTER TABLE drafts ADD COLUMN channel TEXT;
UPDATE drafts SET channel = (
    SELECT chosen.value FROM meta, json_each(meta.value) AS chosen
    WHERE meta.name = 'channels' AND chosen.key = drafts.id
);
DELETE FROM meta WHERE name = 'channels';

-- Such a brief was for an answer beside the page, and shaped none of its text.
ALTER TABLE briefs ADD COLUMN is_aside INTEGER NOT NULL DEFAULT 0;

CREATE TABLE attachments (
    draft_id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    use TEXT NOT NULL,
    UNIQUE (draft_id, source_id)
);
CREATE INDEX attachments_by_source ON attachments (source_id);
INSERT OR IGNORE INTO attachments
SELECT b.draft_id, s.source_id, 'facts'
FROM briefs b JOIN brief_lines l ON l.brief_id = b.id JOIN line_sources s ON s.line = l.number
WHERE l.role = 'given' AND b.rowid = (SELECT max(rowid) FROM briefs WHERE draft_id = b.draft_id)
ORDER BY l.number;

CREATE TABLE turns (
    id TEXT PRIMARY KEY,
    draft_id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    at TEXT NOT NULL,
    action TEXT NOT NULL,
    request TEXT NOT NULL,
    reply TEXT,
    brief_id TEXT REFERENCES briefs ON DELETE SET NULL,
    complete INTEGER NOT NULL,
    changes INTEGER,
    words_added INTEGER NOT NULL,
    unfound INTEGER NOT NULL
);
CREATE INDEX turns_by_draft ON turns (draft_id);
CREATE INDEX turns_by_brief ON turns (brief_id);

-- A brief loses a line when its source is forgotten. The reply may have repeated that line.
CREATE TRIGGER reply_forgotten AFTER DELETE ON brief_lines
WHEN old.sent != '' AND old.role != 'habits' BEGIN
    UPDATE turns SET reply = NULL WHERE brief_id = old.brief_id AND reply != '';
END;

-- `start` is an offset into the draft's last version.
CREATE TABLE suggestions (
    id TEXT PRIMARY KEY,
    draft_id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    brief_id TEXT REFERENCES briefs ON DELETE SET NULL,
    start INTEGER NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    why TEXT NOT NULL,
    request TEXT NOT NULL
);
CREATE INDEX suggestions_by_draft ON suggestions (draft_id);
CREATE INDEX suggestions_by_brief ON suggestions (brief_id);

CREATE TABLE rejected_changes (
    id TEXT PRIMARY KEY,
    draft_id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    offered TEXT NOT NULL,
    kept TEXT NOT NULL,
    is_own INTEGER NOT NULL
);
CREATE INDEX rejected_changes_by_draft ON rejected_changes (draft_id);
