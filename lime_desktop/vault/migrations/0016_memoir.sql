-- A book's narrator, the questions that draw its stories out, and its composed chapters.

-- An empty `narrator` is the writer. `arranged`: the writer has put the chapters in order.
CREATE TABLE books (
    space_id TEXT PRIMARY KEY REFERENCES spaces,
    narrator TEXT NOT NULL DEFAULT '',
    born INTEGER,
    arranged INTEGER NOT NULL DEFAULT 0
);
-- Nothing says whether the writer arranged the chapters that are there, so they stay as they are.
INSERT INTO books (space_id, arranged) SELECT DISTINCT space_id, 1 FROM chapters;

-- Where the writer put the story in this chapter. While it is NULL, its year places it.
ALTER TABLE story_chapters ADD COLUMN place INTEGER;

-- `gap` says what a plain question asked, with no writing in it. It is empty for a model's.
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    space_id TEXT NOT NULL REFERENCES spaces,
    story_id TEXT REFERENCES stories ON DELETE SET NULL,
    gap TEXT NOT NULL,
    text TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX questions_by_story ON questions (story_id);
CREATE TABLE question_sources (
    question_id TEXT NOT NULL REFERENCES questions ON DELETE CASCADE,
    source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    PRIMARY KEY (source_id, question_id)
) WITHOUT ROWID;
CREATE INDEX sources_by_question ON question_sources (question_id);

-- A question's words go with what it was made from. Its row stays, so that a refusal holds.
CREATE TRIGGER question_unfounded AFTER DELETE ON question_sources BEGIN
    UPDATE questions SET text = '' WHERE id = old.question_id;
END;
CREATE TRIGGER question_outdated AFTER UPDATE ON bodies WHEN new.brotli != old.brotli BEGIN
    DELETE FROM question_sources
    WHERE source_id = (SELECT id FROM sources WHERE number = new.source);
END;

-- A chapter in another narrator's voice takes nothing from the writer's, and teaches it nothing.
ALTER TABLE drafts ADD COLUMN has_another_narrator INTEGER NOT NULL DEFAULT 0;
CREATE TABLE chapter_drafts (
    draft_id TEXT PRIMARY KEY REFERENCES drafts ON DELETE CASCADE,
    chapter_id TEXT REFERENCES chapters ON DELETE SET NULL,
    in_book INTEGER NOT NULL
);
-- Each paragraph as it was composed, once for each fragment that it cites, or with none.
CREATE TABLE chapter_paragraphs (
    draft_id TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    place INTEGER NOT NULL,
    text TEXT NOT NULL,
    source_id TEXT REFERENCES sources (id) ON DELETE CASCADE
);
CREATE INDEX chapter_paragraphs_by_draft ON chapter_paragraphs (draft_id);
CREATE INDEX chapter_paragraphs_by_source ON chapter_paragraphs (source_id);

-- The router no longer keeps the vectors of its examples.
DELETE FROM meta WHERE name = 'story_vectors';
