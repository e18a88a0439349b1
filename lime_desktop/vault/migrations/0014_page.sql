-- Keeping many drafts in order, long drafts in pieces, and the pictures on a page.

-- The title that the writer gave. While it is empty, the title comes from the text.
ALTER TABLE drafts ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE drafts ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drafts ADD COLUMN status TEXT NOT NULL DEFAULT 'drafting';
ALTER TABLE drafts ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drafts ADD COLUMN binned_at TEXT;
-- 0 for none.
ALTER TABLE drafts ADD COLUMN word_goal INTEGER NOT NULL DEFAULT 0;

-- How the space's pieces are dressed for WeChat. Empty for the usual.
ALTER TABLE spaces ADD COLUMN theme TEXT NOT NULL DEFAULT '';
ALTER TABLE spaces ADD COLUMN accent TEXT NOT NULL DEFAULT '';

-- A long version has no `text`, but the digests of its chunks, with a space after each.
ALTER TABLE versions ADD COLUMN chunks TEXT NOT NULL DEFAULT '';

CREATE TABLE version_chunks (
    draft_id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    digest TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (draft_id, digest)
);

-- `name` is the address by which the draft's Markdown refers to the picture.
CREATE TABLE pictures (
    draft_id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    UNIQUE (name, draft_id)
);
CREATE INDEX pictures_by_draft ON pictures (draft_id);
