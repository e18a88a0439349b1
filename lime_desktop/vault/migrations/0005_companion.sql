-- The companion's own state. It holds ids and numbers, and none of the writer's writing.

-- Its bones are worked out from this at every read, and are stored nowhere.
INSERT INTO meta VALUES ('user_id', lower(hex(randomblob(16))));

-- JSON, by name: its soul, the writer's switches, and its state.
CREATE TABLE companion (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE personas (
    version INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    cause TEXT NOT NULL,
    warmth REAL NOT NULL,
    playfulness REAL NOT NULL,
    talkativeness REAL NOT NULL
);

-- `pleasure` is how it read the moment then, and is never changed. `reappraised` is how it does now.
CREATE TABLE moments (
    number INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    occasion TEXT NOT NULL,
    draft_id TEXT NOT NULL,
    pleasure REAL NOT NULL,
    reappraised REAL,
    resolved INTEGER NOT NULL
);

CREATE TABLE moods (at TEXT NOT NULL, pleasure REAL NOT NULL, arousal REAL NOT NULL);

-- Each time that it thought of speaking first: the topic's key if it did, and otherwise why not.
CREATE TABLE initiatives (at TEXT NOT NULL, topic TEXT, silence TEXT);
