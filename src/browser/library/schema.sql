-- Version 1. A side is 1 for White and 0 for Black.

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Keys of `players`, or empty for a side without a name.
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    -- `2026.12.31 18:05:00`, and the game's place in the archive, which orders the games of one day.
    played TEXT NOT NULL,
    place INTEGER NOT NULL,
    plies INTEGER NOT NULL,
    is_finished INTEGER NOT NULL,
    -- The id by which the record of retries knows the game.
    moves_id TEXT NOT NULL,
    -- A game that was not imported stays only for as long as the archive has it.
    is_imported INTEGER NOT NULL,
    -- The user's side, where the game or the user has told it whatever the names.
    told_side INTEGER,
    was_asked INTEGER NOT NULL
);
CREATE INDEX games_in_order ON games (played, place);

-- Apart from `games`, so that counting the games reads little.
CREATE TABLE texts (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- Two games are the same if both of these are.
    heading TEXT NOT NULL,
    moves TEXT NOT NULL,
    pgn TEXT NOT NULL
);
CREATE UNIQUE INDEX each_game_once ON texts (heading, moves);

CREATE TABLE players (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    is_user INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX users ON players (key) WHERE is_user;

CREATE VIEW users_sides AS
SELECT *, coalesce(told_side,
    CASE (white IN (SELECT key FROM players WHERE is_user)) - (black IN (SELECT key FROM players WHERE is_user))
    WHEN 1 THEN 1 WHEN -1 THEN 0 END) AS side
FROM games;

-- The texts of the archive that have been read. One without moves, or with a fault, has no game.
CREATE TABLE archived (
    hash INTEGER PRIMARY KEY,
    game INTEGER REFERENCES games,
    is_faulty INTEGER NOT NULL
);
CREATE INDEX archived_games ON archived (game);

-- The JSON in the last two tables is read only by the build that wrote it, which `reviewer` names.
CREATE TABLE reviews (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    reviewer TEXT NOT NULL,
    side INTEGER NOT NULL,
    accuracy REAL NOT NULL,
    mistakes TEXT NOT NULL,
    evidence TEXT NOT NULL,
    english TEXT NOT NULL,
    russian TEXT NOT NULL
);
CREATE UNIQUE INDEX each_review_once ON reviews (game, reviewer, side);

CREATE TABLE explanations (
    fen TEXT NOT NULL,
    played TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    explanation TEXT NOT NULL,
    PRIMARY KEY (fen, played, reviewer)
);
