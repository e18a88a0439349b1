-- What Lime has read: the checks that rules come to, and the guide to the writer's voice.

-- Only readings by a model or the writer are stored. Code reads a rule afresh.
CREATE TABLE rule_readings (
    source_id TEXT PRIMARY KEY REFERENCES sources (id) ON DELETE CASCADE,
    checks TEXT NOT NULL,
    is_whole INTEGER NOT NULL,
    reader TEXT NOT NULL
);
CREATE TRIGGER rule_read AFTER INSERT ON rule_readings BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'revision';
END;
CREATE TRIGGER rule_unread AFTER DELETE ON rule_readings BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'revision';
END;
CREATE TRIGGER rule_reworded AFTER UPDATE OF fingerprint ON sources
WHEN old.fingerprint != new.fingerprint BEGIN
    DELETE FROM rule_readings WHERE source_id = old.id;
END;

-- `kind` is empty for a study of all kinds. `pieces` is how many the space had then.
CREATE TABLE studies (
    space_id TEXT NOT NULL REFERENCES spaces ON DELETE CASCADE,
    kind TEXT NOT NULL,
    pieces INTEGER NOT NULL,
    PRIMARY KEY (space_id, kind)
);

-- `proposed` is the model's wording, and `studied` how many pieces it was shown.
CREATE TABLE traits (
    id TEXT PRIMARY KEY,
    space_id TEXT NOT NULL REFERENCES spaces ON DELETE CASCADE,
    kind TEXT NOT NULL,
    aspect TEXT NOT NULL,
    text TEXT NOT NULL,
    proposed TEXT NOT NULL,
    state TEXT NOT NULL,
    studied INTEGER NOT NULL
);
CREATE INDEX traits_by_space ON traits (space_id);

CREATE TABLE trait_quotations (
    trait_id TEXT NOT NULL REFERENCES traits ON DELETE CASCADE,
    source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    text TEXT NOT NULL,
    UNIQUE (trait_id, source_id)
);
CREATE INDEX trait_quotations_by_source ON trait_quotations (source_id);

CREATE TRIGGER trait_unsupported AFTER DELETE ON trait_quotations
WHEN (SELECT count(*) FROM trait_quotations WHERE trait_id = old.trait_id) < 2 BEGIN
    DELETE FROM traits WHERE id = old.trait_id;
END;

-- Digests of the marked words that the writer has called fine.
ALTER TABLE drafts ADD COLUMN dismissed TEXT NOT NULL DEFAULT '';
